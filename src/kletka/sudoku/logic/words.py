"""Cells, digits and units as they are named in a sentence, each in the grammatical form its gap needs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kletka.messages import Message, entry, listing
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Unit

_COUNTED = ("row", "column", "box")


class _Numbered(Message):
    """A phrase that a language may word apart for some numbers: Russian has «в 1-й» but «во 2-й»."""

    def _wording(self, language: str) -> str:
        forms = entry(self.key, language)
        return str(forms.get(str(self.values["number"]), forms["any"]))


class Words:
    def __init__(self, position: Position) -> None:
        self.shape = position.shape
        self.symbols = position.symbols

    def digit(self, digit: int) -> str:
        return self.symbols[digit - 1]

    def digits(self, digits: Iterable[int], conjunction: str = "and") -> Message:
        """`1, 2 and 3`"""
        return listing(map(self.digit, digits), conjunction)

    def cell(self, cell: int) -> str:
        """`(3, 4)`"""
        return "({}, {})".format(*self.shape.place(cell))

    def cells(self, cells: Iterable[int], conjunction: str = "and") -> Message:
        """`(3, 4) and (3, 5)`"""
        return listing(map(self.cell, cells), conjunction)

    def in_cells(self, cells: Sequence[int]) -> Message:
        """`in cell (3, 4)`, `in cells (3, 4) and (3, 5)`"""
        return self._about_cells("in", cells)

    def in_one_of(self, cells: Sequence[int]) -> Message:
        """`in cell (3, 4)`, `in cell (3, 4) or (3, 5)`"""
        return Message("sudoku-words.cells.in.single", cells=self.cells(cells, "or"))

    def the_cells(self, cells: Sequence[int]) -> Message:
        """`cell (3, 4)`, `cells (3, 4) and (3, 5)`, as the subject of a sentence."""
        return self._about_cells("the", cells)

    def in_unit(self, unit: Unit) -> Message:
        """`in row 2`. A variant's units show no numbers, so they go by a corner or by their first cell."""
        if unit.kind not in _COUNTED:
            name = f"diagonal.in-{unit.number}" if unit.kind == "diagonal" else f"{unit.kind}.in"
            return Message(f"sudoku-words.{name}", cell=self.cell(unit.cells[0]))
        return _Numbered(f"sudoku-words.{unit.kind}.in", number=unit.number)

    def in_units(self, units: Sequence[Unit]) -> Message:
        """`in row 2`, `in rows 2 and 5`, `in row 2 and in box 1`"""
        if len(units) > 1 and len({unit.kind for unit in units}) == 1 and units[0].kind in _COUNTED:
            numbers = listing(unit.number for unit in units)
            return Message(f"sudoku-words.{units[0].kind}.in-several", numbers=numbers)
        return listing(map(self.in_unit, units))

    def in_a_unit(self) -> Message:
        """`in a row, column or box`, with whatever else this grid has."""
        kinds = dict.fromkeys(unit.kind for unit in self.shape.units)
        named = listing((Message(f"sudoku-words.{kind}.in-any") for kind in kinds), "or")
        return Message("sudoku-words.in-a-unit", kinds=named)

    def of_these(self, units: Sequence[Unit]) -> Message:
        """`of this row`, `of these rows`, `of this row and of this box`"""
        if len(units) > 1 and len({unit.kind for unit in units}) == 1:
            return Message(f"sudoku-words.{units[0].kind}.of-these")
        return listing(Message(f"sudoku-words.{unit.kind}.of-this") for unit in units)

    def dead_end(self, cells: Sequence[int], digits: Sequence[int], unit: Unit | None) -> Message:
        """`no place is left for 5 in row 2` or, with no unit, `no digit is left for cell (3, 4)`"""
        if unit:
            return Message(
                "sudoku-words.dead-end.unit", digit=self.digit(*digits), in_unit=self.in_unit(unit)
            )
        return Message("sudoku-words.dead-end.cell", cell=self.cell(*cells))

    def move(self, place: Sequence[Candidate], remove: Sequence[Candidate]) -> Message:
        """The sentence that says what to write in and what to strike out."""
        written = [
            Message("sudoku-words.move.into", digit=self.digit(digit), cell=self.cell(cell))
            for cell, digit in place
        ]
        kind = "both" if place and remove else "place" if place else "remove"
        return Message(
            f"sudoku-words.move.{kind}",
            written=self.clauses(written),
            struck=self.clauses(self.struck(remove)),
        )

    def struck(self, candidates: Sequence[Candidate]) -> list[Message]:
        """`1 and 2 from (3, 4)`, `5 from (3, 5) and (3, 6)`"""
        return [
            Message(
                "sudoku-words.move.from", digits=self.digits(digits), cells=self._about_cells("from", cells)
            )
            for cells, digits in _gathered(candidates)
        ]

    def clauses(self, clauses: Sequence[Message]) -> Message | None:
        """Set apart by semicolons, since each has commas of its own."""
        if len(clauses) > 1:
            return Message("sudoku-words.move.several", first=clauses[0], rest=self.clauses(clauses[1:]))
        return clauses[0] if clauses else None

    def _about_cells(self, form: str, cells: Sequence[int]) -> Message:
        number = "single" if len(cells) == 1 else "several"
        return Message(f"sudoku-words.cells.{form}.{number}", cells=self.cells(cells))


def _gathered(candidates: Sequence[Candidate]) -> list[tuple[Sequence[int], Sequence[int]]]:
    """Candidates as a few (cells, digits) blocks, gathered by digit or by cell, whichever is shorter."""
    by_digit = _blocks((digit, cell) for cell, digit in candidates)
    by_cell = _blocks(candidates)
    return min([(cells, digits) for digits, cells in by_digit], by_cell, key=len)


def _blocks(pairs: Iterable[tuple[int, int]]) -> list[tuple[Sequence[int], Sequence[int]]]:
    values = defaultdict(list)
    for key, value in sorted(pairs):
        values[key].append(value)
    keys = defaultdict(list)
    for key, found in values.items():
        keys[tuple(found)].append(key)
    return [(sharing, found) for found, sharing in keys.items()]
