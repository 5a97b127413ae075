"""Reading short entries from arguments, files or standard input, and answering each in its place."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import click

from kletka.cli._output import json_line
from kletka.errors import BadInputError, KletkaError, LimitError
from kletka.messages import say

MAX_FILE_BYTES = 20_000_000


_TIMES = re.compile(r"[x×хXХ*]\d*")
_OPEN_PRODUCT = re.compile(r"[\d^x×хXХ*]+[x×хXХ*]")
_OPEN_LIST = re.compile(r"\[?[\d,;]+[,;]")
_COMMENT = re.compile(r"#(?![A-ZА-Я/]{3}).*")  # a spreadsheet's #REF! is no comment
_WORD = re.compile(r"\W*(?:[^\W\d]|\ufffd){3}")


class Entry(NamedTuple):
    text: str
    line: int
    file: str = ""


def entries(inputs: Sequence[str], *, lists: bool = True) -> list[Entry]:
    """One for each literal, and for each line of a file that is not blank, a comment or a title."""
    if not inputs and sys.stdin.isatty():
        raise BadInputError("cli.input.no-input")
    found: list[Entry] = []
    for word in _rejoined(inputs or ["-"], lists):
        if word == "-":
            found += _lines(read_text(sys.stdin.buffer), "-")
        elif os.path.exists(word) or re.search(r"\.[a-z]{2,}$", word):  # noqa: PTH110 - a long literal is no error
            with Path(word).open("rb") as file:
                found += _lines(read_text(file), word)
        else:
            found.append(Entry(word, len(found) + 1))
    if not found:
        raise BadInputError("cli.input.no-input")
    return found


def answer_each(found: Sequence[Entry], answer: Callable[[str], str | dict[str, Any]], as_json: bool) -> int:
    """Print each answer, or `error` in its place, and return the exit status."""
    status = 0
    for entry in found:
        try:
            result = answer(entry.text)
        except KletkaError as error:
            status, reason = 2, error.describe()
            result = {"error": reason, "line": entry.line} if as_json else "error"
            note = say("cli.input.in-file", file=entry.file, line=entry.line, reason=reason)
            click.echo(note if entry.file else reason, err=True)
        click.echo(result if isinstance(result, str) else json_line(result))
    return status


def read_text(stream: BinaryIO) -> str:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise LimitError("cli.input.large-file", limit=MAX_FILE_BYTES // 10**6)
    text = data.decode(json.detect_encoding(data), "replace")
    if "\0" in text:
        raise BadInputError("cli.input.not-text")
    return text


def _lines(text: str, file: str) -> list[Entry]:
    numbered = enumerate(text.splitlines(), 1)
    lines = (Entry(_COMMENT.sub("", line).strip(), number, file) for number, line in numbered)
    filled = [line for line in lines if line.text.strip(',;"`')]
    return list(dropwhile(_is_title, filled)) or filled


def _is_title(line: Entry) -> bool:
    """Words above the first entry. A row of numbers with one bad cell is an entry, and gets its error."""
    cells = re.split(r"[,;\t]", line.text.replace('"', ""))
    return bool(_WORD.match(line.text)) and not any(cell.strip().isdecimal() for cell in cells)


def _rejoined(words: Sequence[str], lists: bool) -> Iterator[str]:
    """`8 x 10` typed without quotes is one entry, and so is `5, 3, 2` where an entry may be a list."""
    whole = words[0]
    for word in words[1:]:
        if (
            _OPEN_PRODUCT.fullmatch(whole)
            or _TIMES.fullmatch(word)
            or (lists and _OPEN_LIST.fullmatch(whole))
        ):
            whole += word
        else:
            yield whole
            whole = word
    yield whole
