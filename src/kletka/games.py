"""The games with turns. Each is loaded only when it is played."""

from importlib import import_module
from typing import Any

from kletka.errors import BadInputError
from kletka.messages import listing
from kletka.play.game import Game

#: A game's name, and the module that holds it as `GAME`.
GAMES = {
    "chomp": "kletka.chomp.game",
    "psyche-paths": "kletka.tiles.games.psyche_paths",
    "kaliko": "kletka.tiles.games.kaliko",
    "tantrix": "kletka.tiles.games.tantrix",
    "tsuro": "kletka.tiles.games.tsuro",
}


def load(name: str) -> Game[Any, Any]:
    if name not in GAMES:
        raise BadInputError("play.no-such-game", name=name, games=listing(GAMES, "or"))
    game: Game[Any, Any] = import_module(GAMES[name]).GAME
    return game
