"""The HTTP API of a game: opening it, moving, and asking for a hint."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from kletka.errors import IllegalMoveError
from kletka.messages import say
from kletka.store.log import MAX_EVENTS
from kletka.sudoku.logic.levels import Level
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.making import stock
from kletka.sudoku.making.daily import daily_puzzle
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.symbols import SymbolSet, symbol_sets
from kletka.sudoku.playing.game import Move
from kletka.sudoku.playing.shelf import SavedGame, Setup, Shelf
from kletka.sudoku.views.picture import picture
from kletka.web.needs import Games, Heavy, Visitor
from kletka.web.pages.sudoku import hinting, starting
from kletka.web.pages.sudoku.entry import MAX_TEXT, Entry, Size
from kletka.web.pages.sudoku.views import Board, cell_labels
from kletka.web.responses import json_lines

router = APIRouter(prefix="/api/sudoku/games", tags=["sudoku"])

MAX_SECONDS = 100 * 3600
CHILDREN_SIZES = (4, 6)


async def _shelf(store: Games, visitor: Visitor) -> Shelf:
    return Shelf(store, visitor)


Mine = Annotated[Shelf, Depends(_shelf)]


class Look(BaseModel):
    """How to draw the grid: whether to flag `clashes`, and digits that are `wrong` without clashing."""

    symbols: SymbolSet = "digits"
    clashes: bool = True
    wrong: bool = False

    def symbols_for(self, setup: Setup) -> SymbolSet:
        return self.symbols if self.symbols in symbol_sets(setup.size) else "digits"


class Wish(BaseModel):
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


class Moves(BaseModel):
    """Moves such as `write r4c7=5`, made at `seconds` on the clock by one who has seen `number` events."""

    number: int = Field(ge=0, le=MAX_EVENTS)
    seconds: int = Field(0, ge=0, le=MAX_SECONDS)
    moves: list[Annotated[str, Field(max_length=MAX_TEXT)]] = Field(max_length=MAX_EVENTS)
    look: Look = Look()


class HintWish(BaseModel):
    look: Look = Look()
    tidy: bool = True


class Frame(BaseModel):
    """A game as it stands. `verdict` speaks of a full grid, solved or not."""

    number: int
    picture: str
    digits: list[int]
    labels: list[str]
    remaining: list[int]
    can_undo: bool
    can_redo: bool
    seconds: int
    hints: int
    solved: bool
    verdict: str | None


class Opened(BaseModel):
    id: str
    puzzle: str
    level: str
    title: str
    technique: str | None
    givens: list[int]
    board: Board
    frame: Frame


@router.post("")
async def open_game(wish: Wish, shelf: Mine, heavy: Heavy) -> Opened:
    """Continue a game or begin one."""
    saved = await run_in_threadpool(_at_once, wish, shelf)
    if not saved:
        if wish.entry:
            setup, moves = await heavy.run(starting.from_entry, wish.entry)
        elif wish.puzzle is not None:
            setup, moves = await heavy.run(starting.from_text, wish.puzzle)
        else:
            setup, moves = await heavy.run(starting.for_practice, wish.technique or "", wish.whole)
        saved = await run_in_threadpool(shelf.start, setup, moves)
    return await run_in_threadpool(_opened, saved, shelf, wish.look)


@router.delete("/{game}", status_code=204)
def delete_game(game: str, shelf: Mine) -> None:
    shelf.delete(game)


@router.post("/{game}/moves")
def make_moves(game: str, sent: Moves, shelf: Mine) -> Frame:
    """Make all of the moves or none."""
    saved = shelf.load(game)
    moves = [Move.parse(f"{sent.seconds} {text}", saved.game.puzzle.shape) for text in sent.moves]
    return _frame(shelf.play(saved, sent.number, moves), shelf, sent.look)


@router.post("/{game}/hint")
async def ask_hint(game: str, wish: HintWish, shelf: Mine, heavy: Heavy) -> Response:
    """JSON lines: `progress` while the search lasts, then the hint's `stages` and `moves`."""
    saved = await run_in_threadpool(shelf.load, game)
    if saved.game.solved:
        raise IllegalMoveError("sudoku-play.already-solved")
    return await json_lines(
        heavy.stream(hinting.advise, saved.game, wish.look.symbols_for(saved.setup), wish.tidy)
    )


def _at_once(wish: Wish, shelf: Shelf) -> SavedGame | None:
    """The game, unless it needs a search."""
    level, size = wish.level or "easy", wish.size or (CHILDREN_SIZES[0] if wish.children else 9)
    if wish.game is not None:
        return shelf.load(wish.game)
    if wish.entry:
        return None
    if wish.puzzle is not None:
        text = str(Grid.parse(wish.puzzle))
        found = shelf.latest(lambda known: known.setup.puzzle == text)
        return shelf.start(replace(found.setup, timed=False)) if found and wish.again else found
    if wish.technique is not None:
        return None
    if day := wish.day:
        found = shelf.latest(lambda known: (known.setup.day, known.setup.level) == (str(day), level))
        return found or shelf.start(replace(Setup.of(daily_puzzle(day, level), level), day=str(day)))
    if not (wish.level or wish.size) and (
        found := shelf.latest(
            lambda known: not known.solved and (known.setup.size in CHILDREN_SIZES) == wish.children
        )
    ):
        return found
    return shelf.start(Setup.of(stock.puzzle(size, level), level))


def title(setup: Setup) -> str:
    if setup.technique in TECHNIQUES:
        return say("sudoku-play.title.practice", technique=TECHNIQUES[setup.technique].title)
    level = say(f"sudoku-making.level.{setup.level}")
    if setup.day:
        return say("sudoku-play.title.daily", day=day_name(date.fromisoformat(setup.day)), level=level)
    return say("sudoku-play.title.plain", size=setup.size, level=level)


def day_name(day: date) -> str:
    return say(f"sudoku-play.calendar.day.{day.month}", day=day.day, year=day.year)


def clock(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _opened(saved: SavedGame, shelf: Shelf, look: Look) -> Opened:
    setup, puzzle = saved.setup, saved.game.puzzle
    return Opened(
        id=saved.id,
        puzzle=setup.puzzle,
        level=setup.level,
        title=title(setup),
        technique=setup.technique,
        givens=list(puzzle.digits),
        board=Board.of(puzzle, look.symbols_for(setup)),
        frame=_frame(saved, shelf, look),
    )


def _frame(saved: SavedGame, shelf: Shelf, look: Look) -> Frame:
    game, setup, symbols = saved.game, saved.setup, look.symbols_for(saved.setup)
    grid, notes = game.sheet.grid, game.sheet.pencilled()
    flagged = {cell for clash in grid.clashes() for cell in clash.cells} if look.clashes else set()
    if look.wrong:
        flagged.update(cell for cell in grid.differences(setup.grid(setup.solution)) if grid.digits[cell])
    drawn = picture(
        grid, givens=game.puzzle, candidates=notes, symbols=symbols, flagged=flagged, numbered=True
    )
    return Frame(
        number=saved.number,
        picture=str(drawn),
        digits=list(grid.digits),
        labels=cell_labels(grid, game.puzzle, notes, flagged, symbols),
        remaining=game.remaining(),
        can_undo=bool(game.past),
        can_redo=bool(game.undone),
        seconds=game.seconds,
        hints=game.hints,
        solved=game.solved,
        verdict=None if 0 in grid.digits else _verdict(saved, shelf),
    )


def _verdict(saved: SavedGame, shelf: Shelf) -> str:
    game, setup = saved.game, saved.setup
    if not game.solved:
        return say("sudoku-play.verdict.full")
    if game.hints:
        return say("sudoku-play.verdict.helped", time=clock(game.seconds), count=game.hints)
    best = shelf.best_times().get((setup.size, setup.level), [])
    record = len(best) > 1 and best[0].id == saved.id
    return say(f"sudoku-play.verdict.{'record' if record else 'alone'}", time=clock(game.seconds))
