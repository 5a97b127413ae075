"""Tantrix's robots."""

from random import Random

from kletka.messages import Message
from kletka.play.game import Budget
from kletka.play.search import Search
from kletka.tiles.games import common
from kletka.tiles.games.actions import Action, Lay, Move
from kletka.tiles.games.tantrix.rules import Tantrix, points


def random(state: Tantrix, budget: Budget, rng: Random) -> Move:
    return (rng.choice(state.legal_actions()),)


def greedy(state: Tantrix, budget: Budget, rng: Random) -> Move:
    """The greatest lead after the placement; among equals, the best own path through the tile."""
    if state.picking:
        return random(state, budget, rng)
    return (max(state.lays, key=lambda lay: (*_result(state, lay), rng.random())),)


def _result(state: Tantrix, lay: Lay) -> tuple[float, float]:
    board = state.board.place(lay.cell, lay.tile)
    entries = {colour: entry for (entry, _), colour in zip(lay.tile.pairs, lay.tile.colours, strict=True)}
    made = [points(board.path(lay.cell, entries[c])) if c in entries else 0 for c in state.colours]
    return common.lead(list(map(max, state.scores, made)), state.seat), common.lead(made, state.seat)


class _AnyColour(Search[Action]):
    def __init__(self, state: Tantrix) -> None:
        self.moves = [(state.legal_actions()[0],)]

    def sample(self, move: Move, seed: int, count: int) -> float:
        return 0

    def reason(self, move: Move, chance: float) -> Message:
        return Message("tantrix.hint.colour")


def search(state: Tantrix) -> Search[Action]:
    if state.picking:
        return _AnyColour(state)
    from kletka.tiles.games.tantrix.playouts import Playouts

    return Playouts(state)
