"""A match as it may be told to everyone: its finished turns, less whatever was tried and taken back."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Self

from kletka.play.game import CHANCE, A, State, V
from kletka.play.match import Forfeit, Match


@dataclass(frozen=True)
class Record(Generic[A, V]):
    """Immutable. `states` and `actions` are laid out as in a match."""

    states: tuple[State[A, V], ...]
    actions: tuple[Any, ...] = ()
    #: The numbers of actions after which a replay can pause.
    stops: tuple[int, ...] = ()
    #: Whether an action was hidden from onlookers.
    has_secrets: bool = False
    #: The place of each action among the match's own.
    sources: tuple[int, ...] = ()

    @classmethod
    def of(cls, match: Match[A, V]) -> Self:
        first = match.states[0]
        return cls((first,), stops=() if first.turn == CHANCE else (0,)).following(match)

    def following(self, match: Match[A, V]) -> Self:
        """The record of the same match at another time. Unless it was undone, only what is new is read."""
        read = self.sources[-1] + 1 if self.sources else 0
        if read >= len(match.states) or match.states[read] is not self.states[-1]:
            return self.of(match)
        kept, tried = list[int](), list[int]()
        for index in range(read, len(match.actions)):
            before, after = match.states[index : index + 2]
            if isinstance(match.actions[index], Forfeit):
                tried = [index]
            elif len(after.draft) < len(before.draft) and after.turn == before.turn:
                tried.pop()
            else:
                tried.append(index)
            if not after.draft:
                kept += tried
                tried = []
        if not kept:
            return self
        states = [match.states[index + 1] for index in kept]
        numbered = enumerate(states, len(self.states))
        stops = (stop for stop, state in numbered if state.turn != CHANCE and not state.draft)
        return replace(
            self,
            states=(*self.states, *states),
            actions=(*self.actions, *(match.actions[index] for index in kept)),
            stops=(*self.stops, *stops),
            has_secrets=self.has_secrets or any(_is_secret(match, index) for index in kept),
            sources=(*self.sources, *kept),
        )


def as_told(match: Match[A, V]) -> Match[A, V]:
    """The match with only what its record holds, to be read and not played on."""
    record = Record.of(match)
    return replace(match, states=record.states, actions=record.actions, events=())


def _is_secret(match: Match[A, V], index: int) -> bool:
    action = match.actions[index]
    return not isinstance(action, Forfeit) and match.states[index].disclose(action, None) != str(action)
