"""The strong and weak links of a position, and the shortest alternating paths along them.

A *node* is a mask of candidates of one digit, true when one of them is. Nodes are numbered, and a set of
nodes is again a mask.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from kletka.sudoku.shape import Unit
from kletka.sudoku.techniques.chains.board import bits


class Strong(NamedTuple):
    """At least one of two nodes is true, because of a cell, a `unit`, or the almost locked set `among`."""

    first: int
    second: int
    unit: Unit | None = None
    among: tuple[int, ...] = ()


class Graph:
    """`rivals` says what each candidate excludes. Of links between the same nodes, the first counts."""

    def __init__(self, links: Iterable[Strong], live: int, rivals: Sequence[int]) -> None:
        numbers: dict[int, int] = {}
        self.strong: dict[int, dict[int, Strong]] = defaultdict(dict)
        for link in links:
            first = numbers.setdefault(link.first, len(numbers))
            second = numbers.setdefault(link.second, len(numbers))
            self.strong[first].setdefault(second, link)
            self.strong[second].setdefault(first, link)
        self.nodes = list(numbers)
        parts = [bits(node) for node in self.nodes]
        #: The candidates that each node excludes.
        self.excluded = [reduce(and_, [rivals[candidate] for candidate in part], live) for part in parts]
        victims = [bits(excluded) for excluded in self.excluded]
        excluding: dict[int, int] = defaultdict(int)
        for number, candidates in enumerate(victims):
            for candidate in candidates:
                excluding[candidate] |= 1 << number
        #: The nodes that cannot be true together with each node.
        self.weak = [reduce(and_, map(excluding.__getitem__, part)) for part in parts]
        #: The nodes that exclude some candidate in common with each node.
        self.allies = [reduce(or_, map(excluding.__getitem__, candidates), 0) for candidates in victims]
        self._weak = [bits(nodes) for nodes in self.weak]
        #: `_reach[k][a]`: the nodes that are true, by at most k + 1 strong links, when node a is false.
        self._reach = [[sum(1 << end for end in self.strong[start]) for start in range(len(self.nodes))]]

    def ends(self, wanted: Sequence[int]) -> Iterator[tuple[int, int, int]]:
        """(strong links, a, b) for nodes of which one must be true, with b among `wanted[a]`.

        The nearest pairs come first, and of equally near ones those with a == b. Chains have at least
        two strong links.
        """
        depth = 1
        while depth < len(self._reach) or self._extend():
            layers = zip(self._reach[depth], self._reach[depth - 1], wanted, strict=True)
            pairs = [
                (start, start + offset)
                for start, (now, before, ends) in enumerate(layers)
                if (fresh := (now ^ before) & ends)
                for offset in bits(fresh >> start)
            ]
            depth += 1
            for start, end in sorted(pairs, key=lambda pair: pair[0] != pair[1]):
                yield depth, start, end

    def _extend(self) -> bool:
        last = self._reach[-1]
        onward = [reduce(or_, map(last.__getitem__, weak), 0) for weak in self._weak]
        reach = [reduce(or_, map(onward.__getitem__, self.strong[a]), known) for a, known in enumerate(last)]
        if reach != last:
            self._reach.append(reach)
        return reach != last

    def path(self, length: int, start: int, end: int) -> list[int] | None:
        """The nodes of a chain that `ends` gave. None if it crosses itself, as a shorter one then exists."""
        tried = set()

        def continued(path: list[int], left: int) -> list[int] | None:
            if left == 1:
                return [*path, end]
            for true in self.strong[path[-1]]:
                if true != end and true not in path:
                    for false in self._weak[true]:
                        leads_there = self._reach[left - 2][false] >> end & 1
                        if leads_there and false != end and false not in path and false not in tried:
                            tried.add(false)
                            if found := continued([*path, true, false], left - 1):
                                return found
            return None

        return continued([start], length)
