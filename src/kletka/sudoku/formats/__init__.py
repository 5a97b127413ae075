"""Reading puzzles as people and programs write them. `docs/sudoku-formats.md` lists the layouts."""

from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from itertools import islice

from kletka.errors import BadInputError
from kletka.sudoku.formats.cells import Mistake, Puzzle
from kletka.sudoku.formats.reader import Reader, blocks

__all__ = ["Mistake", "Puzzle", "read", "read_one"]


def read(source: str | bytes | BufferedIOBase, size: int | None = None) -> Iterator[Puzzle | Mistake]:
    """Each puzzle in a text or a binary stream, in order, with a `Mistake` in place of an unreadable one."""
    if isinstance(source, str):
        source = source.encode(errors="replace")
    reader = Reader(size)
    for block in blocks(BytesIO(source) if isinstance(source, bytes) else source):
        yield from reader.feed(block)
    yield from reader.finish()


def read_one(text: str, size: int | None = None) -> Puzzle:
    """The only puzzle in `text`. Raises `BadInputError` for anything else."""
    puzzles = []
    for entry in islice(read(text, size), 2):
        if isinstance(entry, Mistake):
            raise entry.error
        puzzles.append(entry)
    if not puzzles:
        raise BadInputError("sudoku-formats.no-puzzle")
    if len(puzzles) > 1:
        raise BadInputError("sudoku-formats.second-puzzle", line=puzzles[1].line)
    return puzzles[0]
