"""Counting the ways to cover cells exactly with pieces.

A set of cells is two words of `WORD` bits. The search covers the lowest open cell in each possible way,
and hands the next level only the pieces that still fit.
"""

import numpy as np

from kletka.kernels import Numbers, kernel

WORD = 45


def covers(cells: Numbers, pieces: Numbers, ways: Numbers, most: int) -> int:
    """The covers of `cells` by at most `most` pieces, where piece i can be made in `ways[i]` ways."""
    if not cells.any():
        return 1
    fitting = np.column_stack([pieces, ways])[~(pieces & ~cells).any(axis=1)]
    levels = np.empty((most + 1, *fitting.shape), np.int64)
    levels[0] = fitting
    stack = np.zeros((most + 1, 5), np.int64)
    stack[0] = (*cells, 1, len(fitting), 0)
    return _search(levels, stack)


@kernel
def _search(levels: Numbers, stack: Numbers) -> int:
    """A row of `stack` is the open cells, the ways so far, the number of pieces, and the next one to try."""
    total = 0
    depth = 0
    while depth >= 0:
        low, high, count, i = stack[depth, 0], stack[depth, 1], stack[depth, 3], stack[depth, 4]
        first_low = low & -low
        first_high = 0 if low else high & -high
        while i < count and not (levels[depth, i, 0] & first_low or levels[depth, i, 1] & first_high):
            i += 1
        if i == count:
            depth -= 1
            continue
        stack[depth, 4] = i + 1
        piece_low, piece_high = levels[depth, i, 0], levels[depth, i, 1]
        ways = stack[depth, 2] * levels[depth, i, 2]
        if piece_low == low and piece_high == high:
            total += ways
            continue
        kept = 0
        for j in range(count):
            if not (levels[depth, j, 0] & piece_low | levels[depth, j, 1] & piece_high):
                for field in range(3):
                    levels[depth + 1, kept, field] = levels[depth, j, field]
                kept += 1
        depth += 1
        stack[depth, 0], stack[depth, 1] = low ^ piece_low, high ^ piece_high
        stack[depth, 2], stack[depth, 3], stack[depth, 4] = ways, kept, 0
    return total
