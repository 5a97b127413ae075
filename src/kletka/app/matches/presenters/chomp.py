"""Chomp on the match page."""

from typing import Any

from kletka.app.matches.presenters import Presenter
from kletka.chomp.game import ChompState
from kletka.chomp.position import Position
from kletka.drawing.svg import Picture
from kletka.messages import say


class ChompPresenter(Presenter[ChompState]):
    def present(self, view: ChompState) -> dict[str, Any]:
        return {
            "picture": str(view.picture(live=True)),
            # Each player is told the rule until they have bitten.
            "advice": say(f"match-page.chomp.{_rule(view)}") if len(view.bites) < 2 else "",
            "game": {**view.options, "bites": [str(bite) for bite in view.bites]},
            # To size up a box takes a kernel, so the page asks about that separately.
            "solved": isinstance(view.board, Position) and view.is_solved,
            "unsolved": say("chomp.unsolved"),
        }

    def thumbnail(self, view: ChompState) -> Picture:
        return view.picture(rulers=False)

    def title(self, view: ChompState) -> str:
        if view.divisors:
            return say("my-games.divisors", number=view.divisors.brief)
        return say("my-games.chomp", board=str(view.start).replace("x", "×"))


def _rule(view: ChompState) -> str:
    if view.divisors:
        return "divisors"
    return view.poison if isinstance(view.start, Position) else f"layers-{view.poison}"


PRESENTER = ChompPresenter()
