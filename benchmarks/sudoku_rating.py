"""Rating beside hodoku-py, agreement with the published ratings, and the time of hints and explanations."""

import argparse
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Row, Timing, beside, duration, main
from kletka.sudoku.logic.explanation import explain
from kletka.sudoku.logic.hints import Hint, hint
from kletka.sudoku.logic.rating import rate
from kletka.sudoku.logic.verifier import verify
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate

LAST_EASIER_RATING = 5.2

HODOKU = """
import sys, time
from hodoku import Solver
solver, puzzles = Solver(), sys.stdin.read().split()
start = time.process_time()
for puzzle in puzzles:
    solver.rate(puzzle)
print((time.process_time() - start) / len(puzzles))
"""


class Agreement(NamedTuple):
    """The shares within 0.1 up to 5.2, within 0.3 above it, and equal; and Spearman's correlation."""

    easier: float
    harder: float
    exact: float
    correlation: float


def published(shared: Path) -> list[tuple[Grid, float]]:
    lines = (shared / "sudoku" / "rated.txt").read_text().splitlines()
    return [(Grid.parse(line), float(rating)) for line, rating in map(str.split, lines)]


def agreement(pairs: Sequence[tuple[float, float]]) -> Agreement:
    """Of (published, our) ratings."""
    gaps = [(theirs, round(10 * abs(theirs - ours))) for theirs, ours in pairs]
    return Agreement(
        statistics.mean(gap <= 1 for theirs, gap in gaps if theirs <= LAST_EASIER_RATING),
        statistics.mean(gap <= 3 for theirs, gap in gaps if theirs > LAST_EASIER_RATING),
        statistics.mean(gap == 0 for _, gap in gaps),
        statistics.correlation(*map(_ranks, zip(*pairs, strict=True))),
    )


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share their mean rank."""
    ordered = sorted(values)
    rank = {value: ordered.index(value) + ordered.count(value) / 2 for value in set(values)}
    return [rank[value] for value in values]


def rows(options: argparse.Namespace) -> Iterator[Row]:
    everything = published(options.shared)
    held_out = everything[1::2]  # the odd lines alone were looked at while the scale was written
    yield from _agreement_rows(held_out[:: 1 if options.long else 16])
    sample = held_out[:: 50 if options.long else 200]
    yield _speed_row("all ratings", [puzzle for puzzle, _ in sample], options.hodoku)
    easier = [puzzle for puzzle, rating in held_out[::40] if rating <= LAST_EASIER_RATING]
    yield _speed_row(f"up to {LAST_EASIER_RATING}", easier, options.hodoku)
    for low, high, target in (6, 7, "instant"), (8.5, 9, "about 1 s"):
        puzzles = [puzzle for puzzle, rating in held_out if low < rating <= high][::60]
        slowest = max(seconds for puzzle in puzzles for seconds in _hint_times(puzzle))
        yield Row(
            f"The slowest hint in {len(puzzles)} puzzles rated {low}–{high}", duration(slowest), target=target
        )
    hardest = (
        (options.shared / "sudoku" / "hardest-1106.txt").read_text().split()[:: 40 if options.long else 190]
    )
    start = time.process_time()
    for line in hardest:
        for step in explain(Grid.parse(line)):
            verify(step)
    seconds = (time.process_time() - start) / len(hardest)
    yield Row(f"Explain and verify one of hardest-1106.txt (mean of {len(hardest)})", duration(seconds))


def _agreement_rows(puzzles: Sequence[tuple[Grid, float]]) -> Iterator[Row]:
    found = agreement([(rating, rate(puzzle).value) for puzzle, rating in puzzles])
    yield Row(f"Ratings equal to the published ones, of {len(puzzles):,}", f"{found.exact:.1%}")
    yield Row(f"Within 0.1, up to {LAST_EASIER_RATING}", f"{found.easier:.1%}", target="95%")
    yield Row(f"Within 0.3, above {LAST_EASIER_RATING}", f"{found.harder:.1%}", target="85%")
    yield Row("Rank correlation", f"{found.correlation:.4f}", target="0.98")


def _speed_row(kind: str, puzzles: Sequence[Grid], hodoku: Path | None) -> Row:
    job = f"Rate a puzzle of rated.txt, {kind} (mean of {len(puzzles)})"
    start = time.process_time()
    for puzzle in puzzles:
        rate(puzzle)
    ours = Timing([(time.process_time() - start) / len(puzzles)])
    if not hodoku:
        return Row(job, ours)
    theirs = subprocess.check_output([hodoku, "-c", HODOKU], input="\n".join(map(str, puzzles)), text=True)
    return beside(job, ours, "hodoku-py", Timing([float(theirs)]), 5)


def _hint_times(puzzle: Grid) -> Iterator[float]:
    """Solve the puzzle by asking for one hint after another."""
    digits, struck = list(puzzle.digits), set[Candidate]()
    while 0 in digits:
        start = time.process_time()
        found = hint(puzzle, digits, struck=struck)
        yield time.process_time() - start
        assert isinstance(found, Hint)
        struck.update(found.step.remove)
        for cell, digit in found.step.place:
            digits[cell] = digit


if __name__ == "__main__":
    main(rows)
