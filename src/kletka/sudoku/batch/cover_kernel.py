"""The solver for every shape: the search of `kletka.sudoku.solver`, with counters in place of bit sets.

Layout. Option `cell * size + digit` is in four demands, `demands_of[option]`; a demand has `size` options,
`options_of[demand]`. `left[demand]` counts those still alive, and is raised by `_MET` once one is taken, so
that the choice of a branch passes over it. `trail` lists the options struck out and (as `~option`) taken,
so backing up is undoing its end. Only what the givens leave alive is ever entered.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import kernel, kernel_with
from kletka.sudoku.shape import Shape

Table = NDArray[np.uint16]
Numbers = NDArray[np.int32]

_MET = 1024
_FIRST_ATTEMPT = 100


@cache
def tables(shape: Shape) -> tuple[Table, Table]:
    """`demands_of` and `options_of`."""
    size = shape.size
    by_cell = np.arange(size**3).reshape(-1, size)
    options_of = np.concatenate([by_cell, *(by_cell[list(unit.cells)].T for unit in shape.units)])
    demands_of = np.argsort(options_of, axis=None, kind="stable").reshape(-1, 4) // size
    return demands_of.astype(np.uint16), np.ascontiguousarray(options_of, np.uint16)


@kernel
def solve(
    puzzles: NDArray[np.uint8],
    limit: int,
    patience: int,
    counts: NDArray[np.int64],
    solutions: NDArray[np.uint8],
    demands_of: Table,
    options_of: Table,
) -> None:
    """Fill in `counts` and the first two `solutions`. The count is -1 after `patience` dead ends in a row."""
    alive = np.empty(len(demands_of), np.bool_)
    left = np.empty(len(options_of), np.int32)
    blame = np.empty(len(options_of), np.float32)
    trail = np.empty(2 * len(demands_of), np.int32)
    urgent = np.empty(2 * len(options_of) + 1, np.int32)
    guesses = np.empty(puzzles.shape[1] + 1, np.int32)
    for i in range(len(puzzles)):
        _start(puzzles[i], demands_of, alive, left)
        blame[:] = 1
        counts[i] = _search(
            limit, patience, solutions[i], demands_of, options_of, alive, left, blame, trail, urgent, guesses
        )


@kernel_with(_nrt=False)
def _start(puzzle: NDArray[np.uint8], demands_of: Table, alive: NDArray[np.bool_], left: Numbers) -> None:
    """Leave alive the givens and what they allow. Givens that clash leave a cell with no option."""
    size = len(alive) // len(puzzle)
    for demand in range(len(left)):
        left[demand] = 0
    for cell, given in enumerate(puzzle):
        if given:
            for demand in demands_of[cell * size + given - 1]:
                left[demand] += 1
    for cell, given in enumerate(puzzle):
        for digit in range(size):
            a, b, c, d = demands_of[cell * size + digit]
            alive[cell * size + digit] = left[a] + left[b] + left[c] + left[d] == 4 * (given == digit + 1)
    for demand in range(len(left)):
        left[demand] = 0
    for option in range(len(alive)):
        if alive[option]:
            for demand in demands_of[option]:
                left[demand] += 1


@kernel_with(_nrt=False)
def _search(
    limit: int,
    patience: int,
    solutions: NDArray[np.uint8],
    demands_of: Table,
    options_of: Table,
    alive: NDArray[np.bool_],
    left: Numbers,
    blame: NDArray[np.float32],
    trail: Numbers,
    urgent: Numbers,
    guesses: Numbers,
) -> int:
    size = options_of.shape[1]
    end = depth = waiting = count = dead_ends = 0
    attempt = restart_at = _FIRST_ATTEMPT
    for demand in range(len(left)):
        urgent[waiting] = demand
        waiting += left[demand] <= 1

    while True:
        if waiting:
            waiting -= 1
            demand = urgent[waiting]
            if left[demand] >= _MET:
                continue
            back_up = left[demand] == 0
            if back_up:
                blame[demand] += 1
                dead_ends += 1
        else:
            demand = _tightest(left, blame)
            back_up = left[demand] >= _MET
            if back_up:
                count += _record(alive, solutions, count)
                dead_ends = 0
            else:
                guesses[depth] = end
                depth += 1

        if not back_up:
            option = 0
            for option in options_of[demand]:
                if alive[option]:
                    break
            trail[end] = ~option
            end += 1
            for demand in demands_of[option]:
                left[demand] += _MET
            for demand in demands_of[option]:
                for place in range(size):
                    rival = options_of[demand, place]
                    if alive[rival] and rival != option:
                        waiting = _strike(rival, demands_of, alive, left, urgent, waiting)
                        trail[end] = rival
                        end += 1
            continue

        if not depth or count >= limit:
            return count
        if dead_ends > patience:
            return -1
        # Starting afresh would count solutions again, but one can be recognised.
        restart = dead_ends > restart_at and count < 2
        depth = 0 if restart else depth - 1
        while end > guesses[depth]:
            end -= 1
            option = trail[end]
            alive[max(option, ~option)] = True
            for demand in demands_of[max(option, ~option)]:
                left[demand] += 1 if option >= 0 else -_MET
        waiting = 0
        if restart:
            attempt += attempt // 2
            restart_at = dead_ends + attempt
        else:
            trail[end] = ~trail[end]
            waiting = _strike(trail[end], demands_of, alive, left, urgent, waiting)
            end += 1


@kernel_with(forceinline=True, _nrt=False)
def _strike(
    option: int, demands_of: Table, alive: NDArray[np.bool_], left: Numbers, urgent: Numbers, waiting: int
) -> int:
    alive[option] = False
    for k in range(4):
        demand = demands_of[option, k]
        left[demand] -= 1
        urgent[waiting] = demand
        waiting += left[demand] <= 1
    return waiting


@kernel_with(_nrt=False)
def _tightest(left: Numbers, blame: NDArray[np.float32]) -> int:
    """The open demand with the fewest options for its share of the dead ends; a met one if none is open."""
    best = np.int32(0)
    for demand in range(len(left)):
        urgency = np.int32(min(blame[demand], np.float32(30_000)) * np.float32(16) / np.float32(left[demand]))
        best = max(best, np.int32((urgency << 10 | demand) * (left[demand] < _MET)))
    return best & 1023


@kernel_with(_nrt=False)
def _record(alive: NDArray[np.bool_], solutions: NDArray[np.uint8], count: int) -> bool:
    """Write down the first two solutions, and say whether this one is new."""
    if count >= 2:
        return True
    size = len(alive) // solutions.shape[1]
    new = count == 0
    for option in range(len(alive)):
        if alive[option]:
            solutions[count, option // size] = option % size + 1
            new |= solutions[0, option // size] != option % size + 1
    return new
