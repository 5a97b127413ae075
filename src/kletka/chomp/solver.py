"""Every winning bite of a board, by whichever method is cheapest for it."""

from kletka.chomp.box import Board
from kletka.chomp.position import Bite
from kletka.chomp.search import Search


def is_quick(board: Board) -> bool:
    return board.size <= 80


def winning_bites(board: Board) -> list[Bite]:
    search = Search(board)
    return [bite for bite in board.bites() if search.is_lost(board.after(bite))]
