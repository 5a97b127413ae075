"""Puzzles whose clues stand on given cells.

A walk begins with a random grid's digits in those cells. Each move blanks a few of them, solves what is left
at random, and takes that solution's digits, so there is always a solution. A move is kept if it leaves no
more solutions than before, and now and then if it leaves a few more. While they are too many to count, the
candidates left after the singles stand in for them. The layout is `grading_kernel`'s.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from kletka.jobs import Job
from kletka.kernels import bits, kernel
from kletka.sudoku.making.grading_kernel import (
    CLASSIC,
    MET,
    Array,
    Record,
    cover_of,
    load,
    new_desk,
    random_below,
    search,
)
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.shape import Shape

_COUNTED = 150
_MOVES_AT_ONCE = 300
_CALLS_IN_A_WALK = 200


def walk(shape: Shape, cells: Sequence[int], rng: Random, job: Job) -> Iterator[Grid]:
    """The puzzles with one solution that one walk meets. Each is near the one before."""
    cover, desk, places = cover_of(shape), new_desk(), np.array(cells, np.int64)
    puzzle = np.zeros(len(shape.cells), np.uint8)
    for _ in range(_CALLS_IN_A_WALK):
        if _advance(cover, desk, rng.getrandbits(63), places, puzzle):
            yield Grid(shape, tuple(puzzle.tolist()))
        job.report(0)


@kernel
def _cost(cover: Record, desk: Record, puzzle: Array) -> int:
    if load(cover, desk, puzzle, CLASSIC) == 0:
        return 1
    candidates = 0
    for cell in range(len(puzzle)):
        left = np.int64(desk.states[0][cell])
        candidates += 0 if left == MET else bits.count(left)
    found = search(cover, desk, 0, _COUNTED)
    return found if 0 < found < _COUNTED else _COUNTED + candidates


@kernel
def _refill(cover: Record, desk: Record, cells: Array, puzzle: Array) -> bool:
    if load(cover, desk, puzzle, CLASSIC) != 0 and search(cover, desk, 0, 1) != 1:
        return False
    for cell in cells:
        puzzle[cell] = puzzle[cell] or desk.digits[cell]
    return True


@kernel
def _advance(cover: Record, desk: Record, seed: int, cells: Array, puzzle: Array) -> bool:
    """Move until `puzzle` is a new one with one solution, or the moves run out."""
    desk.random = seed
    if not puzzle[cells[0]] and not _refill(cover, desk, cells, puzzle):
        return False
    cost, trial = _cost(cover, desk, puzzle), np.empty(len(puzzle), np.uint8)
    for _ in range(_MOVES_AT_ONCE):
        for cell in range(len(puzzle)):
            trial[cell] = puzzle[cell]
        for _ in range(1 + random_below(desk, 3) + len(cells) // 40):
            trial[cells[random_below(desk, len(cells))]] = 0
        changed = False
        for cell in cells[: len(cells) * _refill(cover, desk, cells, trial)]:
            changed |= trial[cell] != puzzle[cell]
        if not changed:
            continue
        new = _cost(cover, desk, trial)
        allowed = cost + 2 if cost > _COUNTED else min(4 * cost + 4, _COUNTED - 1)
        if new <= cost or (new <= allowed and random_below(desk, 8) == 0):
            cost = new
            for cell in cells:
                puzzle[cell] = trial[cell]
            if cost == 1:
                return True
    return False
