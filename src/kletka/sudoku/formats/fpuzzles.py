"""The JSON of f-puzzles, which SudokuPad and most solvers of variants take too."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isqrt

from kletka.errors import KletkaError
from kletka.messages import LANGUAGES, Message
from kletka.sudoku.formats import fpuzzles_rules
from kletka.sudoku.formats.cells import (
    Entry,
    Mistake,
    Puzzle,
    begun,
    cell_text,
    in_rules,
    mistake,
    noted,
    puzzle,
    square,
    unknown_rules,
    with_marks,
)
from kletka.sudoku.formats.flags import is_players
from kletka.sudoku.formats.fpuzzles_rules import Record
from kletka.sudoku.formats.unchecked import Unchecked, contradicts, has_few_clues, says_more
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.rules import Clone, Even, Odd, Pencilmarks, Rule
from kletka.sudoku.model.shape import JIGSAW_SIZES, Shape

_DRAWINGS = ("line", "text", "circle", "rectangle", "cage")
# Every other list or switch is a rule, so one that is added to f-puzzles later is refused too.
_NO_RULE = {*_DRAWINGS, "grid", "solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions"}
_COLOURS = {"renban": "#D9A0F0", "whispers": "#70D070", "regionsumline": "#70C0F0"}
_PARITIES = {"odd": Odd, "even": Even}


def is_set(value: object) -> bool:
    return value is True or (isinstance(value, list | dict) and bool(value))


def read(record: Record, line: int, *, drawn: bool = False) -> Entry | None:
    """None if the `grid` of records is some other program's. If `drawn`, drawings were left out of it."""
    rows: list[list[Record]] = record["grid"]
    cells = [cell for row in rows for cell in row]
    flagged = any("given" in cell for cell in cells)
    if not (flagged or "size" in record or any(is_set(record.get(key)) for key in fpuzzles_rules.KEYS)):
        return None
    if unknown := _unknown(record, cells):
        return unknown_rules(unknown, line)
    if len(rows) not in JIGSAW_SIZES or any(len(row) != len(rows) for row in rows):
        return square([[cell_text(cell.get("value")) for cell in row] for row in rows], line)
    try:
        shape = Shape.jigsaw([str(cell.get("region", box)) for cell, box in _in_boxes(cells)])
        shape = shape.with_rules([*fpuzzles_rules.read(record, shape), *_parities(cells)])
        marks = list(map(_marks, cells))
        marked = shape.with_rules(Pencilmarks((i,), each) for i, each in enumerate(marks) if each)
    except KletkaError as error:
        return in_rules(error, line)
    texts = [cell_text(cell.get("value")) for cell in cells]
    given = [not is_players(cell) and (not flagged or "given" in cell) for cell in cells]
    digits = puzzle(shape, texts, [line], marks=False)
    clues = puzzle(shape, [text * flag for text, flag in zip(texts, given, strict=True)], [line], marks=False)
    if isinstance(digits, Mistake) or isinstance(clues, Mistake):
        return digits if isinstance(digits, Mistake) else clues
    if any(marks):
        clues = _with_given_marks(clues.grid, marks, marked, line)
    found = begun(clues, digits) if digits.grid.digits != clues.grid.digits else clues
    beside = Unchecked(
        drawn or _has_drawings(record, shape),
        bool(words := record.get("ruleset")) and says_more(_without_ours(str(words), found.grid.shape)),
        contradicts(record.get("solution"), found.grid),
    )
    if beside.hidden_rules and found.grid.shape.classic and has_few_clues(found.grid):
        return mistake("unchecked-rules", line, where=beside.where)
    return noted(found, beside)


def _without_ours(words: str, shape: Shape) -> str:
    """Less the sentences that `write` gives the known rules."""
    ours = {sentence.describe(language) for sentence in _stated(shape) for language in LANGUAGES}
    return "\n".join(line for line in words.splitlines() if line not in ours)


def _stated(shape: Shape) -> list[Message]:
    return [Message("sudoku-formats.classic-rules"), *shape.sentences]


def _has_drawings(record: Record, shape: Shape) -> bool:
    """Other than those by which an editor shows a known clue: on its cells, and on no others."""
    clues = [*(rule.cells for rule in shape.rules), *(unit.cells for unit in shape.extra_units)]
    clues += [half for rule in shape.rules if isinstance(rule, Clone) for half in rule.halves]
    places = [set(map(shape.place, cells)) for cells in clues]
    for key in _DRAWINGS:
        drawings = record.get(key) or []
        for drawing in drawings if isinstance(drawings, list) else [drawings]:
            try:
                names = [name for line in drawing.get("lines") or [drawing["cells"]] for name in line]
                drawn = set(map(fpuzzles_rules.place_of, names))
            except (LookupError, TypeError, ValueError, AttributeError):
                return True
            if drawn and drawn not in places:
                return True
    return False


def _unknown(record: Record, cells: Sequence[Record]) -> list[str]:
    known = fpuzzles_rules.KEYS | _NO_RULE
    names = [key for key, value in record.items() if is_set(value) and key not in known]
    parities = {str(cell["parity"]).lower() for cell in cells if cell.get("parity")}
    names += [f"parity {name}" for name in sorted(parities - _PARITIES.keys())]
    names += ["region: null"] * any(cell.get("region", 0) is None for cell in cells)
    return names + fpuzzles_rules.unknown_negatives(record)


def _usual_boxes(size: int) -> list[int]:
    """The box of each cell that names no region. They are as near to square as they can be, and wide."""
    high = max(side for side in range(1, isqrt(size) + 1) if size % side == 0)
    return [row // high * high + column // (size // high) for row in range(size) for column in range(size)]


def _in_boxes(cells: Sequence[Record]) -> Iterator[tuple[Record, int]]:
    return zip(cells, _usual_boxes(isqrt(len(cells))), strict=True)


def _parities(cells: Sequence[Record]) -> list[Rule]:
    return [_PARITIES[cell["parity"].lower()]((i,)) for i, cell in enumerate(cells) if cell.get("parity")]


def _marks(cell: Record) -> tuple[int, ...]:
    """What is no number becomes 0, which the rule refuses."""
    marks = cell.get("givenPencilMarks") or []
    texts = map(cell_text, marks if isinstance(marks, list) else [marks])
    return tuple(sorted({int(text) if text.isdecimal() else 0 for text in texts}))


def _with_given_marks(grid: Grid, marks: list[tuple[int, ...]], marked: Shape, line: int) -> Puzzle:
    """A classic grid with all its candidates filled in has no more rules than one without."""
    plain = with_marks(grid, [()] * len(marks), line)
    if grid.shape.classic and plain.candidates == tuple(map(frozenset, marks)):
        return plain
    candidates = with_marks(grid, marks, line).candidates if grid.shape.classic else None
    return Puzzle(line, replace(grid, shape=marked), candidates)


def write(found: Puzzle, *, shown: bool = False) -> str:
    """If it is to be `shown` on a site, it has the rules in words, and draws the newer kinds of line."""
    shape, digits = found.grid.shape, found.grid.digits
    cells: list[Record] = [{"value": digit, "given": True} if digit else {} for digit in digits]
    marks: dict[int, set[int]] = {}
    for rule in shape.rules:
        if isinstance(rule, Pencilmarks):
            marks[rule.cells[0]] = marks.get(rule.cells[0], set(rule.values)) & set(rule.values)
    if found.candidates and shape.classic:
        marks = {cell: set(each) for cell, each in enumerate(found.candidates) if not digits[cell]}
    for cell, each in marks.items():
        cells[cell]["givenPencilMarks"] = sorted(each)
    if shape.tall or shape.regions:
        for fields, units in zip(cells, shape.units_of, strict=True):
            fields["region"] = units[2].number - 1
    grid = [[cells[cell] for cell in row.cells] for row in shape.rows]
    record: Record = {"size": shape.size, "grid": grid} | fpuzzles_rules.write(shape)
    if shown and not shape.classic:
        record["ruleset"] = "\n".join(map(str, _stated(shape)))
        lines = [(clue, colour) for key, colour in _COLOURS.items() for clue in record.get(key, ())]
        record["line"] = [
            {"lines": clue["lines"], "outlineC": colour, "width": 0.3, "isNewConstraint": True}
            for clue, colour in lines
        ]
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False)
