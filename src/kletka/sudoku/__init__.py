"""Sudoku of any shape: read, solve, explain, rate, generate and count."""

from kletka.sudoku.batch import solve_many
from kletka.sudoku.counting import count_essentially_different, count_grids
from kletka.sudoku.explanation import Explanation, available_steps, explain
from kletka.sudoku.fewest import fewest_clues, puzzles_within, unavoidable_sets
from kletka.sudoku.formats import Puzzle, read
from kletka.sudoku.generator import generate
from kletka.sudoku.grid import Grid
from kletka.sudoku.hints import hint
from kletka.sudoku.levels import level
from kletka.sudoku.position import Position
from kletka.sudoku.rating import Rating, rate
from kletka.sudoku.setting import canonical, count_solutions, distinct, minimise, redundant_clues
from kletka.sudoku.shape import Shape
from kletka.sudoku.solver import ClashError, ImproperPuzzleError, solutions, solve
from kletka.sudoku.step import Step
from kletka.sudoku.verifier import UnsoundStepError, verify

__all__ = [
    "ClashError",
    "Explanation",
    "Grid",
    "ImproperPuzzleError",
    "Position",
    "Puzzle",
    "Rating",
    "Shape",
    "Step",
    "UnsoundStepError",
    "available_steps",
    "canonical",
    "count_essentially_different",
    "count_grids",
    "count_solutions",
    "distinct",
    "explain",
    "fewest_clues",
    "generate",
    "hint",
    "level",
    "minimise",
    "puzzles_within",
    "rate",
    "read",
    "redundant_clues",
    "solutions",
    "solve",
    "solve_many",
    "unavoidable_sets",
    "verify",
]
