"""Near neighbours of an expert puzzle, for searches that a slower judge steers.

A puzzle's *crux* is the position where the classic techniques stall; all that makes it rare lies there.
Clues are dropped, added and moved at random. A change that keeps the crux is simply kept, and the first
that gives another crux, with one solution still, is the neighbour. The layout is `grading_kernel`'s.
"""

from typing import NamedTuple

import numpy as np

from kletka.kernels import kernel
from kletka.sudoku.making.grading_kernel import (
    CLASSIC,
    MET,
    Array,
    Record,
    copy_state,
    cover_of,
    exhaust,
    load,
    new_desk,
    random_below,
    search,
)
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Position

CHANGES = 2000


class Neighbour(NamedTuple):
    puzzle: Grid
    crux: Position


def nudge(puzzle: Grid, clues: tuple[int, int], seed: int) -> Neighbour:
    """An expert puzzle near an expert `puzzle`, with no fewer and no more clues than it or `clues` has."""
    shape = puzzle.shape
    digits = np.array(puzzle.digits, np.uint8)
    crux = np.empty(len(digits), np.int64)
    fewest, most = min(clues[0], puzzle.clues), max(clues[1], puzzle.clues)
    _nudge(cover_of(shape), new_desk(), seed, fewest, most, digits, crux)
    masks = crux.tolist()
    filled = Grid(shape, tuple(max(0, -mask) for mask in masks))
    return Neighbour(Grid(shape, tuple(digits.tolist())), Position.of(filled, masks))


@kernel
def _find_crux(cover: Record, desk: Record, puzzle: Array, crux: Array) -> bool:
    """If the puzzle is expert, note each cell's candidates as `Position` has them, or minus its digit."""
    if load(cover, desk, puzzle, CLASSIC) <= 0:
        return False
    copy_state(cover, desk, 0, 1)
    if search(cover, desk, 1, 2) != 1:
        return False
    load(cover, desk, puzzle, CLASSIC)  # the search has written over the digits
    if exhaust(cover, desk, CLASSIC):
        return False
    for cell in range(len(puzzle)):
        left = np.int64(desk.states[1][cell])
        crux[cell] = -np.int64(puzzle[cell] or desk.digits[cell]) if left == MET else left << 1
    return True


@kernel
def _clashes(cover: Record, puzzle: Array, cell: int) -> bool:
    for unit in cover.units[cell]:
        for other in cover.sheets[2 * unit][: cover.size]:
            if other != cell and puzzle[other] == puzzle[cell]:
                return True
    return False


@kernel
def _nudge(
    cover: Record, desk: Record, seed: int, fewest: int, most: int, puzzle: Array, crux: Array
) -> None:
    desk.random = seed
    cells = len(puzzle)
    trial, before = np.empty(cells, np.uint8), np.empty(cells, np.int64)
    _find_crux(cover, desk, puzzle, crux)
    for _ in range(CHANGES):
        clues = 0
        for cell in range(cells):
            trial[cell], before[cell] = puzzle[cell], crux[cell]
            clues += puzzle[cell] != 0
        move = random_below(desk, 8)  # 0 drops a clue, 1 adds one, and the rest do both
        if (move == 0 and clues <= fewest) or (move == 1 and clues >= most):
            continue
        cell = random_below(desk, cells)
        while move != 1 and not puzzle[cell]:
            cell = random_below(desk, cells)
        if move != 1:
            trial[cell] = 0
        if move != 0:
            cell = random_below(desk, cells)
            trial[cell] = 1 + random_below(desk, cover.size)
            if puzzle[cell] or _clashes(cover, trial, cell):
                continue
        if _find_crux(cover, desk, trial, crux):
            changed = False
            for cell in range(cells):
                puzzle[cell] = trial[cell]
                changed |= crux[cell] != before[cell]
            if changed:
                return
