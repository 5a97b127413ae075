"""Kaliko, for two to four players."""

from kletka.play.game import Options
from kletka.tiles.games.kaliko import robots
from kletka.tiles.games.kaliko.rules import Kaliko, View
from kletka.tiles.games.search import TileGame


class KalikoGame(TileGame[View]):
    name = "kaliko"
    seats = range(2, 5)

    def start(self, seats: int, options: Options) -> Kaliko:
        return Kaliko(hands=((),) * seats)


GAME = KalikoGame(robots.random, robots.greedy, robots.Replies)
