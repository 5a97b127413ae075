"""What the boards of the four tile games share. `web/tile_games/board.js` draws what they present."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, TypeVar

from kletka.app.matches.presenters import Presenter
from kletka.app.table import Laid, Mark, Piece, Place, Table, markup
from kletka.drawing.svg import Element, Picture, element, points
from kletka.messages import Message, current_language, say
from kletka.tiles import picture
from kletka.tiles.board import Board, Path
from kletka.tiles.games import common
from kletka.tiles.games.actions import Action, Lay, spell_cell, spell_tile
from kletka.tiles.games.common import Tiles
from kletka.tiles.geometry import corners, outline, path_data, position
from kletka.tiles.lattice import Cell
from kletka.tiles.sets import BLANK, KALIKO, TANTRIX
from kletka.tiles.tile import Tile

_GREY = "#8a8f9c"  # clear on both light and dark tiles


class _OnBoard(Protocol):
    @property
    def board(self) -> Board: ...


V = TypeVar("V", bound=_OnBoard)


class TilePresenter(Presenter[V]):
    def thumbnail(self, view: V) -> Picture:
        return picture.board_svg(view.board)


def drawing(tile: Tile) -> Element:
    """Uncoloured paths are grey, for markers to colour. A ring tells a blank from an empty cell."""
    drawn = picture.tile_element(tile)
    for path in drawn.iterfind(f".//*[@stroke='{picture.PAINTS[None]}']"):
        path.set("stroke", _GREY)
    if not tile.pairs:
        drawn.append(element("circle", r=16, fill="none", stroke=_GREY, stroke_width=5))
    return drawn


def piece(tile: Tile) -> Piece:
    return _piece(tile.canonical, current_language.get())


@cache
def _piece(tile: Tile, language: str) -> Piece:
    paths = tuple(
        Message("tile-board.path", colour=Message(f"tiles.colour.{colour}"), a=a, b=b)
        for (a, b), colour in zip(tile.pairs, tile.colours, strict=False)
    )
    label = (
        say("tiles.picture.tile", language, pairs=paths or tile)
        if tile.pairs
        else say("tile-board.blank", language)
    )
    reach = max(abs(along) for corner in outline(tile.sides) for along in corner)
    return Piece(spell_tile(tile), markup(drawing(tile)), label, tile.sides, reach)


@cache
def _spellings(tile: Tile) -> list[str]:
    return list(map(spell_tile, tile.turns))


@cache
def _fitting(wanted: str) -> frozenset[str]:
    """The keys of all the hexagons that can meet a space's demand."""
    hexagons = (*KALIKO, BLANK, *TANTRIX.values())
    return frozenset(piece(tile).key for tile in hexagons if common.meeting(wanted, tile))


def pieces(tiles: Iterable[Tile]) -> list[dict[str, Any]]:
    return [piece(tile).data() for tile in tiles]


def places(board: Board, cells: Iterable[Cell], marks: Mapping[Cell, Mark] | None = None) -> list[Place]:
    found = []
    for cell in sorted(cells, key=lambda cell: (-cell[1], cell[0])):  # in reading order
        mark = (marks or {}).get(cell, "open")
        label = say(f"tile-board.place.{mark}", cell=spell_cell(cell))
        shape = outline(board.lattice.sides(cell))
        found.append(Place(spell_cell(cell), position(board.lattice, cell), shape, label, mark))
    return found


def laid(board: Board) -> list[Laid]:
    return [
        Laid(piece(tile), spell_cell(cell), position(board.lattice, cell), tile.canonical.turns.index(tile))
        for cell, tile in board.items()
    ]


def legal(actions: Iterable[Action]) -> dict[str, dict[str, list[int]]]:
    found: dict[str, dict[str, list[int]]] = {}
    for lay in actions:
        if isinstance(lay, Lay):
            tile = lay.tile.canonical
            turns = found.setdefault(spell_tile(tile), {}).setdefault(spell_cell(lay.cell), [])
            turns += [turn for turn, turned in enumerate(tile.turns) if turned == lay.tile]
    return found


def rims(board: Board, cells: Iterable[Cell]) -> list[Element]:
    """Outlines round the tiles of the last move."""
    return [element("polygon", points=points(corners(board.lattice, cell)), class_="last") for cell in cells]


def score(
    seat: int, text: str, board: Board, paths: Iterable[Path], *, shown: bool = False
) -> dict[str, Any]:
    """A score and the paths that earned it. Those `shown` are highlighted until another is asked for."""
    strokes = [path_data(board, path.segments, path.closed) for path in paths]
    return {"seat": seat, "text": text, "strokes": strokes, "shown": shown}


def command(
    label: str, action: Action, *, primary: bool = False, mark: str = "", off: bool = False, ask: str = ""
) -> dict[str, Any]:
    """A button. One that does not apply is `off` and keeps its place; one that costs may `ask` first."""
    extras = {"primary": primary, "mark": mark, "off": off, "ask": ask}
    return {"label": label, "action": str(action)} | {name: each for name, each in extras.items() if each}


def holding(
    seat: int, tiles: Tiles = (), *, hidden: int = 0, note: str = "", mark: str = ""
) -> dict[str, Any]:
    return {"seat": seat, "pieces": pieces(tiles), "hidden": hidden, "note": note, "mark": mark}


@dataclass(frozen=True)
class Showing:
    board: Board
    table: Table
    #: What to do now, for the player whose turn it is.
    advice: str
    #: The tiles that might be laid from this position, so that their actions can be spelt.
    playable: Tiles
    #: The tiles not yet played that no hand shows, and a heading for them.
    unseen: Tiles
    unseen_title: str
    holdings: Sequence[dict[str, Any]] = ()
    #: Whether the tray takes the viewer's holding, as it does where all hands are open.
    open_hands: bool = False
    commands: Sequence[dict[str, Any]] = ()
    scores: Sequence[dict[str, Any]] = ()
    #: None in a game that has no exchanges.
    most_exchanged: int | None = None
    markers: Sequence[dict[str, Any]] = ()

    def data(self) -> dict[str, Any]:
        lattice, unseen = self.board.lattice, sorted(self.unseen)
        sides = lattice.sides(common.CENTRE)
        demands = {cell: common.demand(self.board, cell) for cell in self.board.spaces if sides == 6}
        keys = [piece(tile).key for tile in unseen]
        return {
            "table": self.table.data(),
            "advice": self.advice,
            "axes": [position(lattice, (1, 0)), position(lattice, (0, 1))],
            "outline": points(outline(sides)),
            "playable": [
                {"piece": piece(tile).data(), "spellings": _spellings(tile)} for tile in self.playable
            ],
            "unseen": pieces(unseen),
            "unseen_title": self.unseen_title,
            "fitting": {
                spell_cell(cell): [index for index, key in enumerate(keys) if key in fitting]
                for cell, fitting in zip(demands, map(_fitting, demands.values()), strict=True)
            },
            "holdings": self.holdings,
            "open_hands": self.open_hands,
            "commands": self.commands,
            "scores": self.scores,
            "most_exchanged": self.most_exchanged,
            "markers": self.markers,
        }
