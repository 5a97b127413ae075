"""Chomp on the match page."""

from typing import Any

from kletka.app.matches.presenters import Presenter
from kletka.chomp.game import ChompState
from kletka.chomp.position import Position
from kletka.messages import say


class ChompPresenter(Presenter[ChompState]):
    def present(self, view: ChompState) -> dict[str, Any]:
        return {
            "picture": str(view.picture(live=True)),
            "game": {**view.options, "bites": [str(bite) for bite in view.bites]},
            # To size up a box takes a kernel, so the page asks about that separately.
            "solved": isinstance(view.board, Position) and view.is_solved,
            "unsolved": say("chomp.unsolved"),
        }


PRESENTER = ChompPresenter()
