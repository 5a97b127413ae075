"""Going through a text line by line, and telling titles from puzzles that went wrong."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain

from kletka.sudoku.formats import programs, rows
from kletka.sudoku.formats.cells import SHAPE_OF_LENGTH, Mistake, Puzzle, excerpt, mistake
from kletka.sudoku.formats.lines import cells_in, tidy
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.shape import SHAPES, Shape

#: Bytes in a line, and in an HTML table.
MAX_LINE = 1_000_000
_BLOCK = 1 << 19
_LOOKAHEAD = 300  # rows: enough for the largest grid written with one cell a line
_DOCUMENTS = (
    b"PK\3\4",
    b"%PDF",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"\xd0\xcf\x11\xe0",
    b"\x1f\x8b",
)  # how they begin
_PLAIN = re.compile(rb"(?:[0-9a-f]{1,20}[ \t,;])?(?![1-9]{81}.)([.0-9]{81})(?:[ \t,;]|$)")
_DIGITS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_HEADING = re.compile(
    r"(?i)^\W*(puzzle|grid|sudoku|level|easy|medium|hard|expert|total|судоку|задач|уровень|л[её]гк|средн|сложн)"
    r"|:\s*$|^\s*[<\[\]{}`\"]|^[\W\d]*$"
)


def blocks(stream: BufferedIOBase) -> Iterator[bytes]:
    """The stream as UTF-8 in runs of whole lines, each ending with a line feed. Overlong lines are cut."""
    first = stream.read(_BLOCK)
    chunks: Iterator[bytes] = chain([first], iter(partial(stream.read, _BLOCK), b""))
    if (encoding := json.detect_encoding(first)) != "utf-8":  # the usual case is spared two copies
        chunks = map(str.encode, codecs.iterdecode(chunks, encoding, errors="replace"))
    rest, after_return = b"", False
    for chunk in chunks:
        text = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = chunk.endswith(b"\r")
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if end := text.rfind(b"\n") + 1:
            yield b"".join((rest, memoryview(text)[:end]))
            rest = b""
        rest = (rest + text[end:])[: MAX_LINE + 1]
    if rest:
        yield rest + b"\n"


class Reader:
    """Turns lines into puzzles. What it cannot judge yet, it holds until later lines or `finish`."""

    def __init__(self, size: int | None = None) -> None:
        self.size = Shape.of(size).size if size is not None else None
        self.line = 0
        self._rows: list[rows.Row] = []
        self._after_gap = False
        self._table: list[str] | None = None
        self._table_length = 0
        self._listed = 0  # puzzles on the lines just read, one on each
        self._stray: Mistake | None = None  # prose which is a mistake if the list of puzzles goes on
        self._title = ""
        self._is_text = True

    @property
    def in_a_list(self) -> bool:
        """Would a line that is just a 9×9 puzzle be read as that, and change nothing but `line`?"""
        held = self._rows or self._stray or self._after_gap
        return self._listed > 1 and not held and self.size in (None, 9)

    def feed(self, block: bytes) -> Iterator[Puzzle | Mistake]:
        """Read lines, each of which ends with a line feed."""
        if not self.line and self._is_text and block.startswith(_DOCUMENTS):
            self._is_text = False
            yield mistake("not-text", 1)
        for line in block.split(b"\n")[:-1] if self._is_text else ():
            self.line += 1
            if self._table is None and (plain := _PLAIN.match(line)):
                yield from self._listed_entry(self._plain(plain[1]))
            elif len(line) > MAX_LINE:
                yield from self._listed_entry(mistake("long-line", self.line, limit=MAX_LINE))
            else:
                yield from self._markup(line.decode(errors="replace"))

    def finish(self) -> Iterator[Puzzle | Mistake]:
        if self._table is not None:
            yield from self._markup("</table>")
        if self._stray and self._listed > 1:
            yield self._stray
        yield from self._flush()

    def _plain(self, cells: bytes) -> Puzzle | Mistake:
        """The commonest line, by a short cut."""
        if self.size in (None, 9):
            return Puzzle(self.line, Grid(SHAPES[9], tuple(cells.translate(_DIGITS))))
        return rows.whole_line(list(cells.decode()), self.line, self.size)

    def _markup(self, text: str) -> Iterator[Puzzle | Mistake]:
        if self._table is None and "<table" in text.lower():
            self._table, self._table_length, self._listed = [], 0, 0
        if self._table is None:
            for part in programs.opensudoku_games(text) or [text]:
                yield from self._read(part)
            return
        self._table.append(text)
        self._table_length += len(text) + 1
        if "</table" in text.lower() or self._table_length > MAX_LINE:
            html, self._table = " ".join(self._table), None
            for row in programs.table_rows(html):
                yield from self._read(row)
            yield from self._flush()

    def _read(self, raw: str) -> Iterator[Puzzle | Mistake]:
        text = tidy(raw)
        if found := programs.notation(text, self.line):
            yield from self._listed_entry(found)
            return
        cells = cells_in(text)
        if cells is None:
            yield from self._prose(raw)
        elif len(cells.texts) < 4 and not any(cells.texts):
            self._after_gap |= not cells.rule
        elif len(cells.texts) in SHAPE_OF_LENGTH and len(cells.texts) > rows.WIDEST_ROW:
            yield from self._listed_entry(rows.whole_line(cells.texts, self.line, self.size))
        elif len(cells.texts) > rows.WIDEST_ROW and (self._listed or len(cells.texts) > 81):
            if any(cells.texts):
                yield from self._listed_entry(rows.whole_line(cells.texts, self.line, self.size))
        else:
            self._rows.append(rows.Row(self.line, *cells, self._after_gap))
            self._after_gap &= cells.rule
            if len(self._rows) > _LOOKAHEAD:
                found_in_rows, self._rows = rows.first_grids(self._rows, self.size)
                yield from found_in_rows

    def _listed_entry(self, entry: Puzzle | Mistake) -> Iterator[Puzzle | Mistake]:
        if self._stray:
            yield self._stray
        yield from self._flush()
        self._stray, self._after_gap = None, False
        self._listed += 1
        yield entry

    def _prose(self, text: str) -> Iterator[Puzzle | Mistake]:
        """Titles and remarks are skipped. In a list of puzzles, other text must not shift the answers."""
        wording = re.sub(r"[\d\s]", "", text)
        heading = self._after_gap or wording == self._title or _HEADING.search(text)
        if self._listed and not heading:
            if self._stray:
                yield self._stray
            yield from self._flush()
            self._stray = mistake("not-a-puzzle", self.line, text=excerpt(text))
        else:
            yield from self._flush()
            self._title = wording

    def _flush(self) -> Iterator[Puzzle | Mistake]:
        held, found = self._rows, []
        while self._rows:
            entries, self._rows = rows.first_grids(self._rows, self.size)
            found += entries
        if self._listed and found and not held[0].after_gap and all(isinstance(e, Mistake) for e in found):
            # In a list, each bad line needs a place of its own.
            found = [
                rows.whole_line(row.cells, row.line, self.size)
                for row in held
                if any(row.cells) and not row.rule
            ]
        yield from found
