"""The classic techniques and a plain search, for any shape, fast enough to grade 100,000 puzzles a second.

A Sudoku is a list of *needs*: each cell needs a digit, and each row, column and box needs each digit
somewhere. A *candidate*, numbered `cell * size + digit - 1`, would meet four of them, its *homes*. A
*state* holds for each need the mask of the candidates that can still meet it, or `MET`. Then:

- a single is a need with one bit left;
- pointing and box-line: all of one need's candidates share a second need, which loses its others;
- naked pairs, hidden pairs and X-wings are one rule. A *sheet* is a square table of candidates, such as a
  unit's cells by digits, whose rows and columns are both needs. If two of its rows hold just the same two
  columns, those columns lose their other rows.

The `cover` record holds a shape's tables and the `desk` record is one thread's scratch paper. A record
passes as one pointer and counts no references, which arrays as arguments would.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from kletka.kernels import int64, kernel_with
from kletka.kernels.bits import count as count_bits
from kletka.kernels.bits import lowest
from kletka.kernels.dice import draw
from kletka.sudoku.model.shape import Shape

Record = Any
Array = Any

HIDDEN_SINGLE, NAKED_SINGLE, POINTING, BOX_LINE, NAKED_PAIR, HIDDEN_PAIR, X_WING = (1 << i for i in range(7))
CLASSIC = 2 * X_WING - 1

MET = 3 << 16  # two bits that no candidate has, so a met need never looks like a single
BLANKS = 4 * 256  # where a state keeps its number of blank cells
BROKEN = -1
MAX_GUESSES = 400

COVER = np.dtype(
    [
        ("size", "i8"),
        ("overlap_count", "i8"),
        ("units", "u1", (256, 3)),  # of a cell
        ("homes", "u2", (4096, 4)),  # a candidate's cell, row, column and box needs
        ("bits", "u2", (4096, 4)),  # and its bit in each
        ("members", "u2", (1024, 16)),  # the candidate behind each bit of a need
        ("overlaps", "u2", (2048, 4)),  # a box need, a line need that crosses it, and the shared bits of each
        ("sheets", "u2", (128, 16)),  # a sheet's rows; sheet `i ^ 1` is its columns
        ("sheet_techniques", "u2", 128),
        ("seats", "u1", (1024, 3, 2)),  # the sheets in which a need is a row, and which row; 255 for none
    ],
    align=True,
)
DESK = np.dtype(
    [
        ("random", "u8"),
        ("queued", "u8"),
        ("queue", "u2", 16384),  # needs that have fallen to one bit or none
        ("digits", "u1", 256),  # as last placed
        ("taken", "u4", 48),  # each unit's clues
        ("spread", "i8", (256, 4)),
        ("last_row", "u1", (128, 16, 16)),  # of a sheet to hold just these two columns
        ("steps", "u4", (2, 4096, 4)),  # two needs, the bits that they keep, and which pattern says so
        ("stall_count", "i8"),
        ("stalls", "i8", (1024, 4)),  # sets of cells, for the generator
        ("guesses", "u2", 260),
        ("states", "u4", (260, BLANKS + 16)),
    ],
    align=True,
)
#: Signatures are spelt out, or Numba would compile a function anew for each constant that it is given.
RECORDS = COVER, DESK


@cache
def cover_of(shape: Shape) -> Record:
    size, cells = shape.size, len(shape.cells)
    cover = np.zeros(1, COVER)[0]
    cover["size"] = size
    # Needs: the cells, then each unit's digits in the order of `shape.units`.
    first_need = {unit: cells + i * size for i, unit in enumerate(shape.units)}
    homes = []  # for each candidate, four needs and its place in each
    for cell, units in enumerate(shape.units_of):
        places = [(first_need[unit], unit.cells.index(cell)) for unit in units]
        cover["units"][cell] = [(first - cells) // size for first, _ in places]
        homes += [[(cell, digit), *((first + digit, at) for first, at in places)] for digit in range(size)]
    met, place = np.moveaxis(np.array(homes), 2, 0)
    cover["homes"][: len(homes)], cover["bits"][: len(homes)] = met, 1 << place
    cover["members"][met, place] = np.arange(len(homes))[:, None]

    overlaps = []
    for box, line in product(shape.boxes, shape.rows + shape.columns):
        if shared := set(box.cells) & set(line.cells):
            bits = [sum(1 << unit.cells.index(cell) for cell in shared) for unit in (box, line)]
            overlaps += [(first_need[box] + digit, first_need[line] + digit, *bits) for digit in range(size)]
    cover["overlap_count"] = len(overlaps)
    cover["overlaps"][: len(overlaps)] = overlaps

    sheets: list[Any] = []
    for unit in shape.units:
        sheets += [unit.cells, range(first_need[unit], first_need[unit] + size)]
    for digit, lines in product(range(size), (shape.rows, shape.columns)):
        sheets.append([first_need[line] + digit for line in lines])
    seats, seated = cover["seats"], [0] * 4 * cells
    seats[:] = 255
    for sheet, needs in enumerate(sheets):
        for row, need in enumerate(needs):
            seats[need, seated[need]] = sheet, row
            seated[need] += 1
    cover["sheets"][: len(sheets), :size] = sheets
    cover["sheet_techniques"][: len(sheets)] = [NAKED_PAIR, HIDDEN_PAIR] * 3 * size + [X_WING] * 2 * size
    return cover


def new_desk() -> Record:
    return np.empty(1, DESK)[0]


@kernel_with((DESK, int64))
def random_below(desk: Record, bound: int) -> int:
    """Not `dice.roll`, which rounds otherwise: a seed keeps its puzzle."""
    desk.random, bits = draw(desk.random)
    return int(np.int64(bits >> np.uint64(33)) * bound >> 31)


@kernel_with((*RECORDS, int64, int64))
def copy_state(cover: Record, desk: Record, source: int, target: int) -> None:
    old, new = desk.states[source], desk.states[target]
    for need in range(4 * cover.size**2):
        new[need] = old[need]
    new[BLANKS] = old[BLANKS]


@kernel_with(forceinline=True)
def _strike(cover: Record, desk: Record, at: Any, candidate: int, queued: Any) -> Any:
    """Take a candidate out of its four homes. The queue grows without a branch, which would mispredict."""
    for kind in range(4):
        need = cover.homes[candidate][kind]
        left = np.int64(desk.states[at][need]) & ~np.int64(cover.bits[candidate][kind])
        desk.states[at][need] = left
        desk.queue[queued] = need
        queued += np.uint64(left & (left - 1) == 0)
    return queued


@kernel_with((*RECORDS, int64, int64, int64))
def _narrow(cover: Record, desk: Record, at: int, need: int, keep: int) -> None:
    doomed = np.int64(desk.states[at][need]) & ~np.int64(keep)
    while doomed:
        candidate = cover.members[need][np.uint64(lowest(doomed))]
        desk.queued = _strike(cover, desk, np.uint64(at), candidate, desk.queued)
        doomed &= doomed - 1


@kernel_with((*RECORDS, int64, int64))
def settle(cover: Record, desk: Record, at: int, techniques: int) -> int:
    """Play the queued singles of state `at` and all that follow. Returns its blanks, or `BROKEN`."""
    state, size = desk.states[at], cover.size
    head, queued = np.uint64(0), desk.queued
    desk.queued = 0
    while head < queued:
        need = desk.queue[head]
        head += np.uint64(1)
        left = state[need]
        if left == MET or not techniques & (NAKED_SINGLE if need < size * size else HIDDEN_SINGLE):
            continue
        if left == 0:
            return BROKEN
        candidate = cover.members[need][lowest(left)]
        homes = cover.homes[candidate]
        rivals = np.int64(0)  # of all four homes side by side, so that one loop strikes them
        for kind in range(4):
            rivals |= np.int64(state[homes[kind]] ^ cover.bits[candidate][kind]) << 16 * kind
        while rivals:
            bit = np.uint64(lowest(rivals))
            rival = cover.members[homes[bit >> np.uint64(4)]][bit & np.uint64(15)]
            queued = _strike(cover, desk, np.uint64(at), rival, queued)
            rivals &= rivals - 1
        for kind in range(4):
            state[homes[kind]] = MET
        desk.digits[homes[0]] = candidate - homes[0] * size + 1
        state[BLANKS] -= 1
    return int(state[BLANKS])


@kernel_with((*RECORDS, [np.uint8], int64))
def load(cover: Record, desk: Record, puzzle: Array, techniques: int) -> int:
    """Make state 0 from clues that do not clash, and play its singles. Returns its blanks, or `BROKEN`."""
    state, size = desk.states[0], cover.size
    cells = size * size
    taken, blanks = desk.taken, 0
    for unit in range(3 * size):
        taken[unit] = 0
    for cell in range(cells):
        for kind in range(3):
            taken[cover.units[cell][kind]] |= 1 << puzzle[cell] >> 1
    for cell in range(cells):
        units = cover.units[cell]
        free = (1 << size) - 1 & ~np.int64(taken[units[0]] | taken[units[1]] | taken[units[2]])
        blanks += puzzle[cell] == 0
        free &= -np.int64(puzzle[cell] == 0)
        state[cell] = free | MET * (puzzle[cell] != 0)
        for word in range(4):
            desk.spread[cell][word] = (free >> 4 * word & 15) * 0x200040008001 & 0x1000100010001
    # With a cell's digits spread 16 bits apart, a few shifts turn a unit's cells into its digits' places.
    for unit in range(3 * size):
        a = b = c = d = 0
        for place in range(size):
            words = desk.spread[cover.sheets[2 * unit][place]]
            a, b, c, d = (
                a | words[0] << place,
                b | words[1] << place,
                c | words[2] << place,
                d | words[3] << place,
            )
        for digit in range(size):
            state[np.uint64(cells + unit * size + digit)] = a & 0xFFFF | MET * (taken[unit] >> digit & 1)
            a, b, c, d = (a >> 16, b, c, d) if digit & 3 != 3 else (b, c, d, d)
    state[BLANKS] = blanks
    queued = np.uint64(0)
    for need in range(4 * cells):
        desk.queue[queued] = need
        queued += np.uint64(state[need] & (state[need] - 1) == 0)
    desk.queued = queued
    return settle(cover, desk, 0, techniques)


@kernel_with((*RECORDS, int64, int64, int64))
def find_steps(cover: Record, desk: Record, at: int, techniques: int, page: int) -> int:
    """List on a page of `desk.steps` the steps that remove something from a settled state, and count them."""
    state, steps, size = desk.states[at], desk.steps[page], cover.size
    count = 0
    for i in range(cover.overlap_count):
        box, line = cover.overlaps[i][0], cover.overlaps[i][1]
        in_box, in_line = cover.overlaps[i][2], cover.overlaps[i][3]
        points, claims = state[box] | in_box == in_box, state[line] | in_line == in_line
        if points != claims and techniques & (POINTING if points else BOX_LINE):
            steps[count][0] = steps[count][1] = line if points else box
            steps[count][2] = in_line if points else in_box
            steps[count][3] = i
            count += 1
    twos = np.uint64(0)
    for need in range(4 * size * size):
        rest = state[need] & (state[need] - 1)
        desk.queue[twos] = need
        twos += np.uint64(rest & (rest - 1 | MET) == 0)
    for need in desk.queue[:twos]:
        pair = state[need]
        low, high = lowest(pair), lowest(pair & (pair - 1))
        for seat in range(3):
            sheet, row = cover.seats[need][seat][0], cover.seats[need][seat][1]
            if sheet == 255:
                break
            # What an earlier state left in `last_row` fails the comparison, so it is never cleared.
            other = desk.last_row[sheet][low][high] & np.uint8(15)
            desk.last_row[sheet][low][high] = row
            if (other < row) & (state[cover.sheets[sheet][other]] == pair):
                first, second = cover.sheets[sheet ^ 1][low], cover.sheets[sheet ^ 1][high]
                keep = 1 << row | 1 << other
                if (state[first] | state[second]) & ~keep and techniques & cover.sheet_techniques[sheet]:
                    steps[count][0], steps[count][1], steps[count][2] = first, second, keep
                    steps[count][3] = 1 << 24 | need << 12 | cover.sheets[sheet][other]
                    count += 1
    return count


@kernel_with((*RECORDS, int64, int64, int64))
def _take_step(cover: Record, desk: Record, at: int, page: int, i: int) -> None:
    for side in range(2):
        _narrow(cover, desk, at, desk.steps[page][i][side], desk.steps[page][i][2])


@kernel_with((*RECORDS, int64))
def exhaust(cover: Record, desk: Record, techniques: int) -> int:
    """Take state 0 as far as `techniques` go, into state 1, in rounds of every step on offer.

    Returns the rounds that finished the puzzle, which no shorter list of steps could, or 0 if it stalls.
    """
    copy_state(cover, desk, 0, 1)
    rounds = 0
    while True:
        count = find_steps(cover, desk, 1, techniques, 0)
        if not count:
            return 0
        rounds += 1
        for i in range(count):
            _take_step(cover, desk, 1, 0, i)
        if settle(cover, desk, 1, techniques) == 0:
            return rounds


@kernel_with((*RECORDS, int64, int64, int64, bool))
def _try_step(cover: Record, desk: Record, at: int, i: int, count: int, whole: bool) -> bool:
    """Whether step `i` of state `at`, played into the next state, finishes the puzzle."""
    copy_state(cover, desk, at, at + 1)
    for j in range(count):
        if j == i or (whole and desk.steps[at][j][3] == desk.steps[at][i][3]):
            _take_step(cover, desk, at + 1, at, j)
    return settle(cover, desk, at + 1, CLASSIC) == 0


@kernel_with((*RECORDS, int64, bool))
def fewest_steps(cover: Record, desk: Record, techniques: int, whole: bool) -> int:
    """How many steps finish state 0, where singles have stalled: 1, 2, or 3 for any more.

    A naked pair inside both a line and a box clears them in one step if `whole`, and otherwise in two.
    """
    firsts = find_steps(cover, desk, 0, techniques, 0)
    for first in range(firsts):
        if _try_step(cover, desk, 0, first, firsts, whole):
            return 1
    for first in range(firsts):
        _try_step(cover, desk, 0, first, firsts, whole)
        seconds = find_steps(cover, desk, 1, techniques, 1)
        for second in range(seconds):
            if _try_step(cover, desk, 1, second, seconds, whole):
                return 2
    return 3


@kernel_with((*RECORDS, int64, int64))
def search(cover: Record, desk: Record, start: int, wanted: int) -> int:
    """Count the solutions of an unfinished settled state, up to `wanted`; -1 if the guesses run out.

    The guesses are random, and `desk.digits` is left holding the last solution.
    """
    at, found = start, 0
    for _ in range(MAX_GUESSES):
        cell, fewest = 0, 99
        for other in range(cover.size**2):
            left = np.int64(desk.states[at][other])
            if left != MET and count_bits(left) < fewest:
                cell, fewest = other, count_bits(left)
                if fewest == 2:
                    break
        left = np.int64(desk.states[at][cell])
        for _ in range(random_below(desk, fewest)):
            left &= left - 1
        guess = int(left & -left)
        desk.guesses[at] = cover.members[cell][lowest(guess)]
        copy_state(cover, desk, at, at + 1)
        at += 1
        _narrow(cover, desk, at, cell, guess)
        while True:
            blanks = settle(cover, desk, at, CLASSIC)
            if blanks > 0:
                break
            found += blanks == 0
            if found == wanted or at == start:
                return found
            at -= 1
            desk.queued = _strike(cover, desk, np.uint64(at), desk.guesses[at], desk.queued)
    return -1
