"""Search over bit masks: memoised, for boards small enough to need no compiled code, and compiled
for boxes and for thin shapes whose whole bar would be too large.

A position is a bit mask of the squares that are left, and a bite clears that square's *shadow*.
"""

from collections.abc import Iterator
from functools import cache
from operator import ge

from kletka.chomp.box import Board
from kletka.chomp.position import Bite, Position
from kletka.errors import LimitError

#: The search goes one call deeper for each square.
MAX_SQUARES = 400
#: A Grundy value needs every move from every position that fits inside the board.
MAX_GRUNDY_POSITIONS = 750_000


class Search:
    """Answers for every position inside `board`, and remembers what it has found."""

    def __init__(self, board: Board) -> None:
        squares = list(board.bites())
        self._bits = {square: 1 << index for index, square in enumerate(squares)}
        self._shadows = {
            square: sum(bit for other, bit in self._bits.items() if all(map(ge, other, square)))
            for square in squares
        }
        self._bites = [(self._bits[square], ~self._shadows[square]) for square in squares[1:]]
        self._lost = {0: False}

    def __contains__(self, board: Board) -> bool:
        return all(corner in self._bits for corner in board.corners())

    def winning_bites(self, board: Board) -> list[Bite]:
        left = sum(self._bits[square] for square in board.bites())
        return [square for square in board.bites() if self._is_lost(left & ~self._shadows[square])]

    def _is_lost(self, left: int) -> bool:
        known = self._lost
        if left not in known:
            lost = True
            for bit, kept in self._bites:
                if left & bit:
                    leaves_lost = known.get(left & kept)
                    if leaves_lost or (leaves_lost is None and self._is_lost(left & kept)):
                        lost = False
                        break
            known[left] = lost
        return known[left]

    def grundy(self) -> int:
        @cache
        def value(left: int) -> int:
            seen = 0
            for bit, kept in self._bites:
                if left & bit:
                    seen |= 1 << value(left & kept)
            return (~seen & (seen + 1)).bit_length() - 1

        return value(sum(self._bits.values()))


class CompiledSearch(Search):
    """The same answers for up to 128 squares, from a kernel that visits every position once."""

    def __init__(self, board: Board) -> None:
        from kletka.chomp.kernels.boxes import Lattice

        super().__init__(board)
        self._lattice = Lattice(list(self._shadows.values()))

    def count(self, limit: int) -> int:
        return self._lattice.count(limit)

    def solve(self) -> Iterator[int]:
        return self._lattice.solve()

    def _is_lost(self, left: int) -> bool:
        return self._lattice.is_lost(left)


def grundy(position: Position) -> int:
    if position.size > MAX_SQUARES or position.reachable(MAX_GRUNDY_POSITIONS) > MAX_GRUNDY_POSITIONS:
        raise LimitError("chomp.large-grundy", squares=MAX_SQUARES, positions=MAX_GRUNDY_POSITIONS)
    return Search(position).grundy()
