"""Latin squares: every row and every column holds each symbol once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from string import ascii_uppercase
from typing import Self

from kletka.errors import BadInputError
from kletka.messages import Message
from kletka.squares.reading import Table
from kletka.squares.square import MAX_SEARCH_CELLS, Fault, Square, check_order, members, straight_lines

MAX_RANDOM_ORDER = 50
MAX_LATIN_PUZZLE = 12
_RESTARTS = 6
_RUSSIAN = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩ"


@dataclass(frozen=True, repr=False)
class LatinSquare(Square):
    """The cells hold numbers from 1 to the order. With `symbols`, n is written `symbols[n - 1]`."""

    symbols: tuple[str, ...] = ()

    kind = "latin"
    puzzle_orders = range(3, MAX_LATIN_PUZZLE + 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= min(self.cells) <= max(self.cells) <= self.order:
            raise BadInputError("squares.latin.values", order=self.order)

    @classmethod
    def random(cls, order: int, seed: int | str | None = None) -> Self:
        """A filled square, with all of them about equally likely."""
        check_order(order, range(1, MAX_RANDOM_ORDER + 1))
        return cls._random(order, Random(seed))

    @classmethod
    def from_table(cls, table: Table) -> Self:
        order, texts = table.order, [text.upper() for text in table.cells]
        used = set(texts) - {""}
        numbers = [str(number) for number in range(order + 1)]
        # A zero is a blank, unless the square plainly counts from zero.
        from_zero = "0" in used and numbers[-1] not in used and ("" in texts or texts.count("0") == order)
        if not from_zero:
            used.discard("0")
        alphabets: list[Sequence[str]] = [
            numbers[1:],
            numbers[:-1],
            ascii_uppercase[:order],
            _RUSSIAN[:order],
        ]
        if len(used) == order and not any(text.isdecimal() or "\ufffd" in text for text in used):
            alphabets.append(sorted(used))
        symbols = next((tuple(each) for each in alphabets if len(each) == order and used <= set(each)), None)
        if symbols is None:
            likely = max(alphabets, key=lambda each: len(used.intersection(each)))
            odd = next(cell for cell, text in enumerate(texts) if text in used and text not in list(likely))
            raise table.mistake("squares.latin.odd-symbol", odd)
        values = {symbol: value for value, symbol in enumerate(symbols, 1)}
        return cls(tuple(values.get(text, 0) for text in texts), () if [*symbols] == numbers[1:] else symbols)

    def symbol(self, value: int) -> str:
        return self.symbols[value - 1] if value and self.symbols else super().symbol(value)

    def faults(self) -> list[Fault]:
        return [
            Fault(
                Message("squares.latin.repeat", line=name, symbol=self.symbol(value)),
                tuple(cell for cell in line if self.cells[cell] == value),
            )
            for name, line in straight_lines(self.order)
            for value, times in Counter(self.cells[cell] for cell in line).items()
            if value and times > 1
        ]

    @classmethod
    def _random(cls, order: int, rng: Random) -> Self:
        """Jacobson and Matthews's random walk (1996).

        A square is a cube of zeros and ones with a single one on every line. A move adds and subtracts 1 at
        alternate corners of a box. That may leave one entry at -1, and then the next move starts there.
        """
        ones: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)  # along each line of the cube

        def lines(point: Sequence[int]) -> list[list[int]]:
            return [ones[axis, point[axis - 1], point[axis - 2]] for axis in range(3)]

        def add(point: Sequence[int]) -> None:
            for line, place in zip(lines(point), point, strict=True):
                line.append(place)

        for row, column in product(range(order), repeat=2):
            add((row, column, (row + column) % order))
        for _ in range(order**2 + 30 + rng.randrange(2)):
            here = [rng.randrange(order) for _ in range(3)]
            if here[0] in lines(here)[0]:
                continue
            far = [line[0] for line in lines(here)]
            add(here)
            while True:
                for axis in range(3):
                    add([*far[:axis], here[axis], *far[axis + 1 :]])
                lost = [[*here[:axis], far[axis], *here[axis + 1 :]] for axis in range(3)]
                proper = far[0] in lines(far)[0]
                for point in [*lost, far] if proper else lost:
                    for line, place in zip(lines(point), point, strict=True):
                        line.remove(place)
                if proper:
                    break
                here, far = far, [rng.choice(line) for line in lines(far)]
        return cls(tuple(ones[2, column, row][0] + 1 for row, column in product(range(order), repeat=2)))

    def _is_easy(self) -> bool:
        """Some cell always has one symbol left."""
        cells = list(self.cells)
        while sure := [each for each in self._candidates(cells).items() if each[1].bit_count() == 1]:
            for cell, mask in sure:
                cells[cell] = mask.bit_length() - 1
        return all(cells)

    def _advance(self, cells: list[int]) -> Sequence[tuple[int, int]] | None:
        order = self.order
        while candidates := self._candidates(cells):
            once, twice, blanks = [0] * 2 * order, [0] * 2 * order, [0] * 2 * order
            for cell, mask in candidates.items():
                for line in (cell // order, order + cell % order):
                    twice[line] |= once[line] & mask
                    once[line] |= mask
                    blanks[line] += 1
            if any(mask.bit_count() < needed for mask, needed in zip(once, blanks, strict=True)):
                return []
            placed = [0] * 2 * order
            for cell, mask in candidates.items():
                row, column = cell // order, order + cell % order
                alone = mask & ~(twice[row] & twice[column])  # has no other place in the row or the column
                if alone or mask.bit_count() <= 1:
                    bit = alone or mask
                    if bit.bit_count() != 1 or bit & (placed[row] | placed[column]):
                        return []
                    cells[cell] = bit.bit_length() - 1
                    placed[row] |= bit
                    placed[column] |= bit
            if not any(placed):
                cell = min(candidates, key=lambda cell: candidates[cell].bit_count())
                return [(cell, value) for value in members(candidates[cell])]
        return None

    def _improvise(self, rng: Random) -> Self | None:
        for _ in range(_RESTARTS):
            found, _ = self._search(MAX_SEARCH_CELLS // len(self.cells) // 3, wanted=1, rng=rng)
            if found:
                return found[0]
        return None

    def _candidates(self, cells: list[int]) -> dict[int, int]:
        """For each blank, a mask of the values that its row and its column lack."""
        order = self.order
        rows, columns = [(2 << order) - 2] * order, [(2 << order) - 2] * order
        for cell, value in enumerate(cells):
            if value:
                rows[cell // order] ^= 1 << value
                columns[cell % order] ^= 1 << value
        return {cell: rows[cell // order] & columns[cell % order] for cell, v in enumerate(cells) if not v}
