"""Bit counts of a 64-bit word, for kernels. Compiled, each is one instruction of the processor."""

from typing import Any

#: All 64 bits. Masking with it costs compiled code nothing, and makes plain Python wrap round likewise.
WORD = 2**64 - 1


def count(word: Any) -> int:
    """How many bits are set."""
    return (int(word) & WORD).bit_count()


def lowest(word: Any) -> int:
    """The position of the lowest set bit, or 64 if there is none."""
    return int(word & -word).bit_length() - 1 if word else 64
