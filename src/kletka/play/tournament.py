"""Robots against robots."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple

from kletka.bulk import item_seed
from kletka.errors import BadInputError
from kletka.messages import listing
from kletka.play.game import Budget, Game, Options, Robot
from kletka.play.match import Match


class Outcome(NamedTuple):
    """Of one game. Players are numbered by their place in the tournament's list, not by their seat."""

    winners: tuple[int, ...]
    scores: tuple[int, ...] | None


class Standings(NamedTuple):
    games: int
    wins: list[int]
    draws: int

    @staticmethod
    def of(players: int, winners: Sequence[Sequence[int]]) -> "Standings":
        """A shared win counts as a draw."""
        sole = [each[0] for each in winners if len(each) == 1]
        return Standings(len(winners), [sole.count(one) for one in range(players)], len(winners) - len(sole))


def robot(game: Game[Any, Any], name: str) -> Robot[Any, Any]:
    if name not in game.robots:
        raise BadInputError("play.no-such-robot", name=name[:40], robots=listing(game.robots, "or"))
    return game.robots[name]


def play_game(
    game: Game[Any, Any], players: Sequence[str], options: Options, budget: Budget, seed: int, index: int
) -> Outcome:
    """Game `index` of a tournament. The players move up one seat for each game."""
    count = len(players)
    robots = [robot(game, players[(seat + index) % count]) for seat in range(count)]
    # Chance has its own generator, so that a robot's thinking does not change the deal.
    chance, thought = Random(item_seed(seed, 2 * index)), Random(item_seed(seed, 2 * index + 1))
    match = Match.start(game, count, options, chance)
    while (seat := match.turn) is not None:
        match = match.play(robots[seat](match.state.view(seat), budget, thought), chance)
    scores = match.state.scores
    return Outcome(
        tuple(sorted((seat + index) % count for seat in match.winners)),
        scores and tuple(scores[(player - index) % count] for player in range(count)),
    )


def interval(wins: float, games: int, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's interval for the chance of a win."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = wins + z * z / 2
    reach = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return max(0, (centre - reach) / (games + z * z)), min(1, (centre + reach) / (games + z * z))
