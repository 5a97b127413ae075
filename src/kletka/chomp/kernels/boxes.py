"""Every position of a box, smallest first.

The cubes are numbered so that each comes after those beneath it, and a position is a mask of 128 bits in two
words. The next position takes the last cube that can be added, and drops all later ones; so whatever a bite
leads to has been seen. Only lost positions are kept, in an open hash table whose empty slots are zero.
Most look-ups miss, and a filter of bits, small enough to stay in the cache, turns those away.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from kletka.chomp.kernels.lines import has_bit, set_bit
from kletka.kernels import inlined

Masks = NDArray[np.uint64]  # two words to a row

#: The rows of a cube's masks: itself, all beneath it, all earlier cubes, and all that its bite spares.
OWN, BENEATH, EARLIER, SPARED = range(4)

_STEP = 1 << 20  # positions between returns to Python
_MIX_LOW, _MIX_HIGH = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


@inlined
def _hash(lost: Masks, low: np.uint64, high: np.uint64) -> int:
    """A bit of the filter, which has eight for each slot."""
    mixed = (low ^ low >> np.uint64(29) ^ high * _MIX_HIGH) * _MIX_LOW
    return int(np.int64(mixed >> np.uint64(32))) & (8 * len(lost) - 1)


@inlined
def _slot(lost: Masks, low: np.uint64, high: np.uint64) -> int:
    """Where this position is in the table, or else the empty slot where it would go."""
    slot = _hash(lost, low, high) >> 3
    while lost[slot, 0] and (lost[slot, 0] != low or lost[slot, 1] != high):
        slot = (slot + 1) & (len(lost) - 1)
    return slot


@inlined
def _add(lost: Masks, sift: Masks, low: np.uint64, high: np.uint64) -> None:
    slot = _slot(lost, low, high)
    lost[slot, 0], lost[slot, 1] = low, high
    set_bit(sift, _hash(lost, low, high))


@inlined
def _advance(cubes: Masks, left: Masks) -> bool:
    for cube in range(len(cubes) - 1, -1, -1):
        masks = cubes[cube]
        present = left[0] & masks[OWN, 0] | left[1] & masks[OWN, 1]
        unsupported = masks[BENEATH, 0] & ~left[0] | masks[BENEATH, 1] & ~left[1]
        if not present | unsupported:
            for word in range(2):
                left[word] = left[word] & masks[EARLIER, word] | masks[OWN, word]
            return True
    return False


@inlined
def _count(cubes: Masks, left: Masks, steps: int) -> int:
    for step in range(steps):
        if not _advance(cubes, left):
            return step
    return steps


@inlined
def _wins(cubes: Masks, left: Masks, lost: Masks, sift: Masks, cube: int) -> bool:
    low, high = left[0] & cubes[cube, SPARED, 0], left[1] & cubes[cube, SPARED, 1]
    if not has_bit(sift, _hash(lost, low, high)):
        return False
    return bool(lost[_slot(lost, low, high), 0])


@inlined
def _solve(cubes: Masks, left: Masks, lost: Masks, sift: Masks, steps: int, room: int) -> tuple[int, int]:
    """Go on from `left` until the steps or the room run out. Returns what remains of each."""
    latest = before = 0  # neighbours are mostly won by the same bites, so the last two are tried first
    while steps and room and _advance(cubes, left):
        steps -= 1
        if _wins(cubes, left, lost, sift, latest):
            continue
        if _wins(cubes, left, lost, sift, before):
            latest, before = before, latest
            continue
        for cube in range(1, len(cubes)):
            if _wins(cubes, left, lost, sift, cube):
                latest, before = cube, latest
                break
        else:
            _add(lost, sift, left[0], left[1])
            room -= 1
    return steps, room


@inlined
def _rehash(old: Masks, new: Masks, sift: Masks) -> None:
    for slot in range(len(old)):
        if old[slot, 0]:
            _add(new, sift, old[slot, 0], old[slot, 1])


class Lattice:
    """The positions made of cubes whose bites eat these `shadows`."""

    def __init__(self, shadows: list[int]) -> None:
        self._cubes = np.array(
            [
                [
                    _words(1 << cube),
                    _words(sum(1 << other for other in range(cube) if shadows[other] >> cube & 1)),
                    _words((1 << cube) - 1),
                    _words(~shadow),
                ]
                for cube, shadow in enumerate(shadows)
            ],
            np.uint64,
        )
        self._allocate(1024)

    def count(self, limit: int) -> int:
        """How many positions there are, less the empty one. Counting stops once past `limit`."""
        left, total = np.zeros(2, np.uint64), 0
        while total <= limit and (steps := _count(self._cubes, left, _STEP)):
            total += steps
        return total

    def solve(self) -> Iterator[int]:
        """Yields the number of positions solved so far."""
        left, done, room = np.zeros(2, np.uint64), 0, len(self._lost) // 2
        while True:
            steps, room = _solve(self._cubes, left, self._lost, self._sift, _STEP, room)
            if steps == _STEP:
                return
            done += _STEP - steps
            yield done
            if not room:
                old = self._lost
                self._allocate(2 * len(old))
                _rehash(old, self._lost, self._sift)
                room = len(old) // 2

    def is_lost(self, left: int) -> bool:
        return bool(self._lost[_slot(self._lost, *map(np.uint64, _words(left))), 0])

    def _allocate(self, slots: int) -> None:
        self._lost, self._sift = np.zeros((slots, 2), np.uint64), np.zeros(slots // 8, np.uint64)


def _words(mask: int) -> tuple[int, int]:
    high, low = divmod(mask % (1 << 128), 1 << 64)
    return low, high
