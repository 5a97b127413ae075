"""Tools for people who make and collect puzzles. NumPy and the kernels are loaded on first use."""

from kletka.sudoku.making.setting.clues import minimise, redundant_clues
from kletka.sudoku.making.setting.forms import canonical, canonical_many, distinct
from kletka.sudoku.making.setting.tally import count_solutions

__all__ = ["canonical", "canonical_many", "count_solutions", "distinct", "minimise", "redundant_clues"]
