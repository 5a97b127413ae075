"""Chains whose strong and weak links alternate, so that one of the two ends is true.

The techniques differ in the strong links they may use: those of one digit, those inside cells, both,
and then groups of cells and almost locked sets as well.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import and_

from kletka.sudoku.logic.techniques.chains.graph import Graph
from kletka.sudoku.logic.techniques.chains.links import Strong, cell_links, group_links, set_links, unit_links
from kletka.sudoku.logic.techniques.chains.numbering import numbering_of
from kletka.sudoku.logic.techniques.chains.steps import chain_step
from kletka.sudoku.model.bits import bits
from kletka.sudoku.model.chain import Chain, Link
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step

#: How many partial chains are looked at among the cells that a person has marked.
MAX_TRIES_THROUGH = 20_000


def x_chains(position: Position) -> Iterator[Step]:
    return _Search(position, "x-chain", unit_links(position), one_digit=True).steps()


def xy_chains(position: Position, loops_only: bool = False) -> Iterator[Step]:
    search = _Search(position, "xy-chain", cell_links(position), one_digit=True)
    return search.steps(open_chains=not loops_only)


def nice_loops(position: Position) -> Iterator[Step]:
    return _Search(position, "nice-loop", _plain_links(position)).steps(open_chains=False)


def aics(position: Position) -> Iterator[Step]:
    return _Search(position, "aic", _plain_links(position)).steps(loops=False)


def grouped_aics(position: Position) -> Iterator[Step]:
    links = _plain_links(position) + group_links(position)
    return _Search(
        position, "grouped-aic", links, lambda link: (link.first | link.second).bit_count() > 2
    ).steps()


def als_aics(position: Position) -> Iterator[Step]:
    links = _plain_links(position) + group_links(position) + set_links(position)
    return _Search(position, "als-aic", links, lambda link: bool(link.among)).steps()


def along(position: Position, technique: str, links: list[Strong], loop: bool) -> Iterator[Step]:
    """The step of a chain that is known already, from its strong links in order."""
    search = _Search(position, technique, links, one_digit=technique in ("x-chain", "xy-chain"))
    path = [search.graph.nodes.index(node) for link in links for node in (link.first, link.second)]
    return search.loop(path) if loop else search.open_chain(path)


def through(position: Position, technique: str, cells: int) -> Iterator[Step]:
    """The chains that run through all of a mask of cells and no others, however roundabout they are."""
    links = [] if technique == "x-chain" else cell_links(position)
    links += [] if technique == "xy-chain" else unit_links(position)
    if technique in ("grouped-aic", "als-aic"):
        links += group_links(position) + (set_links(position) if technique == "als-aic" else [])
    candidates = numbering_of(position.shape).candidates

    def cells_of(link: Strong) -> int:
        return mask_of([*link.among, *(candidates[number].cell for number in bits(link.first | link.second))])

    inside = [link for link in links if not cells_of(link) & ~cells]
    search = _Search(position, technique, inside, one_digit=technique in ("x-chain", "xy-chain"))
    graph = search.graph
    stack = [([start], 0) for start in range(len(graph.nodes))]
    for _ in range(MAX_TRIES_THROUGH):
        if not stack:
            return
        path, covered = stack.pop()
        for true, link in graph.strong[path[-1]].items():
            longer, reached = [*path, true], covered | cells_of(link)
            if true in path[1:]:
                continue
            if reached == cells and len(longer) > 2:
                closes = true != path[0] and graph.weak[true] >> path[0] & 1
                steps = search.loop(longer) if closes else search.open_chain(longer)
                yield from (step for step in steps if step.place or step.remove)
            stack += [([*longer, false], reached) for false in bits(graph.weak[true]) if false not in longer]


def _plain_links(position: Position) -> list[Strong]:
    return cell_links(position) + unit_links(position)


class _Search:
    """A chain must have a link that passes the test `needs`, or it belongs to a simpler technique.

    With `one_digit`, weak links and removals never pass from one digit to another.
    """

    def __init__(
        self,
        position: Position,
        technique: str,
        links: list[Strong],
        needs: Callable[[Strong], bool] = bool,
        one_digit: bool = False,
    ) -> None:
        self.position = position
        self.numbering = numbering = numbering_of(position.shape)
        self.technique = technique
        self.graph = Graph(
            links, numbering.live(position), numbering.peers if one_digit else numbering.rivals
        )
        self.needs = needs
        self.seen: set[int] = set()

    def steps(self, loops: bool = True, open_chains: bool = True) -> Iterator[Step]:
        """The shortest first, and of steps that remove the same candidates only one."""
        graph, length = self.graph, 2
        closing = list(map(and_, graph.weak, graph.allies))
        while graph.has_chains(length):
            for start, end in graph.ends(length, closing) if loops else ():
                if path := self._path(length, start, end):
                    yield from self.loop(path)
            for start, end in graph.ends(length, graph.allies) if open_chains else ():
                new = graph.excluded[start] & graph.excluded[end] not in self.seen
                if new and (path := self._path(length, start, end)):
                    yield from self.open_chain(path)
            length += 1

    def open_chain(self, path: list[int]) -> Iterator[Step]:
        start, end = path[0], path[-1]
        removed, node = self.graph.excluded[start] & self.graph.excluded[end], self.graph.nodes[start]
        self.seen.add(removed)
        if start == end and node.bit_count() == 1:
            yield chain_step(self.position, self.technique, self._chain(path), self.numbering.listed(node))
        else:
            yield self._removal(path, removed)

    def loop(self, path: list[int]) -> Iterator[Step]:
        """In a loop one end of each weak link is true, and each set keeps the digits that no link uses."""
        path = [*path, path[0]]
        excluded, removed = self.graph.excluded, 0
        for true, false in zip(path[1::2], path[2::2], strict=True):
            removed |= excluded[true] & excluded[false]
        for link in self._strong_links(path):
            cells = mask_of(link.among)
            for digit, places in enumerate(self.position.places):
                if places & cells and not self.numbering.mask(cells, digit) & (link.first | link.second):
                    removed |= self.numbering.mask(places & self.position.masks.seeing(places & cells), digit)
        if removed not in self.seen:
            self.seen.add(removed)
            yield self._removal(path, removed)

    def _path(self, length: int, start: int, end: int) -> list[int] | None:
        path = self.graph.path(length, start, end)
        return path if path and any(map(self.needs, self._strong_links(path))) else None

    def _strong_links(self, path: list[int]) -> list[Strong]:
        return [self.graph.strong[false][true] for false, true in zip(path[::2], path[1::2], strict=False)]

    def _removal(self, path: list[int], removed: int) -> Step:
        return chain_step(
            self.position, self.technique, self._chain(path), remove=self.numbering.listed(removed)
        )

    def _chain(self, path: list[int]) -> tuple[Chain]:
        nodes = [
            self.numbering.node(self.graph.nodes[number], index % 2 == 1) for index, number in enumerate(path)
        ]
        strong = iter(self._strong_links(path))
        links = []
        for source, target in pairwise(nodes):
            if target.holds:
                *_, unit, among = next(strong)
                links.append(Link(source, target, True, unit, among=among))
            else:
                links.append(Link(source, target, False, self.numbering.meeting(source, target)))
        return (Chain(nodes[0], tuple(links)),)
