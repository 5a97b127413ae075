"""How the robots choose a bite."""

from random import Random

from kletka.chomp import solver, strategies
from kletka.chomp.box import Board
from kletka.chomp.position import Bite, Position

#: The greedy robot sees the end of the game from this many squares away.
GREEDY_SIGHT = 10


def careless(board: Board, rng: Random) -> Bite:
    """Any square, but the poison only when nothing else is left."""
    poison, *others = board.bites()
    return rng.choice(others or [poison])


def greedy(board: Board, rng: Random) -> Bite:
    """Perfect at the very end; until then it only takes a plain win and avoids handing one over."""
    if board.size <= GREEDY_SIGHT:
        return perfect(board, rng)
    bites = list(board.bites())[1:]
    if endings := [bite for bite in bites[:1] + bites[-1:] if board.after(bite).size == 1]:
        return endings[0]
    return rng.choice([bite for bite in bites if sum(bite) > len(bite) + 1] or bites[:1])


def perfect(board: Board, rng: Random) -> Bite:
    """A winning bite if there is one, or else the most stubborn. A board too large to solve is nibbled."""
    if isinstance(board, Position) and (advice := strategies.advice(board)):
        return advice.bite
    if not solver.is_quick(board):
        return _cautious(board, rng)
    if winning := solver.winning_bites(board):
        return rng.choice(winning)
    return stubborn(board, rng)


def stubborn(board: Board, rng: Random) -> Bite:
    """In a lost position: the one square after which the winner can eat least, and has fewest ways to."""

    def delay(corner: Bite) -> tuple[int, int]:
        left = board.after(corner)
        answers = solver.winning_bites(left)
        return min((left.after(answer).size for answer in answers), default=0), -len(answers)

    corners = board.corners()
    rng.shuffle(corners)
    return max(corners, key=delay)


def _cautious(board: Board, rng: Random) -> Bite:
    """A corner, if possible one that leaves the opponent none of the simple strategies."""
    corners = board.corners()
    rng.shuffle(corners)
    if not isinstance(board, Position):
        return corners[0]
    return min(corners, key=lambda corner: strategies.advice(board.after(corner)) is not None)
