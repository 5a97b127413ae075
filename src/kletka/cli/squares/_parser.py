"""What the commands for squares share: KIND, the parser of their input, and writing a square."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BufferedIOBase

import click

from kletka.cli._input import Found, Parser
from kletka.cli._output import on_terminal
from kletka.errors import KletkaError
from kletka.squares.kinds import KINDS
from kletka.squares.reading import MAX_TEXT, tables
from kletka.squares.square import Square

kind_argument = click.argument("kind", type=click.Choice(list(KINDS), case_sensitive=False))


@dataclass(frozen=True)
class Squares(Parser[Square]):
    kind: str
    nothing_given = "squares-cli.no-input"

    def read(self, stream: BufferedIOBase) -> Found[Square]:
        try:
            for table in tables(stream.read(MAX_TEXT + 1)):
                try:
                    yield table.line, KINDS[self.kind].from_table(table)
                except KletkaError as error:
                    yield table.line, error
        except KletkaError as error:
            yield int(str(error.message.values.get("line", 1))), error

    def rejoin(self, words: Sequence[str]) -> Sequence[str]:
        """One square's cells, or its rows."""
        if any("/" in word.strip("/") for word in words):
            return words
        cells = "/" in words or all(len(word) <= 2 for word in words)
        return [(" " if cells else "\n").join(words)]


def written(square: Square) -> str:
    return f"{square.table()}\n" if on_terminal() else str(square)
