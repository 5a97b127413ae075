from itertools import combinations
from random import Random

import numpy as np
import pytest

from kletka.errors import BadInputError, LimitError
from kletka.sudoku.counting.fewest import fewest_clues, plan, puzzles_within, search, unavoidable_sets
from kletka.sudoku.formats import read
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.shape import SHAPES
from kletka.sudoku.solving.batch.arrays import solve_array
from kletka.sudoku.solving.solver import solutions, solve
from tests.sudoku.plain import ANSWER, all_solutions, filled

SMALL_GRIDS = [Grid.parse("1234341221434321"), Grid.parse("1234341223414123")]


def keeping(grid, cells):
    return Grid(grid.shape, tuple(digit * (cell in cells) for cell, digit in enumerate(grid.digits)))


@pytest.mark.parametrize("grid", SMALL_GRIDS, ids=str)
def test_unavoidable_sets_are_the_least_differences_from_other_grids(grid):
    differences = {frozenset(grid.differences(other)) for other in all_solutions(Grid.empty(grid.shape))}
    differences.remove(frozenset())
    least = {cells for cells in differences if not any(other < cells for other in differences)}
    assert sorted(unavoidable_sets(grid), key=sorted) == sorted(least, key=sorted)


def test_unavoidable_sets_at_9x9():
    grid = Grid.parse(ANSWER)
    sets = unavoidable_sets(grid)
    assert frozenset({32, 35, 41, 44}) in sets
    assert list(map(len, sets)) == sorted(map(len, sets))
    for cells in sets[::10]:
        others = solutions(keeping(grid, set(range(81)) - cells), 100)
        assert {frozenset(grid.differences(other)) for other in others} == {cells, frozenset()}


@pytest.mark.parametrize("largest", [0, 4, 13], ids="sets up to {}".format)
@pytest.mark.parametrize("grid", SMALL_GRIDS, ids=str)
def test_the_search_finds_what_trying_every_choice_finds(monkeypatch, grid, largest):
    monkeypatch.setattr(search, "_LARGEST_SET", largest)
    monkeypatch.setitem(search._CLUES_LEFT, 4, 3)
    choices = [keeping(grid, cells) for count in range(7) for cells in combinations(range(16), count)]
    counts, _ = solve_array(grid.shape, [choice.digits for choice in choices])
    expected = [str(choice) for choice, count in zip(choices, counts, strict=True) if count == 1]
    assert sorted(map(str, puzzles_within(grid, 6))) == sorted(expected) != []


def test_the_search_among_some_cells_of_a_9x9_grid():
    """Every choice from 30 cells, on both sides of the 48th, that leaves out up to two."""
    grid, rng = Grid.parse(ANSWER), Random(1)
    while len(solutions(keeping(grid, cells := rng.sample(range(81), 30)))) > 1:
        pass
    choices = [keeping(grid, set(cells) - set(out)) for n in range(3) for out in combinations(cells, n)]
    allowed = search._packed(np.isin(range(81), cells))
    share = search.Share(grid, search._sets(grid, 13), np.array([[0, 0, *allowed, 30]]))
    found = {puzzle for puzzle in share.puzzles() if puzzle.clues >= 28}
    assert found == {choice for choice in choices if len(solutions(choice)) == 1}
    assert len(found) > 1


@pytest.mark.parametrize(("size", "clues", "grids"), [(4, 4, 2), (6, 8, 49)])
def test_the_fewest_clues(size, clues, grids):
    proof = fewest_clues(size)
    assert (proof.clues, proof.example.clues, len(proof.grids)) == (clues, clues, grids)
    assert len(list(all_solutions(proof.example))) == 1


def test_no_puzzle_of_13_clues():
    assert list(puzzles_within(Grid.parse(ANSWER), 13)) == []


def test_a_known_17_clue_puzzle_is_found_again(shared):
    """In the one share that can hold it; the slow test searches them all."""
    puzzle = next(read((shared / "sudoku" / "17-clue.txt").read_bytes())).grid
    clues = search._packed(np.array(puzzle.digits) > 0)

    def can_hold(branch):
        return not (branch[:2] & ~clues).any() and not (clues & ~(branch[:2] | branch[2:4])).any()

    (share,) = [share for share in plan(puzzle, 17) if any(map(can_hold, share.branches))]
    assert puzzle in share.puzzles()


@pytest.mark.slow
def test_a_whole_search_for_17_clues(shared):
    puzzle = list(read((shared / "sudoku" / "17-clue.txt").read_bytes()))[776].grid  # one of the quicker
    found = list(puzzles_within(solve(puzzle), 17))
    assert puzzle in found
    assert all(each.clues == 17 and solve(each) == solve(puzzle) for each in found)


def test_limits():
    with pytest.raises(LimitError, match="from 0 to 19"):
        plan(Grid.parse(ANSWER), 20)
    with pytest.raises(BadInputError, match="4, 6 or 9"):
        plan(filled(SHAPES[8], Random(1)), 10)
    with pytest.raises(LimitError, match="4 or 6"):
        fewest_clues(9)
