"""The strong and weak links of a position, and the shortest alternating paths along them.

Nodes are numbered, so a set of nodes is again a mask.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, or_

from kletka.sudoku.logic.techniques.chains.links import Strong
from kletka.sudoku.model.bits import bits

#: How many partial chains are looked at between two given ends.
MAX_PATH_TRIES = 200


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

    def has_chains(self, length: int) -> bool:
        """Whether some two nodes are `length` strong links apart. Ask for 2, 3, 4 … in turn."""
        last = self._reach[length - 2]
        onward = [reduce(or_, map(last.__getitem__, weak), 0) for weak in self._weak]
        reach = [reduce(or_, map(onward.__getitem__, self.strong[a]), known) for a, known in enumerate(last)]
        self._reach.append(reach)
        return reach != last

    def ends(self, length: int, wanted: Sequence[int]) -> list[tuple[int, int]]:
        """The nodes a <= b, with b among `wanted[a]`, whose shortest chain has `length` strong links.

        Chains that come back to their own first node are listed first.
        """
        layers = zip(self._reach[length - 1], self._reach[length - 2], wanted, strict=True)
        pairs = [
            (start, start + offset)
            for start, (now, before, ends) in enumerate(layers)
            if (fresh := (now ^ before) & ends)
            for offset in bits(fresh >> start)
        ]
        return sorted(pairs, key=lambda pair: pair[0] != pair[1])

    def path(self, length: int, start: int, end: int) -> list[int] | None:
        """The nodes of a chain between two `ends` that does not cross itself.

        A chain that crosses itself holds a shorter one that removes something too.
        """
        stack = [[start]]
        for _ in range(MAX_PATH_TRIES):
            if not stack:
                break
            path = stack.pop()
            left = length - len(path) // 2
            if left == 1:
                return [*path, end]
            reach, used = self._reach[left - 2], {*path, end}
            stack += [
                [*path, true, false]
                for true in self.strong[path[-1]]
                if true not in used
                for false in self._weak[true]
                if reach[false] >> end & 1 and false not in used
            ][::-1]
        return None
