"""The block sieve: which positions of one block are lost. `layout` explains blocks, slices and leaves.

Lost positions are rare, so the moves of a position are never tried. The smallest positions come first, each
lost one marks all that can bite down to it, and whatever is still unmarked when its turn comes is lost.
Marks travel a whole block at a time: for each k a worker has one B(k, *) of them, holding the positions
won by a bite that shortens row k+1 and no later row.

A worker's blocks all lie in one array, `work`, and are named by the line at which they start.
"""

from numba import from_dtype, types

from kletka.chomp.kernels.layout import BLOCK, SINGLE, UP_TO, Blocks
from kletka.chomp.kernels.lines import (
    BITS,
    Line,
    Words,
    any_bit,
    empty,
    has_bit,
    highest,
    load_shifted,
    merge,
    set_bit,
)
from kletka.kernels import inlined, kernel_with
from kletka.kernels.vectors import load, store

_WORDS, _INT = types.uint64[::1], types.int64


@inlined
def clear(work: Words, at: int, lines: int) -> None:
    for line in range(lines):
        store(work, at + line, empty())


@inlined
def _merge_lines(work: Words, target: int, source: int, lines: int) -> None:
    for line in range(lines):
        merge(work, target + line, load(work, source + line))


@inlined
def _repeat_in_leaf(work: Words, masks: Words, blocks: Blocks, k: int, c: int, source: int) -> Line:
    """The leaf B(k, c) that has a prefix of `source` in each slice."""
    leaf = filled = empty()
    if any_bit(load(work, source) & load(masks, UP_TO + blocks[k - 1, c]["end"] - 1)):
        for a in range(c + 1):
            block = blocks[k, a]
            reach = load(masks, UP_TO + block["end"] - 1)
            leaf |= load_shifted(work, source, block["top"]) & reach & ~filled
            filled = reach
    return leaf


@inlined
def repeat(work: Words, masks: Words, blocks: Blocks, k: int, c: int, target: int, source: int) -> None:
    """OR a prefix of the B(k-1, c) at `source` into each slice of the B(k, c) at `target`."""
    leaf = min(c, blocks[k, c]["leaf"])
    merge(work, target, _repeat_in_leaf(work, masks, blocks, k, leaf, source))
    for a in range(leaf + 1, c + 1):
        _merge_lines(work, target + blocks[k, a - 1]["lines"], source, blocks[k - 1, a]["lines"])


@inlined
def _solve_leaf(work: Words, masks: Words, blocks: Blocks, k: int, c: int, at: int) -> Line:
    """Solve a leaf of one line, and return its marks."""
    block = blocks[k, c]
    unmarked = ~load(work, at) & load(masks, UP_TO + block["end"] - 1)
    lost = marks = empty()
    while any_bit(unmarked):
        bit = highest(unmarked)
        lost |= load(masks, SINGLE + bit)
        unmarked &= ~load(masks, k * BITS + bit)
        marks |= load(masks, (k * BITS if bit >= block["top"] else SINGLE) + bit)
    store(work, at, lost)
    return marks


@inlined
def _solve_row(work: Words, masks: Words, c: int, at: int, marks: int) -> None:
    """Solve a B(1, c) of several lines. Only its shortest unmarked row is lost."""
    last = line = c // BITS
    unmarked = ~load(work, at + line) & load(masks, UP_TO + c % BITS)
    while line and not any_bit(unmarked):
        line -= 1
        unmarked = ~load(work, at + line)
    clear(work, at, last + 1)
    if any_bit(unmarked):
        bit = line * BITS + highest(unmarked)
        set_bit(work, at * BITS + bit)
        set_bit(work, marks * BITS + bit)
        if bit == c:
            for line in range(last + 1):
                store(work, marks + line, ~empty())


@kernel_with(types.void(_WORDS, _WORDS, from_dtype(BLOCK)[:, ::1], _INT, _INT, _INT, _INT), _nrt=False)
def solve(work: Words, masks: Words, blocks: Blocks, k: int, c: int, at: int, marks: int) -> None:
    """Turn the B(k, c) at `at` from positions known to be won into positions that are lost.

    Also mark in the B(k, c-1) at `marks` whatever a bite to level c sends to one of those. A block of
    several rows whose marks nobody needs is given line 0, which holds nothing.
    """
    if blocks[k, c]["lines"] == 1:
        merge(work, marks, _solve_leaf(work, masks, blocks, k, c, at))
        return
    if k == 1:
        _solve_row(work, masks, c, at, marks)
        return
    leaf, own = blocks[k, c]["leaf"], blocks[k - 1, c]["marks"]
    clear(work, own, blocks[k - 1, c - 1]["lines"])
    for a in range(c, leaf, -1):
        start, inner = at + blocks[k, a - 1]["lines"], blocks[k - 1, a]
        if a < c:
            _merge_lines(work, start, own, inner["lines"])
        if inner["lines"] == 1:  # the commonest case is not worth a call
            merge(work, own, _solve_leaf(work, masks, blocks, k - 1, a, start))
        else:
            solve(work, masks, blocks, k - 1, a, start, own)
        if a == c and marks:  # these bites cover row k as well, whatever its length
            repeat(work, masks, blocks, k, c - 1, marks, own)
        if has_bit(work, start * BITS + inner["end"] - 1):  # a bite in the first row wins all that remain
            clear(work, at, start - at)
            break
    else:
        merge(work, at, _repeat_in_leaf(work, masks, blocks, k, leaf, own))
        _solve_leaf(work, masks, blocks, k, leaf, at)
    if marks:
        _merge_lines(work, marks, at, blocks[k, c - 1]["lines"])  # these bites start after row k
