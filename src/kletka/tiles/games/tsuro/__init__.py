"""Tsuro, for two to eight players."""

from kletka.play.game import Options
from kletka.tiles.games.search import TileGame
from kletka.tiles.games.tsuro import robots
from kletka.tiles.games.tsuro.rules import Tsuro, View


class TsuroGame(TileGame[View]):
    name = "tsuro"
    seats = range(2, 9)
    sides = 4

    def start(self, seats: int, options: Options) -> Tsuro:
        return Tsuro(hands=((),) * seats)


GAME = TsuroGame(robots.random, robots.greedy, robots.search)
