"""Where a tile's corners, entries and paths are drawn.

A point is a complex number, with y growing downwards as it does in SVG. A side is `SIDE` long.
"""

from cmath import phase, rect
from collections.abc import Iterable
from functools import lru_cache
from math import cos, pi, radians, sin, tan
from typing import NamedTuple

from kletka.drawing.svg import number
from kletka.tiles.board import Board, Segment
from kletka.tiles.lattice import Cell, Lattice, Point

SIDE = 50.0


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    @staticmethod
    def between(
        start: complex, start_out: complex, end: complex, end_out: complex, swing: float = 1
    ) -> "Curve":
        """Square to the edges that face `start_out` and `end_out`, so that it meets the next without a kink.

        Where a circular arc would do, it is that arc; a `swing` below 1 flattens it.
        """
        turning = abs(phase(-end_out / start_out))
        handle = swing * abs(end - start) / (3 * cos(turning / 4) ** 2)
        return Curve(start, start - handle * start_out, end - handle * end_out, end)

    def at(self, t: float) -> complex:
        s = 1 - t
        return s**3 * self.start + 3 * s * t * (s * self.leaving + t * self.arriving) + t**3 * self.end

    def length(self) -> float:
        return sum(abs(self.at((i + 1) / 16) - self.at(i / 16)) for i in range(16))


def turning(degrees: float) -> complex:
    """What to multiply a point by to turn it anticlockwise on the screen."""
    return rect(1, -radians(degrees))


def xy(point: complex) -> Point:
    return point.real, point.imag


def radius(sides: int, entries: int = 1) -> float:
    """From the centre to a corner. A tile with one side or two is drawn as a circle."""
    return SIDE / (2 * sin(pi / sides)) if sides > 2 else SIDE * max(1, sides * entries / 6)


def _facing(sides: int, side: float) -> complex:
    return turning((-60 if sides == 6 else -90) + 360 * side / sides)


def outline(sides: int, tilt: float = 0) -> list[Point]:
    """The corners of a polygon about (0, 0), from the start of side 1."""
    return [xy(radius(sides) * _facing(sides, side - 0.5) * turning(tilt)) for side in range(sides)]


def entry_point(sides: int, entries: int, entry: int) -> tuple[complex, complex]:
    """Where an entry is, and the direction in which it faces."""
    side, place = divmod(entry - 1, entries)
    if sides < 3:
        out = _facing(sides, side + (place + 0.5) / entries - 0.5)
        return radius(sides, entries) * out, out
    out = _facing(sides, side)
    along = (place + 1) / (entries + 1) - 0.5
    return SIDE * out * (0.5 / tan(pi / sides) - 1j * along), out


@lru_cache(maxsize=4096)
def curve(sides: int, entries: int, start: int, end: int) -> Curve:
    swing = 0.72 if sides == 3 else 1  # full arcs would graze each other in a triangle
    return Curve.between(*entry_point(sides, entries, start), *entry_point(sides, entries, end), swing)


def position(lattice: Lattice, cell: Cell) -> Point:
    """The centre of a cell."""
    x, y = lattice.centre(cell)
    return SIDE * x, -SIDE * y


def corners(lattice: Lattice, cell: Cell) -> list[Point]:
    x, y = position(lattice, cell)
    return [(x + dx, y + dy) for dx, dy in outline(lattice.sides(cell), lattice.tilt(cell))]


def segment_curve(board: Board, segment: Segment) -> Curve:
    return _placed_curve(board.lattice, board[segment.cell].sides, board[segment.cell].entries, segment)


def _placed_curve(lattice: Lattice, sides: int, entries: int, segment: Segment) -> Curve:
    cell, start, end = segment
    centre, tilt = complex(*position(lattice, cell)), turning(lattice.tilt(cell))
    return Curve(*(centre + tilt * point for point in curve(sides, entries, start, end)))


def stroke_data(curves: Iterable[Curve], closed: bool = False) -> str:
    """The `d` of one stroke through curves that follow one another."""
    parts: list[str] = []
    for start, *rest in curves:
        parts += [] if parts else ["M" + _text(start)]
        parts.append("C" + " ".join(map(_text, rest)))
    return "".join(parts) + "Z" * closed


def path_data(board: Board, segments: Iterable[Segment], closed: bool = False) -> str:
    parts: list[str] = []
    for segment in segments:
        tile = board[segment.cell]
        start, onward = _segment_data(board.lattice, tile.sides, tile.entries, segment)
        parts.append(onward if parts else start + onward)
    return "".join(parts) + "Z" * closed


@lru_cache(maxsize=30_000)
def _segment_data(lattice: Lattice, sides: int, entries: int, segment: Segment) -> tuple[str, str]:
    """The move to its start, and the curve from there. A match draws the same ones after every move."""
    start, c, rest = stroke_data([_placed_curve(lattice, sides, entries, segment)]).partition("C")
    return start, c + rest


def bounds(points: Iterable[Point], margin: float = 0) -> tuple[Point, Point]:
    """The top left corner and the size of the box round some points."""
    xs, ys = zip(*points, strict=True)
    return (min(xs) - margin, min(ys) - margin), (
        max(xs) - min(xs) + 2 * margin,
        max(ys) - min(ys) + 2 * margin,
    )


def _text(point: complex) -> str:
    return f"{number(point.real)},{number(point.imag)}"
