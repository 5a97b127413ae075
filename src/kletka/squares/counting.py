"""How many Latin and magic squares there are."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations
from math import factorial
from operator import getitem

from kletka.errors import BadInputError, LimitError
from kletka.squares.magic import magic_sum

MAX_COUNTED_LATIN = 7
MAX_COUNTED_MAGIC = 4

Line = frozenset[int]


def count_latin(order: int, *, reduced: bool = False) -> int:
    """All Latin squares, or the reduced ones, whose first row and first column are in order."""
    _check(order, MAX_COUNTED_LATIN)
    count = _endings(tuple((1 << order) - 1 - (1 << column) for column in range(order)))
    return count if reduced else count * factorial(order) * factorial(order - 1)


def count_magic(order: int) -> int:
    """Magic squares of the numbers from 1 to order², with turns and reflections of one counted once."""
    _check(order, MAX_COUNTED_MAGIC)
    total = magic_sum(order)
    numbers = frozenset(range(1, order**2 + 1))
    lines = [frozenset(line) for line in combinations(numbers, order) if sum(line) == total]
    divisions = list(_divisions(numbers, lines))
    count = 0
    # Taking each pair of divisions in one order only leaves out the reflections in the diagonal.
    for rows, columns in combinations(divisions, 2):
        if all(row & column for row in rows for column in columns):
            table = [[min(row & column) for column in columns] for row in rows]
            count += sum(
                sum(map(getitem, square, across)) == total == sum(map(getitem, square, across[::-1]))
                for square in permutations(table)
                for across in permutations(range(order))
            )
    return count // 4 if order > 1 else len(divisions)  # a single cell is its own reflection


def _check(order: int, most: int) -> None:
    if order < 1:
        raise BadInputError("squares.order-below", least=1)
    if order > most:
        raise LimitError("squares.uncountable", most=most)


def _endings(missing: tuple[int, ...]) -> int:
    """The sets of rows that give each column its `missing` digits, which are a bit mask.

    The count is the same if columns and digits are reordered or change roles, so sorting both brings
    most equivalent questions to one.
    """
    for _ in range(3):
        columns = sorted(missing)
        missing = tuple(
            sum((column >> digit & 1) << place for place, column in enumerate(columns))
            for digit in range(len(columns))
        )
    return _sorted_endings(tuple(sorted(missing)))


@cache
def _sorted_endings(missing: tuple[int, ...]) -> int:
    if missing[0].bit_count() <= 1:
        return 1
    # The rows have no order, so let the next be the one with the first column's lowest digit.
    lowest = missing[0] & -missing[0]
    rows: list[tuple[int, tuple[int, ...]]] = [(lowest, (missing[0] ^ lowest,))]
    for column in missing[1:]:
        digits = [1 << digit for digit in range(len(missing)) if column >> digit & 1]
        rows = [
            (used | bit, (*left, column ^ bit)) for used, left in rows for bit in digits if not used & bit
        ]
    return sum(_endings(left) for _, left in rows)


def _divisions(numbers: Line, lines: list[Line]) -> Iterator[tuple[Line, ...]]:
    """Every way to divide the numbers into some of the lines."""
    if not numbers:
        yield ()
        return
    least = min(numbers)
    for line in lines:
        if least in line and line <= numbers:
            yield from ((line, *rest) for rest in _divisions(numbers - line, lines))
