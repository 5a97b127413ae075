"""What the boards of the four tile games share. `web/tile_games/board.js` draws what they present."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from operator import attrgetter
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
from kletka.tiles.lattice import Cell, Lattice
from kletka.tiles.sets import BLANK, KALIKO, TANTRIX
from kletka.tiles.tile import Tile

_GREY = "#8a8f9c"  # clear on both light and dark tiles
#: Most of a frame was in the one before. This holds the tables of a thousand players.
_remembered = lru_cache(maxsize=30_000)


class _OnBoard(Protocol):
    @property
    def board(self) -> Board: ...


V = TypeVar("V", bound=_OnBoard)


class TilePresenter(Presenter[V]):
    #: All that can come into the game.
    tiles: Tiles

    @cached_property
    def pictures(self) -> Mapping[str, str]:
        return {spell_tile(tile.canonical): markup(drawing(tile.canonical)) for tile in self.tiles}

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
    """Without its picture, which is among the presenter's `pictures`."""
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
    return Piece(spell_tile(tile), "", label, tile.sides, reach)


@cache
def _spellings(tile: Tile) -> list[str]:
    return list(map(spell_tile, tile.turns))


@cache
def _fitting(wanted: str) -> frozenset[str]:
    """The keys of all the hexagons that can meet a space's demand."""
    sides = (_meeting_at(side, colour) for side, colour in enumerate(wanted))
    return frozenset(key for key, _ in frozenset.intersection(*sides))


@cache
def _meeting_at(side: int, colour: str) -> frozenset[tuple[str, str]]:
    """The positions of all the hexagons that suit one side, each spelt after its tile's key."""
    wanted = (common.ANY * side + colour).ljust(6, common.ANY)
    hexagons = (*KALIKO, BLANK, *TANTRIX.values())
    return frozenset((piece(t).key, spell_tile(met)) for t in hexagons for met in common.meeting(wanted, t))


def pieces(tiles: Iterable[Tile]) -> list[dict[str, Any]]:
    return [piece(tile).data for tile in tiles]


def places(board: Board, cells: Iterable[Cell], marks: Mapping[Cell, Mark] | None = None) -> list[Place]:
    language, in_reading_order = current_language.get(), sorted(cells, key=lambda cell: (-cell[1], cell[0]))
    return [_place(board.lattice, c, (marks or {}).get(c, "open"), language) for c in in_reading_order]


@_remembered
def _place(lattice: Lattice, cell: Cell, mark: Mark, language: str) -> Place:
    label = say(f"tile-board.place.{mark}", language, cell=spell_cell(cell))
    return Place(spell_cell(cell), position(lattice, cell), outline(lattice.sides(cell)), label, mark)


def laid(board: Board) -> list[Laid]:
    language = current_language.get()
    return [_laid(board.lattice, cell, tile, language) for cell, tile in board.items()]


@_remembered
def _laid(lattice: Lattice, cell: Cell, tile: Tile, language: str) -> Laid:
    turn = tile.canonical.turns.index(tile)
    return Laid(_piece(tile.canonical, language), spell_cell(cell), position(lattice, cell), turn)


@cache
def _turns_to(tile: Tile) -> list[int]:
    return [turn for turn, turned in enumerate(tile.canonical.turns) if turned == tile]


def legal(actions: Iterable[Action]) -> dict[str, dict[str, list[int]]]:
    found: dict[str, dict[str, list[int]]] = {}
    for lay in actions:
        if isinstance(lay, Lay):
            cells = found.setdefault(spell_tile(lay.tile.canonical), {})
            cells.setdefault(spell_cell(lay.cell), []).extend(_turns_to(lay.tile))
    return found


def rims(board: Board, cells: Iterable[Cell]) -> list[str]:
    """Outlines round the tiles of the last move."""
    return [_rim(board.lattice, cell) for cell in cells]


@_remembered
def _rim(lattice: Lattice, cell: Cell) -> str:
    return markup(element("polygon", points=points(corners(lattice, cell)), class_="last"))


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
        lattice, unseen = self.board.lattice, sorted(self.unseen, key=attrgetter("pairs", "colours"))
        sides = lattice.sides(common.CENTRE)
        demands = {cell: common.demand(self.board, cell) for cell in self.board.spaces if sides == 6}
        shown = pieces(unseen)
        keys = [each["key"] for each in shown]
        return {
            "table": self.table.data(),
            "advice": self.advice,
            "axes": [position(lattice, (1, 0)), position(lattice, (0, 1))],
            "outline": points(outline(sides)),
            "playable": [
                {"piece": piece(tile).data, "spellings": _spellings(tile)} for tile in self.playable
            ],
            "unseen": shown,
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
