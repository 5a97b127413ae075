"""Psyche-Paths on the match page."""

from typing import Any

from kletka.app.matches.presenters import tile_games as shown
from kletka.app.table import Table
from kletka.messages import say
from kletka.tiles.board import Board, Path, Segment
from kletka.tiles.games.actions import Word
from kletka.tiles.games.psyche_paths.rules import Placement, PsychePaths
from kletka.tiles.lattice import HEXAGONS
from kletka.tiles.sets import BLANK, KALIKO


class PsychePathsPresenter(shown.TilePresenter[PsychePaths]):
    tiles = (*KALIKO, BLANK)

    def present(self, view: PsychePaths) -> dict[str, Any]:
        board, hand = view.board, () if view.drawn is None else (view.drawn,)
        actions = view.legal_actions() if hand else []
        advice = "strict" if view.strict else "lay" if len(actions) > 1 else "stuck"
        ask = "" if advice == "stuck" else say("tile-board.psyche-paths.really-keep")
        table = Table(
            hand=[shown.piece(tile) for tile in hand],
            places=shown.places(board, board.spaces if hand else ()),
            laid=shown.laid(board),
            over=shown.rims(board, [made.cell for made in view.placements[-1:]]),
            legal=None if view.strict else shown.legal(actions),
        )
        return shown.Showing(
            board,
            table,
            advice=say(f"tile-board.psyche-paths.{advice}"),
            playable=hand,
            unseen=view.stack,
            unseen_title=say("tile-board.psyche-paths.stack", count=len(view.stack)),
            holdings=[
                shown.holding(
                    seat, kept, note=say("tile-board.psyche-paths.kept", count=view.penalties[seat])
                )
                for seat, kept in enumerate(view.kept)
                if kept
            ],
            commands=[shown.command(say("tile-board.psyche-paths.keep"), Word.PASS, ask=ask)],
            scores=[
                shown.score(
                    made.seat,
                    say("tile-board.psyche-paths.score", count=len(made.joined)),
                    board,
                    joins(board, made),
                    shown=made is view.placements[-1],
                )
                for made in reversed(view.placements)
            ],
        ).data()


def joins(board: Board, made: Placement) -> list[Path]:
    """For each side that scored, the segments that meet there."""
    paths = []
    for side in made.joined:
        ends = [(made.cell, side), HEXAGONS.across(made.cell, side)]
        first, *rest = [Segment(cell, at, board[cell].exit(at)) for cell, at in ends if board[cell].pairs]
        paths.append(Path((first.reversed(), *rest), False, board[first.cell].colour(first.entry)))
    return paths


PRESENTER = PsychePathsPresenter()
