"""Finds and counts pyramids: every line through the triangle is an outline to fill."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

import numpy as np

from kletka.kernels import Numbers
from kletka.tiles.lattice import HEXAGON_STEPS, Cell
from kletka.tiles.puzzles.filling import TURNS, Filling
from kletka.tiles.puzzles.puzzle import Layout
from kletka.tiles.puzzles.tantrix import Pyramid, kind

Step = tuple[Cell, int, int]  # a cell, the heading on which the line arrives, and its turn there


def find(puzzle: Pyramid, start: Layout, seed: int) -> Layout | None:
    filling = Filling(puzzle, start)
    outlines = list(_outlines(puzzle, filling))
    Random(seed).shuffle(outlines)
    return next((layout for outline in outlines if (layout := filling.find(outline)[0])), None)


def count(puzzle: Pyramid) -> int:
    filling = Filling(puzzle, {})
    # A line has two ends, so no layout is left alone by a third of a turn.
    return sum(filling.count(outline, len(outline)) for outline in _outlines(puzzle, filling)) // 3


def _outlines(puzzle: Pyramid, filling: Filling) -> Iterator[Numbers]:
    laid = filling.board
    for line in _lines(puzzle):
        if all(
            laid[cell].colour((heading + 3) % 6 + 1)
            == laid[cell].colour((heading + turn) % 6 + 1)
            == puzzle.colour
            for cell, heading, turn in line
            if cell in laid
        ):
            yield np.array([(filling.index(cell), heading, turn) for cell, heading, turn in line])


@lru_cache(maxsize=8)
def _lines(puzzle: Pyramid) -> list[tuple[Step, ...]]:
    """The lines that come from outside, visit every cell and leave, each in one direction only."""
    kinds = [[kind(number, puzzle.colour) for number in puzzle.numbers].count(k) for k in range(3)]
    cells, free = set(puzzle.cells), set(puzzle.cells)

    def extend(line: tuple[Step, ...], cell: Cell, heading: int) -> Iterator[tuple[Step, ...]]:
        free.remove(cell)
        for turn in TURNS:
            if kinds[abs(turn)]:
                kinds[abs(turn)] -= 1
                dx, dy = HEXAGON_STEPS[(heading + turn) % 6]
                ahead, longer = (cell[0] + dx, cell[1] + dy), (*line, (cell, heading, turn))
                if ahead in free:
                    yield from extend(longer, ahead, (heading + turn) % 6)
                elif not free and ahead not in cells and line[0][0] < cell:
                    yield longer
                kinds[abs(turn)] += 1
        free.add(cell)

    return [
        line
        for x, y in puzzle.cells
        for heading, (dx, dy) in enumerate(HEXAGON_STEPS)
        if (x - dx, y - dy) not in cells
        for line in extend((), (x, y), heading)
    ]
