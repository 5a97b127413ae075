"""Kaliko's robots. A path scores its whole length each time, so the art is in what a play leaves behind."""

from math import sqrt
from random import Random
from typing import Any

from kletka.messages import Message
from kletka.play.game import Budget
from kletka.tiles.board import Board
from kletka.tiles.games import common
from kletka.tiles.games.actions import Exchange, Lay, Word
from kletka.tiles.games.kaliko import scoring
from kletka.tiles.games.kaliko.rules import View
from kletka.tiles.games.search import Move, Search, chance_of_holding

#: How many tiles `greedy` may try before it settles for the best play so far, and how many `strong` may.
GREEDY_EFFORT = 20_000_000
STRONG_EFFORT = 1_500_000
CANDIDATES = 24
#: The next player's reply is searched up to so many tiles.
REPLY_TILES = 4
#: The standard deviation that each tile still to be played adds to the final lead.
LUCK_OF_A_TILE = 5.0


def random(view: View, budget: Budget, rng: Random) -> Move:
    """Lay tiles at random until they make a play."""
    if view.may_end:
        return (Word.END,)
    return (rng.choice(view.promising_lays),) if view.promising_lays else _without_a_play(view)


def greedy(view: View, budget: Budget, rng: Random) -> Move:
    """The play that scores most."""
    return _best_moves(view, GREEDY_EFFORT, 1)[0]


def _without_a_play(view: View) -> Move:
    given = tuple(sorted(view.full_hand[: view.bag_size]))
    return (*[Word.TAKE_BACK] * len(view.new), Exchange(given) if given else Word.PASS)


def _best_moves(view: View, effort: int, count: int) -> list[Move]:
    """Whole turns. Tiles that the seat has laid in this turn are taken back first."""
    from kletka.tiles.games.kaliko import plays

    found = plays.best_plays(view.old_board, view.full_hand, effort, count)
    return [(*[Word.TAKE_BACK] * len(view.new), *play, Word.END) for _, play in found] or [
        _without_a_play(view)
    ]


class Replies(Search):
    """A playout deals the next player a hand from the unseen tiles, and takes off its best reply."""

    def __init__(self, view: View) -> None:
        from kletka.tiles.games.kaliko import kernel, plays

        self.view = view
        self.seat = view.seat or 0
        self.moves = _best_moves(view, STRONG_EFFORT, CANDIDATES)
        self._kernel, self._plays = kernel, plays
        self._unseen = plays.faces(view.unseen)
        self._outcomes: dict[Move, tuple[int, Any]] = {}

    def sample(self, move: Move, seed: int, count: int) -> float:
        view, seats = self.view, len(self.view.hand_sizes)
        if move not in self._outcomes:
            board, points = self._after(move)
            self._outcomes[move] = points, self._plays.rows(self._plays.lays_of(board))
        points, table = self._outcomes[move]
        if not view.bag_size and len(table) - len(view.board) == len(view.hand):  # which ends the game
            return points * count
        size = view.hand_sizes[(self.seat + 1) % seats]
        replies = self._kernel.best_replies(table, self._unseen, size, REPLY_TILES, seed, count)
        return points * count - replies / (seats - 1)

    def chance(self, value: float) -> float:
        left = len(self.view.unseen)
        return chance_of_holding(
            common.lead(self.view.scores, self.seat) + value, LUCK_OF_A_TILE * sqrt(left)
        )

    def reason(self, move: Move, chance: float) -> Message:
        _, points = self._after(move)
        return Message("kaliko.hint.play", count=points) if points else Message("kaliko.hint.no-play")

    def _after(self, move: Move) -> tuple[Board, int]:
        new = [Lay(self.view.board[cell], cell) for cell in self.view.new]
        for action in move:
            if isinstance(action, Lay):
                new.append(action)
            elif action is Word.TAKE_BACK:
                new.pop()
        laid = {lay.cell: lay.tile for lay in new}
        board = Board({**self.view.old_board, **laid})
        return board, sum(map(scoring.points, scoring.scoring_paths(board, laid)))
