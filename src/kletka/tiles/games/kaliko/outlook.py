"""What a hand is worth for the turns to come, in points. The weights are fitted to greedy plays."""

from functools import cache
from itertools import combinations
from math import comb

from kletka.tiles.games.common import Tiles
from kletka.tiles.games.kaliko.rules import HAND
from kletka.tiles.sets import KALIKO
from kletka.tiles.tile import Tile

#: What a tile adds to its hand's best play, for each of its colours and each of its straights.
A_COLOUR, A_STRAIGHT = 2.0, -0.8
#: What two tiles add for each two segments, one of each, that are of one colour.
A_LIKE_PAIR = 0.2
#: A play uses about this share of the hand, and scores about this much a tile.
SHARE_PLAYED, A_TILE_PLAYED = 2 / 3, 5.0


@cache
def _worth(tile: Tile) -> float:
    return A_COLOUR * len(set(tile.colours)) + A_STRAIGHT * sum(
        tile.distance(pair) == 3 for pair in tile.pairs
    )


_AVERAGE_WORTH = sum(map(_worth, KALIKO)) / len(KALIKO)


def quality(kept: Tiles) -> float:
    """How much better these tiles are than as many from the bag."""
    like_pairs = sum(
        sum(map(other.colours.count, one.colours)) - 3 for one, other in combinations(kept, 2)
    )  # two tiles have three on average
    return sum(_worth(tile) - _AVERAGE_WORTH for tile in kept) + A_LIKE_PAIR * like_pairs


def lead_to_come(bag: int, kept: int, rivals: tuple[int, ...]) -> float:
    """The lead from getting more of the last tiles than the rivals, whose hands are in order of play."""
    drawn = min(bag, HAND - kept)
    *theirs, own = _tiles_to_play(bag - drawn, (*rivals, kept + drawn))
    return A_TILE_PLAYED * (own - sum(theirs) / len(theirs))


@cache
def _tiles_to_play(bag: int, hands: tuple[int, ...]) -> tuple[float, ...]:
    """How many tiles each hand can expect to lay, when the first of them is to play."""
    expected = [0.0] * len(hands)
    if not all(hands):
        return tuple(expected)
    held, *rivals = hands
    for used in range(1, held + 1):
        chance = comb(held, used) * SHARE_PLAYED**used * (1 - SHARE_PLAYED) ** (held - used)
        chance /= 1 - (1 - SHARE_PLAYED) ** held
        drawn = min(bag, used)
        *theirs, own = _tiles_to_play(bag - drawn, (*rivals, held - used + drawn))
        expected = [
            sum_ + chance * tiles for sum_, tiles in zip(expected, (used + own, *theirs), strict=True)
        ]
    return tuple(expected)
