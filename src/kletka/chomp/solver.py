"""Every winning bite of a board, by whichever method is cheapest for it.

A method solves all the positions inside a board. The last few results are kept, so the first move of a
game pays for all the others.
"""

from collections import deque
from functools import lru_cache
from math import comb, prod

from kletka.chomp import strategies
from kletka.chomp.box import Board, Box
from kletka.chomp.position import Bite, Position
from kletka.chomp.search import MAX_SQUARES, BoxSearch, Search
from kletka.chomp.table import Progress, Table
from kletka.errors import LimitError

#: Plain Python solves this many positions in about the time that it takes to load a kernel.
PLAIN_POSITIONS = 200_000
#: A box is that small if it had at most the first number of cubes when whole, or has the second left.
PLAIN_BOX, PLAIN_CUBES = 40, 17
#: The largest box that is solved.
MAX_SOLVED_CUBES = 128
MAX_BOX_POSITIONS = 50_000_000
#: What is solved in about a second, and so while a player waits: 17x17, 3x10000 or the divisors of 30,030.
QUICK_POSITIONS = 2_500_000_000
QUICK_THREE_ROWS = 10_000
QUICK_BOX_POSITIONS = 10_000_000

_recent: deque[Search | Table] = deque(maxlen=6)


def winning_bites(
    board: Board, *, workers: int | None = None, progress: Progress | None = None
) -> list[Bite]:
    if not board.size:
        return []
    if isinstance(board, Position) and strategies.is_settled(board):
        return strategies.settled_bites(board)
    solved = next((solved for solved in tuple(_recent) if board in solved), None)
    if solved is None:
        if _is_plain(board):
            solved = Search(board)
        elif isinstance(board, Box):
            solved = _solve_box(board, progress)
        else:
            solved = Table(*board.sides, workers=workers, progress=progress)
        if is_quick(board):
            _recent.appendleft(solved)
    return solved.winning_bites(board)


def is_quick(board: Board) -> bool:
    """Whether `winning_bites` answers while a player waits."""
    if isinstance(board, Box):
        return _is_plain(board) or _box_positions(board, QUICK_BOX_POSITIONS) <= QUICK_BOX_POSITIONS
    short, long = sorted(board.sides)
    if strategies.is_settled(board) or (short == 3 and long <= QUICK_THREE_ROWS):
        return True
    return (short < 20 and comb(short + long, short) <= QUICK_POSITIONS) or _is_plain(board)


def _is_plain(board: Board) -> bool:
    if isinstance(board, Box):
        return prod(board.sides) <= PLAIN_BOX or board.size <= PLAIN_CUBES
    return board.size <= MAX_SQUARES and board.reachable(PLAIN_POSITIONS) <= PLAIN_POSITIONS


@lru_cache(maxsize=64)
def _box_positions(box: Box, limit: int) -> int:
    return BoxSearch(box).count(limit) if box.size <= MAX_SOLVED_CUBES else limit + 1


def _solve_box(box: Box, progress: Progress | None) -> BoxSearch:
    total = _box_positions(box, MAX_BOX_POSITIONS)
    if total > MAX_BOX_POSITIONS:
        raise LimitError("chomp.large-lattice", cubes=MAX_SOLVED_CUBES, positions=MAX_BOX_POSITIONS)
    search = BoxSearch(box)
    for done in search.solve():
        if progress:
            progress(done, total)
    return search
