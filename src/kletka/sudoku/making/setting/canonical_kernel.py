"""The least way to write a grid, row by row, among all its disguises. A blank is less than any digit.

The search writes cells from left to right, and drops a branch as soon as it exceeds the best so far. It
chooses the transposition, the order of the stacks and each next row, but puts off ordering the columns of
a stack: neighbours stay *tied* while the rows so far cannot tell them apart, because in each row both are
blank or both show a digit for the first time. Such a digit takes its name from wherever its column ends
up, so when it is met again, the least choice is to move that column to the front of its ties.

Layout. A branch is one row of `branches`, with the fields named below, and is copied where the search forks.
"""

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import bits, inlined, kernel, kernel_with

Bytes = NDArray[np.uint8]
Branch = NDArray[np.int16]

DONE, CLASH, TOO_SYMMETRIC = range(3)

_SIDE = 0  # 1 if transposed
_ROW, _PLACE = 1, 2  # the next cell to write
_SOURCE = 3  # the grid's row that is being written, or -1 if it is yet to be chosen
_USED = 4  # a bit for each of the grid's rows that is written or being written
_TIED = 5  # bit p: the columns at places p - 1 and p are tied
_NAMED = 6  # how many digits have been met
_COLUMN_AT = 8  # + place
_PLACE_OF = 24  # + column
_MET_AT = 39  # + digit: 16 * row + column where it was first met, or -1
_FIELDS = 64


@kernel
def canonicalise(
    grids: Bytes, box_rows: int, box_columns: int, stack_orders: Bytes, patience: int, forms: Bytes
) -> Bytes:
    """Fill `forms`, and say of each grid whether it is `DONE`. `stack_orders` lists them all."""
    size = box_rows * box_columns
    sides = np.empty((2, size, size), np.uint8)
    branches = np.empty((2 * size * len(stack_orders) + size**3, _FIELDS), np.int16)
    clues = np.empty(box_rows, np.int64)
    states = np.empty(len(grids), np.uint8)
    for i, grid in enumerate(grids):
        for row in range(size):
            for column in range(size):
                sides[0, row, column] = sides[1, column, row] = grid[row * size + column]
        if _clashes(sides[0], box_rows, box_columns):
            states[i] = CLASH
        else:
            count = _first_rows(sides[: 1 + (box_rows == box_columns)], stack_orders, clues, branches)
            states[i] = _search(sides, box_rows, branches, count, patience, forms[i])
    return states


@inlined
def _clashes(grid: Bytes, box_rows: int, box_columns: int) -> bool:
    repeated = 0
    for unit in range(len(grid)):
        across = down = box = 0
        top, left = unit // box_rows * box_rows, unit % box_rows * box_columns
        for i in range(len(grid)):
            a, b, c = (
                1 << grid[unit, i],
                1 << grid[i, unit],
                1 << grid[top + i // box_columns, left + i % box_columns],
            )
            repeated |= across & a | down & b | box & c
            across, down, box = across | a, down | b, box | c
    return repeated > 1


@inlined
def _first_rows(sides: Bytes, stack_orders: Bytes, clues: NDArray[np.int64], branches: Branch) -> int:
    """Start a branch for each best first row, which only the number of clues in each stack decides."""
    size = sides.shape[1]
    width = size // len(clues)
    least, count = 1 << 62, 0
    for side in range(len(sides)):
        for row in range(size):
            for stack in range(len(clues)):
                clues[stack] = 0
                for column in range(stack * width, (stack + 1) * width):
                    clues[stack] += sides[side, row, column] > 0
            for order in stack_orders:
                pattern = 0
                for stack in order:
                    pattern = pattern << 4 | clues[stack]
                if pattern < least:
                    least, count = pattern, 0
                if pattern == least:
                    _begin(branches[count], side, row, order, width)
                    count += 1
    return count


@inlined
def _begin(branch: Branch, side: int, row: int, stacks: Bytes, width: int) -> None:
    for field in range(_FIELDS):
        branch[field] = -1 if field > _MET_AT else 0
    branch[_SIDE], branch[_SOURCE], branch[_USED] = side, row, 1 << row
    for slot, stack in enumerate(stacks):
        for i in range(width):
            place, column = slot * width + i, stack * width + i
            branch[_COLUMN_AT + place], branch[_PLACE_OF + column] = column, place
            branch[_TIED] |= (i > 0) << place


@kernel_with(_nrt=False)
def _search(sides: Bytes, box_rows: int, branches: Branch, count: int, patience: int, best: Bytes) -> int:
    size = sides.shape[1]
    known = 0  # cells of `best`; every waiting branch agrees with it as far as that branch has got
    for _ in range(patience):
        if not count:
            return DONE
        branch = branches[count - 1]
        if branch[_SOURCE] < 0:
            count = _fork_rows(sides[branch[_SIDE]], box_rows, branches, count)
            continue
        digits = sides[branch[_SIDE], branch[_SOURCE]]
        start = branch[_PLACE]
        ties = end = start + 1 + bits.lowest(~(branch[_TIED] & 0xFFFF) >> start + 1)
        if ties > start + 1:
            end = _blanks_first(branch, digits, start, ties)
            if end == start:
                before, count, end = count, _fork_columns(digits, branches, count, start, ties), ties
                if count != before or not branch[_TIED] >> start + 1 & 1:
                    continue

        for cell in range(branch[_ROW] * size + start, branch[_ROW] * size + end):
            name = _name(branch, digits, cell - branch[_ROW] * size, best)
            if cell < known and name > best[cell]:
                count -= 1
                break
            if cell >= known or name < best[cell]:
                best[cell], known = name, cell + 1
        else:
            branch[_PLACE] = end
            if end == size:
                branch[_ROW], branch[_PLACE], branch[_SOURCE] = branch[_ROW] + 1, 0, -1
                count -= branch[_ROW] == size
    return TOO_SYMMETRIC


@inlined
def _fork_rows(grid: Bytes, box_rows: int, branches: Branch, count: int) -> int:
    """Replace the last branch by one for each row that can come next. Empty rows of a band are all alike."""
    parent = count = count - 1
    used, new_band = branches[parent, _USED], branches[parent, _ROW] % box_rows == 0
    for top in range(0, len(grid), box_rows):
        done = bits.count(used >> top & (1 << box_rows) - 1)
        had_empty = False
        for row in range(top, top + box_rows if (done == 0) == new_band else top):
            if used >> row & 1:
                continue
            filled = 0
            for digit in grid[row]:
                filled |= digit
            if filled or not had_empty:
                _copy(branches[parent], branches[count])
                branches[count, _SOURCE], branches[count, _USED] = row, used | 1 << row
                count += 1
            had_empty |= not filled
    return count


@inlined
def _blanks_first(branch: Branch, digits: Bytes, start: int, end: int) -> int:
    """Move the blanks among tied columns to the front, and return the place after them."""
    front = start
    for place in range(start, end):
        if not digits[branch[_COLUMN_AT + place]]:
            _swap(branch, front, place)
            front += 1
    branch[_TIED] &= ~(1 << front)
    return front


@inlined
def _fork_columns(digits: Bytes, branches: Branch, count: int, start: int, end: int) -> int:
    """Let each tied column whose digit was met before go first, in a branch of its own."""
    parent, chosen = branches[count - 1], -1
    for place in range(start, end):
        if parent[_MET_AT + digits[parent[_COLUMN_AT + place]]] >= 0:
            if chosen >= 0:
                _copy(parent, branches[count])
                _pin(branches[count], start, chosen)
                count += 1
            chosen = place
    if chosen >= 0:
        _pin(parent, start, chosen)
    return count


@inlined
def _name(branch: Branch, digits: Bytes, place: int, best: Bytes) -> int:
    """What to write for the digit at `place` in the current row."""
    column = branch[_COLUMN_AT + place]
    digit = digits[column]
    if not digit:
        return 0
    met_at = branch[_MET_AT + digit]
    if met_at < 0:
        branch[_MET_AT + digit] = 16 * branch[_ROW] + column
        branch[_NAMED] += 1
        return int(branch[_NAMED])
    front = there = branch[_PLACE_OF + (met_at & 15)]
    while branch[_TIED] >> front & 1:
        front -= 1
    _pin(branch, front, there)
    return int(best[(met_at >> 4) * len(digits) + front])


@inlined
def _pin(branch: Branch, front: int, place: int) -> None:
    """Move a column to the front of its ties, and untie it."""
    _swap(branch, front, place)
    branch[_TIED] &= ~(2 << front)


@inlined
def _swap(branch: Branch, here: int, there: int) -> None:
    first, second = branch[_COLUMN_AT + here], branch[_COLUMN_AT + there]
    branch[_COLUMN_AT + here], branch[_COLUMN_AT + there] = second, first
    branch[_PLACE_OF + second], branch[_PLACE_OF + first] = here, there


@inlined
def _copy(source: Branch, target: Branch) -> None:
    for field in range(_FIELDS):
        target[field] = source[field]
