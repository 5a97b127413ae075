"""Choosing clues that hit every unavoidable set, as a puzzle with one solution must.

Take the set with the fewest cells still allowed, and try each of them as the next clue; a cell that was
tried is not allowed again, so no choice is made twice. Sets with no allowed cell in common need a clue each.
A branch ends if there are more of those than clues left, and if there are just as many, every remaining
clue must lie in them.

Layout. A set of cells is two integers, as in `unavoidable_kernel`. A *branch* is five: the clues chosen, the
cells allowed, and the number of clues left. `unhit[left]` lists the sets that the clues so far have missed.
"""

import numpy as np

from kletka.kernels import Numbers, bits, inlined, kernel


@kernel
def descend(sets: Numbers, branch: Numbers, stop: int) -> Numbers:
    """The branches under `branch` that hit all the sets, or have come down to `stop` clues left."""
    top = branch[4]
    unhit = np.empty((top + 1, len(sets) + 1, 2), np.int64)
    lengths = np.zeros(top + 1, np.int64)
    chosen, allowed, untried = np.zeros((3, top + 1, 2), np.int64)
    ends = [0][:0]

    left = top
    source, length = sets, len(sets)
    clues_low, clues_high, low, high = branch[:4]
    while True:
        length, apart, apart_low, apart_high = _missed(
            source, length, unhit[left], clues_low, clues_high, low, high, left
        )
        if apart == left:
            low, high = apart_low, apart_high
        if apart > left:
            left += 1
        elif not length or left == stop:
            for number in clues_low, clues_high, low, high, left:
                ends.append(number)
            left += 1
        else:
            lengths[left], chosen[left, 0], chosen[left, 1] = length, clues_low, clues_high
            allowed[left, 0], allowed[left, 1] = low, high
            untried[left, 0], untried[left, 1] = _smallest(unhit[left], length, low, high)

        while left <= top and not untried[left, 0] | untried[left, 1]:
            left += 1
        if left > top:
            return np.array(ends).reshape(-1, 5)
        half = 0 if untried[left, 0] else 1
        clue = untried[left, half] & -untried[left, half]
        untried[left, half] ^= clue
        allowed[left, half] ^= clue
        clues_low, clues_high = chosen[left, 0] | clue * (1 - half), chosen[left, 1] | clue * half
        low, high = allowed[left, 0], allowed[left, 1]
        source, length = unhit[left], lengths[left]
        left -= 1


@inlined
def _missed(
    sets: Numbers, length: int, kept: Numbers, clues_low: int, clues_high: int, low: int, high: int, left: int
) -> tuple[int, int, int, int]:
    """Keep the sets that the clues miss, and pick ones that are apart, stopping at more than `left`.

    Returns how many were kept, how many were picked, and the allowed cells of those picked.
    """
    count = np.uint64(0)
    apart, covered_low, covered_high = 0, clues_low, clues_high
    for i in range(length):
        kept[count, 0], kept[count, 1] = set_low, set_high = sets[i, 0], sets[i, 1]
        count += np.uint64(set_low & clues_low | set_high & clues_high == 0)
        if set_low & covered_low | set_high & covered_high == 0:
            covered_low |= set_low & low
            covered_high |= set_high & high
            apart += 1
            if apart > left:
                break
    return int(np.int64(count)), apart, covered_low & low, covered_high & high


@inlined
def _smallest(sets: Numbers, length: int, low: int, high: int) -> tuple[int, int]:
    """The allowed cells of the set that has fewest."""
    best = 1 << 62
    for i in range(length):
        best = min(best, bits.count(sets[i, 0] & low) + bits.count(sets[i, 1] & high) << 32 | i)
    best &= 0xFFFFFFFF
    return sets[best, 0] & low, sets[best, 1] & high
