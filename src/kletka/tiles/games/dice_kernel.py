"""Random numbers for playouts: SplitMix64, whose whole state is one number in an array of one.

Seeding costs nothing, so playout i of every candidate move can meet the same draws.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import kernel

Dice = NDArray[np.uint64]
Numbers = NDArray[np.int64]
#: Numba would compile a kernel once more for each constant or narrower integer passed to it as it is.
int64 = cast(Callable[[Any], int], np.int64)


@kernel
def roll(dice: Dice, faces: int) -> int:
    """A number from 0 to `faces` - 1."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    z = dice[0]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int64(((z >> np.uint64(32)) * np.uint64(faces)) >> np.uint64(32))


@kernel
def shuffle(dice: Dice, source: Numbers, target: Numbers) -> None:
    """Put the items of `source` at the front of `target` in a random order."""
    for i in range(len(source)):
        j = roll(dice, i + 1)
        target[i] = target[j]
        target[j] = source[i]
