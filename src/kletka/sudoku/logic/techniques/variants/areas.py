"""Counting in an area made of whole units: the rule of 45, and the law of leftovers.

An area's *innies* are its cells outside the cages or regions that are counted with it, and its *outies*
the cells of those that stick out of it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from kletka.sudoku.logic.techniques.technique import facts_about
from kletka.sudoku.logic.techniques.variants.clues import Clue, clue_for, direct
from kletka.sudoku.logic.techniques.variants.fillings import groups_of
from kletka.sudoku.model.bits import mask_of, members
from kletka.sudoku.model.demands import Sum
from kletka.sudoku.model.masks import line_runs
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.rules import Cage
from kletka.sudoku.model.shape import Shape, Unit
from kletka.sudoku.model.step import Basis, Mark, Step

#: For each technique, the fewest and the most empty cells in its sums.
EMPTY_CELLS = {
    "rule-of-45": (1, 1),
    "innies-and-outies": (1, 3),
    "many-innies-and-outies": (1, 8),
    "innies-against-outies": (1, 4),
}
#: The most cells on each side for the law of leftovers.
MAX_LEFTOVERS = 4

Area = tuple[Unit, ...]


class _Split(NamedTuple):
    """An area, its mask, and the cages wholly `inside` it and those `across` its border, with theirs."""

    area: Area
    mask: int
    inside: tuple[Cage, ...]
    across: tuple[tuple[Cage, int], ...]


def _cells(area: Iterable[Unit]) -> int:
    return mask_of(cell for unit in area for cell in unit.cells)


def _runs(shape: Shape) -> list[Area]:
    """Adjacent rows and adjacent columns, the fewest first."""
    return sorted((lines for lines in line_runs(shape.size).values() if len(lines) < shape.size), key=len)


def _clusters(shape: Shape) -> list[Area]:
    """Two or three boxes that hang together."""
    touching = {frozenset((shape.units_of[a][2], shape.units_of[b][2])) for a, b in shape.neighbours}
    return [
        boxes
        for count in (2, 3)
        for boxes in combinations(shape.boxes, count)
        if sum(frozenset(pair) in touching for pair in combinations(boxes, 2)) >= count - 1
    ]


@lru_cache(maxsize=24)
def _splits(shape: Shape, technique: str) -> list[_Split]:
    """Of cages that overlap, only the first is counted."""
    cages, covered = [], 0
    for rule in shape.rules:
        if isinstance(rule, Cage) and rule.values and not covered & mask_of(rule.cells):
            cages.append((rule, mask_of(rule.cells)))
            covered |= mask_of(rule.cells)
    if not cages:
        return []
    areas: list[Area] = [(box,) for box in shape.boxes] + _runs(shape)
    if technique == "rule-of-45":
        areas = [area for area in areas if len(area) == 1]
    elif technique != "innies-and-outies":
        areas += [(unit,) for unit in shape.extra_units] + _clusters(shape)
    return [
        _Split(
            area,
            mask,
            tuple(cage for cage, cells in cages if not cells & ~mask),
            tuple((cage, cells) for cage, cells in cages if cells & mask and cells & ~mask),
        )
        for area in sorted(areas, key=len)
        for mask in [_cells(area)]
    ]


@lru_cache(maxsize=1024)
def _sum(shape: Shape, area: Area, cages: tuple[Cage, ...]) -> Clue:
    """The innies less the outies, or the outies if there are only those."""
    inside, caged = _cells(area), mask_of(cell for cage in cages for cell in cage.cells)
    total = len(area) * sum(shape.digits) - sum(cage.values[0] for cage in cages)
    sign = 1 if inside & ~caged else -1
    terms = [(cell, 1) for cell in members(inside & ~caged)] + [(c, -sign) for c in members(caged & ~inside)]
    demand = Sum.of(terms, sign * total)
    return clue_for(shape, Basis(cages, (demand,), area, groups_of(shape, demand)))


def _lopsided(split: _Split, counted: Sequence[tuple[Cage, int]]) -> tuple[int, tuple[Cage, ...]]:
    """The innies and outies together when these cages across the border are counted, and all that are."""
    cages = (*split.inside, *(cage for cage, _ in counted))
    return split.mask ^ mask_of(cell for cage in cages for cell in cage.cells), cages


@lru_cache(maxsize=24)
def _one_sided(shape: Shape, technique: str) -> dict[int, tuple[Area, tuple[Cage, ...]]]:
    """Each set of innies alone or of outies alone, with the smallest area that gives it."""
    found: dict[int, tuple[Area, tuple[Cage, ...]]] = {}
    for split in _splits(shape, technique):
        for counted in (), split.across:
            cells, cages = _lopsided(split, counted)
            if cells and cages and cells & split.mask in (0, cells):
                found.setdefault(cells, (split.area, cages))
    return found


def sums(technique: str) -> Callable[[Position], Iterator[Clue]]:
    """Gives the sums of innies, and of outies, that have few enough empty cells for `technique`."""
    least, most = EMPTY_CELLS[technique]

    def clues(position: Position) -> Iterator[Clue]:
        empty = position.places_of(position.masks.all_digits)
        for cells, (area, cages) in _one_sided(position.shape, technique).items():
            if least <= (cells & empty).bit_count() <= most:
                yield _sum(position.shape, area, cages)

    return clues


def differences(position: Position) -> Iterator[Clue]:
    """Each cage across the border is counted if that leaves fewer of its empty cells to be reckoned with."""
    empty = position.places_of(position.masks.all_digits)
    least, most = EMPTY_CELLS["innies-against-outies"]
    seen = set(_one_sided(position.shape, "many-innies-and-outies"))
    for split in _splits(position.shape, "many-innies-and-outies"):
        within, beyond = empty & split.mask, empty & ~split.mask
        counted = [
            pair for pair in split.across if (pair[1] & beyond).bit_count() < (pair[1] & within).bit_count()
        ]
        cells, cages = _lopsided(split, counted)
        if cages and cells not in seen and least <= (cells & empty).bit_count() <= most:
            seen.add(cells)
            yield _sum(position.shape, split.area, cages)


def counted(position: Position, technique: str, clue: Clue) -> Sequence[Step]:
    """As `direct`, unless the sum has more empty cells than its technique is for."""
    empty = sum(not position.digits[cell] for cell in clue.cells)
    return direct(position, technique, clue) if empty <= EMPTY_CELLS[technique][1] else ()


@lru_cache(maxsize=8)
def _leftovers(shape: Shape) -> dict[frozenset[int], tuple[Area, Area, int, int]]:
    found: dict[frozenset[int], tuple[Area, Area, int, int]] = {}
    for lines in _runs(shape) if shape.regions else ():
        mask = _cells(lines)
        regions = tuple(box for box in shape.boxes if 2 * (_cells([box]) & mask).bit_count() > shape.size)
        innies, outies = mask & ~_cells(regions), _cells(regions) & ~mask
        if len(regions) == len(lines) and 0 < innies.bit_count() <= MAX_LEFTOVERS:
            found.setdefault(frozenset((innies, outies)), (lines, regions, innies, outies))
    return dict(sorted(found.items(), key=lambda item: item[1][2].bit_count()))


def leftovers(position: Position) -> Iterator[Step]:
    """So many lines and as many regions have the same digits, so the innies have those of the outies."""
    for lines, regions, innies, outies in _leftovers(position.shape).values():
        shared = _offered(position, innies) & _offered(position, outies)
        if remove := position.within(innies | outies, ~shared):
            yield Step(
                position,
                "leftovers",
                remove=remove,
                facts=facts_about(position, members(innies | outies)),
                covers=regions,
                marks=(
                    Mark("first", members(innies), members(shared)),
                    Mark("second", members(outies), members(shared)),
                ),
                basis=Basis(area=lines),
            )


def _offered(position: Position, cells: int) -> int:
    return (position.digits_of(cells) | mask_of(position.digits[cell] for cell in members(cells))) & ~1
