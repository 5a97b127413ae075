"""*Almost locked sets*: cells of one unit that have, between them, one candidate more than there are cells.

If such a set loses one of its digits, it must hold all the others.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from kletka.sudoku.logic.techniques.technique import facts_about
from kletka.sudoku.model.masks import Masks, members
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Fact, Mark, Role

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


def all_sets(position: Position, size: int | None = None) -> list[AlmostLocked]:
    """Every set once, the smallest first, or only those of `size` cells."""
    masks = position.masks
    sets = {
        found.cells: found
        for _, unit in masks.units
        for found in _sets(masks, blanks_in(position, unit), size)
    }
    return sorted(sets.values(), key=lambda found: found.cells.bit_count())


def set_of(position: Position, cells: int) -> AlmostLocked:
    """The set of these cells, which must be one."""
    digits = position.digits_of(cells)
    places = {digit: position.places[digit] & cells for digit in members(digits)}
    sight = {digit: position.masks.seeing(where) for digit, where in places.items()}
    return AlmostLocked(cells, digits, places, sight)


def cell_facts(position: Position, cells: int) -> tuple[Fact, ...]:
    return facts_about(position, members(cells))


def blanks_in(position: Position, cells: int) -> Blanks:
    return tuple((cell, own) for cell in members(cells) if (own := position.candidates[cell]).bit_count() > 1)


# Most steps leave most units alone, so what is found in them is remembered.
@lru_cache(maxsize=512)
def choices(blanks: Blanks, most_digits: int) -> list[tuple[int, int]]:
    """Each mask of these cells that has at most so many candidates, with those candidates."""
    subsets = [(0, 0)]
    for cell, own in blanks:
        subsets += [
            (cells | 1 << cell, wider)
            for cells, digits in subsets
            if (wider := digits | own).bit_count() <= most_digits
        ]
    return subsets


@lru_cache(maxsize=512)
def _sets(masks: Masks, blanks: Blanks, size: int | None) -> list[AlmostLocked]:
    spots = [0] * (masks.shape.size + 1)
    for cell, own in blanks:
        for digit in members(own):
            spots[digit] |= 1 << cell
    sets, seeing = [], cache(masks.seeing)
    for cells, digits in choices(blanks, (size or MAX_SET_CELLS) + 1):
        if digits.bit_count() == cells.bit_count() + 1 and size in (None, cells.bit_count()):
            places = {digit: spots[digit] & cells for digit in members(digits)}
            sight = {digit: seeing(where) for digit, where in places.items()}
            sets.append(AlmostLocked(cells, digits, places, sight))
    return sets
