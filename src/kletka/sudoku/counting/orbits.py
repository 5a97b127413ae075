"""Sorting things into classes that symmetries mix."""

from collections.abc import Sequence

import numpy as np

from kletka.kernels import Numbers


def leaders(moves: Sequence[Numbers]) -> Numbers:
    """For each of 0, 1, 2…, the least number to which the permutations `moves` can take it."""
    least = np.arange(len(moves[0]))
    while True:
        before = least
        for move in moves:
            least = np.minimum(least, least[move])
        least = least[least]
        if np.array_equal(least, before):
            return least
