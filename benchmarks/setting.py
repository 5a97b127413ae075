"""Setters' tools and the search for few clues, on one core."""

import argparse
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import TypeVar

from benchmarks.harness import KLETKA, Row, duration, main, timed
from kletka.sudoku.counting.fewest import fewest_clues, puzzles_within
from kletka.sudoku.formats import read
from kletka.sudoku.making.disguise import disguise
from kletka.sudoku.making.setting import canonical_many
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import solve

T = TypeVar("T")

ESSENTIALLY_DIFFERENT_GRIDS = 5_472_730_538  # Russell and Jarvis, 2006
YEAR = 365.25 * 24 * 3600


def rows(options: argparse.Namespace) -> Iterator[Row]:
    folder, rng = options.shared / "sudoku", Random(1)
    seventeen, rated = (
        [entry.grid for entry in read((folder / name).read_bytes())] for name in ("17-clue.txt", "rated.txt")
    )
    filled = [solve(puzzle) for puzzle in rng.sample(rated, 500)]
    for name, grids, target in (
        ("17-clue", seventeen[::5], "10,000 a second"),
        ("rated", rated, "10,000 a second"),
        ("filled grids", filled, ""),
    ):
        disguised = [disguise(grid, rng, symmetric=False) for grid in grids]
        assert forms(disguised) == forms(grids)
        (each,) = timed(partial(forms, disguised), items=len(grids), runs=3)
        yield Row(f"Canonical form, {name}", f"{each}, {1 / each.median:,.0f} a second", target=target)
    command = [*KLETKA, "sudoku", "dedupe", folder / "17-clue.txt", "--against", folder / "rated.txt"]
    (each,) = timed(
        partial(subprocess.run, command, capture_output=True, check=True),
        items=len(seventeen + rated),
        runs=1,
    )
    job = f"`sudoku dedupe`, {len(seventeen + rated):,} puzzles, all cores, start-up included"
    yield Row(job, f"{1 / each.median:,.0f} a second", target="10,000 a second")

    assert fewest_clues(4).clues == 4
    seconds, proof = once(partial(fewest_clues, 6))
    assert proof.clues == 8
    yield Row("Prove the fewest clues for 6×6", duration(seconds), target="1 minute")

    searches = [once(partial(search, grid, 16)) for grid in filled[: 20 if options.long else 4]]
    assert not any(found for _, found in searches)
    times = [seconds for seconds, _ in searches]
    spread = f"median {duration(statistics.median(times))}, {duration(min(times))} to {duration(max(times))}"
    yield Row(f"Search a grid for 16 clues, {len(times)} grids", spread, target="1 minute")
    years = statistics.mean(times) * ESSENTIALLY_DIFFERENT_GRIDS / YEAR
    yield Row("The whole 16-clue proof at that mean rate (not run)", f"{years:,.0f} core-years")
    if options.long:
        puzzle = seventeen[776]  # some others take several minutes
        seconds, found = once(partial(search, puzzle, 17))
        assert puzzle in found
        yield Row("Find a known 17-clue puzzle again from its solution", duration(seconds))


def forms(grids: list[Grid]) -> list[Grid]:
    return list(canonical_many(grids))


def search(grid: Grid, clues: int) -> list[Grid]:
    return list(puzzles_within(grid, clues, workers=1))


def once(job: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result


if __name__ == "__main__":
    main(rows)
