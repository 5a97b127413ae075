"""Judging a grid. A full one is judged by the rules alone, so any solution of an open puzzle will do."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from kletka.errors import KletkaError
from kletka.messages import Message
from kletka.sudoku.formats import Puzzle, read
from kletka.sudoku.judging.verdict import Kind, Verdict, unfinished
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import ClashError, check_givens, solutions

# With what Markdown and LaTeX put between digits, and the labels of rows.
_PUNCTUATION = re.compile(
    r"""(?i)(?:row|строка) ?\d+\W{0,2}:|\\(?:hline|textbf|mathbf)|[\s,;|/()\[\]{}"'+*&\\─-╿-]"""
)
_MOST_GRIDS = 100  # in one answer


def judge(puzzle: Grid, value: object) -> Verdict:
    answer = grid_in(value, puzzle)
    if not answer:
        if re.fullmatch("[0-9.]{9,}", cells := _PUNCTUATION.sub("", str(value))):
            count, wanted = len(cells), len(puzzle.digits)
            return _unsound("unreadable", Message("sudoku-data.other-length", count=count, wanted=wanted))
        return _unsound("unreadable", Message("sudoku-data.no-grid", size=puzzle.shape.size))
    return judge_grid(puzzle, answer)


def judge_grid(puzzle: Grid, answer: Grid) -> Verdict:
    for cell, (given, digit) in enumerate(zip(puzzle.digits, answer.digits, strict=True)):
        if given and digit not in (0, given):
            return _unsound("illegal", _about("changes-clue", puzzle, cell, digit, given))
    answer = replace(answer, digits=tuple(map(max, puzzle.digits, answer.digits)))
    if not _keeps_the_units(answer) or not puzzle.shape.classic:
        try:
            check_givens(answer)
        except ClashError as error:
            return _unsound("illegal", error.message)
    if 0 not in answer.digits:
        return Verdict("sound", True)
    if solutions(answer, 1):
        return unfinished(answer.digits)
    if len(found := solutions(puzzle)) != 1:
        return _unsound("false", Message("sudoku-data.dead-end"))
    cell = answer.wrong_cells(found[0])[0]
    return _unsound("false", _about("wrong-digit", puzzle, cell, answer.digits[cell], found[0].digits[cell]))


def grid_in(value: object, puzzle: Grid) -> Grid | None:
    """The value as a grid of the puzzle. Of several in a text, the last: a reply may repeat the question."""
    if isinstance(value, int | str):
        # The reader would take a full grid after its puzzle for a solution, and pass it over.
        symbols, count = puzzle.symbols[: puzzle.shape.size], len(puzzle.digits)
        runs = re.findall(f"[{re.escape(symbols)}]{{{count},}}", _PUNCTUATION.sub("", str(value)))
        if runs and (len(runs[-1]) == count or str(puzzle).endswith(runs[-1][:-count])):
            return replace(puzzle, digits=tuple(symbols.index(each) + 1 for each in runs[-1][-count:]))
    last = None
    with suppress(KletkaError):
        source = [value] if isinstance(value, str) else cast(Any, value)  # so that it is no file's name
        for _, entry in zip(range(_MOST_GRIDS), read(source), strict=False):
            if isinstance(entry, Puzzle) and entry.grid.shape.size == puzzle.shape.size:
                last = entry.grid
    return last and replace(puzzle, digits=last.digits)


def _keeps_the_units(grid: Grid) -> bool:
    """A quick way past `check_givens` for the many full grids that are right."""
    digit = grid.digits.__getitem__
    return 0 not in grid.digits and all(
        len(set(map(digit, unit.cells))) == len(unit.cells) for unit in grid.shape.units
    )


def _about(key: str, puzzle: Grid, cell: int, digit: int, true: int) -> Message:
    written, wanted = puzzle.symbols[digit - 1], puzzle.symbols[true - 1]
    return Message(f"sudoku-data.{key}", cell=str(puzzle.shape.place(cell)), digit=written, true=wanted)


def _unsound(kind: Kind, reason: Message) -> Verdict:
    return Verdict("unsound", False, kind, reason=reason)
