"""Generating beside Simon Tatham's Solo, on one core and on two; and generating and printing at scale."""

import argparse
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.harness import KLETKA, Row, beside, duration, footprint, installed, main, timed
from kletka.bulk import chunked, cores, ordered_map
from kletka.sudoku.logic import hurry
from kletka.sudoku.logic.levels import level
from kletka.sudoku.logic.techniques.ladder import LADDER
from kletka.sudoku.making.generator import batch_size, generate, generate_items
from kletka.sudoku.making.recipe import Recipe

#: Our level, Solo's with its code, the target, and how many puzzles each program makes in a run.
LEVELS = [
    ("easy", "Trivial", "dt", 5, (3000, 300)),
    ("medium", "Intermediate", "di", 10, (400, 40)),
    ("hard", "Advanced", "da", 10, (100, 12)),
]
#: A variant, the symmetry that Solo gives it, and Solo's code for it.
VARIANTS = [("killer", "none", "3x3k"), ("jigsaw", "half-turn", "9j"), ("diagonal", "half-turn", "3x3x")]
SOLO_SYMMETRIES = {"none": "a", "half-turn": "r2"}

_seeds = count()


def ours(recipe: Recipe, amount: int, workers: int = 1) -> list[str]:
    batches = chunked(range(amount), batch_size(recipe))
    made = ordered_map(partial(generate_items, recipe, next(_seeds)), batches, workers=workers)
    return [puzzle.notation() for batch in made for puzzle in batch]


def solo(program: str, code: str, amount: int) -> None:
    command = [program, "--generate", str(amount), f"{code}#{next(_seeds)}"]
    assert len(subprocess.run(command, capture_output=True, check=True).stdout.split()) == amount


def variant_rows(program: str | None) -> Iterator[Row]:
    for kind, symmetry, letters in VARIANTS:
        for name, theirs, code, _, _ in LEVELS:
            recipe = Recipe(9, name, symmetry, variants=(kind,))
            assert {level(puzzle) for puzzle in generate_items(recipe, 0, range(16))} == {name}
            job, make = f"Generate {kind}, {name}", partial(ours, recipe, 64)
            if program:
                timings = timed(make, partial(solo, program, letters + code, 16), items=(64, 16))
                yield beside(job, timings[0], f"Solo, {theirs}", timings[1], 1)
            else:
                yield Row(job, *timed(make, items=64))


def rows(options: argparse.Namespace) -> Iterator[Row]:
    program = installed("sgt-solo")
    for name, theirs, code, target, amounts in LEVELS:
        for symmetry, letters in SOLO_SYMMETRIES.items():
            recipe = Recipe(9, name, symmetry)
            assert {level(puzzle) for puzzle in generate_items(recipe, 0, range(30))} == {name}
            job = f"Generate {name}, symmetry {symmetry}"
            make = partial(ours, recipe, amounts[0])
            if program:
                peer = partial(solo, program, f"3x3{letters}{code}", amounts[1])
                timings = timed(make, peer, items=amounts, runs=9 if options.long else 5)
                yield beside(job, timings[0], f"Solo, {theirs}", timings[1], target)
            else:
                yield Row(job, *timed(make, items=amounts[0]))
    yield from variant_rows(program)
    if cores() > 1:
        hard = partial(ours, Recipe(9, "hard"), 400)
        two, one = timed(partial(hard, workers=2), hard, items=400, runs=3)
        yield beside("Generate hard, two cores", two, "one core", one, 1.8)
    yield from _footprints(options.long)
    if options.long:
        yield technique_row()


def technique_row() -> Row:
    hurry.load()
    generate(level="expert")  # compiles the kernel
    times = {
        rung.name: timed(partial(generate, technique=rung.name, seed=1), runs=1)[0].median for rung in LADDER
    }
    slowest = sorted(times, key=times.__getitem__, reverse=True)[:3]
    worst = ", ".join(f"{name} {duration(times[name])}" for name in slowest)
    median = duration(statistics.median(times.values()))
    return Row(f"A puzzle for each of {len(times)} techniques", f"median {median}; {worst}")


def _footprints(long: bool) -> Iterator[Row]:
    generate(level="medium")  # compiles the kernel
    with tempfile.TemporaryDirectory() as folder:
        for job, usual, arguments in [
            ("Generate {:,} medium puzzles", 1000, ["generate", "--level", "medium", "--workers", 1]),
            (
                "Generate and print {:,} easy puzzles with answers",
                600,
                ["print", "-o", Path(folder, "a.pdf")],
            ),
        ]:
            for amount in (usual, 10 * usual) if long else (usual,):
                seconds, megabytes = footprint([*KLETKA, "sudoku", *arguments, "--count", amount])
                yield Row(job.format(amount), f"{duration(seconds)}, {megabytes:,.0f} MB")


if __name__ == "__main__":
    main(rows)
