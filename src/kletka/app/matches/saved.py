"""A match as a saved play.

Besides the match's own events the log has two notes: `resume`, from which a clock runs again, and
`rematch <id>`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any, Literal, Self, cast

from kletka import games
from kletka.app.matches.setup import Setup
from kletka.errors import IllegalMoveError
from kletka.play.match import Match
from kletka.play.saved import UNDO, Change, Play
from kletka.store import Event, Outcome

CHANCE_SOURCE = SystemRandom()


@dataclass(frozen=True)
class MatchPlay(Play):
    kinds = tuple(games.GAMES)

    setup: Setup
    match: Match[Any, Any]
    rematch: str | None = None

    @classmethod
    def set_up(cls, setup: Mapping[str, Any]) -> Self:
        known = Setup.model_validate(setup)
        return cls(known, Match.replay(games.load(known.game), len(known.seats), known.options, ()))

    def after(self, event: str) -> Self:
        if event.startswith("rematch"):
            return replace(self, rematch=event.split()[1])
        return self if self.is_note(event) else replace(self, match=self.match.after(event))

    def apply(self, moves: Sequence[str], seats: Collection[int]) -> Change[Self]:
        match = self.match
        if list(moves) == [UNDO]:
            self.require_no_friends()
            return self._become(match.undone(seats))
        if match.turn not in (*seats, None):
            raise IllegalMoveError("play.not-your-turn")
        return self._become(match.play([match.game.parse(move) for move in moves], CHANCE_SOURCE))

    def happens(self, event: str) -> Change[Self]:
        """A forfeit or a note."""
        return Change(self.after(event), [event])

    @property
    def outcome(self) -> Outcome | None:
        match = self.match
        if match.turn is not None:
            return None
        cause = cast(Literal["resign", "timeout"], match.forfeit.cause) if match.forfeit else None
        return Outcome(cause or "finished", match.winners, score=max(match.state.scores or (), default=None))

    def clock(self, began: float, events: Sequence[Event]) -> Sequence[float]:
        if not self.setup.clock:
            return super().clock(began, events)
        spent = [0.0] * self.match.seats
        for event in events:
            if (actor := event.text.partition(" ")[0]).isdecimal():
                spent[int(actor)] += event.at - began
            began = event.at
        return spent

    def repeats(self, moves: Sequence[str], seats: Collection[int], events: Sequence[str]) -> bool:
        if list(moves) == [UNDO]:
            return events[0].startswith(UNDO)
        return any(list(events) == [f"{seat} {move}" for move in moves] for seat in seats)

    def is_note(self, event: str) -> bool:
        return event.startswith(("resume", "rematch"))

    def require_no_friends(self) -> None:
        if self.setup.is_room:
            raise IllegalMoveError("matches.not-with-friends")

    def _become(self, match: Match[Any, Any]) -> Change[Self]:
        return Change(replace(self, match=match), match.events[len(self.match.events) :])
