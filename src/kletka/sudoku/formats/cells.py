"""From the texts of a grid's cells to a puzzle: which symbols are digits, blanks and pencil marks."""

from collections.abc import Sequence
from typing import NamedTuple

from kletka.errors import BadInputError
from kletka.sudoku.model.grid import SYMBOLS, Grid
from kletka.sudoku.model.shape import SHAPES, Shape

BLANKS = ".*_-?X"
SHAPE_OF_LENGTH = {size**2: shape for size, shape in SHAPES.items()}
_FROM_ZERO = "0" + SYMBOLS
_LETTERS = "ABCDEFGHIJKLMNOP"


class Puzzle(NamedTuple):
    """A grid and the line on which it starts. Pencil marks give `candidates`, empty for a filled cell."""

    line: int
    grid: Grid
    candidates: tuple[frozenset[int], ...] | None = None


class Mistake(NamedTuple):
    """Text that stands where a puzzle should, and what is wrong with it."""

    line: int
    error: BadInputError


def mistake(key: str, line: int, **values: object) -> Mistake:
    return Mistake(line, BadInputError(f"sudoku-formats.{key}", line=line, **values))


def excerpt(text: str) -> str:
    """The start of `text`, with nothing that would steer a terminal."""
    return "".join(symbol if symbol.isprintable() else " " for symbol in text.strip()[:30])


def puzzle(shape: Shape, cells: Sequence[str], lines: Sequence[int]) -> Puzzle | Mistake:
    """`cells` are in capitals. `lines` has the line of each row, or just one if they share it."""
    size = shape.size
    written = set(cells)
    if size > 9 and all(
        cell.isdecimal() and len(cell) == 2 and int(cell) <= size for cell in written if cell[1:]
    ):
        cells = [_FROM_ZERO[int(cell)] if cell[1:] else cell for cell in cells]
        written = set(cells)
    symbols = _alphabet(size, cells, written)
    value = dict.fromkeys(["", "0", "O", *BLANKS], 0) | {
        symbol: i for i, symbol in enumerate(symbols[:size], 1)
    }
    if written <= value.keys():
        return Puzzle(lines[0], Grid(shape, tuple(map(value.__getitem__, cells)), symbols))

    marks = []
    for cell, text in enumerate(cells):
        digits = frozenset(value.get(symbol, -1) for symbol in text) - {0}
        if -1 in digits or (len(text) > 1 and len(digits) < len(text)):
            row, column = shape.place(cell)
            line = lines[(row - 1) % len(lines)]
            return mistake("bad-symbol", line, symbol=excerpt(text), row=row, column=column, size=size)
        marks.append(digits)
    grid = Grid(shape, tuple(min(digits) if len(digits) == 1 else 0 for digits in marks), symbols)
    unmarked = frozenset(shape.digits)
    candidates = (
        frozenset() if given else digits or unmarked - {grid.digits[peer] for peer in peers}
        for given, digits, peers in zip(grid.digits, marks, shape.peers, strict=True)
    )
    return Puzzle(lines[0], grid, tuple(candidates))


def _alphabet(size: int, cells: Sequence[str], written: set[str]) -> str:
    """The symbols of the digits: from 1 as usual, from 0 as in hexadoku, or letters alone."""
    if written.isdisjoint("123456789") and not written.isdisjoint(_LETTERS[:14]):
        used = set("".join(written)) - {"0", *BLANKS}
        if used <= set(_LETTERS[:size]) and (size <= 9 or not used <= set(SYMBOLS[:size])):
            return _LETTERS
    if size > 9 and 0 < cells.count("0") <= size and SYMBOLS[size - 1] not in written:
        return _FROM_ZERO[:16]
    return SYMBOLS
