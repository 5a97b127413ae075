"""A game of Sudoku as its player is shown it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from pydantic import BaseModel

from kletka.app.coach import path
from kletka.app.rounds import games
from kletka.app.sudoku.kinds import lesson_path, on_offer
from kletka.app.sudoku.lessons import easier_way
from kletka.app.sudoku.records import best_times, contest
from kletka.app.sudoku.rules import Sums, sums
from kletka.app.sudoku.titles import clock, title
from kletka.app.sudoku.views import Layout, cell_labels
from kletka.app.workbench import Visit
from kletka.drawing.prose import unbroken
from kletka.messages import say
from kletka.play.saved import SavedPlay
from kletka.sudoku.making import variants
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.masks import members
from kletka.sudoku.model.symbols import Symbols, SymbolSet, symbol_sets_for
from kletka.sudoku.playing.game import RECENT_MOVES, Move
from kletka.sudoku.playing.pencil import PAINTS, TIES
from kletka.sudoku.playing.saved import Setup, SudokuPlay
from kletka.sudoku.playing.sheet import Sheet
from kletka.sudoku.teaching.drills import skill_name
from kletka.sudoku.views.kinds import kinds_of
from kletka.sudoku.views.link import link_query
from kletka.sudoku.views.pencil import corner_marks, filtered_cells, pencil_in
from kletka.sudoku.views.picture import Drawing

SavedSudoku = SavedPlay[SudokuPlay]


class Look(BaseModel):
    """How to draw the grid: whether to flag `clashes` and broken rules, and every `wrong` digit.

    Without the `pencil`, its filter is not drawn, since nothing could turn it off.
    """

    symbols: SymbolSet = "digits"
    clashes: bool = True
    wrong: bool = False
    pencil: bool = True

    def symbols_for(self, puzzle: Grid) -> SymbolSet:
        return self.symbols if self.symbols in symbol_sets_for(puzzle.shape) else "digits"


class Change(BaseModel):
    """A `move`, and the cells that undoing or redoing it changes, each with its digit and notes by then."""

    move: str
    cells: list[tuple[int, int, list[int]]]


class Frame(BaseModel):
    """A game as it stands. `verdict` speaks of a full grid, solved or not.

    `notes` include those under a digit. `undos` and `redos` are the first few of each, the nearest first.
    `broken` names a variant's rule that the digits break, and `sums` has the combinations of each cage.
    """

    number: int
    picture: str
    digits: list[int]
    notes: list[list[int]]
    labels: list[str]
    remaining: list[int]
    can_undo: bool
    can_redo: bool
    undos: list[Change]
    redos: list[Change]
    seconds: int
    hints: int
    solved: bool
    verdict: str | None
    broken: str | None
    sums: list[Sums]
    #: Whether there are marks of an expert's pencil; the digit that it lights up, or 0; and whether it lights
    #: up the cells that have two candidates.
    pencilled: bool
    filtered: int
    pairs: bool
    hints_off: bool = False


class Lesson(BaseModel):
    title: str
    path: str


class Opened(BaseModel):
    """`link` is the query of the play page that opens this puzzle for anyone.

    The moves of `restart` lead back to where the game began. `variant` names its kinds, with commas between.
    `another` is the choice that opens a new game like it, if there is one. `level` is empty if it is unknown.
    """

    id: str
    puzzle: str
    link: str
    level: str
    title: str
    technique: str | None
    #: What a practice puzzle asks.
    task: str
    variant: str
    lessons: list[Lesson]
    another: dict[str, str | int] | None
    restart: list[str]
    givens: list[int]
    board: Layout
    frame: Frame
    #: Of what came with the puzzle and was left out.
    warning: str | None = None
    #: The address of the round whose task it is.
    way_back: str | None = None


def opened(visit: Visit, saved: SavedSudoku, look: Look) -> Opened:
    setup, puzzle = saved.play.setup, saved.play.game.puzzle
    prepared = [event.text for event in saved.events if setup.technique and event.at == saved.began]
    kinds = kinds_of(setup.rules)
    return Opened(
        id=saved.id,
        puzzle=setup.puzzle,
        link=_link(setup),
        level=setup.level,
        title=title(setup),
        technique=setup.technique,
        task=_task(setup),
        variant=",".join(kinds),
        lessons=[_lesson(kind) for kind in kinds if kind in variants.VARIANTS],
        another=_another(setup, ",".join(kinds)),
        restart=["restart", *(text.partition(" ")[2] for text in prepared)],
        givens=list(puzzle.digits),
        board=Layout.of(puzzle, look.symbols_for(puzzle)),
        frame=frame(visit, saved, look),
        way_back=games.way_back({"round": setup.round}),
    )


def frame(visit: Visit, saved: SavedSudoku, look: Look) -> Frame:
    game, setup, symbols = saved.play.game, saved.play.setup, look.symbols_for(saved.play.game.puzzle)
    grid, notes = game.sheet.grid, game.sheet.pencilled()
    flagged = {cell for clash in grid.clashes() for cell in clash.cells} if look.clashes else set()
    breaches = list(grid.breaches()) if look.clashes else []
    flagged.update(cell for breach in breaches for cell in breach.cells)
    if look.wrong and not setup.round:  # for a pupil it would be a hint that nobody counts
        flagged.update(games.wrong_cells(saved.play))
    drawing, labels = (
        Drawing(grid, game.puzzle, symbols),
        cell_labels(grid, game.puzzle, notes, flagged, symbols),
    )
    drawing.flag(flagged)
    if game.sheet.pencil.strokes:
        sheet = game.sheet if look.pencil else replace(game.sheet, pencil=game.sheet.pencil.unfiltered())
        pencil_in(drawing, sheet)
        for cell, words in _pencil_labels(sheet, symbols):
            labels[cell] += f"; {words}"
    return Frame(
        number=saved.number,
        picture=str(drawing.finished(notes, numbered=True)),
        digits=list(grid.digits),
        notes=[list(members(noted)) for noted in game.sheet.notes],
        labels=labels,
        remaining=game.remaining(),
        can_undo=bool(game.past),
        can_redo=bool(game.undone),
        undos=[_change(turn.move, turn.after, turn.before) for turn in game.past[: -RECENT_MOVES - 1 : -1]],
        redos=[_change(turn.move, turn.before, turn.after) for turn in game.undone[:RECENT_MOVES]],
        seconds=game.seconds,
        hints=game.hints,
        solved=game.solved,
        verdict=None if 0 in grid.digits else _verdict(visit, saved),
        broken=next((unbroken(rule.broken(grid.shape, cells)) for rule, cells in breaches), None),
        sums=sums(grid),
        pencilled=bool(game.sheet.pencil.strokes),
        filtered=game.sheet.pencil.filtered,
        pairs=game.sheet.pencil.shows_pairs,
        hints_off=bool(setup.round) and games.hints_are_off(visit, saved.id),
    )


def _pencil_labels(sheet: Sheet, symbols: SymbolSet) -> Iterator[tuple[int, str]]:
    """What a screen reader adds for an expert's marks."""
    name, place = Symbols(symbols, sheet.grid).name, sheet.grid.shape.place
    for cell, digits in corner_marks(sheet).items():
        yield cell, say("sudoku-pencil.label.corner", digits=tuple(map(name, digits)))
    for tool, marks in sheet.pencil.made_with(*PAINTS, *TIES):
        (cell, digit), (far, other), what = marks[0], marks[-1], say(f"sudoku-pencil.{tool}")
        if not digit:
            yield cell, what
        elif all(map(sheet.shows, marks)):
            key = f"sudoku-pencil.label.{'link' if tool in TIES else 'paint'}"
            yield cell, say(key, what=what, digit=name(digit), other=name(other), cell=place(far))
    for cell in filtered_cells(sheet):
        yield cell, say("sudoku-pencil.label.filtered")


def _task(setup: Setup) -> str:
    if not setup.technique:
        return ""
    asked = easier_way(setup.technique) or say(f"sudoku-play.{'task' if setup.size == 9 else 'small-task'}")
    return f"{asked} {path.repeating(skill_name(setup.technique, setup.size), setup.drawn - 1)}".strip()


def _lesson(kind: str) -> Lesson:
    return Lesson(title=say("sudoku-variant-play.lesson", kind=variants.title(kind)), path=lesson_path(kind))


def _another(setup: Setup, variant: str) -> dict[str, str | int] | None:
    if setup.technique:
        return {"technique": setup.technique} | ({"whole": True, "size": setup.size} if setup.whole else {})
    if not variant:
        return {"size": setup.size, "level": setup.level}
    made = setup.level in on_offer().get(variant, {}).get(setup.size, ())
    return {"variant": variant, "size": setup.size, "level": setup.level} if made else None


def _link(setup: Setup) -> str:
    return f"day={setup.day}&level={setup.level}" if setup.day else link_query(setup.grid(setup.puzzle))


@lru_cache(maxsize=1 << 13)  # all but one of a frame's were in the frame before
def _change(move: Move, start: Sheet, end: Sheet) -> Change:
    cells = [
        (cell, digit, list(members(notes)))
        for cell, (digit, notes) in enumerate(zip(end.grid.digits, end.notes, strict=True))
        if digit != start.grid.digits[cell] or notes != start.notes[cell]
    ]
    return Change(move=move.command(end.grid.shape), cells=cells)


def _verdict(visit: Visit, saved: SavedSudoku) -> str:
    game, setup = saved.play.game, saved.play.setup
    if not game.solved:
        return say("sudoku-variant-play.full" if setup.rules else "sudoku-play.verdict.full")
    if game.hints:
        return say("sudoku-play.verdict.helped", time=clock(game.seconds), count=game.hints)
    best = best_times(visit).get(contest(setup), [])
    if len(best) < 2 or best[0].game != saved.id:
        return say("sudoku-play.verdict.alone", time=clock(game.seconds))
    key = "sudoku-variant-play.record" if setup.rules else "sudoku-play.verdict.record"
    return say(key, time=clock(game.seconds))
