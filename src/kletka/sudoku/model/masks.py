"""A shape's units and peers as masks, and the sets of `bits` that techniques search with."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from kletka.sudoku.model.bits import mask_of, members
from kletka.sudoku.model.shape import Shape, Unit

__all__ = ["Masks", "line_runs", "mask_of", "masks_of", "members", "small_unions"]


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


@lru_cache(maxsize=32)
def line_runs(size: int) -> dict[int, tuple[Unit, ...]]:
    """Each run of adjacent rows, then of adjacent columns, by its mask. The whole grid is among the first."""
    shape = Shape(1, size)
    found: dict[int, tuple[Unit, ...]] = {}
    for lines in shape.rows, shape.columns:
        masks = [mask_of(line.cells) for line in lines]
        for first, last in combinations(range(size + 1), 2):
            found.setdefault(sum(masks[first:last]), lines[first:last])
    return found


class Masks:
    """A shape's units and peers as masks of cells. Get one from `masks_of`."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.all_cells = mask_of(shape.cells)
        self.all_digits = mask_of(shape.digits)
        self.peers = tuple(mask_of(peers) for peers in shape.peers)
        self.unit = {unit: mask_of(unit.cells) for unit in shape.units}
        self.rows, self.columns, self.boxes, self.extra = (
            tuple((unit, self.unit[unit]) for unit in units)
            for units in (shape.rows, shape.columns, shape.boxes, shape.extra_units)
        )
        self.lines = self.rows + self.columns
        #: Boxes come first, because that is where people look first.
        self.units = self.boxes + self.lines + self.extra
        self.units_of = tuple(tuple((unit, self.unit[unit]) for unit in units) for units in shape.units_of)

    def seeing(self, cells: int) -> int:
        """The cells that are peers of every one of `cells`."""
        common = self.all_cells
        for cell in members(cells):
            common &= self.peers[cell]
        return common

    def holding(self, cells: int) -> list[Unit]:
        """The units that contain all of `cells`: a row, a column, a box, then any others."""
        return [unit for unit, mask in self.units_of[cells.bit_length() - 1] if cells & mask == cells]


# Every variant puzzle has a shape of its own.
masks_of = lru_cache(maxsize=64)(Masks)
