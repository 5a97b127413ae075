"""Games whose set-up needs a search. These run in a helper process."""

from dataclasses import replace

from kletka.errors import BadInputError, NotFoundError
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.making import practice, stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate
from kletka.sudoku.playing.game import Move, moves_to
from kletka.sudoku.playing.shelf import Setup
from kletka.web.pages.sudoku.entry import Entry

Start = tuple[Setup, list[Move]]


def from_text(text: str) -> Start:
    return _setup(Grid.parse(text)), []


def from_entry(entry: Entry) -> Start:
    """The player's right digits go in before any wrong one, so that going back keeps all of them."""
    puzzle, grid = entry.puzzle, entry.grid
    setup = _setup(puzzle)
    wrong = grid.differences(setup.grid(setup.solution))
    written = [Candidate(cell, grid.digits[cell]) for cell in puzzle.differences(grid)]
    noted = [Candidate(cell, digit) for cell, digits in enumerate(entry.notes) for digit in digits]
    moves = [
        Move("write", tuple(mark for mark in written if mark.cell not in wrong)),
        Move("note", tuple(noted)),
        Move("write-only", tuple(mark for mark in written if mark.cell in wrong)),
    ]
    moves = [move for move in moves if move.marks]
    return replace(setup, timed=not moves), moves


def check_taught(technique: str) -> None:
    if technique not in TECHNIQUES:
        raise NotFoundError("sudoku-learn.no-such-lesson")
    if not stock.shelf(technique):
        raise NotFoundError("sudoku-learn.no-example", technique=TECHNIQUES[technique].title)


def for_practice(technique: str, whole: bool) -> Start:
    check_taught(technique)
    if whole:
        return replace(Setup.of(practice.puzzle(technique)), technique=technique), []
    exercise = practice.exercise(technique)
    setup = replace(Setup.of(exercise.puzzle), technique=technique, timed=False)
    notes = TECHNIQUES[technique].family != "singles"
    return setup, moves_to(exercise.position, exercise.puzzle, notes=notes)


def _setup(puzzle: Grid) -> Setup:
    setup = Setup.of(puzzle)
    if setup.puzzle == setup.solution:
        raise BadInputError("sudoku-play.nothing-to-solve")
    return setup
