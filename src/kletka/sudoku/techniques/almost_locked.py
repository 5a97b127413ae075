"""*Almost locked sets*: cells of one unit that have, between them, one candidate more than there are cells.

If such a set loses one of its digits, it must hold all the others.
"""

from functools import lru_cache
from typing import NamedTuple

from kletka.sudoku.masks import Masks, mask_of, members
from kletka.sudoku.position import Position
from kletka.sudoku.step import Fact, Mark, Role

#: The most cells in a set. No set of a 9×9 grid is larger, and bigger grids have too many that are.
MAX_SET_CELLS = 8

#: Cells, each with its mask of candidates.
Blanks = tuple[tuple[int, int], ...]


class AlmostLocked(NamedTuple):
    """`places[d]` are the set's cells that have digit d, and `sight[d]` the cells that see all of those."""

    cells: int
    digits: int
    places: dict[int, int]
    sight: dict[int, int]

    def mark(self, role: Role) -> Mark:
        return Mark(role, members(self.cells), members(self.digits))


def all_sets(position: Position) -> list[AlmostLocked]:
    """Every set once, the smallest first."""
    masks = position.masks
    sets = {found.cells: found for _, unit in masks.units for found in _sets(masks, _blanks(position, unit))}
    return sorted(sets.values(), key=lambda found: found.cells.bit_count())


def small_sets(position: Position, cells: int) -> list[tuple[int, int]]:
    """Each choice from a mask of cells that has few enough candidates for a set, with those candidates."""
    return _subsets(_blanks(position, cells))


def cell_facts(position: Position, cells: int) -> tuple[Fact, ...]:
    return tuple(Fact((cell,), position.options(cell)) for cell in members(cells))


def _blanks(position: Position, cells: int) -> Blanks:
    return tuple((cell, own) for cell in members(cells) if (own := position.candidates[cell]).bit_count() > 1)


# Most steps leave most units alone, so what is found in them is remembered.
@lru_cache(maxsize=256)
def _subsets(choice: Blanks) -> list[tuple[int, int]]:
    subsets = [(0, 0)]
    for cell, own in choice:
        subsets += [
            (cells | 1 << cell, wider)
            for cells, digits in subsets
            if (wider := digits | own).bit_count() <= MAX_SET_CELLS + 1
        ]
    return subsets


@lru_cache(maxsize=256)
def _sets(masks: Masks, choice: Blanks) -> list[AlmostLocked]:
    spots = [
        mask_of(cell for cell, own in choice if own >> digit & 1) for digit in range(masks.shape.size + 1)
    ]
    sets = []
    for cells, digits in _subsets(choice):
        if digits.bit_count() == cells.bit_count() + 1:
            places = {digit: spots[digit] & cells for digit in members(digits)}
            sight = {digit: masks.seeing(where) for digit, where in places.items()}
            sets.append(AlmostLocked(cells, digits, places, sight))
    return sets
