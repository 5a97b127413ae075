"""The solver for every classic shape: the search of `solving/solver.py`, with a small mask for each demand.

Layout. An option, a digit in a cell, lies in four demands. `left[demand]` has bit p set while the option
`options_of[demand, p]` is alive, and `places_of[option]` gives its four `demand << 16 | bit`. A whole
position is that one short array, so a guess copies it to the next row of `positions` and nothing is undone.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import bits, inlined, kernel
from kletka.sudoku.model.shape import Shape

Table = NDArray[np.uint32]
Masks = NDArray[np.uint16]

_FIRST_ATTEMPT = 100


@cache
def tables(shape: Shape) -> tuple[Table, Table]:
    """`places_of` and `options_of`. The first demands are the cells, in order."""
    size = shape.size
    by_cell = np.arange(size**3).reshape(-1, size)
    options_of = np.concatenate([by_cell, *(by_cell[list(unit.cells)].T for unit in shape.units)])
    demand, place = np.divmod(np.argsort(options_of, axis=None, kind="stable").reshape(-1, 4), size)
    return (demand << 16 | 1 << place).astype(np.uint32), np.ascontiguousarray(options_of, np.uint32)


@kernel
def solve(
    puzzles: NDArray[np.uint8],
    limit: int,
    patience: int,
    counts: NDArray[np.int64],
    solutions: NDArray[np.uint8],
    places_of: Table,
    options_of: Table,
) -> None:
    """Fill in `counts` and the first two `solutions`. The count is -1 after `patience` dead ends in a row."""
    demands = len(options_of)
    positions = np.empty((puzzles.shape[1] + 1, demands), np.uint16)
    guesses = np.empty(len(positions), np.uint32)
    urgent = np.empty(2 * demands + 1, np.uint32)
    blame = np.empty(demands, np.float32)
    for i in range(len(puzzles)):
        blame[:] = 1
        waiting = _start(puzzles[i], positions[0], positions[1], urgent, places_of)
        count = depth = dead_ends = 0
        attempt = restart_at = _FIRST_ATTEMPT
        while True:
            left = positions[depth]
            unmet = _settle(left, urgent, waiting, places_of, options_of)
            if unmet >= 0:
                blame[unmet] += 1
                dead_ends += 1
            else:
                demand = _tightest(left, blame)
                if bits.count(left[demand]) > 1:
                    guesses[depth] = options_of[demand, bits.lowest(left[demand])]
                    depth += 1
                    for other in range(demands):
                        positions[depth, other] = left[other]
                    waiting = _keep_first(demand, positions[depth], urgent, places_of, options_of)
                    continue
                count += _record(left, solutions[i], count)
                dead_ends = 0

            if not depth or count >= limit or dead_ends > patience:
                break
            if dead_ends > restart_at and count < 2:  # one solution can be recognised when it is met again
                attempt += attempt // 2
                depth, waiting, restart_at = 0, 0, dead_ends + attempt
            else:
                depth -= 1
                waiting = _strike(guesses[depth], positions[depth], urgent, 0, places_of)
        counts[i] = -1 if depth and dead_ends > patience else count


@inlined
def _start(puzzle: NDArray[np.uint8], left: Masks, givens: Masks, urgent: Table, places_of: Table) -> int:
    """Leave alive the givens and what they allow. Givens that clash leave their cells with no option."""
    size = len(places_of) // len(puzzle)
    for demand in range(len(left)):
        left[demand] = givens[demand] = 0
    for cell, given in enumerate(puzzle):
        for k in range(4 if given else 0):
            givens[places_of[cell * size + given - 1, k] >> 16] += 1
    for cell, given in enumerate(puzzle):
        for digit in range(given - 1 if given else 0, given or size):
            places = places_of[cell * size + digit]
            if givens[places[1] >> 16] + givens[places[2] >> 16] + givens[places[3] >> 16] == 3 * (given > 0):
                for k in range(4):
                    left[places[k] >> 16] |= places[k]
    waiting = 0
    for demand in range(len(left)):
        urgent[waiting] = demand
        waiting += bits.count(left[demand]) + givens[demand] <= 1
    return waiting


@inlined
def _settle(left: Masks, urgent: Table, waiting: int, places_of: Table, options_of: Table) -> int:
    """Take the last option of each urgent demand. Returns a demand that cannot be met, or -1."""
    done = 0
    while done < waiting:
        demand = urgent[done]
        done += 1
        if not left[demand]:
            return int(np.int64(demand))
        option = options_of[demand, bits.lowest(left[demand])]
        for k in range(4):
            place = places_of[option, k]
            rivals = np.int64(left[place >> 16] & ~place)
            while rivals:
                rival = options_of[place >> 16, bits.lowest(rivals)]
                waiting = _strike(rival, left, urgent, waiting, places_of)
                rivals &= rivals - 1
    return -1


@inlined
def _strike(option: int, left: Masks, urgent: Table, waiting: int, places_of: Table) -> int:
    for k in range(4):
        demand = places_of[option, k] >> 16
        left[demand] = rest = left[demand] & ~places_of[option, k]
        urgent[waiting] = demand
        waiting += bits.count(rest) <= 1
    return waiting


@inlined
def _keep_first(demand: int, left: Masks, urgent: Table, places_of: Table, options_of: Table) -> int:
    waiting = 0
    for place in range(bits.lowest(left[demand]) + 1, options_of.shape[1]):
        if left[demand] >> place & 1:
            waiting = _strike(options_of[demand, place], left, urgent, waiting, places_of)
    return waiting


@inlined
def _tightest(left: Masks, blame: NDArray[np.float32]) -> int:
    """The open demand with the fewest options for its share of the dead ends; a met one if none is open."""
    best = np.int32(0)
    for demand in range(len(left)):
        options = np.int32(bits.count(left[demand]))
        urgency = np.int32(min(blame[demand], np.float32(30_000)) * np.float32(16) / np.float32(options))
        best = max(best, np.int32((urgency << 10 | demand) * (options > 1)))
    return int(best & 1023)


@inlined
def _record(left: Masks, solutions: NDArray[np.uint8], count: int) -> bool:
    """Write down the first two solutions, and say whether this one is new."""
    new = count != 1
    for cell in range(solutions.shape[1] if count < 2 else 0):
        solutions[count, cell] = bits.lowest(left[cell]) + 1
        new |= solutions[count, cell] != solutions[0, cell]
    return new
