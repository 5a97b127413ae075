"""Tsuro's robots."""

from random import Random

from kletka.play.game import Budget
from kletka.play.search import Search
from kletka.tiles.games.actions import Action, Lay, Move
from kletka.tiles.games.tsuro.rules import CELLS, View
from kletka.tiles.lattice import SQUARES


def random(view: View, budget: Budget, rng: Random) -> Move:
    return (rng.choice(view.choices),)


def greedy(view: View, budget: Budget, rng: Random) -> Move:
    """Stay in and put the most rivals out; among equals, end up with the most empty cells around."""
    return (max(view.choices, key=lambda action: (_result(view, action), rng.random())),)


def _result(view: View, action: Action) -> tuple[int, int]:
    if not isinstance(action, Lay):
        return 0, 0
    board = view.board.place(action.cell, action.tile)
    markers = [marker.moved(board) for marker in view.markers]
    around = SQUARES.neighbours(markers[view.seat or 0].cell)
    return sum(marker.out for marker in markers), sum(near in CELLS and near not in board for near in around)


def search(view: View) -> Search[Action]:
    from kletka.tiles.games.tsuro.playouts import Playouts

    return Playouts(view)
