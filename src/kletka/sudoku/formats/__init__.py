"""Reading puzzles as people and programs write them. `docs/sudoku-formats.md` lists the layouts."""

import json
import re
from collections.abc import Iterable, Iterator, Sized
from io import BufferedIOBase, BytesIO
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, cast

from kletka.errors import BadInputError, KletkaError
from kletka.sudoku.formats.cells import Entry, Mistake, Puzzle, begun, cell_text
from kletka.sudoku.formats.links import missing_puzzle
from kletka.sudoku.formats.reader import Reader, entries
from kletka.sudoku.formats.values import MAX_DEPTH, Finder
from kletka.sudoku.model.grid import Grid, GridLike
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.shape import SHAPES, Shape

__all__ = ["Mistake", "Puzzle", "each_grid", "position_of", "read", "read_one"]

_FILE_NAME = re.compile(r".{0,250}\w\.[^\W\d_]\w{1,9}|[\w.~:-]*([/\\][\w.-]+)*[/\\][^\W\d_]{3}[\w-]*")


def read(source: GridLike, size: int | None = None) -> Iterator[Puzzle | Mistake]:
    """Each puzzle in `source`, in order, with a `Mistake` in place of an unreadable one.

    It may be text, bytes, a `Path`, an open file, nested lists or an array. A string is never taken for the
    name of a file, so that text from a stranger cannot make a program open one.
    """
    if isinstance(source, str):
        name = source.strip()
        if len(name) < 300 and _FILE_NAME.fullmatch(name) and not _is_understood(name):
            name = "".join(filter(str.isprintable, name))
            literal = json.dumps(name, ensure_ascii=False)  # Python reads it too, backslashes and all
            raise BadInputError("sudoku-formats.file-name", name=name, literal=literal)
        return _in_text(source, size)
    if isinstance(source, bytes | bytearray | memoryview):
        return entries(BytesIO(source), size, Reader.feed)
    if isinstance(source, PathLike):
        return _in_file(Path(source), size)
    if hasattr(source, "read"):
        return entries(cast(BufferedIOBase, _Bytes(source)), size, Reader.feed)
    if isinstance(grid := getattr(source, "grid", source), Grid):
        return iter([source if isinstance(source, Puzzle) else _puzzle_of(source, grid)])
    if isinstance(clues := getattr(source, "puzzle", None), Grid):  # a scan
        digits = getattr(source, "digits", None)
        return iter([begun(Puzzle(1, clues), Puzzle(1, digits if isinstance(digits, Grid) else clues))])
    if isinstance(source, Mistake):
        return iter([source])
    if not isinstance(source, Iterable):
        raise BadInputError("sudoku-formats.wrong-type", kind=type(source).__name__)
    size = None if size is None else Shape.of(size).size
    return Finder(size, lambda text: _in_text(text, size)).entries([_plain_value(source, 0)], named=True)


def read_one(text: GridLike, size: int | None = None) -> Puzzle:
    """The only puzzle in `text`, which is anything that `read` takes. Otherwise raises `BadInputError`."""
    puzzles = []
    for entry in islice(read(text, size), 2):
        if isinstance(entry, Mistake):
            raise entry.error
        puzzles.append(entry)
    if not puzzles:
        in_words = isinstance(text, str | bytes | PathLike) or hasattr(text, "read")
        raise BadInputError("sudoku-formats.no-puzzle" if in_words else "sudoku-formats.no-puzzle-in-values")
    if len(puzzles) > 1:
        raise BadInputError("sudoku-formats.second-puzzle", line=puzzles[1].line)
    return puzzles[0]


def position_of(puzzle: GridLike) -> Position:
    """The one puzzle in anything that `read` takes, with its pencil marks if it has any."""
    if isinstance(puzzle, Position):
        return puzzle
    if isinstance(puzzle, Grid):
        return Position.of(puzzle)
    _, grid, marks = read_one(puzzle)
    return Position.of(grid, [mask_of(digits) for digits in marks] if marks else None)


def each_grid(puzzles: GridLike) -> Iterator[Grid | KletkaError]:
    """For each of several puzzles, or each in a text or a file, its grid or the reason why it has none."""
    if isinstance(puzzles, Iterable) and hasattr(puzzles, "columns"):  # a data frame would give their names
        puzzles = cast(list[Any], _plain_value(puzzles, 0))
    whole = isinstance(puzzles, str | bytes | bytearray | dict | Puzzle) or hasattr(puzzles, "read")
    whole = whole or _is_one_grid(puzzles)
    for puzzle in puzzles if isinstance(puzzles, Iterable) and not whole else read(puzzles):
        try:
            yield puzzle if isinstance(puzzle, Grid) else read_one(puzzle).grid
        except BadInputError as error:
            yield error


def _is_one_grid(rows: Any) -> bool:
    """Is this a square of cells? Sixteen rows of 16 are as many 4×4 puzzles, unless a digit is beyond 4."""
    if not (isinstance(rows, Sized) and isinstance(rows, Iterable) and len(rows) in SHAPES):
        return False
    if not all(
        isinstance(row, Sized) and not isinstance(row, dict) and len(row) == len(rows) for row in rows
    ):
        return False
    cells = {str(cell) if isinstance(cell, Sized) else cell_text(cell) for row in rows for cell in row}
    return max(map(len, cells)) < 3 and (len(rows) != 16 or not cells.isdisjoint("56789"))


def _in_text(text: str, size: int | None) -> Iterator[Entry]:
    return entries(BytesIO(text.encode(errors="replace")), size, Reader.feed)


def _is_understood(text: str) -> bool:
    return bool(missing_puzzle(text, 1)) or any(isinstance(entry, Puzzle) for entry in _in_text(text, None))


def _in_file(path: Path, size: int | None) -> Iterator[Entry]:
    with path.open("rb") as file:
        yield from entries(file, size, Reader.feed)


def _puzzle_of(source: object, grid: Grid) -> Puzzle:
    if isinstance(source, Position):
        return Puzzle(1, grid, tuple(frozenset(source.options(cell)) for cell in grid.shape.cells))
    return Puzzle(1, grid)


def _plain_value(value: Any, depth: int) -> object:
    """Tuples, arrays, data frames and iterators as the lists of JSON."""
    if depth > MAX_DEPTH:
        raise BadInputError("sudoku-formats.too-deep", line=1, limit=MAX_DEPTH)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Grid | Puzzle | Position):
        return read_one(value).grid.notation()
    if isinstance(value, dict):
        return {key: _plain_value(each, depth + 1) for key, each in value.items()}
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [
            _plain_value(each, depth + 1) for each in (sorted(value) if isinstance(value, set) else value)
        ]
    return None if type(value).__name__ == "NAType" else value  # pandas' gap, which cannot be compared


class _Bytes:
    """An open file as one that gives bytes."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def read(self, count: int) -> bytes:
        try:
            data: str | bytes = self._file.read(count)
        except UnicodeDecodeError as error:
            raise BadInputError("sudoku-formats.undecodable", encoding=error.encoding) from None
        return data.encode(errors="replace") if isinstance(data, str) else data
