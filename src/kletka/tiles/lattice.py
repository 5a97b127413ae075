"""The tilings that tiles are laid on.

A *cell* is a pair of integers; the second grows upwards. Every side is 1 long, so that the polygons of
one tiling fit together. Angles are in degrees, anticlockwise.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt

Cell = tuple[int, int]
Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Lattice:
    name: str
    #: For a cell, the step to the neighbour across each of its sides, from side 1.
    steps: Callable[[Cell], tuple[Cell, ...]] = field(repr=False)
    centre: Callable[[Cell], Point] = field(repr=False)
    #: How far the cell's polygon is turned from the way a lone tile stands.
    tilt: Callable[[Cell], float] = field(default=lambda cell: 0, repr=False)

    def __reduce__(self) -> str:
        return self.name.upper()  # pickled by name, for worker processes

    def sides(self, cell: Cell) -> int:
        return len(self.steps(cell))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells across sides 1, 2, 3…"""
        x, y = cell
        return [(x + dx, y + dy) for dx, dy in self.steps(cell)]

    @lru_cache(maxsize=1 << 16)  # noqa: B019 (lattices last for ever)
    def across(self, cell: Cell, entry: int, entries: int = 1) -> tuple[Cell, int]:
        """The cell and the entry that `entry` touches, with `entries` on a side. Sides meet in reverse."""
        side, place = divmod(entry - 1, entries)
        dx, dy = self.steps(cell)[side]
        beyond = cell[0] + dx, cell[1] + dy
        return beyond, (self.steps(beyond).index((-dx, -dy)) + 1) * entries - place


SQUARE_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
HEXAGON_STEPS = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_TRIANGLE_STEPS = (((0, -1), (1, 0), (-1, 0)), ((0, 1), (-1, 0), (1, 0)))
_OCTAGON_STEPS = (
    ((0, -2), (1, -1), (2, 0), (1, 1), (0, 2), (-1, 1), (-2, 0), (-1, -1)),
    ((1, -1), (1, 1), (-1, 1), (-1, -1)),
)

#: Cells are (column, row), and sides 1 to 4 face down, right, up and left.
SQUARES = Lattice("squares", lambda cell: SQUARE_STEPS, lambda cell: cell)

#: Cells are (east, north-east), and sides 1 to 6 face SE, E, NE, NW, W and SW.
HEXAGONS = Lattice(
    "hexagons", lambda cell: HEXAGON_STEPS, lambda cell: (sqrt(3) * (cell[0] + cell[1] / 2), 1.5 * cell[1])
)

#: Cells are (column, row). A triangle points up where their sum is even.
TRIANGLES = Lattice(
    "triangles",
    lambda cell: _TRIANGLE_STEPS[sum(cell) % 2],
    lambda cell: (cell[0] / 2, sqrt(3) / 6 * (3 * cell[1] + sum(cell) % 2)),
    lambda cell: 180 * (sum(cell) % 2),
)

#: Octagons where both coordinates are even, and squares standing on a corner where both are odd.
OCTAGONS = Lattice(
    "octagons",
    lambda cell: _OCTAGON_STEPS[cell[0] % 2],
    lambda cell: (cell[0] * (1 + sqrt(2)) / 2, cell[1] * (1 + sqrt(2)) / 2),
    lambda cell: 45 * (cell[0] % 2),
)
