"""New puzzles. Each has exactly one solution and the level that it claims."""

from collections.abc import Iterable, Iterator
from functools import cache
from random import getrandbits
from typing import Any
from zlib import crc32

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

    # One seed must not give a book's easy and hard puzzles the same solutions.
    kind = f"{recipe.size} {recipe.levels} {recipe.symmetry} {recipe.technique}"
    seed = item_seed(seed, crc32(kind.encode()))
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


def generate_different(recipe: Recipe, seed: int, count: int) -> Iterator[Grid]:
    """The first `count` puzzles of that list, less any that repeat, as small ones do."""
    seen: set[Grid] = set()
    done = 0
    while len(seen) < count:
        if done > 4 * count + MAX_GRIDS:
            raise LimitError("sudoku-making.too-few", found=len(seen))
        items = range(done, done + min(batch_size(recipe), count - len(seen)))
        done = items.stop
        for puzzle in generate_items(recipe, seed, items):
            if puzzle not in seen:
                seen.add(puzzle)
                yield puzzle


def batch_size(recipe: Recipe) -> int:
    """How many puzzles to ask for at once: enough to be worth a call, and few enough to come back soon."""
    if not in_kernel(recipe):
        return 1
    if recipe.technique or (recipe.size, recipe.level) == (6, "hard"):
        return 4
    return {"easy": 256, "medium": 32}.get(recipe.levels[0], 8)


def in_kernel(recipe: Recipe) -> bool:
    """Whether the kernel does all the work, so that threads can share it."""
    return not recipe.rating and recipe.technique in (None, *CLASSIC)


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
