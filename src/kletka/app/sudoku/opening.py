"""Which Sudoku to open: one that is saved, or a new one and where it comes from."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from datetime import date

from pydantic import BaseModel, Field

from kletka.app.sudoku.entry import MAX_TEXT, Entry, Size
from kletka.app.sudoku.frame import Look, Opened, SavedSudoku, opened
from kletka.app.sudoku.lessons import check_taught
from kletka.app.sudoku.records import Summary, summaries
from kletka.app.workbench import Visit
from kletka.errors import BadInputError
from kletka.sudoku.logic.levels import Level
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.making import practice, stock
from kletka.sudoku.making.daily import daily_puzzle
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.playing.game import Move, moves_to
from kletka.sudoku.playing.saved import Setup

CHILDREN_SIZES = (4, 6)

Start = tuple[Setup, list[Move]]


class Choice(BaseModel):
    """Which game to open. The first of these that is given decides.

    - `game`: the id of a saved game.
    - `entry`: a grid from the solver page, with the player's digits and notes.
    - `puzzle`: a puzzle in any format. Its saved game continues, unless `again`.
    - `technique`: a new position in which to find it or, with `whole`, a puzzle that needs it.
    - `day`: the puzzle of that day at `level`.
    - `level` or `size`: a new puzzle.
    - otherwise the last game left unfinished, or a new easy one; for `children`, of their sizes.
    """

    game: str | None = Field(None, max_length=50)
    entry: Entry | None = None
    puzzle: str | None = Field(None, max_length=MAX_TEXT)
    again: bool = False
    technique: str | None = Field(None, max_length=50)
    whole: bool = False
    day: date | None = None
    level: Level | None = None
    size: Size | None = None
    children: bool = False
    look: Look = Look()


async def open_game(visit: Visit, choice: Choice) -> Opened:
    saved = await visit.runner.call(_at_once, visit, choice)
    if not saved:
        saved = await visit.runner.call(start, visit, *await visit.quick.run(_searched, choice))
    return await visit.runner.call(opened, visit, saved, choice.look)


def start(visit: Visit, setup: Setup, moves: Sequence[Move] = ()) -> SavedSudoku:
    events = [move.text(Shape.of(setup.size)) for move in moves]
    return visit.bench.sudokus.start(visit.visitor, asdict(setup), events)


def _at_once(visit: Visit, choice: Choice) -> SavedSudoku | None:
    """The game, unless it needs a search."""

    def latest(wanted: Callable[[Summary], bool]) -> SavedSudoku | None:
        return next(
            (visit.bench.sudokus.replay(each.saved) for each in filter(wanted, summaries(visit))), None
        )

    level, size = choice.level or "easy", choice.size or (CHILDREN_SIZES[0] if choice.children else 9)
    if choice.game is not None:
        return visit.bench.sudokus.load(choice.game, visit.visitor)
    if choice.entry:
        return None
    if choice.puzzle is not None:
        text = str(Grid.parse(choice.puzzle))
        found = latest(lambda known: known.setup.puzzle == text)
        return start(visit, replace(found.play.setup, timed=False)) if found and choice.again else found
    if choice.technique is not None:
        return None
    if day := choice.day:
        found = latest(lambda known: (known.setup.day, known.setup.level) == (str(day), level))
        return found or start(visit, replace(Setup.of(daily_puzzle(day, level), level), day=str(day)))
    if not (choice.level or choice.size) and (
        found := latest(
            lambda known: not known.solved and (known.setup.size in CHILDREN_SIZES) == choice.children
        )
    ):
        return found
    return start(visit, Setup.of(stock.puzzle(size, level), level))


def _searched(choice: Choice) -> Start:
    if choice.entry:
        return from_entry(choice.entry)
    if choice.puzzle is not None:
        return _setup(Grid.parse(choice.puzzle)), []
    return for_practice(choice.technique or "", choice.whole)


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
