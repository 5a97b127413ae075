"""Runs of lines that are read as a whole: JSON, XML, an HTML table, a long row, a save of Solo."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import suppress
from html import unescape
from itertools import groupby
from typing import TYPE_CHECKING

from kletka.errors import BadInputError
from kletka.sudoku.formats import programs, solo
from kletka.sudoku.formats.cells import Entry, Puzzle, mistake
from kletka.sudoku.formats.fields import names_a_puzzle
from kletka.sudoku.formats.flags import letters
from kletka.sudoku.formats.records import names_a_box_side, rules_among
from kletka.sudoku.formats.tables import Table
from kletka.sudoku.formats.text import Text
from kletka.sudoku.formats.values import MAX_DEPTH, Finder, ReadText, too_deep

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

#: Bytes in one JSON value, an XML file, an HTML table or an unpacked workbook.
MAX_DOCUMENT = 30_000_000

#: Its result says whether the lines were understood. If not, they are read as plain text.
Reading = Generator[Entry, None, bool]

_JSON = re.compile(r'\s*(?:ipuz\()?(?:\{\s*(?:"|$)|\[\s*(?:[\[{"\d-]|null|$))')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_RECORDS = re.compile(r'[\s\[]*(?:ipuz\()?\{\s*"')
_BETWEEN = re.compile(r"(?:[\s,;)]|ipuz\()*+(?:(?:#|//).*)?")
_REMARK = re.compile(r'(?!.{0,200}[.0-9]{16})[^"\[\]{}]{1,200}|\[[^\W\d][^"]{0,200}')
_XML = re.compile(r"(?i)\s*<(\?xml|!doctype (?!html)|\w{0,20}sudoku|puzzle|game|grid|board)")
_SOLO_FIELD = re.compile(r"([A-Z]+) *:\d+:(.*)")


class Document(ABC):
    def __init__(self, first: int) -> None:
        self.first = first
        self.lines: list[str] = []
        self._length = -1

    def ends_before(self, line: str) -> bool:
        return False

    def add(self, line: str, length: int) -> bool:
        """Take a line of so many bytes, and say whether it is the last."""
        self._length += length + 1
        if self._length > MAX_DOCUMENT:
            raise BadInputError("sudoku-formats.large-document", line=self.first, limit=MAX_DOCUMENT // 10**6)
        self.lines.append(line)
        return self._ends_with(line)

    def _ends_with(self, line: str) -> bool:
        return False

    @abstractmethod
    def read(self, text: Text, inner: ReadText) -> Reading:
        """Give `text` what is here. `inner` reads a string."""


def opened_by(line: str, number: int) -> Document | None:
    if _JSON.match(line):
        return _Json(number)
    if "<" in line and _XML.match(line):
        return _Xml(number)
    if "<" in line and "<table" in line.lower():
        return _Table(number)
    return _SoloSave(number) if line.startswith("SAVEFILE:") else None


class LongRow(Document):
    """A row of a table in which a quoted field has line breaks."""

    def __init__(self, first: int, table: Table) -> None:
        super().__init__(first)
        self._table, self._quotes = table, 0

    def _ends_with(self, line: str) -> bool:
        self._quotes += line.count('"')
        return self._quotes % 2 == 0

    def read(self, text: Text, inner: ReadText) -> Reading:
        row, header = "\n".join(self.lines), self._table.header
        if self._quotes % 2 or not header or not (fields := header.split(row)):
            return False
        for field in fields if header.puzzle is None else [fields[header.puzzle]]:
            if puzzle := next((entry for entry in inner(field) if isinstance(entry, Puzzle)), None):
                self._table.keep(self.first, row)
                yield from text.listed(puzzle.at(self.first))
                return True
        if header.puzzle is not None:
            self._table.keep(self.first, row)
            yield from text.listed(mistake("no-grid-in-data", self.first))
        return header.puzzle is not None


class _Json(Document):
    _depth = 0

    def ends_before(self, line: str) -> bool:
        """In JSON Lines, a record that was cut short must not take the next ones with it."""
        cut = len(self.lines) == 1 and self.lines[0].startswith('{"') and not self.lines[0].endswith("[")
        return cut and line.startswith('{"') and line.rstrip().endswith("}")

    def _ends_with(self, line: str) -> bool:
        bare = _STRING.sub("", line) if '"' in line else line
        self._depth += bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")
        return self._depth <= 0

    def read(self, text: Text, inner: ReadText) -> Reading:
        source = "\n".join(self.lines)
        records = bool(_RECORDS.match(source))
        try:
            values = _json_values(source)
        except RecursionError:
            yield from text.listed(too_deep(self.first))
            return True
        except ValueError as error:
            # A list in a program's source need not be JSON, but it is not left open.
            if not records and (self._depth <= 0 or '"' not in source):
                return False
            line = self.first + getattr(error, "lineno", 1) - 1
            yield from text.listed(mistake("bad-json", line, column=getattr(error, "colno", 1)))
            return True
        finder, found = Finder(text.size, inner, source, self.first), False
        for entry in finder.entries(values):
            found = True
            yield from text.listed(entry)
        if not found and records:
            yield from text.barren(mistake("no-grid-in-data", self.first))
        if found and len(self.lines) > 1:  # it is no line of a list, so prose may follow
            yield from text.end_list()
        return found or records


def _json_values(source: str) -> list[object]:
    source = re.sub(r"(?<=[\w\"\]}]),(?=\s*+[\]}])", " ", source)  # people leave a comma after the last item
    values: list[object] = []
    decoder, at = json.JSONDecoder(strict=False), 0
    while (gap := _BETWEEN.match(source, at)) and gap.end() < len(source):
        if values and _REMARK.fullmatch(source, gap.end()):
            break
        value, at = decoder.raw_decode(source, gap.end())
        values.append(value)
    return values


class _Xml(Document):
    """It runs to the end of the text."""

    def read(self, text: Text, inner: ReadText) -> Reading:
        from xml.etree.ElementTree import ParseError, fromstring

        source = "\n".join(self.lines).lstrip()
        if "<!ENTITY" in source:
            raise BadInputError("sudoku-formats.entities")
        if re.search("<t[dD][ >]", source):
            return (yield from _table(source, self.first, text))
        try:
            value = _xml_value(fromstring(source), 0)
        except ParseError as error:
            if not source.startswith("<?xml"):  # a fragment, in whose lines puzzles can still be seen
                return False
            line, column = error.position
            yield from text.listed(mistake("bad-xml", self.first + line - 1, column=column + 1))
        except RecursionError:
            yield from text.listed(too_deep(self.first))
        else:
            entry = None
            for entry in Finder(text.size, inner, source, self.first).entries([value]):
                yield from text.listed(entry)
            if entry is None:
                yield from text.barren(mistake("no-grid-in-data", self.first))
        return True


def _xml_value(element: "Element", depth: int) -> object:
    """An element as JSON would have it: a run of children with one tag is a list."""
    if depth > MAX_DEPTH:
        raise RecursionError
    words = element.text if element.text and element.text.strip() else ""
    record: dict[str, object] = dict(element.attrib)
    if not len(element):
        small = all(len(value) < 16 for value in element.attrib.values())
        if small and (len(words) > 2 or not record) and not _matter(element.attrib):
            return words
        return record | {"value": words} if words else record
    for place, (tag, run) in enumerate(groupby(element, lambda child: child.tag)):
        values = [_xml_value(child, depth + 1) for child in run]
        if len(values) == len(element) > 1:
            return record | {"value": values} if _matter(element.attrib) else values
        record[f"{tag.rpartition('}')[2]} {place}"] = values if values[1:] else values[0]
    return record


def _matter(attributes: dict[str, str]) -> bool:
    """Whether they state a puzzle, its rules or its boxes. Others would make a record of a row or a cell."""
    fields = [(letters(key), value) for key, value in attributes.items()]
    return bool(rules_among(fields)) or any(
        names_a_box_side(key) or (names_a_puzzle(key) and len(value) >= 16) for key, value in fields
    )


class _Table(Document):
    def _ends_with(self, line: str) -> bool:
        return "</table" in line.lower()

    def read(self, text: Text, inner: ReadText) -> Reading:
        return (yield from _table(" ".join(self.lines), self.first + len(self.lines) - 1, text))


def _table(html: str, line: int, text: Text) -> Reading:
    for table in re.split(r"(?i)<table\b", html)[1:] or [html]:
        for row in re.split(r"(?i)<tr\b", table)[1:]:
            cells = (
                re.sub(r"""<input[^<>]*\bvalue=["']?(\w*)[^<>]*>|<[^<>]*>""", r"\1", "<" + cell)
                for cell in re.split(r"(?i)<t[dh]\b", row)[1:]
            )
            yield from text.read(line, "\t".join(" ".join(unescape(cell).split()) for cell in cells))
        yield from text.end_list()
    return True


class _SoloSave(Document):
    def ends_before(self, line: str) -> bool:
        return line.startswith("SAVEFILE:") or not _SOLO_FIELD.match(line)

    def read(self, text: Text, inner: ReadText) -> Reading:
        fields = [(found[1], found[2].strip()) for found in map(_SOLO_FIELD.match, self.lines) if found]
        last = dict(fields)
        moves = [value for name, value in fields if name in ("MOVE", "SOLVE", "RESTART")]
        with suppress(KeyError, ValueError):  # moves past this one have been undone
            moves = moves[: int(last["STATEPOS"]) - 1]
        if last.get("GAME") != "Solo":
            yield from text.listed(programs.other_game(last.get("GAME", ""), self.first))
        else:
            game = f"{last.get('CPARAMS') or last.get('PARAMS')}:{last.get('DESC', '')}"
            yield from text.listed(solo.saved(game, moves, self.first))
        return True
