"""From the texts of a grid's cells to a puzzle: which symbols are digits, blanks and pencil marks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from kletka.errors import BadInputError, KletkaError
from kletka.messages import listing
from kletka.sudoku.formats.unchecked import Unchecked
from kletka.sudoku.model.grid import SYMBOLS, Grid
from kletka.sudoku.model.notation import LETTERS
from kletka.sudoku.model.shape import SHAPES, Shape

BLANKS = ".*_-?X"
SHAPE_OF_LENGTH = {size**2: shape for size, shape in SHAPES.items()}
_FROM_ZERO = "0" + SYMBOLS
_DIGITS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))


class Puzzle(NamedTuple):
    """A grid and the line on which it starts. Pencil marks give `candidates`, empty for a filled cell."""

    line: int
    grid: Grid
    candidates: tuple[frozenset[int], ...] | None = None

    @property
    def so_far(self) -> "Puzzle":
        """The grid as a player left it, with their digits among the clues. Only a saved game has any."""
        return self

    @property
    def unchecked(self) -> Unchecked:
        """What came with the puzzle and may hide a rule. Only an editor's file or link has any."""
        return Unchecked()

    def at(self, line: int) -> "Puzzle":
        return noted(begun(Puzzle(line, self.grid, self.candidates), self.so_far), self.unchecked)


class _Fuller(Puzzle):
    """A fourth field would break the programs that unpack a `Puzzle`."""

    played: Puzzle | None = None
    beside = Unchecked()

    @property
    def so_far(self) -> Puzzle:
        return self.played or self

    @property
    def unchecked(self) -> Unchecked:
        return self.beside


class Mistake(NamedTuple):
    """Text that stands where a puzzle should, and what is wrong with it."""

    line: int
    error: BadInputError

    def at(self, line: int) -> "Mistake":
        message = self.error.message
        return Mistake(line, BadInputError(message.key, **message.values | {"line": line}))


class _MistakeInRow(Mistake):
    pass


Entry = Puzzle | Mistake
E = TypeVar("E", bound=Entry)


def in_row(entry: E, row: object) -> E:
    """The same entry, which remembers a `tables.Row`, or the other fields of its record."""
    return _remembering(entry, row=row)


def under(heading: str, entry: E) -> E:
    return _remembering(entry, heading=heading)


def _remembering(entry: E, **more: object) -> E:
    found: Any = _Fuller(*entry) if isinstance(entry, Puzzle) else _MistakeInRow(*entry)
    vars(found).update(getattr(entry, "__dict__", ()), **more)
    return cast(E, found)


def row_of(entry: Entry) -> Any:
    return getattr(entry, "row", None)


def mistake(key: str, line: int, **values: object) -> Mistake:
    return Mistake(line, BadInputError(f"sudoku-formats.{key}", line=line, **values))


def too_large(size: int, line: int) -> Mistake:
    return mistake("too-large", line, size=size, sizes=listing(SHAPES, "or"))


def in_rules(error: KletkaError, line: int) -> Mistake:
    return mistake("in-rules", line, cause=error.message)


def unknown_rules(rules: Iterable[object], line: int, key: str = "variant") -> Mistake:
    names = list(dict.fromkeys(excerpt(str(rule)) for rule in rules))[:20]
    return mistake(key, line, count=len(names), rules=listing(names))


def begun(clues: Puzzle, so_far: Puzzle) -> Puzzle:
    """A puzzle with a player's work on it. Where a classic one has no clue, all the digits are clues."""
    grid = replace(so_far.grid, shape=clues.grid.shape)
    if grid == clues.grid or (grid.shape.classic and not clues.grid.clues):
        return noted(Puzzle(clues.line, grid, so_far.candidates or clues.candidates), clues.unchecked)
    found = _Fuller(*clues)
    found.played, found.beside = Puzzle(clues.line, grid, so_far.candidates), clues.unchecked
    return found


def noted(puzzle: Puzzle, unchecked: Unchecked) -> Puzzle:
    if not any(unchecked):
        return puzzle
    found = _Fuller(*puzzle)
    found.played, found.beside = None if puzzle.so_far is puzzle else puzzle.so_far, unchecked
    return found


def reshaped(found: Puzzle, shape: Shape) -> Puzzle:
    return found._replace(grid=replace(found.grid, shape=shape))


def plain(cells: bytes, line: int) -> Puzzle:
    """The puzzle of 81 digits and dots."""
    return Puzzle(line, Grid(SHAPES[9], tuple(cells.translate(_DIGITS))))


def cell_text(value: object) -> str:
    """A value of JSON or of a program as the text of a cell."""
    if value is None or value != value:  # NaN
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip().upper()[:40]


def square(rows: Sequence[Sequence[str]], line: int, *, marks: bool = True) -> Entry:
    """The puzzle whose rows are exactly these."""
    size = sorted(map(len, rows))[len(rows) // 2]
    if size not in SHAPES:
        return too_large(size, line) if size > 16 else no_such_width(size, line)
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            return mistake("wrong-list", line, row=number, count=len(row), size=size)
    if len(rows) != size:
        return mistake("wrong-height", line, count=len(rows), size=size, cells=size * len(rows))
    return puzzle(SHAPES[size], [cell for row in rows for cell in row], [line], marks=marks)


def no_such_width(width: int, line: int) -> Mistake:
    return mistake("no-such-width", line, count=width, expected=listing(SHAPES, "or"))


def excerpt(text: str) -> str:
    """The start of `text`, with nothing that would steer a terminal."""
    return "".join(symbol if symbol.isprintable() else " " for symbol in text.strip()[:30])


def puzzle(shape: Shape, cells: Sequence[str], lines: Sequence[int], *, marks: bool = True) -> Entry:
    """`cells` are in capitals. `lines` has the line of each row, or just one if they share it.

    In a format without `marks`, a cell such as 12 is a number, however small the grid.
    """
    size = shape.size
    written = set(cells)
    if "-1" in written:
        if "0" in written and size <= 9:  # the digits may run from 0
            return mistake("two-blanks", lines[0])
        cells = ["." if cell == "-1" else cell for cell in cells]
        written = set(cells)
    longer = {cell for cell in written if cell[1:]}
    numbers = {cell for cell in longer if cell.isdecimal() and len(cell) == 2 and int(cell) <= size}
    if size > 9 and (numbers == longer or not marks):
        cells = [_FROM_ZERO[int(cell)] if cell in numbers else cell for cell in cells]
        written = set(cells)
    symbols = _alphabet(size, cells, written)
    value = dict.fromkeys(["", "0", "O", *BLANKS], 0) | {
        symbol: i for i, symbol in enumerate(symbols[:size], 1)
    }
    if written <= value.keys():
        return Puzzle(lines[0], Grid(shape, tuple(map(value.__getitem__, cells)), symbols))

    options = []
    for cell, text in enumerate(cells):
        digits = frozenset(value.get(symbol, -1) for symbol in text) - {0}
        if -1 in digits or (len(text) > 1 and (len(digits) < len(text) or not marks)):
            row, column = shape.place(cell)
            line = lines[(row - 1) % len(lines)]
            key = "encoding" if "\ufffd" in text else "bad-symbol"
            return mistake(key, line, symbol=excerpt(text), row=row, column=column, size=size)
        options.append(digits)
    grid = Grid(shape, tuple(min(digits) if len(digits) == 1 else 0 for digits in options), symbols)
    return with_marks(grid, options, lines[0])


def with_marks(grid: Grid, marks: Iterable[Iterable[int]], line: int) -> Puzzle:
    """A blank with no marks may hold any digit that it does not see."""
    unmarked = frozenset(grid.shape.digits)
    candidates = (
        frozenset() if given else frozenset(digits) or unmarked - {grid.digits[peer] for peer in peers}
        for given, digits, peers in zip(grid.digits, marks, grid.shape.peers, strict=True)
    )
    return Puzzle(line, grid, tuple(candidates))


def as_classic(found: Puzzle) -> Puzzle:
    """For work that knows no other rules. Given candidates become pencil marks; the rest are refused."""
    grid, shape = found.grid, found.grid.shape
    if shape.variant != ("pencilmarks",):
        shape.require_classic()
        return found
    marks = [set(each) for each in found.candidates or [shape.digits] * len(shape.cells)]
    for rule in shape.rules:
        marks[rule.cells[0]] &= set(rule.values)
    if breach := next(grid.breaches(), None):
        raise BadInputError(breach.rule.broken(shape, breach.cells))
    candidates = (frozenset(() if given else each) for given, each in zip(grid.digits, marks, strict=True))
    return Puzzle(found.line, replace(grid, shape=replace(shape, rules=())), tuple(candidates))


def _alphabet(size: int, cells: Sequence[str], written: set[str]) -> str:
    """The symbols of the digits: from 1 as usual, from 0 as in hexadoku, or letters alone."""
    if written.isdisjoint("123456789") and not written.isdisjoint(LETTERS[:14]):
        used = set("".join(written)) - {"0", *BLANKS}
        if used <= set(LETTERS[:size]) and (size <= 9 or not used <= set(SYMBOLS[:size])):
            return LETTERS
    if size > 9 and 0 < cells.count("0") <= size and SYMBOLS[size - 1] not in written:
        return _FROM_ZERO[:16]
    return SYMBOLS
