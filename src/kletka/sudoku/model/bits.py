"""Sets of cells and of digits as integers: bit `n` is set when cell or digit `n` belongs to the set."""

from collections.abc import Iterable
from functools import lru_cache


def bits(mask: int) -> list[int]:
    """The set bits in rising order. They are taken from the top, so that a large mask gets shorter."""
    found = []
    while mask:
        highest = mask.bit_length() - 1
        found.append(highest)
        mask ^= 1 << highest
    found.reverse()
    return found


@lru_cache(maxsize=1 << 15)
def members(mask: int) -> tuple[int, ...]:
    """`bits`, remembered, for masks of cells or digits. Those of all the candidates are too many."""
    return tuple(bits(mask))


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask
