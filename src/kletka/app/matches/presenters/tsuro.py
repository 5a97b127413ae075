"""Tsuro on the match page."""

from functools import cache
from typing import Any

from kletka.app.matches.presenters import tile_games as shown
from kletka.app.table import Piece, Place, Table, markup
from kletka.drawing import palette
from kletka.drawing.svg import Element, Picture, element, points
from kletka.messages import say
from kletka.tiles.board import Board
from kletka.tiles.games.actions import Stand
from kletka.tiles.games.tsuro.rules import CELLS, STARTS, Marker, View
from kletka.tiles.geometry import corners, entry_point, outline, path_data, position, xy
from kletka.tiles.lattice import SQUARES, Point
from kletka.tiles.sets import TSURO

# None is recoloured on a dark page, so the black numbers on them can always be read.
PAINTS = (
    "#ff8a5c",
    palette.SKY,
    palette.YELLOW,
    "#2fc496",
    palette.PINK,
    "#b9a6f5",
    palette.ORANGE,
    "#b5e04a",
)
MARKER_RADIUS = 7.5


class TsuroPresenter(shown.TilePresenter[View]):
    tiles = TSURO

    def present(self, view: View) -> dict[str, Any]:
        board, placing = view.board, view.placing_markers
        return shown.Showing(
            board,
            _starting_table(view) if placing else _playing_table(view),
            advice=say("tile-board.tsuro.stand" if placing else "tile-board.tsuro.lay"),
            playable=view.hand,
            unseen=view.unseen,
            unseen_title=say("tile-board.tsuro.unseen", unseen=len(view.unseen), pile=view.pile_size),
            holdings=[self._holding(view, seat) for seat in range(len(view.hand_sizes))],
            markers=[
                {
                    "picture": markup(marker_element(seat)),
                    "paint": PAINTS[seat],
                    "start": point_of(marker.start),
                    "trail": trail_data(board, marker),
                    "out": marker.out,
                }
                for seat, marker in enumerate(view.markers)
            ],
        ).data()

    def seat_mark(self, seat: int, view: View) -> str:
        return _seat_mark(seat)

    def _holding(self, view: View, seat: int) -> dict[str, Any]:
        note = say("tile-board.tsuro.dragon") if seat == view.dragon else ""
        own = seat == view.seat
        tiles = view.hand if own and view.placing_markers else ()
        return shown.holding(seat, tiles, hidden=0 if own else view.hand_sizes[seat], note=note)


def marker_element(seat: int) -> Element:
    disc = element("circle", r=MARKER_RADIUS, fill=PAINTS[seat], stroke="#15171c", stroke_width=1.2)
    number = element(
        "text", str(seat + 1), y=3.6, font_size=10, font_weight=700, text_anchor="middle", fill="#15171c"
    )
    return element("g", disc, number)


@cache
def _seat_mark(seat: int) -> str:
    return str(Picture((18, 18), [marker_element(seat)], origin=(-9, -9)))


def point_of(stand: Stand) -> Point:
    return xy(complex(*position(SQUARES, stand.cell)) + entry_point(4, 2, stand.entry)[0])


def trail_data(board: Board, marker: Marker) -> str:
    return path_data(board, marker.trail(board).segments)


@cache
def _empty_board() -> str:
    cells = (points(corners(SQUARES, cell)) for cell in CELLS)
    ticks = (element("circle", cx=x, cy=y, r=1.6, fill=palette.MUTED) for x, y in map(point_of, STARTS))
    return markup(
        *(element("polygon", points=cell, fill="none", stroke=palette.RULE) for cell in cells), *ticks
    )


def _starting_table(view: View) -> Table:
    """The marker is laid like a tile, and each place's key is the whole action."""
    taken = [marker.start for marker in view.markers]
    dot = [(x / 7, y / 7) for x, y in outline(6)]
    free = [
        Place(str(start), point_of(start), dot, say("tile-board.tsuro.point", number=number))
        for number, start in enumerate(STARTS, 1)
        if start not in taken
    ]
    marker = Piece("marker", marker_element(len(taken)), say("tile-board.tsuro.marker"), 1, MARKER_RADIUS + 2)
    legal = {marker.key: {place.key: [0] for place in free}}
    return Table(
        [marker] if view.choices else [], free, under=[_empty_board()], legal=legal, in_view=_CORNERS
    )


def _playing_table(view: View) -> Table:
    return Table(
        hand=[shown.piece(tile) for tile in view.hand],
        places=shown.places(view.board, [] if view.turn is None else [view.markers[view.turn].cell]),
        laid=shown.laid(view.board),
        under=[_empty_board()],
        over=shown.rims(view.board, [view.last] if view.last else []),
        legal=shown.legal(view.choices),
        in_view=_CORNERS,
    )


_CORNERS = [corner for cell in (CELLS[0], CELLS[-1]) for corner in corners(SQUARES, cell)]
PRESENTER = TsuroPresenter()
