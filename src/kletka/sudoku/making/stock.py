"""Puzzles at once, with nothing to compile: the generator's own, from a packaged file, in disguise.

Each line of `stock.txt` is a shelf's name and a puzzle. `scripts/make_stock.py` writes it.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

from kletka.sudoku.logic.levels import Level
from kletka.sudoku.making.disguise import disguise
from kletka.sudoku.making.recipe import CLUES, check_level
from kletka.sudoku.model.grid import SYMBOLS, Grid
from kletka.sudoku.model.shape import Shape

STOCK = Path(__file__).with_name("stock.txt")


def puzzle(size: int = 9, level: str = "easy", seed: int | str | None = None) -> Grid:
    """A puzzle of a level, with half-turn symmetry. The same seed gives the same one."""
    check_level(size, level)
    return draw(f"{size}/{level}", seed)


def levels(size: int) -> tuple[Level, ...]:
    return tuple(CLUES[Shape.of(size).size])


def draw(name: str, seed: int | str | None) -> Grid:
    rng = Random(None if seed is None else f"{name}/{seed}")
    puzzles = shelf(name)
    return disguise(puzzles[int(rng.random() * len(puzzles))], rng)


def rated(low: float, high: float) -> list[Grid]:
    """Expert puzzles with ratings from `low` to `high`."""
    return [puzzle for value in ratings() if low <= value <= high for puzzle in shelf(f"rating/{value}")]


def ratings() -> list[float]:
    return [float(name.removeprefix("rating/")) for name in _shelves() if name.startswith("rating/")]


@cache
def shelf(name: str) -> tuple[Grid, ...]:
    """The puzzles of `<size>/<level>`, `rating/<value>` or a technique, as they are stored."""
    return tuple(
        Grid(Shape.of(round(len(line) ** 0.5)), tuple(SYMBOLS.find(symbol) + 1 for symbol in line))
        for line in _shelves().get(name, ())
    )


@cache
def _shelves() -> dict[str, list[str]]:
    shelves = defaultdict(list)
    for name, line in map(str.split, STOCK.read_text(encoding="ascii").splitlines()):
        shelves[name].append(line)
    return dict(shelves)
