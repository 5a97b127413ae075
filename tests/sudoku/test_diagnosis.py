from itertools import islice
from random import Random

import pytest

from benchmarks.repairs import SLIPS, trials
from kletka.messages import LANGUAGES
from kletka.sudoku import Grid, Shape, diagnose, solutions
from kletka.sudoku.diagnosis import MAX_REPAIRS, judges
from kletka.sudoku.making import stock
from tests.sudoku.plain import EASY, IMPOSSIBLE, TWO_ANSWERS, all_solutions


def count(grid):
    return len(list(islice(all_solutions(grid), 2)))


def spoilt(shelf, each):
    return [pair for slip in SLIPS for pair in trials(list(stock.shelf(shelf)), slip, each)]


def one_slip_away(grid):
    size = grid.shape.size
    for cell, given in enumerate(grid.digits):
        yield from (grid.with_digit(cell, digit) for digit in range(size + 1) if digit != given)
        for other, digit in enumerate(grid.digits):
            if (
                given
                and not digit
                and abs(cell // size - other // size) + abs(cell % size - other % size) == 1
            ):
                yield grid.with_digit(cell, 0).with_digit(other, given)


def only(grid, cells):
    return Grid(grid.shape, tuple(digit * (cell in cells) for cell, digit in enumerate(grid.digits)))


def test_a_stray_clue():
    found = diagnose(Grid.parse(IMPOSSIBLE))
    assert [(str(repair.puzzle), repair.symmetric) for repair in found.repairs] == [
        (EASY, True),
        ("534" + EASY[3:], False),
    ]
    assert str(found.fault).endswith("no place is left for 1 in column 8.")
    assert diagnose(Grid.parse(EASY)) is None


@pytest.mark.parametrize("shelf", ["4/easy", "6/medium"])
def test_the_repairs_are_those_that_a_slow_solver_finds(shelf):
    for _, grid in spoilt(shelf, 4):
        true = {near for near in one_slip_away(grid) if count(near) == 1}
        offered = [repair.puzzle for repair in diagnose(grid).repairs]
        assert set(offered) <= true
        assert len(set(offered)) == len(offered) == min(len(true), MAX_REPAIRS)


def test_the_slip_is_usually_first_and_every_repair_is_sound():
    cases = [(puzzle, diagnose(grid)) for puzzle, grid in spoilt("9/medium", 10)]
    assert sum(found.repairs[0].puzzle == puzzle for puzzle, found in cases) >= 0.8 * len(cases)
    assert all(count(repair.puzzle) == 1 for _, found in cases for repair in found.repairs[:2])


def test_faults_are_true():
    kinds = set()
    for _, grid in spoilt("6/expert", 30):
        fault = diagnose(grid).fault
        kinds.add(fault.kind)
        assert all(fault.describe(language).endswith(".") for language in LANGUAGES)
        if fault.kind == "open":
            every = list(all_solutions(grid))
            assert set(fault.cells) == {cell for other in every for cell in every[0].differences(other)}
        elif fault.kind == "hidden":
            clues = [cell for cell, digit in enumerate(grid.digits) if digit]
            assert list(fault.clues) == [cell for cell in clues if count(grid.with_digit(cell, 0))]
        elif fault.kind != "clash":
            reached = only(grid, fault.clues)
            assert not solutions(reached)
            for cell, digit in fault.forced:
                reached = reached.with_digit(cell, digit)
            digits = [fault.digit] if fault.unit else grid.shape.digits
            assert all(any(reached.with_digit(c, d).clashes()) for c in fault.cells for d in digits)
    assert kinds == {"clash", "cell", "digit", "hidden", "open"}


def test_the_kernels_give_the_same_diagnosis():
    for _, grid in spoilt("9/hard", 3):
        assert diagnose(grid, warm=True) == diagnose(grid)


def test_a_full_grid_with_a_choice_of_two():
    found = diagnose(Grid.parse(TWO_ANSWERS))
    assert (found.fault.cells, len(found.repairs)) == ((32, 35, 41, 44), 8)


@pytest.mark.parametrize(
    ("text", "words"), [("55" + EASY[2:-2] + "99", "at least two cells"), ("." * 81, "several")]
)
def test_no_single_repair(text, words):
    found = diagnose(Grid.parse(text))
    assert (found.repairs, found.complete) == ((), True)
    assert words in str(found.advice)


def test_a_large_grid_is_mended_within_the_limit():
    ((puzzle, stray),) = trials([stock.puzzle(16, "easy", seed=1)], "stray", 1)
    assert diagnose(stray).repairs[0].puzzle == puzzle


def test_a_search_that_reaches_its_limit_says_so(monkeypatch):
    monkeypatch.setattr(judges, "MAX_POSITIONS", 2000)
    (full,) = solutions(Grid.empty(Shape.of(16)), limit=1)
    found = diagnose(only(full, Random(1).sample(range(256), 70)))
    assert not found.complete
    assert "limit" in str(found.advice)
