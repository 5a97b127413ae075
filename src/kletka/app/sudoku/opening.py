"""Which Sudoku to open: one that is saved, or a new one and where it comes from."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import date, timedelta
from random import Random
from typing import cast

from pydantic import BaseModel, Field

from kletka.app.coach import progress
from kletka.app.sudoku.entry import MAX_TEXT, Entry
from kletka.app.sudoku.frame import Look, Opened, SavedSudoku, opened
from kletka.app.sudoku.kinds import SMALL
from kletka.app.sudoku.lessons import check_taught
from kletka.app.sudoku.records import summaries
from kletka.app.workbench import Visit
from kletka.errors import BadInputError, NotFoundError
from kletka.sudoku.formats import read_one
from kletka.sudoku.logic.levels import SINGLES, Level
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.making import practice, stock
from kletka.sudoku.making.daily import FIRST_DAY, daily_puzzle
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.playing.game import Move, moves_to
from kletka.sudoku.playing.saved import Setup
from kletka.sudoku.solving.solver import ImproperPuzzleError
from kletka.sudoku.teaching import drills

CHILDREN_SIZES = drills.SMALL

Start = tuple[Setup, list[Move]]


class Choice(BaseModel):
    """Which game to open. The first of these that is given decides.

    - `game`: the id of a saved game. One who does not have it gets the `puzzle` or `day`, if that is given.
    - `entry`: a grid from the solver page, with the player's digits and notes. The unfinished game
      that began so continues.
    - `puzzle`: a puzzle in any format. Its saved game continues, unless `again`.
    - `technique`: a new position in which to find it or, with `whole`, a puzzle that needs it. The
      hidden single comes in a smaller `size` too.
    - `day`: the puzzle of that day at `level`.
    - `variant`, `level` or `size`: a new puzzle.
    - otherwise the last game left unfinished, or a new easy one; for `children`, of their sizes.
      A game begun for `children` is continued only for them.
    """

    game: str | None = Field(None, max_length=50)
    entry: Entry | None = None
    puzzle: str | None = Field(None, max_length=MAX_TEXT)
    again: bool = False
    technique: str | None = Field(None, max_length=50)
    whole: bool = False
    day: date | None = None
    level: Level | None = None
    size: int | None = Field(None, ge=4, le=16)
    variant: str | None = Field(None, max_length=100)
    children: bool = False
    look: Look = Look()


async def open_game(visit: Visit, choice: Choice) -> Opened:
    saved = await visit.runner.call(_at_once, visit, choice)
    if not saved:
        had = await visit.runner.call(progress.had, visit) if choice.technique else {}
        saved = await visit.runner.call(
            _taken_up, visit, choice, *await visit.quick.run(_searched, choice, had)
        )
    game = await visit.runner.call(opened, visit, saved, choice.look)
    if choice.puzzle and not (choice.game or choice.entry):
        warning = (await visit.runner.call(read_one, choice.puzzle)).unchecked.warning
        game.warning = warning.describe() if warning else None
    return game


def start(visit: Visit, setup: Setup, moves: Sequence[Move] = ()) -> SavedSudoku:
    return visit.bench.sudokus.start(visit.visitor, asdict(setup), _events(setup, moves))


def _events(setup: Setup, moves: Sequence[Move]) -> list[str]:
    shape = setup.grid(setup.puzzle).shape
    return [move.text(shape) for move in moves]


def _at_once(visit: Visit, choice: Choice) -> SavedSudoku | None:
    """The game, unless it needs a search."""
    level, size = choice.level or "easy", choice.size or (CHILDREN_SIZES[0] if choice.children else 9)
    if choice.game is not None:
        try:
            return visit.bench.sudokus.load(choice.game, visit.visitor)
        except NotFoundError:
            if not (choice.puzzle or choice.day):
                raise
    if choice.entry:
        return None
    if choice.puzzle is not None:
        found = next(_games_of(visit, Grid.parse(choice.puzzle).notation()), None)
        return _begin(visit, choice, found.play.setup) if found and choice.again else found
    if choice.variant and (choice.day or choice.technique is not None):
        raise BadInputError("sudoku-variant-play.no-daily")
    if choice.variant or choice.technique is not None:
        return None
    if day := choice.day:
        setup = replace(Setup.of(daily_puzzle(day, level), level), day=str(day))
        found = next((game for game in _games_of(visit, setup.puzzle) if game.play.setup.day), None)
        return found or _begin(visit, choice, setup)
    if not (choice.level or choice.size):
        for known in summaries(visit):
            if _suits(known.setup, choice.children) and not known.solved:
                return visit.bench.sudokus.replay(known.saved)
    return _begin(visit, choice, Setup.of(stock.puzzle(size, level), level))


def _suits(setup: Setup, children: bool) -> bool:
    if children and not setup.rules:
        return setup.size in CHILDREN_SIZES
    return setup.children == children


def _games_of(visit: Visit, puzzle: str) -> Iterator[SavedSudoku]:
    """The last played first, but a game in progress is not hidden by a blank or a solved one."""
    known = [each for each in summaries(visit) if each.setup.puzzle == puzzle]
    for each in sorted(known, key=lambda each: each.solved or not each.saved.last):
        yield visit.bench.sudokus.replay(each.saved)


def _begin(visit: Visit, choice: Choice, setup: Setup, moves: Sequence[Move] = ()) -> SavedSudoku:
    """Only the first game of a puzzle can set a best time, by whatever way the others are reached."""
    first = all(known.setup.puzzle != setup.puzzle for known in summaries(visit))
    return start(
        visit, replace(setup, timed=setup.timed and first, children=choice.children, round=None), moves
    )


def _taken_up(visit: Visit, choice: Choice, setup: Setup, moves: list[Move]) -> SavedSudoku:
    """A grid that comes from the solver again continues the game that it began."""
    first = _events(setup, moves)
    for game in _games_of(visit, setup.puzzle) if choice.entry else ():
        if not game.play.game.solved and [event.text for event in game.events[: len(first)]] == first:
            return game
    return _begin(visit, choice, setup, moves)


def _searched(choice: Choice, had: dict[str, int]) -> Start:
    if choice.entry:
        return from_entry(choice.entry)
    if choice.puzzle is not None:
        return _from_text(choice.puzzle), []
    if choice.variant:
        size, level = choice.size or (SMALL if choice.children else 9), choice.level or "easy"
        return Setup.of(stock.puzzle(size, level, variant=choice.variant), level), []
    technique = choice.technique or ""
    size = choice.size if choice.size in drills.SMALL and technique == SINGLES[0] else 9
    return for_practice(
        technique, choice.whole or size != 9, size, had.get(drills.skill_name(technique, size), 0)
    )


def _from_text(text: str) -> Setup:
    found = read_one(text)
    try:
        return _setup(found.grid)
    except ImproperPuzzleError as error:
        if hidden := found.unchecked.hidden_rules:
            raise BadInputError("sudoku.two-sentences", first=error.describe(), second=hidden) from None
        raise


def from_entry(entry: Entry) -> Start:
    """The player's right digits go in before any wrong one, so that Undo takes the wrong ones first."""
    puzzle, grid = entry.puzzle, entry.grid
    setup = _setup(puzzle)
    wrong = grid.wrong_cells(setup.grid(setup.solution))
    written = [Candidate(cell, grid.digits[cell]) for cell in puzzle.differences(grid)]
    noted = [Candidate(cell, digit) for cell, digits in enumerate(entry.notes) for digit in digits]
    moves = [
        Move("write", tuple(mark for mark in written if mark.cell not in wrong)),
        Move("note", tuple(noted)),
        Move("write-only", tuple(mark for mark in written if mark.cell in wrong)),
    ]
    moves = [move for move in moves if move.marks]
    return replace(setup, timed=not moves), moves


def for_practice(technique: str, whole: bool, size: int = 9, had: int = 0) -> Start:
    """The next puzzle for one who has `had` so many."""
    check_taught(technique)
    exercise = practice.in_turn(technique, size, had, Random())
    setup = replace(Setup.of(exercise.puzzle), technique=technique, timed=whole, whole=whole, drawn=had + 1)
    if whole:
        return setup, []
    notes = TECHNIQUES[technique].family != "singles"
    return setup, moves_to(exercise.position, exercise.puzzle, notes=notes)


def _setup(puzzle: Grid) -> Setup:
    setup = Setup.of(puzzle)
    if setup.puzzle == setup.solution:
        raise BadInputError("sudoku-play.nothing-to-solve")
    return replace(setup, day=_day_of(puzzle, cast(Level, setup.level)))


def _day_of(puzzle: Grid, level: Level) -> str | None:
    """The day whose puzzle this is, if any."""
    count = (date.today() - FIRST_DAY).days + 1 if puzzle.shape == Shape.of(9) else 0
    days = (FIRST_DAY + timedelta(offset) for offset in range(count))
    return next((str(day) for day in days if daily_puzzle(day, level) == puzzle), None)
