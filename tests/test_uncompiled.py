"""A kernel gives the same results compiled and uncompiled, and a small job needs no Numba."""

import subprocess
import sys
from functools import partial
from random import Random

import pytest

from kletka import kernels
from kletka.kernels import kernel, soonest, uncompiled
from kletka.sudoku.making import generator_kernel
from kletka.sudoku.making.generator import generate_items
from kletka.sudoku.making.recipe import SYMMETRIES, Recipe
from kletka.tiles import TANTRIX, Loop, Pyramid
from kletka.tiles.puzzles import filling, loop_search

WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
from kletka.cli import main
main()
"""


@pytest.fixture
def both_ways(monkeypatch):
    """What some work gives with its kernels compiled, and then uncompiled, whatever its size."""

    def both_ways(work):
        results = []
        for choose in (lambda each, small: each, lambda each, small: partial(uncompiled.run, each.py_func)):
            for module in (generator_kernel, filling, loop_search):
                monkeypatch.setattr(module, "soonest", choose)
            results.append(work())
        return results

    return both_ways


@pytest.mark.parametrize("count", [6, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("size", [4, 6, 8, 9])
def test_easy_puzzles_are_the_same(both_ways, size, symmetry, count):
    compiled, plain = both_ways(lambda: generate_items(Recipe(size, symmetry=symmetry), count, range(count)))
    assert compiled == plain


@pytest.mark.parametrize(
    "recipe", [Recipe(6, "medium"), Recipe(9, "hard"), Recipe(9, "expert"), Recipe(16, "easy")], ids=repr
)
def test_so_are_those_that_are_too_slow_to_make_uncompiled(both_ways, recipe):
    compiled, plain = both_ways(lambda: generate_items(recipe, 1, [0]))
    assert compiled == plain


@pytest.mark.parametrize("count", [4, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("kind", "tiles"), [*((Loop, n) for n in range(3, 11)), (Pyramid, 6), (Pyramid, 10)])
def test_layouts_counts_and_hints_are_the_same(both_ways, kind, tiles, count):
    random, puzzles = Random(tiles), []
    while len(puzzles) < count:
        colour = random.choice(["red", "blue", "yellow"])
        numbers = random.choices([n for n, tile in TANTRIX.items() if colour in tile.colours], k=tiles)
        if not (puzzle := kind(numbers, colour)).obstacle():
            puzzles.append(puzzle)

    def answers():
        for seed, puzzle in enumerate(puzzles):
            layout, layouts = puzzle.solve(seed), puzzle.count()
            assert bool(layout) == bool(layouts)
            yield layout, layouts, layout and puzzle.hint(dict(list(layout.items())[-2:]))

    compiled, plain = both_ways(lambda: list(answers()))
    assert compiled == plain


@pytest.mark.parametrize(
    "command",
    [
        "sudoku generate --seed 1 --count 24",
        "sudoku print --seed 1 --size 4,6,9 -o sheet.pdf",
        "tiles loop 1-10 --seed 5",
        "tiles loop 1-10 --count",
    ],
)
def test_a_small_job_runs_where_there_is_no_numba(run, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_NUMBA, *command.split()], text=True)
    written = [file.read_bytes() for file in tmp_path.iterdir()]
    monkeypatch.setattr(kernels, "PATIENCE", -1)
    assert run(*command.split()).out == printed
    assert [file.read_bytes() for file in tmp_path.iterdir()] == written
    assert printed or written


def _doubled(number):
    return 2 * number


def is_compiled(double):
    """Only machine code overflows."""
    return double(2**62) < 0


def test_a_small_job_is_uncompiled_until_a_large_one_has_loaded_the_kernel():
    double = kernel(_doubled)
    assert [is_compiled(soonest(double, small=small)) for small in (True, False, True)] == [False, True, True]


def test_many_small_jobs_are_a_large_one(monkeypatch):
    monkeypatch.setattr(kernels, "process_time", iter([0, 1.5, 10, 11.5]).__next__)
    double = soonest(kernel(_doubled), small=True)
    assert [is_compiled(double) for _ in range(3)] == [False, False, True]
