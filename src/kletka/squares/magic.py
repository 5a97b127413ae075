"""Magic squares: different numbers whose rows, columns and two diagonals all have one sum."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, product
from math import exp
from random import Random
from typing import Self

from kletka.errors import BadInputError, LimitError
from kletka.messages import Message
from kletka.squares.reading import MAX_ORDER, Table
from kletka.squares.square import Fault, Square, check_order, members, straight_lines

MAX_MAGIC_PUZZLE = 8
MAX_SWAPS = 1_500_000


def magic_sum(order: int) -> int:
    """The sum of a line, if the square holds the numbers from 1 to order²."""
    return order * (order**2 + 1) // 2


@dataclass(frozen=True, repr=False)
class MagicSquare(Square):
    """A filled square may hold any positive numbers. One with blanks holds those from 1 to order²."""

    kind = "magic"
    puzzle_orders = range(3, MAX_MAGIC_PUZZLE + 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.cells) < 0 or (self.blanks and max(self.cells) > len(self.cells)):
            raise BadInputError("squares.magic.values", most=len(self.cells))

    @classmethod
    def build(cls, order: int) -> Self:
        """A square of the numbers from 1 to order², by the classical rule for its kind of order."""
        check_order(order, range(3, MAX_ORDER + 1))
        rule = _siamese if order % 2 else _lux if order % 4 else _crossed
        return cls(tuple(rule(order, row, column) for row, column in product(range(order), repeat=2)))

    @classmethod
    def from_table(cls, table: Table) -> Self:
        for cell, text in enumerate(table.cells):
            if text and not text.isdecimal():
                raise table.mistake("squares.magic.not-a-number", cell)
        return cls(tuple(int(text or 0) for text in table.cells))

    def faults(self) -> list[Fault]:
        places: dict[int, list[int]] = {}
        for cell, value in enumerate(self.cells):
            places.setdefault(value, []).append(cell)
        faults = [
            Fault(Message("squares.magic.repeat", number=value), tuple(cells))
            for value, cells in places.items()
            if value and len(cells) > 1
        ]
        lines = _lines(self.order)
        sums = [sum(self.cells[cell] for cell in line) for _, line in lines]
        normal = max(self.cells) <= len(self.cells)
        total = magic_sum(self.order) if normal else Counter(sums).most_common(1)[0][0]
        for (name, line), found in zip(lines, sums, strict=True):
            if all(self.cells[cell] for cell in line):
                key = "squares.magic.wrong-sum" if found != total else None
            else:
                key = "squares.magic.no-room" if found >= total else None
            if key:
                faults.append(Fault(Message(key, line=name, found=found, total=total), tuple(line)))
        return faults

    @classmethod
    def _random(cls, order: int, rng: Random) -> Self:
        if square := cls((0,) * order**2)._improvise(rng):
            return square
        raise LimitError("squares.gave-up")

    def _is_easy(self) -> bool:
        """Some line always has one blank left."""
        blanks = {cell for cell, value in enumerate(self.cells) if not value}
        lines = [set(line) for _, line in _lines(self.order)]
        while last := [gaps for line in lines if len(gaps := line & blanks) == 1]:
            blanks.difference_update(*last)
        return not blanks

    def _advance(self, cells: list[int]) -> Sequence[tuple[int, int]] | None:
        while True:
            unused = sorted(set(range(1, len(cells) + 1)).difference(cells))
            least, most = [0, *accumulate(unused)], [0, *accumulate(reversed(unused))]
            free = sum(1 << value for value in unused)
            candidates: dict[int, int] = {}
            for _, line in _lines(self.order):
                values = cells[line.start : line.stop : line.step]
                gaps, rest = values.count(0), magic_sum(self.order) - sum(values)
                if not least[gaps] <= rest <= most[gaps]:
                    return []
                if gaps == 2:
                    mask = sum(1 << v for v in unused if 0 < rest - v != v and free >> rest - v & 1)
                elif gaps:
                    mask = (2 << rest - least[gaps - 1]) - (1 << max(0, rest - most[gaps - 1]))
                for cell, value in zip(line, values, strict=True):
                    if not value:
                        candidates[cell] = candidates.get(cell, free) & mask
            if not candidates:
                return None
            cell = min(candidates, key=lambda cell: candidates[cell].bit_count())
            options = members(candidates[cell])
            if len(options) != 1:
                return [(cell, value) for value in options]
            cells[cell] = options[0]

    def _improvise(self, rng: Random) -> Self | None:
        """Scatter the unused numbers, and swap pairs while that mostly brings the sums nearer."""
        blanks = [cell for cell, value in enumerate(self.cells) if not value]
        unused = sorted(set(range(1, len(self.cells) + 1)).difference(self.cells))
        place = dict(zip(unused, rng.sample(blanks, len(blanks)), strict=True))
        lines = [line for _, line in _lines(self.order)]
        through = {cell: {i for i, line in enumerate(lines) if cell in line} for cell in blanks}
        errors = [sum(self.cells[cell] for cell in line) - magic_sum(self.order) for line in lines]
        for value, cell in place.items():
            for line in through[cell]:
                errors[line] += value
        distance = sum(map(abs, errors))
        for swap in range(MAX_SWAPS):
            if not distance:
                filled = {cell: value for value, cell in place.items()}
                return replace(self, cells=tuple(filled.get(cell, v) for cell, v in enumerate(self.cells)))
            first = rng.choice(unused)
            second = first - errors[rng.choice([*through[place[first]]])]  # would put one line right
            if second == first or second not in place:
                second = rng.choice(unused)
            step = second - first
            rising, falling = through[place[first]], through[place[second]]
            changes = [(line, step if line in rising else -step) for line in rising ^ falling]
            worse = sum(abs(errors[line] + change) - abs(errors[line]) for line, change in changes)
            # A burst of heat now and then shakes the numbers out of a dead end.
            heat = self.order if swap % (100 * len(blanks)) < len(blanks) else 0.6
            if worse <= 0 or rng.random() < exp(-worse / heat):
                place[first], place[second] = place[second], place[first]
                distance += worse
                for line, change in changes:
                    errors[line] += change
        return None


@cache
def _lines(order: int) -> list[tuple[Message, range]]:
    rising = range(order - 1, order**2 - order + 1, max(order - 1, 1))
    return [
        *straight_lines(order),
        (Message("squares.falling"), range(0, order**2, order + 1)),
        (Message("squares.rising"), rising),
    ]


def _siamese(order: int, row: int, column: int) -> int:
    """For odd orders: count up and to the right from the middle of the top row, and step down if blocked."""
    return order * ((row + column + 1 + order // 2) % order) + (row + 2 * column + 1) % order + 1


def _crossed(order: int, row: int, column: int) -> int:
    """For multiples of 4: count row by row, but backwards on the diagonals of each 4×4 block."""
    place = row * order + column
    return order**2 - place if (row % 4 in (0, 3)) == (column % 4 in (0, 3)) else place + 1


def _lux(order: int, row: int, column: int) -> int:
    """Conway's rule for the other orders: each cell of an odd square becomes four, in an L, a U or an X."""
    middle, (down, across) = order // 4, (row // 2, column // 2)
    if across == middle and down in (middle, middle + 1):
        down = 2 * middle + 1 - down  # the central L and the U below it change places
    letter = (4, 1, 2, 3) if down <= middle else (1, 4, 2, 3) if down == middle + 1 else (1, 4, 3, 2)
    return 4 * (_siamese(order // 2, row // 2, across) - 1) + letter[row % 2 * 2 + column % 2]
