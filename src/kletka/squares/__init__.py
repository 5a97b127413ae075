"""Sudoku's relatives: Latin squares and magic squares."""

from kletka.squares.counting import count_latin, count_magic
from kletka.squares.latin import LatinSquare
from kletka.squares.magic import MagicSquare
from kletka.squares.square import Completion, Fault

__all__ = ["Completion", "Fault", "LatinSquare", "MagicSquare", "count_latin", "count_magic"]
