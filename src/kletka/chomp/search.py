"""Plain memoised search, for boards small enough to need no compiled code.

A position is a bit mask of the squares that are left, and a bite clears that square's *shadow*.
"""

from functools import cache
from operator import ge

from kletka.chomp.box import Board
from kletka.chomp.position import Bite, Position
from kletka.errors import LimitError

#: The search goes one call deeper for each square.
MAX_SQUARES = 400
#: A Grundy value needs every move from every position that fits inside the board.
MAX_GRUNDY_POSITIONS = 750_000


def shadows(squares: list[Bite]) -> list[int]:
    """For each square, the mask of those that a bite at it eats."""
    return [
        sum(1 << index for index, other in enumerate(squares) if all(map(ge, other, square)))
        for square in squares
    ]


class Search:
    """Answers for every position inside `board`, and remembers what it has found."""

    def __init__(self, board: Board) -> None:
        squares = list(board.bites())
        self._bits = {square: 1 << index for index, square in enumerate(squares)}
        self._bites = [(1 << index, ~shadow) for index, shadow in enumerate(shadows(squares))][1:]
        self._lost = {0: False}

    def __contains__(self, board: Board) -> bool:
        return all(corner in self._bits for corner in board.corners())

    def is_lost(self, board: Board) -> bool:
        return board.size > 0 and self._search(sum(self._bits[square] for square in board.bites()))

    def _search(self, left: int) -> bool:
        known = self._lost
        if left not in known:
            lost = True
            for bit, kept in self._bites:
                if left & bit:
                    leaves_lost = known.get(left & kept)
                    if leaves_lost or (leaves_lost is None and self._search(left & kept)):
                        lost = False
                        break
            known[left] = lost
        return known[left]


def grundy(position: Position) -> int:
    if position.size > MAX_SQUARES or position.reachable(MAX_GRUNDY_POSITIONS) > MAX_GRUNDY_POSITIONS:
        raise LimitError("chomp.large-grundy", squares=MAX_SQUARES, positions=MAX_GRUNDY_POSITIONS)
    bites = [(1 << index, ~shadow) for index, shadow in enumerate(shadows(list(position.bites())))][1:]

    @cache
    def value(left: int) -> int:
        seen = 0
        for bit, kept in bites:
            if left & bit:
                seen |= 1 << value(left & kept)
        return (~seen & (seen + 1)).bit_length() - 1

    return value((1 << position.size) - 1)
