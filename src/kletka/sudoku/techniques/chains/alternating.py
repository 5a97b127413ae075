"""Chains whose strong and weak links alternate, so that one of the two ends is true.

The techniques differ in the strong links they may use: those of one digit, those inside cells, both,
and then groups of cells and almost locked sets as well.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import merge
from itertools import combinations, pairwise
from operator import and_

from kletka.sudoku.chain import Chain, Link
from kletka.sudoku.masks import mask_of, members
from kletka.sudoku.position import Position
from kletka.sudoku.step import Step
from kletka.sudoku.techniques.almost_locked import all_sets
from kletka.sudoku.techniques.chains.board import board_of
from kletka.sudoku.techniques.chains.graph import Graph, Strong
from kletka.sudoku.techniques.chains.steps import chain_step

#: Tells the chains that belong to a technique from those that a simpler one has too.
Test = Callable[[Strong], bool]


def x_chains(position: Position) -> Iterator[Step]:
    return _Search(position, "x-chain", _graph(position, _unit_links(position), one_digit=True)).both()


def xy_chains(position: Position) -> Iterator[Step]:
    return _Search(position, "xy-chain", _graph(position, _cell_links(position), one_digit=True)).both()


def xy_loops(position: Position) -> Iterator[Step]:
    return _Search(position, "xy-chain", _graph(position, _cell_links(position), one_digit=True)).loops()


def nice_loops(position: Position) -> Iterator[Step]:
    return _Search(position, "nice-loop", _plain_graph(position)).loops()


def aics(position: Position) -> Iterator[Step]:
    return _Search(position, "aic", _plain_graph(position)).open_chains()


def grouped_aics(position: Position) -> Iterator[Step]:
    graph = _graph(position, _cell_links(position) + _unit_links(position) + _group_links(position))
    return _Search(
        position, "grouped-aic", graph, lambda link: (link.first | link.second).bit_count() > 2
    ).both()


def als_aics(position: Position) -> Iterator[Step]:
    links = _cell_links(position) + _unit_links(position) + _group_links(position) + _set_links(position)
    return _Search(position, "als-aic", _graph(position, links), lambda link: bool(link.among)).both()


def _graph(position: Position, links: list[Strong], one_digit: bool = False) -> Graph:
    """With `one_digit`, weak links and removals never pass from one digit to another."""
    board = board_of(position.shape)
    return Graph(links, board.live(position), board.peers if one_digit else board.rivals)


def _plain_graph(position: Position) -> Graph:
    return _graph(position, _cell_links(position) + _unit_links(position))


def _cell_links(position: Position) -> list[Strong]:
    board = board_of(position.shape)
    pairs = ((cell, *position.options(cell)) for cell in position.cells_with(2))
    return [Strong(board.mask(1 << cell, a), board.mask(1 << cell, b)) for cell, a, b in pairs]


@lru_cache(maxsize=1)
def _unit_links(position: Position) -> list[Strong]:
    board = board_of(position.shape)
    live = board.live(position)
    return [
        Strong(pair & -pair, pair & pair - 1, unit)
        for slot, unit in board.slots.items()
        if unit and (pair := slot & live).bit_count() == 2
    ]


@lru_cache(maxsize=1)
def _group_links(position: Position) -> list[Strong]:
    """A digit's places in a unit, split into two parts that each lie in one box and one line."""
    board, masks = board_of(position.shape), position.masks
    links = []
    for unit, cells in masks.units:
        others = masks.lines if unit.kind == "box" else masks.boxes
        crossings = [cells & other for _, other in others if cells & other]
        for digit, places in enumerate(position.places):
            places &= cells
            if places.bit_count() > 2:
                for crossing in crossings:
                    first, second = places & crossing, places & ~crossing
                    if first and second and any(second & other == second for other in crossings):
                        links.append(Strong(board.mask(first, digit), board.mask(second, digit), unit))
    return links


def _set_links(position: Position) -> list[Strong]:
    """An almost locked set lacks just one of its digits, so of any two it holds at least one."""
    board = board_of(position.shape)
    links = []
    for found in all_sets(position):
        cells = members(found.cells)
        if len(cells) > 1:
            unit = position.masks.holding(found.cells)[0]
            nodes = [board.mask(places, digit) for digit, places in found.places.items()]
            links += [Strong(first, second, unit, cells) for first, second in combinations(nodes, 2)]
    return links


class _Search:
    """The steps of a graph, shortest first, and only the first of those that do the same."""

    def __init__(self, position: Position, technique: str, graph: Graph, needs: Test = bool) -> None:
        self.position = position
        self.board = board_of(position.shape)
        self.technique = technique
        self.graph = graph
        self.needs = needs
        self.seen: set[int] = set()

    def both(self) -> Iterator[Step]:
        closing = list(map(and_, self.graph.weak, self.graph.allies))
        loops = ((length, False, a, b) for length, a, b in self.graph.ends(closing))
        chains = ((length, True, a, b) for length, a, b in self.graph.ends(self.graph.allies))
        for length, is_open, start, end in merge(loops, chains, key=lambda ends: ends[:2]):
            yield from (self._open_chain if is_open else self._loop)(length, start, end)

    def open_chains(self) -> Iterator[Step]:
        for ends in self.graph.ends(self.graph.allies):
            yield from self._open_chain(*ends)

    def loops(self) -> Iterator[Step]:
        for ends in self.graph.ends(list(map(and_, self.graph.weak, self.graph.allies))):
            yield from self._loop(*ends)

    def _open_chain(self, length: int, start: int, end: int) -> Iterator[Step]:
        removed = self.graph.excluded[start] & self.graph.excluded[end]
        if removed not in self.seen and (path := self._path(length, start, end)):
            self.seen.add(removed)
            node = self.graph.nodes[start]
            if start == end and node.bit_count() == 1:
                yield chain_step(
                    self.position, self.technique, self._chain(path), place=self.board.listed(node)
                )
            else:
                yield self._removal(path, removed)

    def _loop(self, length: int, start: int, end: int) -> Iterator[Step]:
        """In a loop one end of each weak link is true, and each set keeps the digits that no link uses."""
        if not (path := self._path(length, start, end)):
            return
        path.append(start)
        excluded, removed = self.graph.excluded, 0
        for true, false in zip(path[1::2], path[2::2], strict=True):
            removed |= excluded[true] & excluded[false]
        for link in self._strong_links(path):
            cells = mask_of(link.among)
            for digit, places in enumerate(self.position.places):
                if places & cells and not self.board.mask(cells, digit) & (link.first | link.second):
                    removed |= self.board.mask(places & self.position.masks.seeing(places & cells), digit)
        if removed not in self.seen:
            self.seen.add(removed)
            yield self._removal(path, removed)

    def _path(self, length: int, start: int, end: int) -> list[int] | None:
        path = self.graph.path(length, start, end)
        return path if path and any(map(self.needs, self._strong_links(path))) else None

    def _strong_links(self, path: list[int]) -> list[Strong]:
        return [self.graph.strong[false][true] for false, true in zip(path[::2], path[1::2], strict=False)]

    def _removal(self, path: list[int], removed: int) -> Step:
        return chain_step(self.position, self.technique, self._chain(path), remove=self.board.listed(removed))

    def _chain(self, path: list[int]) -> tuple[Chain]:
        nodes = [
            self.board.node(self.graph.nodes[number], index % 2 == 1) for index, number in enumerate(path)
        ]
        strong = iter(self._strong_links(path))
        links = []
        for source, target in pairwise(nodes):
            if target.holds:
                *_, unit, among = next(strong)
                links.append(Link(source, target, True, unit, among=among))
            else:
                links.append(Link(source, target, False, self.board.meeting(source, target)))
        return (Chain(nodes[0], tuple(links)),)
