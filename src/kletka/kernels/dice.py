"""Random numbers for kernels: SplitMix64, whose whole state is one number.

A seed means the same on every platform and in every release of NumPy. Seeding costs nothing, so playout i
of every candidate move can meet the same draws.
"""

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import Numbers, int64, kernel, kernel_with
from kletka.kernels.bits import WORD

#: The state, in an array of one.
Dice = NDArray[np.uint64]


@kernel_with(forceinline=True)
def draw(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The next state, and 64 random bits."""
    state = state + np.uint64(0x9E3779B97F4A7C15) & WORD
    z = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9) & WORD
    return state, (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB) & WORD


@kernel
def roll(dice: Dice, faces: int) -> int:
    """A number from 0 to `faces` - 1."""
    dice[0], bits = draw(dice[0])
    return int64(((bits >> np.uint64(32)) * np.uint64(faces)) >> np.uint64(32))


@kernel
def shuffle(dice: Dice, source: Numbers, target: Numbers) -> None:
    """Put the items of `source` at the front of `target` in a random order."""
    for i in range(len(source)):
        j = roll(dice, i + 1)
        target[i] = target[j]
        target[j] = source[i]
