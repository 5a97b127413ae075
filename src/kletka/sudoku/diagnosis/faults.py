"""Where a puzzle breaks: clues that clash, a cell or a digit that runs out, or the cells that stay open."""

from dataclasses import dataclass
from typing import Any, Literal

from kletka.messages import Message, listing
from kletka.sudoku.diagnosis.judges import Judge, changed
from kletka.sudoku.diagnosis.slips import free_digits
from kletka.sudoku.diagnosis.totals import imbalance
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Unit
from kletka.sudoku.solving.solver import ClashError, check_givens, tables

_NAMED = 8  # a sentence counts more cells than this, and does not list them


@dataclass(frozen=True)
class Fault:
    """By its `kind`, what `cells` are:

    - `clash`: clues that repeat a digit in a unit, or break another rule.
    - `cell`: the one cell for which no digit is left, once the `clues` have `forced` some others.
    - `digit`: the blanks of the `unit` in which, likewise, `digit` has no place left.
    - `sums`: those of the cages whose sums break the rule of 45; none if that is only the whole grid.
    - `hidden`: none, as singles do not reach the contradiction. Without any one of `clues` it is gone.
    - `open`: the cells in which the solutions differ.

    For the last two, a search that reaches its limit lists those that it has proved. A variant has no
    `cell` or `digit`, no `clues` when `hidden`, and when `open` the cells in which two solutions differ.
    """

    puzzle: Grid
    kind: Literal["clash", "cell", "digit", "sums", "hidden", "open"]
    cells: tuple[int, ...] = ()
    clues: tuple[int, ...] = ()
    forced: tuple[Candidate, ...] = ()
    unit: Unit | None = None
    digit: int = 0

    @property
    def message(self) -> Message:
        if self.kind == "clash":
            try:
                check_givens(self.puzzle)
            except ClashError as error:
                return error.message
        if self.kind == "sums" and (uneven := imbalance(self.puzzle.shape)):
            corners = listing(str(self.puzzle.shape.place(cage.cells[0])) for cage in uneven.cages)
            key = "grid" if not self.cells else "named" if len(uneven.cages) <= _NAMED else "counted"
            values = {
                "cells": corners,
                "cages": len(uneven.cages),
                "total": uneven.total,
                "need": uneven.need,
            }
            return Message(f"sudoku-repairs.fault.sums.{key}", **values)
        words = Words(Position.of(self.puzzle))
        if self.kind == "open" and not self.puzzle.shape.classic:
            return _about("differ", self.cells, words)
        if self.kind == "open":
            return _about("open", self.cells, words)
        if self.kind == "hidden" and not self.puzzle.shape.classic:
            return Message("sudoku-repairs.fault.rules")
        if self.kind == "hidden":
            return _about("hidden", self.clues, words)
        clues, end = _about("clues", self.clues, words), self.ending
        if not self.forced:
            return Message("sudoku-repairs.fault.at-once", clues=clues, end=end)
        if len(self.forced) > _NAMED // 2:
            return Message("sudoku-repairs.fault.later", clues=clues, count=len(self.forced), end=end)
        forced = listing(
            Message("sudoku-words.move.into", digit=words.digit(digit), cell=words.cell(cell))
            for cell, digit in self.forced
        )
        return Message("sudoku-repairs.fault.soon", clues=clues, forced=forced, end=end)

    @property
    def ending(self) -> Message:
        """What runs out, as a clause. Only a `cell` or a `digit` has one."""
        return Words(Position.of(self.puzzle)).dead_end(self.cells[:1], [self.digit], self.unit)

    def describe(self, language: str | None = None) -> str:
        return self.message.describe(language)

    def __str__(self) -> str:
        return self.describe()

    def to_json(self) -> dict[str, Any]:
        place = self.puzzle.shape.place
        return {
            "kind": self.kind,
            "cells": [list(place(cell)) for cell in self.cells],
            "clues": [list(place(cell)) for cell in self.clues],
            "forced": [[*place(cell), digit] for cell, digit in self.forced],
            "text": self.describe(),
        }


def _about(key: str, cells: tuple[int, ...], words: Words) -> Message:
    if not cells:
        return Message(f"sudoku-repairs.fault.{key}.unknown")
    if len(cells) > _NAMED:
        return Message(f"sudoku-repairs.fault.{key}.counted", count=len(cells))
    return Message(f"sudoku-repairs.fault.{key}.named", in_cells=words.in_cells(cells))


def find_fault(puzzle: Grid, solvable: bool, judge: Judge) -> Fault:
    if solvable:
        return Fault(puzzle, "open", _open_cells(puzzle, judge))
    if clashing := sorted({cell for clash in puzzle.clashes() for cell in clash.cells}):
        return Fault(puzzle, "clash", tuple(clashing), tuple(clashing))
    if fault := _Singles(puzzle).dead_end():
        return fault
    digits = bytes(puzzle.digits)
    clues = (cell for cell, digit in enumerate(digits) if digit and judge.count(changed(digits, cell, 0)) > 0)
    return Fault(puzzle, "hidden", clues=tuple(clues))


def _open_cells(puzzle: Grid, judge: Judge) -> tuple[int, ...]:
    digits = bytes(puzzle.digits)
    blanks = [(cell, free) for cell, free in enumerate(free_digits(puzzle)) if not digits[cell]]
    return tuple(cell for cell, free in blanks if judge.is_open(digits, cell, free))


class _Singles:
    """Fills singles in rounds, in the solver's terms of options and demands, and remembers why."""

    def __init__(self, puzzle: Grid) -> None:
        self.puzzle, self.size = puzzle, puzzle.shape.size
        _, self.demands, self.friends = tables(puzzle.shape)
        #: Each option taken, in order, with the demand that forced it; 0 for a clue.
        self.taken = {cell * self.size + digit - 1: 0 for cell, digit in enumerate(puzzle.digits) if digit}

    def dead_end(self) -> Fault | None:
        """Of the first demands that cannot be met, the one that is shortest to explain."""
        options = (1 << self.size**3) - 1
        for option in self.taken:
            options &= self.friends[option]
        while not (unmet := [index for index, demand in enumerate(self.demands) if not demand & options]):
            before, start = len(self.taken), options
            for demand in self.demands:
                left = demand & start
                if left & options and left.bit_count() == 1 and left.bit_length() - 1 not in self.taken:
                    self.taken[left.bit_length() - 1] = demand
                    options &= self.friends[left.bit_length() - 1]
            if len(self.taken) == before:
                return None
        return min(map(self._fault, unmet[:_NAMED]), key=lambda fault: (len(fault.forced), len(fault.clues)))

    def _fault(self, index: int) -> Fault:
        shape, digits = self.puzzle.shape, self.puzzle.digits
        causes = self._causes(self.demands[index])
        clues = tuple(option // self.size for option in causes if not self.taken[option])
        forced = tuple(Candidate(o // self.size, o % self.size + 1) for o in causes if self.taken[o])
        if index in shape.cells:
            return Fault(self.puzzle, "cell", (index,), clues, forced)
        number, digit = divmod(index - len(shape.cells), self.size)
        unit, filled = shape.units[number], {cell for cell, _ in forced}
        blanks = tuple(cell for cell in unit.cells if not digits[cell] and cell not in filled)
        return Fault(self.puzzle, "digit", blanks, clues, forced, unit, digit + 1)

    def _causes(self, unmet: int) -> list[int]:
        """Few taken options that between them leave nothing of a demand, with their own causes, in order."""
        order = list(self.taken)
        needed: set[int] = set()

        def rule_out(options: int, earlier: list[int]) -> None:
            for option in needed.intersection(earlier):
                options &= self.friends[option]
            for option in earlier:
                if options & ~self.friends[option]:
                    options &= self.friends[option]
                    needed.add(option)

        rule_out(unmet, order)
        for index, option in reversed(list(enumerate(order))):
            if option in needed and self.taken[option]:
                rule_out(self.taken[option] ^ 1 << option, order[:index])
        return [option for option in order if option in needed]
