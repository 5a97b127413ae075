"""Counting filled grids a band at a time, after Felgenhauer and Jarvis (2005).

A *band* is a row of boxes. All that it tells the other bands is which digits each of its columns holds:
for each box, a *split* of the digits into columns. So we count the bands that have given splits, and
multiply those counts over every way to share each column's digits among the bands.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, permutations, product
from math import factorial
from typing import NamedTuple

import numpy as np

from kletka.kernels import Numbers
from kletka.sudoku.counting.orbits import leaders
from kletka.sudoku.model.shape import Shape

#: The digits, from 0, in each column of a box. Columns and digits are in rising order.
Split = tuple[tuple[int, ...], ...]


class BandClass(NamedTuple):
    """`bands` top bands are like one with these `splits`, and each has `completions` as a grid."""

    splits: tuple[Split, ...]
    bands: int
    completions: int


def filled_grids(shape: Shape) -> int:
    if shape.size == 9:
        return sum(each.bands * each.completions for each in band_classes())
    # Turned on its side, the grid has two bands, and the lower has the upper's splits with columns exchanged.
    first, *_ = splits = list(_splits(tuple(range(shape.size)), shape.box_columns))
    others = product(splits, repeat=shape.box_columns - 1)
    pairs = sum(_bands([first, *rest]) ** 2 for rest in others)
    return int(len(splits) * 2**shape.box_columns * pairs)


def band_classes() -> list[BandClass]:
    """The top bands of a 9×9 grid, in classes that renaming digits and reordering columns do not mix.

    Digits are renamed so that the first box has split 0. A band is then known by two splits' numbers.
    """
    splits = list(_splits(tuple(range(9)), 3))
    digits = np.array(splits)
    numbers = np.zeros(1 << 18, np.int64)
    numbers[_keys(digits)] = range(len(splits))

    def renamed(names: Sequence[int] | Numbers) -> Numbers:
        return numbers[_keys(np.asarray(names)[digits])]

    # The number of split b, once digits are renamed to make split a into split 0, is seen_from[a, b].
    seen_from = np.array([renamed(np.argsort(split.ravel())) for split in digits])
    second, third = np.meshgrid(range(len(splits)), range(len(splits)), indexing="ij")
    keeping_first = [
        renamed([1, 0, *range(2, 9)]),
        renamed([1, 2, 0, *range(3, 9)]),
        renamed([3, 4, 5, 0, 1, 2, 6, 7, 8]),
        renamed([*range(3, 9), 0, 1, 2]),
    ]
    # Exchanging the last two boxes, or the first two.
    moves: list[tuple[Numbers, Numbers]] = [(third, second), (seen_from[second, 0], seen_from)]
    moves += [(move[second], move[third]) for move in keeping_first]
    leader = leaders([(a * len(splits) + b).ravel() for a, b in moves])
    firsts, class_of, sizes = np.unique(leader, return_inverse=True, return_counts=True)
    examples = [(0, *divmod(int(first), len(splits))) for first in firsts]
    fillings = np.array([_bands([splits[number] for number in example]) for example in examples], np.int64)
    bands = fillings[class_of].reshape(seen_from.shape)

    def lower(first: Numbers, second: Numbers, third: Numbers) -> Numbers:
        view = seen_from[first]
        return np.asarray(bands[view[:, second, None], view[:, None, third]])

    classes = []
    for example, size, ways in zip(examples, sizes, fillings, strict=True):
        middle, bottom = zip(*(numbers[_keys(_below(splits[number]))] for number in example), strict=True)
        completions = int((lower(*middle) * lower(*bottom)).sum())
        alike = int(size) * int(ways) * len(splits) * factorial(3) ** 3  # any first split, any column order
        classes.append(BandClass(tuple(splits[number] for number in example), alike, completions))
    return classes


def _splits(digits: tuple[int, ...], height: int) -> Iterator[Split]:
    if not digits:
        yield ()
        return
    for others in combinations(digits[1:], height - 1):
        rest = tuple(digit for digit in digits[1:] if digit not in others)
        yield from (((digits[0], *others), *split) for split in _splits(rest, height))


def _keys(splits: Numbers) -> Numbers:
    """A number for each split of nine digits, whatever the order of its columns."""
    columns = np.sort((1 << splits).sum(axis=-1))
    return np.asarray(columns[..., 0] << 9 | columns[..., 1])


@cache
def _below(split: Split) -> Numbers:
    """Every way to go on from a top box: the middle boxes' columns, and the matching bottom boxes'."""
    missing = [set(range(9)).difference(column) for column in split]
    middles = [
        (first, second, tuple(third))
        for first in combinations(missing[0], 3)
        for second in combinations(missing[1].difference(first), 3)
        if (third := set(range(9)).difference(first, second)) <= missing[2]
    ]
    bottoms = [[list(missing[i].difference(middle[i])) for i in range(3)] for middle in middles]
    return np.array([middles, bottoms])


def _bands(splits: Sequence[Split]) -> int:
    """In how many ways the columns can be ordered from top to bottom so that no row repeats a digit."""
    *boxes, last = map(_boxes, splits)
    size = sum(map(len, splits[0]))
    missing = np.array((1 << size * len(splits)) - 1)
    for box in boxes:
        missing = np.subtract.outer(missing, box)  # boxes that overlap leave too many bits to match the last
    return int(np.isin(missing, last).sum())


@cache
def _boxes(split: Split) -> Numbers:
    """Each box with these columns, as a bit for each pair of a row and a digit in it."""
    size = sum(map(len, split))
    columns = (
        [sum(1 << row * size + digit for row, digit in enumerate(order)) for order in permutations(column)]
        for column in split
    )
    return np.array([sum(box) for box in product(*columns)])
