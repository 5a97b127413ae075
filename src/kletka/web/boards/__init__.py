"""How each game looks on the match page. `boards/psyche_paths.py` holds that game's `BOARD`."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any, Generic, TypeVar

V = TypeVar("V")


class Board(ABC, Generic[V]):
    #: The custom element that shows frames, the script that defines it, and its style sheets.
    element: str
    script: str
    styles: tuple[str, ...] = ()
    #: The catalogue tables that the script reads.
    words: tuple[str, ...] = ()
    #: The address of the rules.
    rules: str
    #: A template with a form field for each of the game's options, given `options`, if it has any.
    options_form: str | None = None

    @abstractmethod
    def present(self, view: V) -> dict[str, Any]:
        """The JSON that the element draws: SVG, legal moves and the like, in the request's language."""

    def seat_mark(self, seat: int, view: V) -> str:
        """A small SVG that stands beside a player's name, such as the colour they play."""
        return ""


def load(game: str) -> Board[Any]:
    board: Board[Any] = import_module(f"{__name__}.{game.replace('-', '_')}").BOARD
    return board
