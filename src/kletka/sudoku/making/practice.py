"""A lesson position and practice puzzles for every technique, at once."""

from functools import cache
from typing import NamedTuple

from kletka.sudoku.logic.levels import impasse
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.making import stock
from kletka.sudoku.making.recipe import check_technique
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step


class Lesson(NamedTuple):
    """`position` is where the simpler techniques stall on `puzzle`, and `step` is the way on."""

    puzzle: Grid
    position: Position
    step: Step


def puzzle(technique: str, seed: int | str | None = None) -> Grid:
    """A 9×9 puzzle that needs `technique`, and nothing harder."""
    check_technique(technique)
    return stock.draw(technique, seed)


@cache
def lesson(technique: str) -> Lesson:
    """Always the same position, chosen for being short to reach and to read."""
    check_technique(technique)
    return lesson_in(stock.shelf(technique)[0], technique)


def exercise(technique: str, seed: int | str | None = None) -> Lesson:
    try:
        return lesson_in(puzzle(technique, seed), technique)
    except StopIteration:  # a disguise can hide one of the longest chains from the search
        return lesson(technique)


def lesson_in(grid: Grid, technique: str) -> Lesson:
    position = impasse(grid, technique)
    return Lesson(grid, position, next(TECHNIQUES[technique].find(position)))
