"""A game of Sudoku as its player is shown it."""

from pydantic import BaseModel

from kletka.app.sudoku.records import best_times
from kletka.app.sudoku.titles import clock, title
from kletka.app.sudoku.views import Layout, cell_labels
from kletka.app.workbench import Visit
from kletka.messages import say
from kletka.play.saved import SavedPlay
from kletka.sudoku.model.symbols import SymbolSet, symbol_sets
from kletka.sudoku.playing.saved import Setup, SudokuPlay
from kletka.sudoku.views.picture import picture

SavedSudoku = SavedPlay[SudokuPlay]


class Look(BaseModel):
    """How to draw the grid: whether to flag `clashes`, and digits that are `wrong` without clashing."""

    symbols: SymbolSet = "digits"
    clashes: bool = True
    wrong: bool = False

    def symbols_for(self, setup: Setup) -> SymbolSet:
        return self.symbols if self.symbols in symbol_sets(setup.size) else "digits"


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
    board: Layout
    frame: Frame


def opened(visit: Visit, saved: SavedSudoku, look: Look) -> Opened:
    setup, puzzle = saved.play.setup, saved.play.game.puzzle
    return Opened(
        id=saved.id,
        puzzle=setup.puzzle,
        level=setup.level,
        title=title(setup),
        technique=setup.technique,
        givens=list(puzzle.digits),
        board=Layout.of(puzzle, look.symbols_for(setup)),
        frame=frame(visit, saved, look),
    )


def frame(visit: Visit, saved: SavedSudoku, look: Look) -> Frame:
    game, setup, symbols = saved.play.game, saved.play.setup, look.symbols_for(saved.play.setup)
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
        verdict=None if 0 in grid.digits else _verdict(visit, saved),
    )


def _verdict(visit: Visit, saved: SavedSudoku) -> str:
    game, setup = saved.play.game, saved.play.setup
    if not game.solved:
        return say("sudoku-play.verdict.full")
    if game.hints:
        return say("sudoku-play.verdict.helped", time=clock(game.seconds), count=game.hints)
    best = best_times(visit).get((setup.size, setup.level), [])
    record = len(best) > 1 and best[0].game == saved.id
    return say(f"sudoku-play.verdict.{'record' if record else 'alone'}", time=clock(game.seconds))
