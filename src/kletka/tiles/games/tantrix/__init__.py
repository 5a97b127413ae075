"""Tantrix, for two to four players."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from kletka.play.game import Budget, Options, Regret
from kletka.tiles.games.actions import Action
from kletka.tiles.games.tantrix import robots
from kletka.tiles.games.tantrix.rules import Tantrix
from kletka.tiles.games.tile_game import TileGame


class TantrixGame(TileGame[Tantrix]):
    name = "tantrix"
    seats = range(2, 5)

    def start(self, seats: int, options: Options) -> Tantrix:
        return Tantrix(hands=((),) * seats)

    def regret(self, view: Tantrix, played: Sequence[Action], budget: Budget, rng: Random) -> Regret[Action]:
        """Once the bag is empty no draw parts a turn's placements; the worst of them counts."""
        share = Budget(budget.seconds / len(played), budget.playouts and budget.playouts // len(played))
        regrets = []
        for done, action in enumerate(played):
            regret = super().regret(view, [action], share, rng)
            regrets.append(replace(regret, better=(*played[:done], *regret.better)))
            view = view.apply(action)
        return max(regrets, key=lambda regret: regret.cost)


GAME = TantrixGame(robots.random, robots.greedy, robots.search)
