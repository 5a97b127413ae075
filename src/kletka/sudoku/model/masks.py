"""Sets of cells and of digits as integers: bit `n` is set when cell or digit `n` belongs to the set."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from kletka.sudoku.model.shape import Shape, Unit


@lru_cache(maxsize=1 << 15)
def members(mask: int) -> tuple[int, ...]:
    """The cells or digits of a mask, in rising order."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(found)


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def small_unions(masks: Sequence[int], count: int, limit: int) -> list[tuple[tuple[int, ...], int]]:
    """Each choice of `count` masks, by index, whose union has at most `limit` members, with that union."""
    chosen: list[tuple[tuple[int, ...], int]] = [
        ((index,), mask) for index, mask in enumerate(masks) if mask.bit_count() <= limit
    ]
    for _ in range(count - 1):
        chosen = [
            ((*indices, index), wider)
            for indices, union in chosen
            for index in range(indices[-1] + 1, len(masks))
            if (wider := union | masks[index]).bit_count() <= limit
        ]
    return chosen


class Masks:
    """A shape's units and peers as masks of cells. Get one from `masks_of`."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.all_cells = mask_of(shape.cells)
        self.all_digits = mask_of(shape.digits)
        self.peers = tuple(mask_of(peers) for peers in shape.peers)
        self.unit = {unit: mask_of(unit.cells) for unit in shape.units}
        self.rows, self.columns, self.boxes = (
            tuple((unit, self.unit[unit]) for unit in units)
            for units in (shape.rows, shape.columns, shape.boxes)
        )
        self.lines = self.rows + self.columns
        #: Boxes come first, because that is where people look first.
        self.units = self.boxes + self.lines
        self.units_of = tuple(tuple((unit, self.unit[unit]) for unit in units) for units in shape.units_of)

    def seeing(self, cells: int) -> int:
        """The cells that are peers of every one of `cells`."""
        common = self.all_cells
        for cell in members(cells):
            common &= self.peers[cell]
        return common

    def holding(self, cells: int) -> list[Unit]:
        """The units that contain all of `cells`: a row, a column, a box, in that order."""
        return [unit for unit, mask in self.units_of[cells.bit_length() - 1] if cells & mask == cells]


masks_of = cache(Masks)
