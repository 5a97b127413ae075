"""What each game's board shows. `presenters/psyche_paths.py` holds that game's `PRESENTER`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar

from kletka.drawing.svg import Picture

V = TypeVar("V")


class Presenter(ABC, Generic[V]):
    @abstractmethod
    def present(self, view: V) -> dict[str, Any]:
        """The JSON that the element draws: SVG, legal moves and the like, in the request's language."""

    @abstractmethod
    def thumbnail(self, view: V) -> Picture:
        """The board, to know the game by in a list."""

    @cached_property
    def pictures(self) -> Mapping[str, str]:
        """By key, the pictures of pieces that `present` leaves blank. They would be most of every frame."""
        return {}

    def title(self, view: V) -> str | None:
        """What this game is called, if that says more than the name of its kind."""
        return None

    def seat_mark(self, seat: int, view: V) -> str:
        """A small SVG that stands beside a player's name, such as the colour they play."""
        return ""


@cache
def load(game: str) -> Presenter[Any]:
    presenter: Presenter[Any] = import_module(f"{__name__}.{game.replace('-', '_')}").PRESENTER
    return presenter
