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


class AlmostLocked(NamedTuple):
    """`places[d]` are the set's cells that have digit d, and `sight[d]` the cells that see all of those."""

    cells: int
    digits: int
    places: dict[int, int]
    sight: dict[int, int]

    def mark(self, role: Role) -> Mark:
        return Mark(role, members(self.cells), members(self.digits))


def sets_in(position: Position, cells: int) -> list[AlmostLocked]:
    """The sets among a mask of cells that lie in one unit."""
    choice = tuple((cell, digits) for cell in members(cells) if (digits := position.candidates[cell]))
    return _sets(position.masks, choice)


def all_sets(position: Position) -> list[AlmostLocked]:
    """Every set once, the smallest first."""
    sets = {found.cells: found for _, cells in position.masks.units for found in sets_in(position, cells)}
    return sorted(sets.values(), key=lambda found: found.cells.bit_count())


def cell_facts(position: Position, cells: int) -> tuple[Fact, ...]:
    return tuple(Fact((cell,), position.options(cell)) for cell in members(cells))


# Most steps leave most units alone, so their sets are remembered.
@lru_cache(maxsize=256)
def _sets(masks: Masks, choice: tuple[tuple[int, int], ...]) -> list[AlmostLocked]:
    limit = min(len(choice) + 1, MAX_SET_CELLS + 1)
    subsets = [(0, 0)]
    for cell, own in choice:
        if own.bit_count() > 1:
            subsets += [
                (cells | 1 << cell, digits | own)
                for cells, digits in subsets
                if (digits | own).bit_count() <= limit
            ]
    spots = [
        mask_of(cell for cell, own in choice if own >> digit & 1) for digit in range(masks.shape.size + 1)
    ]
    sets = []
    for cells, digits in subsets:
        if digits.bit_count() == cells.bit_count() + 1:
            places = {digit: spots[digit] & cells for digit in members(digits)}
            sight = {digit: masks.seeing(where) for digit, where in places.items()}
            sets.append(AlmostLocked(cells, digits, places, sight))
    return sets
