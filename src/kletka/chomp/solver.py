"""Every winning bite of a board, by whichever method is cheapest for it.

A method solves all the positions inside a board. The last few results are kept, so the first move of a
game pays for all the others.
"""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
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
#: So many positions are worth one table.
MANY = 20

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
        solved = _solve(board, workers, progress)
    return solved.winning_bites(board)


def prepare(boards: Iterable[Board]) -> None:
    """Solve one bar that holds all these positions, if they are many and it is quick."""
    bars = [board for board in boards if isinstance(board, Position)]
    if len(bars) >= MANY:
        whole = Position.rectangle(max(bar.height for bar in bars), max(bar.width for bar in bars))
        if _has_quick_table(whole):
            _solve(whole, None, None)


def openings(rows: int, columns: int) -> dict[tuple[int, int], list[Bite]]:
    """`Table.openings` for a small bar, with no compiled code."""
    search = Search(Position.rectangle(rows, columns))
    sizes = product(range(1, rows + 1), range(1, columns + 1))
    return {size: search.winning_bites(Position.rectangle(*size)) for size in sizes}


def is_quick(board: Board) -> bool:
    """Whether `winning_bites` answers while a player waits."""
    if isinstance(board, Box):
        return _is_plain(board) or _box_positions(board, QUICK_BOX_POSITIONS) <= QUICK_BOX_POSITIONS
    return strategies.is_settled(board) or _has_quick_table(board) or _is_plain(board)


def _solve(board: Board, workers: int | None, progress: Progress | None) -> Search | Table:
    solved: Search | Table
    if _is_plain(board):
        solved = Search(board)
    elif isinstance(board, Box):
        solved = _solve_box(board, progress)
    else:
        solved = Table(*board.sides, workers=workers, progress=progress)
    if is_quick(board):  # a larger one would hold on to too much memory
        _recent.appendleft(solved)
    return solved


def _has_quick_table(position: Position) -> bool:
    short, long = sorted(position.sides)
    if short <= 3:
        return long <= QUICK_THREE_ROWS
    return short < 20 and comb(short + long, short) <= QUICK_POSITIONS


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
