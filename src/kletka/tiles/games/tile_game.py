"""What the four games give the match layer alike."""

from types import MappingProxyType

from kletka.play.game import Options, V
from kletka.play.search import SearchedGame
from kletka.tiles.games import actions
from kletka.tiles.games.actions import Action


class TileGame(SearchedGame[Action, V]):
    sides = 6
    options: Options = MappingProxyType({})

    def parse(self, text: str) -> Action:
        return actions.parse(text, self.sides)
