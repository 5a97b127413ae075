"""Tsuro, for two to eight players."""

from collections.abc import Iterator, Sequence
from random import Random

from kletka.play.game import Options
from kletka.tiles.games import redeal
from kletka.tiles.games.actions import Action, Lay
from kletka.tiles.games.tile_game import TileGame
from kletka.tiles.games.tsuro import robots
from kletka.tiles.games.tsuro.rules import Tsuro, View
from kletka.tiles.sets import TSURO


class TsuroGame(TileGame[View]):
    name = "tsuro"
    seats = range(2, 9)
    sides = 4

    def start(self, seats: int, options: Options) -> Tsuro:
        return Tsuro(hands=((),) * seats)

    def fill_in(self, seats: int, options: Options, texts: Sequence[str], rng: Random) -> list[str]:
        return redeal.fill_in(self.start(seats, options), texts, self.parse, _returns, rng)


def _returns(before: Tsuro, action: Action, after: Tsuro) -> Iterator[redeal.Transfer]:
    """The hands of those who go out. Whoever put themselves out held no tile that would have saved them."""
    if not isinstance(action, Lay):
        return
    for seat, marker in enumerate(before.markers):
        if marker.out or not after.markers[seat].out:
            continue
        if seat == before.turn:
            boards = {
                tile: [before.board.place(marker.cell, each) for each in tile.positions] for tile in TSURO
            }
            saving = frozenset(
                tile for tile in TSURO if not all(marker.moved(board).out for board in boards[tile])
            )
            yield redeal.Transfer(seat, redeal.BAG, len(before.hands[seat]) - 1, never=saving)
        else:
            yield redeal.Transfer(seat, redeal.BAG, len(before.hands[seat]))


GAME = TsuroGame(robots.random, robots.greedy, robots.search)
