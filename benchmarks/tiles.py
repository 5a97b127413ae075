"""The tile census, and loop puzzles beside CP-SAT."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from benchmarks import tantrix_model
from benchmarks.harness import KLETKA, Row, Timing, beside, duration, footprint, main, timed
from kletka import tiles
from kletka.tiles import TANTRIX, Loop

SEEDS = 50
PEER_SECONDS = 30


def finding(puzzle_for: Callable[[int], Loop]) -> Timing:
    """The time to find a loop, for each of many seeds."""
    seconds = []
    for seed in range(SEEDS):
        puzzle = puzzle_for(seed)
        assert puzzle.is_solved(puzzle.solve(seed))
        seconds += timed(partial(puzzle.solve, seed), runs=1)[0].runs
    return Timing(seconds)


def spread(timing: Timing) -> str:
    return f"{duration(timing.median)}, at worst {duration(max(timing.runs))}"


def from_three_sets(seed: int) -> Loop:
    """A hundred tiles at random, drawn again if they plainly make no loop."""
    random, red = Random(seed), [number for number, tile in TANTRIX.items() if "red" in tile.colours]
    while (puzzle := Loop(random.sample(red * 3, 100), "red")).obstacle():
        pass
    return puzzle


def peer(puzzle: Loop, seeds: int) -> Timing:
    """A run that is stopped counts for the time it had, which flatters the peer."""
    seconds = []
    for seed in range(seeds):
        layout, spent = tantrix_model.solve(puzzle, seed, radius=3, seconds=PEER_SECONDS)
        assert layout is None or puzzle.is_solved(layout)
        seconds.append(spent)
    return Timing(seconds)


def rows(options: argparse.Namespace) -> Iterator[Row]:
    yield Row("Count the tiles of (100, 100)", timed(lambda: tiles.count(100, 100))[0], target="instant")
    for sides, entries in [(4, 4), (6, 3)] if options.long else [(4, 4)]:
        seconds, megabytes = footprint([*KLETKA, "tiles", "list", sides, entries, "--json"])
        job = f"List the {tiles.count(sides, entries):,} tiles of ({sides}, {entries}) as JSON"
        yield Row(job, f"{duration(seconds)}, {megabytes:.0f} MB", target="seconds; constant memory")

    twelve = Loop(range(1, 13), "red")
    assert twelve.count() == 40580
    yield Row("Count the 40,580 red loops of tiles 1–12", timed(twelve.count)[0], target="5 s")
    yield Row("Find a loop of tiles 1–30", spread(finding(lambda seed: Loop.discovery(30))), target="50 ms")
    yield Row("Find a loop of 100 tiles from three sets", spread(finding(from_three_sets)), target="1 s")
    ours, theirs = (
        finding(lambda seed: Loop.discovery(20)),
        peer(Loop.discovery(20), 5 if options.long else 1),
    )
    yield beside("Find a loop of tiles 1–20", ours, "CP-SAT", theirs, 1000)._replace(ours=spread(ours))


if __name__ == "__main__":
    main(rows)
