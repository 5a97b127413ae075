"""New puzzles. Each has exactly one solution and the level that it claims."""

from collections.abc import Iterable
from functools import cache
from random import getrandbits
from typing import Any

from kletka.bulk import item_seed
from kletka.errors import LimitError
from kletka.sudoku.grid import Grid
from kletka.sudoku.levels import CLASSIC, LEVELS, Level, needs
from kletka.sudoku.recipe import CLUES, Recipe

#: How many filled grids are tried for one puzzle before the generator gives up.
MAX_GRIDS = 2000


def generate(
    size: int = 9,
    level: str | None = None,
    *,
    symmetry: str = "none",
    seed: int | None = None,
    technique: str | None = None,
    rating: tuple[float, float] | None = None,
) -> Grid:
    """A new puzzle: the first that `kletka sudoku generate` prints for the same options and seed."""
    recipe = Recipe(size, level, symmetry, technique, rating)
    return generate_items(recipe, getrandbits(63) if seed is None else seed, [0])[0]


def generate_items(recipe: Recipe, seed: int, items: Iterable[int]) -> list[Grid]:
    """Some puzzles, by number, from the endless list that a recipe and a seed define."""
    from kletka.sudoku.generator_kernel import attempt

    seeds = [item_seed(seed, item) for item in items]
    made: dict[int, Grid] = {}
    levels, shape = recipe.levels, recipe.shape
    for turn in range(MAX_GRIDS):
        for index, level in enumerate(levels):
            waiting = [s for s in seeds if s not in made and (s + turn) % len(levels) == index]
            tries = [item_seed(s, turn) for s in waiting]
            for s, digits in zip(waiting, attempt(shape, _plan(recipe, level), tries), strict=True):
                if digits and _suits(puzzle := Grid(shape, tuple(digits)), recipe):
                    made[s] = puzzle
        if all(s in made for s in seeds):
            return [made[s] for s in seeds]
    raise LimitError("sudoku-making.gave-up", count=MAX_GRIDS)


@cache
def _plan(recipe: Recipe, level: Level) -> Any:
    from kletka.sudoku.generator_kernel import make_plan

    needed = 1 << CLASSIC.index(recipe.technique) if recipe.technique in CLASSIC else 0
    return make_plan(LEVELS.index(level), needed, CLUES[recipe.size][level], recipe.orbits)


def _suits(puzzle: Grid, recipe: Recipe) -> bool:
    """What the kernel cannot judge."""
    if recipe.technique and recipe.technique not in CLASSIC and not needs(puzzle, recipe.technique):
        return False
    return True
