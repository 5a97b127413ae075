"""What the Sudoku commands share: reading INPUT…, and what stands in the output for a puzzle that fails."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import click

from kletka.cli._job import Lines
from kletka.cli._output import json_line
from kletka.errors import BadInputError, KletkaError
from kletka.messages import say
from kletka.sudoku.formats import Mistake, Puzzle, read
from kletka.sudoku.grid import Grid
from kletka.sudoku.solver import ImproperPuzzleError

T = TypeVar("T")

#: Text without the last line end, or an object for `--json`.
Output = str | dict[str, Any]
#: What a command does with one puzzle. It may raise KletkaError.
Answer = Callable[[Puzzle], Output]

_FILE_NAME = re.compile(r"[^.]+\.[A-Za-z]{2,}\w*")


class Item(NamedTuple):
    source: str  # a file's name, `-`, or nothing for a puzzle typed as an argument
    entry: Puzzle | Mistake

    @property
    def grid(self) -> Grid:
        """For an item that is known to be a puzzle."""
        assert isinstance(self.entry, Puzzle)
        return self.entry.grid


def input_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the argument `inputs` and the option `size`."""
    return click.argument("inputs", nargs=-1)(click.option("--size", type=int)(function))


def items(inputs: Sequence[str], size: int | None) -> Iterator[Item]:
    """Every puzzle in the inputs, read as it is wanted."""
    for source, entry in from_each(inputs, lambda stream: read(stream, size)):
        yield Item(source, entry)


def from_each(
    inputs: Sequence[str], reader: Callable[[BufferedIOBase], Iterable[T]]
) -> Iterator[tuple[str, T | Mistake]]:
    """What `reader` finds in each input, with the name of its source. To find nothing is a mistake."""
    if not inputs and sys.stdin.isatty():
        raise BadInputError("sudoku-cli.no-input")
    if len(inputs) > 1 and all(len(text) < 16 and text != "-" and not _is_file(text) for text in inputs):
        inputs = [" ".join(inputs)]  # rows typed without quotes around them
    for source, text in [(_source(text), text) for text in inputs or ["-"]]:
        empty = True
        with _open(source, text) as stream:
            for found in reader(stream):
                empty = False
                yield source, found
        if empty:
            yield source, Mistake(1, BadInputError("sudoku-formats.no-puzzle"))


def answer_all(answer: Answer, as_json: bool, chunk: Iterable[Item]) -> Lines:
    """The lines for some puzzles. With `partial`, this is the function that a bulk job maps."""
    return joined(answer_one(answer, as_json, item) for item in chunk)


def print_answers(answer: Answer, as_json: bool, puzzles: Iterable[Item]) -> int:
    """Print each puzzle's answer as soon as it is ready, and return the exit status."""
    return max((print_lines(answer_one(answer, as_json, item)) for item in puzzles), default=0)


def print_lines(lines: Lines) -> int:
    """Print the text and the notes, and return the status."""
    click.echo(lines.text.decode(), nl=False)
    for note in lines.notes:
        click.echo(note, err=True)
    return lines.status


def answer_one(answer: Answer, as_json: bool, item: Item) -> Lines:
    if isinstance(item.entry, Mistake):
        return failure(item, item.entry.error, as_json)
    try:
        return as_line(answer(item.entry))
    except KletkaError as error:
        return failure(item, error, as_json)


def as_line(output: Output) -> Lines:
    return Lines(f"{output if isinstance(output, str) else json_line(output)}\n".encode())


def failure(item: Item, error: KletkaError, as_json: bool) -> Lines:
    """`none` or `multiple` with status 1, or `error` with status 2, and the reason as a note."""
    source, entry = item
    reason = error.describe()
    word, status = "error", 2
    fields: dict[str, Any] = {"puzzle": str(entry.grid)} if isinstance(entry, Puzzle) else {}
    note = reason
    if source and isinstance(entry, Puzzle):  # a mistake names its line itself
        note = say("sudoku-cli.on-line", line=entry.line, reason=reason)
    notes = [say("sudoku-cli.in-file", file=source, reason=note) if source not in ("", "-") else note]
    if isinstance(error, ImproperPuzzleError):
        word, status = "multiple" if error.solutions else "none", 1
        fields |= {"solution": word, "solutions": [str(grid) for grid in error.solutions], "reason": reason}
        notes += fields["solutions"]
        if error.solutions:
            first, second = error.solutions
            fields["differences"] = [first.shape.place(cell) for cell in first.differences(second)]
    else:
        fields["error"] = reason
    fields |= {"line": entry.line} | ({"file": source} if source not in ("", "-") else {})
    return Lines(as_line(fields if as_json else word).text, notes, status)


def joined(parts: Iterable[Lines]) -> Lines:
    parts = list(parts)
    notes = [note for part in parts for note in part.notes]
    return Lines(
        b"".join(part.text for part in parts), notes, max((part.status for part in parts), default=0)
    )


def _is_file(text: str) -> bool:
    # Unlike Path.exists, this takes a 256-cell puzzle for no file rather than for too long a name.
    return os.path.exists(text) and bool(text.strip("."))  # noqa: PTH110


def _source(text: str) -> str:
    """`text` if it names a stream, or nothing if it is a puzzle itself."""
    if text == "-" or _is_file(text):
        return text
    first = next(read(text), None)
    like_a_name = first is None or (isinstance(first, Mistake) and _FILE_NAME.fullmatch(text))
    if like_a_name and text.strip() and "\n" not in text:
        raise BadInputError("sudoku-cli.neither", text=text)
    return ""


def _open(source: str, text: str) -> AbstractContextManager[BufferedIOBase]:
    if source == "-":
        return nullcontext(cast(BufferedIOBase, sys.stdin.buffer))
    return Path(source).open("rb") if source else BytesIO(text.encode(errors="replace"))
