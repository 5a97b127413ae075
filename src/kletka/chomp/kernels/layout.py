"""Where the block sieve keeps each position's bit.

A position is written as how much of each row is *gone*, `a[1] <= a[2] <= ...`, so that a bite raises
some rows to a *level*. The *block* B(k, c) has a bit for every `a[1..k]` with `a[k] <= c`. It is a run of
*slices* `a[k] = 0..c`, slice `a` being a B(k-1, a), and so B(k, c-1) is a prefix of B(k, c). A bite always
leads to a later bit.

A block of one row, or of at most 512 bits, is a *leaf*, and is packed densely. In a larger block the lowest
slices make up one leaf, and each of the others starts on a new line.
"""

from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from kletka.chomp.kernels.lines import BITS, WORDS, Words, allocate

#: What is known of B(k, c) beforehand.
BLOCK = np.dtype(
    [
        ("lines", np.int64),  # its length
        ("top", np.int64),  # the bit at which its last slice starts
        ("end", np.int64),  # one past its last bit
        ("marks", np.int64),  # the line at which a worker keeps its B(k, *) of marks
        ("leaf", np.int64),  # the largest c for which B(k, c) is a leaf
    ]
)
Blocks = NDArray[np.void]

#: The masks are rows of 512 lines. Line i of row 0 has bit i alone, and of row 1 bits 0 to i. Line i of
#: row k has position i of a leaf of k rows, with all that reach it in one bite; for k = 1 that is row 1.
SINGLE, UP_TO = 0, BITS


def blocks(rows: int, columns: int) -> Blocks:
    """The `BLOCK` of each k up to `rows` and each c up to `columns`."""
    table = np.zeros((rows + 1, columns + 1), BLOCK)
    table[0]["end"] = 1
    marks = 2  # a shifted load looks this far behind its line
    for k in range(1, rows + 1):
        row, below = table[k], table[k - 1]
        row["leaf"] = leaf = columns if k == 1 else min(columns, _largest_leaf(k))
        row["top"][1 : leaf + 1] = np.cumsum(below["end"][:leaf])
        row["lines"][: leaf + 1] = row["top"][: leaf + 1] // BITS + 1
        row["lines"][leaf + 1 :] = 1 + np.cumsum(below["lines"][leaf + 1 :])
        row["top"][leaf + 1 :] = BITS * row["lines"][leaf:-1]
        row["end"] = row["top"] + below["end"]
        row["marks"] = marks
        marks += row["lines"][-1]
    return table


def masks(rows: int) -> Words:
    single = np.eye(BITS, dtype=bool)
    tables = [_pack(single), _pack(np.tri(BITS, dtype=bool)), *map(_parents, range(2, rows + 1))]
    words = allocate(len(tables) * BITS)
    np.concatenate(tables, out=words)
    return words


def _largest_leaf(k: int) -> int:
    return next(c for c in range(BITS) if comb(k + c + 1, k) > BITS)


@cache
def _parents(k: int) -> Words:
    top = _largest_leaf(k)
    gone = np.array(list(combinations_with_replacement(range(top + 1), k)))
    starts = np.array([[comb(a + row, row + 1) for a in range(top + 1)] for row in range(k)])
    rows = np.arange(k)
    own = starts[rows, gone]
    reaches = np.eye(BITS, dtype=bool)
    for level in range(1, top + 1):
        gains = starts[rows, np.maximum(gone, level)] - own
        parents = own.sum(axis=1, keepdims=True)
        reaches[parents + np.cumsum(gains[:, ::-1], axis=1), parents] = True
    return _pack(reaches)


def _pack(bits: NDArray[np.bool_]) -> Words:
    return np.packbits(bits, axis=1, bitorder="little").view(np.uint64).reshape(BITS * WORDS)
