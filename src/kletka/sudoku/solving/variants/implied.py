"""What follows from laying cages or regions over an area that is made of whole units.

The cells of the area that they leave bare are its *innies*, and their cells outside it its *outies*.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from kletka.sudoku.model.masks import line_runs

#: The most cells of a sum that is worth checking: of innies or outies alone, and of both together.
_ALONE, _AGAINST = 6, 4


class Balance(NamedTuple):
    """The digits of `innies` add up to `excess` more than those of `outies`."""

    innies: int
    outies: int
    excess: int


def blocks(boxes: Sequence[int], size: int) -> list[int]:
    """Each two boxes of which one lies beside or below the other."""
    return [a | b for a, b in combinations(boxes, 2) if (a << 1 | a << size) & b]


def balances(areas: Sequence[int], cages: dict[int, int], size: int) -> Iterator[Balance]:
    """The rule of 45, with the cages inside an area, then those mostly inside too, then all that enter it."""
    bare = ~reduce(or_, cages)
    for area in areas:
        if (area & bare).bit_count() > _ALONE:
            continue
        entering = [cage for cage in cages if cage & area]
        outside = ~area
        crossing = [cage for cage in entering if cage & outside]
        if len(crossing) + (area & bare).bit_count() > _ALONE:  # each leaves an innie or an outie
            continue
        inside = [cage for cage in entering if not cage & outside]
        mostly = [cage for cage in crossing if (cage & area).bit_count() * 2 > cage.bit_count()]
        covered, excess = 0, area.bit_count() * (size + 1) // 2
        for taken in inside, mostly, crossing:
            for cage in taken:
                if not cage & covered:
                    covered |= cage
                    excess -= cages[cage]
            if covered and (count := (area ^ covered).bit_count()) <= _ALONE:
                innies, outies = area & ~covered, covered & outside
                if count <= _AGAINST or not (innies and outies):
                    yield Balance(innies, outies, excess)


def leftovers(regions: Sequence[int], size: int) -> Iterator[tuple[int, int]]:
    """The law of leftovers: a band's innies hold the digits of its outies, and of any whole units more."""
    for band in line_runs(size):
        covered = 0
        for region in regions:
            if (region & band).bit_count() * 2 > size and not region & covered:
                covered |= region
        if covered:
            yield band & ~covered, covered & ~band
