"""Finding the small unavoidable sets of a filled grid: cells that can be refilled in another way.

Give one cell another digit. The cells that held that digit in its row, column and box must now change too,
and so on. When every changed cell has a new digit, the grid is valid again and the changed cells are an
unavoidable set. The search drops a branch once too many cells have changed.

Layout. A set of cells is two integers, `low` for cells 0 to 47 and `high` for the rest. `holders[cell, d]`
is the set of the cells that hold digit d + 1 in the units of `cell`.
"""

import numpy as np

from kletka.kernels import Numbers, bits, kernel

LOW_CELLS = 48


@kernel
def unavoidable_sets(digits: Numbers, units: Numbers, holders: Numbers, largest: int) -> Numbers:
    """The minimal sets of at most `largest` cells, smallest first. `units[cell]` numbers its three units."""
    size = holders.shape[1]
    found = [(0, 0)][:0]
    taken = np.zeros(3 * size, np.int64)  # for each unit, the new digits in it
    # At each depth: the changed cells, those of them still without a new digit, and the digit being tried.
    changed, waiting = np.zeros((largest + 1, 2), np.int64), np.zeros((largest + 1, 2), np.int64)
    trying = np.zeros(largest + 1, np.int64)
    for first in range(len(digits)):
        changed[0, 0] = waiting[0, 0] = 1 << first if first < LOW_CELLS else 0
        changed[0, 1] = waiting[0, 1] = 0 if first < LOW_CELLS else 1 << first - LOW_CELLS
        depth, trying[0] = 0, -1
        while depth >= 0:
            cell = _first_cell(waiting[depth, 0], waiting[depth, 1])
            row, column, box = units[cell]
            digit = trying[depth]
            if digit >= 0:
                _toggle(taken, row, column, box, digit)
            barred = taken[row] | taken[column] | taken[box] | 1 << digits[cell] - 1 | (1 << digit + 1) - 1
            digit = trying[depth] = bits.lowest(~barred)
            if digit >= size:
                depth -= 1
                continue
            _toggle(taken, row, column, box, digit)
            low, high = (
                changed[depth, 0] | holders[cell, digit, 0],
                changed[depth, 1] | holders[cell, digit, 1],
            )
            if bits.count(low) + bits.count(high) > largest or _first_cell(low, high) < first:
                continue
            rest_low, rest_high = waiting[depth]
            rest_high = rest_high if rest_low else rest_high & rest_high - 1
            rest_low = rest_low & rest_low - 1 | low ^ changed[depth, 0]
            rest_high |= high ^ changed[depth, 1]
            if rest_low | rest_high:
                depth += 1
                changed[depth, 0], changed[depth, 1], trying[depth] = low, high, -1
                waiting[depth, 0], waiting[depth, 1] = rest_low, rest_high
            else:
                found.append((low, high))

    minimal = np.empty((len(found), 2), np.int64)
    count = 0
    for cells in range(largest + 1):
        for low, high in found:
            new = bits.count(low) + bits.count(high) == cells
            for i in range(count if new else 0):
                new &= minimal[i, 0] & ~low | minimal[i, 1] & ~high != 0
            if new:
                minimal[count, 0], minimal[count, 1] = low, high
                count += 1
    return minimal[:count]


@kernel
def _first_cell(low: int, high: int) -> int:
    return bits.lowest(low) if low else LOW_CELLS + bits.lowest(high)


@kernel
def _toggle(taken: Numbers, row: int, column: int, box: int, digit: int) -> None:
    taken[row] ^= 1 << digit
    taken[column] ^= 1 << digit
    taken[box] ^= 1 << digit
