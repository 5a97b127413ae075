"""Looking back over a match for the moves that cost the most."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any, NamedTuple

from kletka.play.game import Budget, Regret
from kletka.play.match import Match, Move

#: A smaller loss of winning chances is within the noise of a short search.
NOTABLE_COST = 0.02


class Verdict(NamedTuple):
    move: Move
    regret: Regret[Any]


def review(match: Match[Any, Any], seats: Collection[int], budget: Budget, rng: Random) -> Iterator[Verdict]:
    """What each move by one of `seats` gave away, judged by what its player could see."""
    for move in match.moves():
        if move.seat in seats:
            view = match.states[move.start].view(move.seat)
            yield Verdict(move, match.game.regret(view, match.actions[move.start : move.stop], budget, rng))


def costliest(verdicts: Collection[Verdict], count: int = 3) -> list[Verdict]:
    """The worst moves, worst first; of equal ones the latest, after which the game stayed lost."""
    notable = [verdict for verdict in verdicts if verdict.regret.cost >= NOTABLE_COST]
    return sorted(notable, key=lambda verdict: (verdict.regret.cost, verdict.move.start), reverse=True)[
        :count
    ]
