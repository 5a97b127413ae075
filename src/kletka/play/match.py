"""A match: a game, and all that has been done in it.

It is stored as events, one line each: `0 <action>` for a seat's action, `chance <action>`, `undo 12` to
keep only the first twelve actions, and `resign 1` or `timeout 1` for a seat that forfeits.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random
from typing import Generic, NamedTuple, Self

from kletka.errors import BadInputError, IllegalMoveError
from kletka.messages import listing
from kletka.play.game import CHANCE, A, Game, Options, State, V

FORFEITS = ("resign", "timeout")


class Forfeit(NamedTuple):
    cause: str
    seat: int


class Move(NamedTuple):
    """A run of actions by one seat: `match.actions[start:stop]`."""

    seat: int
    start: int
    stop: int


@dataclass(frozen=True)
class Match(Generic[A, V]):
    """Immutable. `states[i]` is the state before `actions[i]`, and the last is the present one."""

    game: Game[A, V]
    seats: int
    options: Options
    states: tuple[State[A, V], ...]
    actions: tuple[A, ...] = ()
    events: tuple[str, ...] = ()
    forfeit: Forfeit | None = None

    @classmethod
    def start(cls, game: Game[A, V], seats: int, options: Options, rng: Random) -> Self:
        """A new match, dealt and ready for its first move."""
        return cls.replay(game, seats, options, ()).dealt(rng)

    @classmethod
    def replay(cls, game: Game[A, V], seats: int, options: Options, events: Iterable[str]) -> Self:
        if seats not in game.seats:
            raise BadInputError("play.bad-seats", seats=seats, allowed=listing(game.seats, "or"))
        for name in options.keys() - game.options.keys():
            raise BadInputError("play.no-such-option", name=name[:40])
        options = {**game.options, **options}
        match = cls(game, seats, options, (game.start(seats, options),))
        for event in events:
            match = match.after(event)
        return match

    @property
    def state(self) -> State[A, V]:
        return self.states[-1]

    @property
    def turn(self) -> int | None:
        return None if self.forfeit else self.state.turn

    @property
    def winners(self) -> tuple[int, ...]:
        """After a forfeit, whoever leads among the rest."""
        if not self.forfeit:
            return self.state.winners
        rest = [seat for seat in range(self.seats) if seat != self.forfeit.seat]
        scores = self.state.scores or (0,) * self.seats
        return tuple(seat for seat in rest if scores[seat] == max(scores[other] for other in rest))

    def play(self, actions: Sequence[A], rng: Random) -> Self:
        """The seat to act makes `actions`, and chance then does what it must."""
        match = self
        for action in actions:
            if match.turn != self.turn:
                raise IllegalMoveError("play.turn-is-over")
            match = match._applied(action)
        return match.dealt(rng)

    def dealt(self, rng: Random) -> Self:
        match = self
        while match.turn == CHANCE:
            match = match._applied(rng.choice(match.state.legal_actions()))
        return match

    def undone(self, seats: Collection[int]) -> Self:
        """Back to just before the last move by one of `seats`, or before their forfeit."""
        if self.forfeit and self.forfeit.seat in seats:
            return self.after(f"undo {len(self.actions)}")
        starts = [move.start for move in self.moves() if move.seat in seats]
        if not starts:
            raise IllegalMoveError("play.nothing-to-undo")
        return self.after(f"undo {starts[-1]}")

    def after(self, event: str) -> Self:
        """The match with one more stored event."""
        word, _, rest = event.partition(" ")
        events = (*self.events, event)
        number = int(rest) if rest.isdecimal() and len(rest) < 9 else -1
        if word == "undo" and 0 <= number < len(self.states):
            states, actions = self.states[: number + 1], self.actions[:number]
            return replace(self, states=states, actions=actions, events=events, forfeit=None)
        if self.turn is None:
            raise IllegalMoveError("play.over")
        if word in FORFEITS and number in range(self.seats):
            return replace(self, events=events, forfeit=Forfeit(word, number))
        if word != actor(self.turn):
            raise BadInputError("play.bad-event", event=event[:60])
        return self._applied(self.game.parse(rest))

    def moves(self) -> Iterator[Move]:
        for seat, run in groupby(range(len(self.actions)), lambda index: self.states[index].turn):
            if seat is not None and seat != CHANCE:
                indexes = list(run)
                yield Move(seat, indexes[0], indexes[-1] + 1)

    def _applied(self, action: A) -> Self:
        if self.turn is None:
            raise IllegalMoveError("play.over")
        return replace(
            self,
            states=(*self.states, self.state.apply(action)),
            actions=(*self.actions, action),
            events=(*self.events, f"{actor(self.turn)} {action}"),
        )


def actor(turn: int | None) -> str:
    """The first word of an action's event."""
    return "chance" if turn == CHANCE else str(turn)
