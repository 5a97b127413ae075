"""A grid of digits: a puzzle, a game in progress or a solution."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from kletka.errors import BadInputError
from kletka.sudoku.model.bits import mask_of
from kletka.sudoku.model.notation import SYMBOLS, spell, unspell
from kletka.sudoku.model.rules.rule import Rule
from kletka.sudoku.model.shape import Shape, Unit

__all__ = ["SYMBOLS", "Breach", "Clash", "Grid", "GridLike", "as_grid", "from_notation"]

if TYPE_CHECKING:
    from kletka.sudoku.model.position import Position

#: A puzzle as people have it: also text, a path, an open file, nested lists, an array, or a `Puzzle`.
GridLike: TypeAlias = "Grid | Position | PathLike[str] | Iterable[Any]"


class Clash(NamedTuple):
    """Two cells of one unit that hold the same digit."""

    digit: int
    unit: Unit
    cells: tuple[int, int]


class Breach(NamedTuple):
    """Filled cells with which a rule can no longer be kept. None are filled if it never could be."""

    rule: Rule
    cells: tuple[int, ...]


def _no_digits() -> tuple[int, ...]:
    """Answers `Grid(text)`. As a default, it costs a sound call nothing, which a check would not."""
    raise BadInputError("sudoku-formats.use-parse")


@dataclass(frozen=True, repr=False)
class Grid:
    """`digits` has one entry for each cell, 0 for a blank. Digit d is written `symbols[d - 1]`."""

    shape: Shape
    digits: tuple[int, ...] = field(default_factory=_no_digits)
    symbols: str = field(default=SYMBOLS, compare=False)

    @staticmethod
    def empty(shape: Shape) -> "Grid":
        return Grid(shape, (0,) * len(shape.cells))

    @staticmethod
    def parse(text: GridLike, size: int | None = None) -> "Grid":
        """The one puzzle in text of any layout, or in anything else that `kletka.sudoku.read` takes."""
        from kletka.sudoku.formats import read_one  # convenience

        return read_one(text, size).grid

    @property
    def clues(self) -> int:
        return len(self.digits) - self.digits.count(0)

    def with_digit(self, cell: int, digit: int) -> "Grid":
        return replace(self, digits=(*self.digits[:cell], digit, *self.digits[cell + 1 :]))

    def differences(self, other: GridLike) -> list[int]:
        """The cells in which two grids of one shape differ."""
        digits = as_grid(other).digits
        return [cell for cell in self.shape.cells if self.digits[cell] != digits[cell]]

    def wrong_cells(self, solution: "Grid") -> list[int]:
        """The filled cells that differ from `solution`."""
        return [cell for cell, digit in enumerate(self.digits) if digit not in (0, solution.digits[cell])]

    def clashes(self) -> Iterator[Clash]:
        for unit in self.shape.units:
            filled = [cell for cell in unit.cells if self.digits[cell]]
            for first, second in combinations(filled, 2):
                if self.digits[first] == self.digits[second]:
                    yield Clash(self.digits[first], unit, (first, second))

    def breaches(self) -> Iterator[Breach]:
        """What the digits break of a variant's rules, beside the `clashes` in its units."""
        anything = mask_of(self.shape.digits)
        for rule, demand in self.shape.demands:
            digits = [self.digits[cell] for cell in demand.cells]
            if not all(demand.narrow([1 << digit if digit else anything for digit in digits])):
                yield Breach(rule, demand.culprits(digits))

    def notation(self) -> str:
        """The line that reads back as this grid: `str` of it, with its tall boxes or its rules if any."""
        return spell(self.shape, str(self))

    def __str__(self) -> str:
        return bytes(self.digits).decode().translate("." + self.symbols)

    def __repr__(self) -> str:
        return f"Grid.parse({self.notation()!r})"

    def _repr_svg_(self) -> str:
        from kletka.sudoku.views.picture import picture  # convenience

        return str(picture(self))


def as_grid(puzzle: GridLike) -> Grid:
    """What a public function makes of its argument."""
    return puzzle if isinstance(puzzle, Grid) else Grid.parse(puzzle)


def from_notation(line: str, symbols: str = SYMBOLS) -> Grid:
    """The grid of a line that `Grid.notation` wrote. Unlike the reader, it does not check the cells."""
    shape, cells = unspell(line)
    return Grid(shape, tuple(symbols.find(sign) + 1 for sign in cells), symbols)
