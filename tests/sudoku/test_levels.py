from collections import Counter
from random import Random

import pytest

from kletka.sudoku.logic.levels import LEVELS, level, needs, shortcut
from kletka.sudoku.logic.techniques.singles import fill_singles
from kletka.sudoku.making import stock
from kletka.sudoku.making.disguise import disguise
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Position
from kletka.sudoku.solving.solver import solve
from tests.sudoku.grader import HARD, MEDIUM, grader


def mixed_puzzles():
    """Hard and expert puzzles with more and more clues, so that they cross every border."""
    rng = Random(1)
    for puzzle in (*stock.shelf("9/hard")[:20], *stock.shelf("x-wing")[:8], *stock.shelf("9/expert")[:8]):
        solution = solve(puzzle)
        for _ in range(3):
            yield puzzle
            cell = rng.randrange(81)
            puzzle = puzzle.with_digit(cell, solution.digits[cell])


def test_levels_agree_with_the_grader_in_any_disguise():
    seen, rng = Counter(), Random(2)
    for puzzle in mixed_puzzles():
        expected = grader(9).level(puzzle.digits)
        assert level(disguise(puzzle, rng, symmetric=False)) == expected
        seen[expected] += 1
    assert set(seen) == set(LEVELS)


def test_a_shortcut_is_as_short_as_can_be_and_finishes():
    lengths = set()
    for puzzle in (*stock.shelf("9/medium")[:40], stock.shelf("9/easy")[0]):
        position = Position.of(puzzle)
        steps = shortcut(position)
        assert len(steps) == grader(9).fewest(puzzle.digits, MEDIUM)
        for step in steps:
            assert step.position == fill_singles(position)
            position = step.after
        assert fill_singles(position).solved
        lengths.add(len(steps))
    assert lengths == {0, 1, 2}


@pytest.mark.parametrize("technique", sorted(HARD))
def test_a_classic_step_is_needed_just_when_the_others_stall(technique):
    for puzzle in (*stock.shelf("9/hard")[:8], *stock.shelf(technique)[:2]):
        assert needs(puzzle, technique) != grader(9).finishes(puzzle.digits, HARD - {technique})


def test_a_technique_is_not_needed_if_less_will_do_or_more_is_wanted():
    assert not needs(stock.shelf("9/hard")[0], "xy-wing")
    assert not needs(stock.shelf("xy-wing")[0], "xyz-wing")
    assert not needs(stock.shelf("xyz-wing")[0], "xy-wing")


def test_levels_of_published_puzzles(shared):
    lines = (shared / "sudoku" / "rated.txt").read_text().splitlines()
    for text, _ in map(str.split, Random(1).sample(lines, 60)):
        puzzle = Grid.parse(text)
        assert level(puzzle) == grader(9).level(puzzle.digits)
