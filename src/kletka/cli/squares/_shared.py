"""What the commands for squares share: KIND, reading INPUT…, and writing a square."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from kletka.cli._output import json_line, on_terminal
from kletka.errors import BadInputError, KletkaError
from kletka.squares.kinds import KINDS
from kletka.squares.reading import MAX_TEXT, tables
from kletka.squares.square import Square

kind_argument = click.argument("kind", type=click.Choice(list(KINDS), case_sensitive=False))

_FILE_NAME = re.compile(r"\S*\w\.[a-z]{2,}")


def answer_each(kind: str, inputs: Sequence[str], as_json: bool, answer: Callable[[Square], int]) -> int:
    """Call `answer` on each square, print `error` for a bad one, and return the worst status."""
    status = 0

    def refuse(error: KletkaError, line: int) -> int:
        click.echo(json_line({"error": error.describe(), "line": line}) if as_json else "error")
        click.echo(error.describe(), err=True)
        return 2

    for source in _sources(inputs):
        try:
            for table in tables(source):
                try:
                    status = max(status, answer(KINDS[kind].from_table(table)))
                except KletkaError as error:
                    status = refuse(error, table.line)
        except KletkaError as error:
            status = refuse(error, int(str(error.message.values.get("line", 1))))
    return status


def written(square: Square) -> str:
    return f"{square.table()}\n" if on_terminal() else str(square)


def _sources(inputs: Sequence[str]) -> Iterator[str | bytes]:
    if not inputs and sys.stdin.isatty():
        raise BadInputError("squares-cli.no-input")
    if len(inputs) > 1 and not any("/" in text.strip("/") or _names_a_stream(text) for text in inputs):
        # One square, typed without quotes around it: its cells, or its rows.
        cells = "/" in inputs or all(len(text) <= 2 for text in inputs)
        inputs = [(" " if cells else "\n").join(inputs)]
    for text in inputs or ["-"]:
        if text == "-":
            yield sys.stdin.buffer.read(MAX_TEXT + 1)
        elif _names_a_stream(text):
            with Path(text).open("rb") as file:
                yield file.read(MAX_TEXT + 1)
        else:
            yield text.encode(errors="replace")


def _names_a_stream(text: str) -> bool:
    # Unlike Path.exists, this takes a long square for no file rather than for too long a name.
    exists = os.path.exists(text) and bool(text.strip("./"))  # noqa: PTH110
    return text == "-" or exists or bool(_FILE_NAME.fullmatch(text))
