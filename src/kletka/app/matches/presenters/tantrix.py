"""Tantrix on the match page."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from kletka.app.matches.presenters import tile_games as shown
from kletka.app.table import Mark, Table
from kletka.drawing.svg import Picture, element
from kletka.messages import Message, say
from kletka.tiles.games import common
from kletka.tiles.games.actions import Action, Pick
from kletka.tiles.games.tantrix.rules import Tantrix, points
from kletka.tiles.geometry import Curve
from kletka.tiles.lattice import Cell
from kletka.tiles.picture import ribbon
from kletka.tiles.sets import TANTRIX, TANTRIX_COLOURS
from kletka.tiles.tile import Colour


class TantrixPresenter(shown.TilePresenter[Tantrix]):
    tiles = tuple(TANTRIX.values())

    def present(self, view: Tantrix) -> dict[str, Any]:
        board, actions = view.board, view.legal_actions()
        last_turn = takewhile(lambda made: made[0] == view.laid[-1][0], reversed(view.laid))
        table = Table(
            places=shown.places(board, () if view.over else board.spaces or [common.CENTRE], marks(view)),
            laid=shown.laid(board),
            over=shown.rims(board, [cell for _, cell in last_turn]),
            legal=shown.legal(actions),
        )
        return shown.Showing(
            board,
            table,
            advice=_advice(view),
            playable=view.hands[view.seat],
            unseen=view.bag,
            unseen_title=say("tile-board.tantrix.bag", count=len(view.bag)),
            holdings=[
                shown.holding(seat, hand, mark=swatch(colour))
                for seat, (hand, colour) in enumerate(zip(view.hands, view.colours, strict=False))
            ],
            open_hands=True,
            commands=[_pick(colour, actions) for colour in TANTRIX_COLOURS] if view.picking else [],
            scores=[
                shown.score(
                    seat,
                    say(
                        f"tile-board.tantrix.{'loop' if path.closed else 'line'}",
                        count=len(path),
                        points=points(path),
                    ),
                    board,
                    [path],
                    shown=len(path) > 1,
                )
                for seat, path in enumerate(view.best_paths)
                if path
            ],
        ).data()

    def seat_mark(self, seat: int, view: Tantrix) -> str:
        return swatch(view.colours[seat]) if seat < len(view.colours) else ""


def marks(state: Tantrix) -> dict[Cell, Mark]:
    found: dict[Cell, Mark] = dict.fromkeys(state.controlled, "controlled")
    return found | dict.fromkeys(state.board.forced_spaces, "forced")


@cache
def swatch(colour: Colour) -> str:
    """A short stretch of path, with the colour's pattern."""
    stretch = element("g", *ribbon([Curve(0, 10, 20, 30)], colour, 12), fill="none")
    return str(Picture((30, 16), [stretch], origin=(0, -8)))


def _pick(colour: Colour, legal: Sequence[Action]) -> dict[str, Any]:
    label, pick = say(f"tiles.colour.{colour}").capitalize(), Pick(colour)
    return shown.command(label, pick, mark=swatch(colour), off=pick not in legal)


def _advice(state: Tantrix) -> str:
    if state.picking:
        return say("tile-board.tantrix.pick")
    step = "free" if not state.forced_lays else "forced-after" if state.moved_freely else "forced-before"
    return say(f"tile-board.tantrix.{step}", colour=Message(f"tiles.colour.{state.colours[state.seat]}"))


PRESENTER = TantrixPresenter()
