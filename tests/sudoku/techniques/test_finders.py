from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.logic.techniques.singles import fill_singles
from kletka.sudoku.logic.verifier import verify
from kletka.sudoku.making import stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.position import Position
from kletka.sudoku.solving.solver import solve
from tests.sudoku.step_samples import PATTERNS, positions, samples


def thinned(size, seed, share):
    """A position with a share of its false candidates struck out at random, and its solution."""
    rng = Random(seed)
    puzzle = stock.puzzle(size, stock.levels(size)[-1], seed)
    solution = solve(puzzle).digits
    digits = puzzle.shape.digits
    allowed = [
        mask_of(digit for digit in digits if digit == true or rng.random() > share) for true in solution
    ]
    return Position.of(puzzle, allowed), solution


def check_every_finder(position, solution):
    for name in PATTERNS:
        for step in islice(TECHNIQUES[name].find(position), 25):
            assert step.technique == name
            assert all(solution[cell] == digit for cell, digit in step.place)
            assert all(solution[cell] != digit for cell, digit in step.remove)
            verify(step)


@given(st.sampled_from([4, 6, 8, 9]), st.integers(0, 10**6), st.floats(0, 0.6))
def test_no_step_removes_a_true_digit(size, seed, share):
    check_every_finder(*thinned(size, seed, share))


@pytest.mark.parametrize("size", [12, 16])
def test_no_step_removes_a_true_digit_on_a_large_grid(size):
    check_every_finder(*thinned(size, 1, 0.3))


@pytest.mark.slow
@pytest.mark.parametrize("size", [6, 8, 9, 12])
def test_no_step_removes_a_true_digit_in_many_positions(size):
    for seed in range(100):
        check_every_finder(*thinned(size, seed, seed % 7 / 10))


@pytest.mark.parametrize("name", PATTERNS)
def test_a_finder_has_no_favourite_direction(name):
    """Mirrored in the far diagonal, with the digits reversed, a position gives the mirrored results."""

    def mirror(cell):
        return 80 - (cell % 9 * 9 + cell // 9)

    def results(position):
        return {found for step in TECHNIQUES[name].find(position) for found in step.place + step.remove}

    for position in {step.position for step in samples(name)[:3]}:
        cells = [mirror(cell) for cell in range(81)]
        grid = Grid(position.shape, tuple(-position.digits[cell] % 10 for cell in cells))
        mirrored = Position.of(
            grid, [mask_of(10 - digit for digit in position.options(cell)) for cell in cells]
        )
        assert results(mirrored) == {(mirror(cell), 10 - digit) for cell, digit in results(position)}


@pytest.mark.parametrize(("size", "name"), [(2, "x-wing"), (3, "swordfish"), (4, "jellyfish")])
def test_fish_agree_with_trying_every_choice_of_lines(size, name):
    for position in [samples(name)[0].position, *positions()[::12]]:
        expected, shape = set(), position.shape
        for digit in shape.digits:
            for lines, across in (shape.rows, 1), (shape.columns, 0):
                places = [{cell for cell in line.cells if position.has(cell, digit)} for line in lines]
                for bases in combinations([cells for cells in places if len(cells) > 1], size):
                    body = set().union(*bases)
                    covers = {shape.place(cell)[across] for cell in body}
                    others = set().union(*places) - body if len(covers) == size else ()
                    expected |= {(cell, digit) for cell in others if shape.place(cell)[across] in covers}
        assert {found for step in TECHNIQUES[name].find(position) for found in step.remove} == expected


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_filling_singles_at_once_is_the_same_as_one_by_one(size):
    start = position = thinned(size, 2, 0.1)[0]
    while steps := [*TECHNIQUES["naked-single"].find(position), *TECHNIQUES["hidden-single"].find(position)]:
        position = steps[0].after
    assert position != start
    assert fill_singles(start) == position
    assert position.places == Position.of(position.grid, position.candidates).places
