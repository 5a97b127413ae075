"""A puzzle in progress, as the table in the browser shows it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import BaseModel, Field

from kletka.app.table import Laid, LongPiece, Piece, Place, Table, markup
from kletka.drawing import palette
from kletka.drawing.svg import element, points
from kletka.messages import say
from kletka.play.saved import SavedPlay
from kletka.tiles import RAINBOW, Loop, Serpent, Solitaire
from kletka.tiles.geometry import SIDE, corners, outline, position
from kletka.tiles.lattice import Cell, Point
from kletka.tiles.picture import highlight_element
from kletka.tiles.puzzles.picture import clash_element, piece_element
from kletka.tiles.puzzles.puzzle import Layout, Placement, Puzzle
from kletka.tiles.puzzles.saved import PuzzlePlay, move_of
from kletka.tiles.puzzles.tantrix import DISCOVERY, Pyramid, TantrixPuzzle, spell_numbers

#: The puzzles that have names, in the order a player meets them.
NAMED: dict[Puzzle, dict[str, Any]] = {
    **{Loop.discovery(tiles): {"kind": "discovery", "tiles": str(tiles)} for tiles in DISCOVERY},
    **{puzzle: {"kind": "rainbow", "colour": colour} for colour, puzzle in RAINBOW.items()},
}


#: How many moves a page can show undone before the server has answered.
_EARLIER = 20


class Grid(BaseModel):
    """Enough geometry for a page to draw the moves that the server has yet to answer."""

    axes: tuple[Point, Point] = Field(description="The centres of the cells 1,0 and 0,1")
    outline: str
    around: list[Cell] = Field(description="The places that a piece at 0,0 opens; none if places are fixed")


class PuzzleFrame(BaseModel):
    number: int = Field(description="The moves so far, to be sent back with the next")
    table: dict[str, Any]
    status: str
    solved: bool
    clashing: bool
    can_undo: bool
    grid: Grid
    earlier: list[dict[int, tuple[str, int]]] = Field(
        description="Where undoing leads, the nearest first: each piece's place and turn"
    )
    hints_off: bool = False


class PuzzleHint(BaseModel):
    text: str
    move: str | None = Field(default=None, description="The move that follows the hint")
    outline: str = Field(default="", description="SVG that marks the place")


def title(puzzle: Puzzle) -> str:
    if named := NAMED.get(puzzle):
        if named["kind"] == "discovery":
            return say("tiles-pages.title.discovery", count=len(puzzle.pieces))
        return say(f"tiles-pages.title.rainbow.{named['colour']}")
    if isinstance(puzzle, Solitaire):
        return say("tiles-pages.title.solitaire")
    if not isinstance(puzzle, TantrixPuzzle):
        return say("tiles-pages.title.serpent")
    return say("tiles-pages.title.own", tiles=spell_numbers(puzzle.numbers))


def frame(game: SavedPlay[PuzzlePlay]) -> PuzzleFrame:
    puzzle, layout = game.play.puzzle, game.play.layout
    solved, clashes = puzzle.is_solved(layout), puzzle.clashes(layout)
    over = [clash_element(puzzle, clash) for clash in clashes]
    if isinstance(puzzle, TantrixPuzzle) and not puzzle.hand(layout) and not clashes:
        path = puzzle.best_path(layout)
        over += [highlight_element(puzzle.board(layout), path)] if path else []
    for_good, legal, forced = isinstance(puzzle, Solitaire), None, tuple[Cell, ...]()
    if isinstance(puzzle, Solitaire):
        forced, turns = puzzle.board(layout).forced_spaces, dict[str, list[int]]()
        for cell, turn in puzzle.placements(layout):
            turns.setdefault(_key(cell), []).append(turn)
        legal = {str(piece): turns for piece in puzzle.hand(layout)}
    table = Table(
        hand=[_piece(puzzle, piece) for piece in puzzle.hand(layout)],
        places=[] if solved else [_place(puzzle, cell, cell in forced) for cell in puzzle.spaces(layout)],
        laid=[
            Laid(
                _piece(puzzle, piece, at),
                _key(at.cell),
                position(puzzle.lattice, at.cell),
                at.turn,
                not for_good,
            )
            for piece, at in layout.items()
        ],
        over=over,
        legal=legal,
        confirm=for_good,
        active=not solved,
    )
    return PuzzleFrame(
        number=len(game.counted),
        table=table.data(),
        status=str(puzzle.status(layout)),
        solved=solved,
        clashing=bool(clashes),
        can_undo=game.play.before is not None,
        grid=_grid(puzzle),
        earlier=[
            {piece: (_key(at.cell), at.turn) for piece, at in play.layout.items()}
            for play in islice(_earlier(game.play), _EARLIER)
        ],
    )


def hint(puzzle: Puzzle, layout: Layout) -> PuzzleHint:
    found = puzzle.hint(layout)
    if found is None:
        return PuzzleHint(text=str(puzzle.status(layout)))
    cells = puzzle.covers(found.piece, found.placement or layout[found.piece])
    edges = (element("polygon", points=points(corners(puzzle.lattice, cell))) for cell in cells)
    dashed = {"fill": "none", "stroke": palette.INK, "stroke_width": 5, "stroke_dasharray": "10 6"}
    return PuzzleHint(
        text=found.describe(), move=move_of(found), outline=markup(element("g", *edges, **dashed))
    )


def _earlier(play: PuzzlePlay) -> Iterator[PuzzlePlay]:
    while play.before:
        yield (play := play.before)


def _grid(puzzle: Puzzle) -> Grid:
    lattice = puzzle.lattice
    return Grid(
        axes=(position(lattice, (1, 0)), position(lattice, (0, 1))),
        outline=points(outline(lattice.sides((0, 0)))),
        around=[] if isinstance(puzzle, Pyramid) else list(puzzle.spaces({0: Placement((0, 0), 0)})),
    )


def _key(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _piece(puzzle: Puzzle, piece: int, at: Placement | None = None) -> Piece:
    label = str(puzzle.name(piece))
    if isinstance(puzzle, TantrixPuzzle):
        (tile,) = puzzle.board({piece: at or Placement((0, 0), 0)}).values()
        sides = tuple(say(f"tiles.colour.{tile.colour(side)}") for side in range(1, 7))
        label = say("tiles-pages.play.sides", piece=label, colours=sides)
    if at:
        label = say("tiles-pages.play.laid", piece=label, x=at.cell[0], y=at.cell[1])
    key, picture, turns = str(piece), piece_element(puzzle, piece), puzzle.lattice.sides((0, 0))
    seconds = [cell for turn in range(turns) for cell in puzzle.covers(piece, Placement((0, 0), turn))[1:]]
    if seconds:
        return LongPiece(key, picture, label, turns, SIDE, [position(puzzle.lattice, at) for at in seconds])
    return Piece(key, picture, label, turns, SIDE / 2 if isinstance(puzzle, Serpent) else SIDE)


def _place(puzzle: Puzzle, cell: Cell, forced: bool) -> Place:
    label = say("tiles-pages.play.forced" if forced else "tiles-pages.play.place", x=cell[0], y=cell[1])
    shape = outline(puzzle.lattice.sides(cell))
    return Place(_key(cell), position(puzzle.lattice, cell), shape, label, "forced" if forced else "open")
