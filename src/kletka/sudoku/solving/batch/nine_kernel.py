"""The 9×9 solver: one puzzle in each vector lane, so the same branch-free sweep serves them all.

Layout. A puzzle is 27 words. Word `9 * row + column` holds that cell of each of the three bands, as three
fields of ten bits: nine candidates and a spare bit that catches carries. A *triad* is the three cells that
a box shares with a row or a column, and its digits are the `|` of three words. So nearly all the reasoning
runs between words, on nine digits and three bands at once, and needs no shifts. `work[word, lane]` keeps
the lanes side by side, followed by the triads of the sweep in progress.

A sweep finds hidden and naked singles, then keeps a digit in a triad only if the other two boxes of the
band or stack can take it in the other two lines, which covers pointing and box-line. Between sweeps only
the lanes that need it get scalar attention: one that has stalled pushes a guess, one that is solved or
contradictory pops, and one that is finished takes the next puzzle at once.
"""

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import bits, inlined, kernel_with
from kletka.kernels.vectors import WIDTH, Vector, everywhere, load, store, zeros

Words = NDArray[np.uint32]

_ONES = 1 | 1 << 10 | 1 << 20
_DIGITS = 511 * _ONES
_CARRIES = 512 * _ONES

# Rows of `work` after the 27 of the puzzle.
_ACROSS = 27  # + 3 * row + stack: the digits of a row's triad
_DOWN = 36  # + column: the digits of a column's triad
_FIXED = 45  # + 3 * row + column of one stack: a cell's digit if it has just one
_PAIRS = 54  # + row: bit `10 * band + column` is set if that cell has two candidates
_SUM = 57  # of the 27 words, which shows whether a sweep changed anything
_ROWS = 58


@inlined
def _filled(word: Vector) -> Vector:
    """Nine ones in each field that is not empty."""
    carries = (word + _DIGITS) & _CARRIES
    return carries - (carries >> 9)


@inlined
def _next_band(word: Vector) -> Vector:
    return word >> 10 | word << 20


@inlined
def _union(work: Words, first: int, step: int) -> Vector:
    return load(work, first) | load(work, first + step) | load(work, first + 2 * step)


@inlined
def _triads(work: Words, first: int, apart: int, step: int, fixed_apart: int, fixed_step: int) -> Vector:
    """The three parallel triads of a box, each without the digits that are fixed in the other two."""
    a = _union(work, _FIXED, fixed_step)
    b = _union(work, _FIXED + fixed_apart, fixed_step)
    c = _union(work, _FIXED + 2 * fixed_apart, fixed_step)
    return (
        _union(work, first, step) & ~(b | c),
        _union(work, first + apart, step) & ~(a | c),
        _union(work, first + 2 * apart, step) & ~(a | b),
    )


@inlined
def _sweep(work: Words) -> tuple[int, int, int]:
    """Narrow every lane. Returns, as sets of lanes, those not yet refuted, solved, and unchanged."""
    borrows = spare = everywhere(np.uint32(0))
    placeable = everywhere(np.uint32(_DIGITS))
    for stack in range(3):
        once = twice = everywhere(np.uint32(0))
        for row in range(3):
            for column in range(3):
                cell = load(work, 9 * row + 3 * stack + column)
                twice |= once & cell
                once |= cell
        for row in range(3):
            for column in range(3):
                cell = load(work, 9 * row + 3 * stack + column)
                cell &= ~(twice & _filled(cell & ~twice))  # a hidden single drives out the other digits
                borrows |= cell - _ONES  # only an empty field borrows from its spare bit
                others = cell & cell - _ONES
                spare |= others
                store(work, 9 * row + 3 * stack + column, cell)
                store(work, _FIXED + 3 * row + column, cell & ~_filled(others))

        top, middle, bottom = _triads(work, 3 * stack, 9, 1, 3, 1)
        a, b, c = _triads(work, 3 * stack, 1, 9, 1, 3)
        store(work, _ACROSS + stack, top)
        store(work, _ACROSS + 3 + stack, middle)
        store(work, _ACROSS + 6 + stack, bottom)
        next_a, next_b, next_c = _next_band(a), _next_band(b), _next_band(c)
        a, b, c = (
            a & _next_band(b & next_c | c & next_b),
            b & _next_band(a & next_c | c & next_a),
            c & _next_band(a & next_b | b & next_a),
        )
        placeable &= a | b | c
        store(work, _DOWN + 3 * stack, a)
        store(work, _DOWN + 3 * stack + 1, b)
        store(work, _DOWN + 3 * stack + 2, c)

    total = everywhere(np.uint32(0))
    for row in range(3):
        here, second, third = _ACROSS + 3 * row, _ACROSS + (row + 1) % 3 * 3, _ACROSS + (row + 2) % 3 * 3
        in_row = everywhere(np.uint32(0))
        for stack in range(3):
            left, right = (stack + 1) % 3, (stack + 2) % 3
            triad = load(work, here + stack) & (
                load(work, second + left) & load(work, third + right)
                | load(work, second + right) & load(work, third + left)
            )
            in_row |= triad
            for column in range(3 * stack, 3 * stack + 3):
                cell = load(work, 9 * row + column) & triad & load(work, _DOWN + column)
                store(work, 9 * row + column, cell)
                total += cell
        placeable &= in_row
    unchanged = zeros(total ^ load(work, _SUM))
    store(work, _SUM, total)
    return zeros(borrows & _CARRIES | placeable ^ _DIGITS), zeros(spare), unchanged


@inlined
def _mark_pairs(work: Words) -> None:
    for row in range(3):
        pairs = everywhere(np.uint32(0))
        for column in range(9):
            cell = load(work, 9 * row + column)
            second = cell & cell - _ONES
            third = second & (second | _CARRIES) - _ONES
            pairs = (pairs | ((second + _DIGITS) ^ (third + _DIGITS)) & _CARRIES) >> 1
        store(work, _PAIRS + row, pairs)


@inlined
def _choose(work: Words, lane: int) -> tuple[int, int]:
    """The word and the shift of the cell to guess in: of those with two candidates, the one that sees
    most others like it, since a guess there sets off the longest run of singles."""
    rows = work[_PAIRS, lane], work[_PAIRS + 1, lane], work[_PAIRS + 2, lane]
    best = 0
    for row in range(3):
        rest = np.int64(rows[row])
        while rest:
            place = bits.lowest(rest)
            rest &= rest - 1
            peers = _BOX_AND_COLUMN[place]
            score = bits.count(rows[row] & _ROW[place])
            score += bits.count(rows[0] & peers) + bits.count(rows[1] & peers) + bits.count(rows[2] & peers)
            best = max(best, score << 8 | row << 5 | place)
    if best:
        return 9 * (best >> 5 & 3) + (best & 31) % 10, (best & 31) // 10 * 10
    for word in range(27):
        for shift in range(0, 30, 10):
            count = bits.count(work[word, lane] >> shift & 511)
            best = max(best, (count > 1) * (10 - count << 10 | word << 5 | shift))
    return best >> 5 & 31, best & 31


_ROW = np.array([511 << place // 10 * 10 for place in range(30)])
_BOX_AND_COLUMN = np.array([7 << place - place % 10 % 3 | _ONES << place % 10 for place in range(30)])
_CANDIDATES = np.array([511] + [1 << digit for digit in range(9)] + [0] * 246, np.uint32)


@kernel_with(_nrt=False)
def _run(
    puzzles: NDArray[np.uint8],
    limit: int,
    patience: int,
    counts: NDArray[np.int64],
    solutions: NDArray[np.uint8],
    work: Words,
    stacks: Words,
    lanes: NDArray[np.uint64],
) -> None:
    holding, depths, dead_ends = lanes[0], lanes[1], lanes[2]
    taken = busy = 0
    idle = (1 << WIDTH) - 1
    while True:
        while idle and taken < len(puzzles):
            lane = bits.lowest(idle) & WIDTH - 1
            idle &= idle - 1
            busy |= 1 << lane
            for word in range(27):
                work[word, lane] = (
                    _CANDIDATES[puzzles[taken, word]]
                    | _CANDIDATES[puzzles[taken, word + 27]] << 10
                    | _CANDIDATES[puzzles[taken, word + 54]] << 20
                )
            holding[lane], depths[lane], dead_ends[lane], counts[taken] = taken, 0, 0, 0
            taken += 1
        if not busy:
            return
        alive, solved, unchanged = _sweep(work)

        stalled = busy & alive & unchanged & ~solved
        if stalled:
            _mark_pairs(work)
        while stalled:
            lane = bits.lowest(stalled) & WIDTH - 1
            stalled &= stalled - 1
            word, shift = _choose(work, lane)
            saved = stacks[lane, depths[lane]]
            depths[lane] += 1
            for i in range(27):
                saved[i] = work[i, lane]
            cell = saved[word] & 511 << shift
            guess = cell & -cell
            saved[word] ^= guess
            work[word, lane] ^= cell ^ guess

        ended = busy & (solved | ~alive)
        while ended:
            lane = bits.lowest(ended) & WIDTH - 1
            ended &= ended - 1
            puzzle = holding[lane]
            dead_ends[lane] += 1
            if alive >> lane & 1:
                if counts[puzzle] < 2:
                    solution = solutions[puzzle, counts[puzzle]]
                    for word in range(27):
                        digits = work[word, lane]
                        for band in range(3):
                            solution[27 * band + word] = bits.lowest(digits >> 10 * band) + 1
                counts[puzzle] += 1
                dead_ends[lane] = 0
            if depths[lane] and counts[puzzle] < limit:
                if dead_ends[lane] <= patience:
                    depths[lane] -= 1
                    saved = stacks[lane, depths[lane]]
                    for i in range(27):
                        work[i, lane] = saved[i]
                    continue
                counts[puzzle] = -1
            busy ^= 1 << lane
            idle |= 1 << lane


def solve(
    puzzles: NDArray[np.uint8],
    limit: int,
    patience: int,
    counts: NDArray[np.int64],
    solutions: NDArray[np.uint8],
) -> None:
    """Fill in `counts` and the first two `solutions`. The count is -1 after `patience` dead ends in a row."""
    memory = np.zeros(_ROWS * WIDTH + 16, np.uint32)
    start = -memory.ctypes.data % 64 // 4  # a vector that straddles cache lines costs twice as much
    work = memory[start : start + _ROWS * WIDTH].reshape(_ROWS, WIDTH)
    stacks = np.empty((WIDTH, 81, 27), np.uint32)
    _run(puzzles, limit, patience, counts, solutions, work, stacks, np.zeros((3, WIDTH), np.uint64))
