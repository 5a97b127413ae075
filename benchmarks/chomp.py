"""Chomp: solve every position that fits and count the losing ones, beside plain memoised Python.

python -m benchmarks.chomp           up to 18x18, on one core
python -m benchmarks.chomp --long    also 10x42, and 20x20 on every core
"""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Row, beside, duration, footprint, main, timed
from kletka.bulk import cores
from kletka.chomp import Table

#: Rows, columns, losing positions, and the target in seconds and megabytes. The counts for 10x42 and 4x500
#: are published; the others are this solver's own, and guard against a change.
BOARDS = [
    (16, 16, 3_317_972, 1.68, 500),
    (18, 18, 37_993_832, 30, 2500),
    (4, 500, 4_316_097, 3, 300),
    (3, 10_000, 17_169_755, 2.6, 300),
]
LONG_BOARD = (10, 42, 107_342_199, 38, 1500)
RECORD = (20, 20, 451_253_296, 300, 12_000)

_ALONE = """
import sys, time
from pathlib import Path
from kletka.chomp import Table
rows, columns, losing, workers = map(int, sys.argv[1:5])
Table(min(rows, 4), 5)
start, busy = time.perf_counter(), time.process_time()
table = Table(rows, columns, workers=workers)
Path(sys.argv[5]).write_text(f"{time.perf_counter() - start} {time.process_time() - busy}")
assert table.losing_count == losing
if rows == columns:  # the sieve treats rows and columns differently, so symmetry is a real check
    openings = table.openings()
    assert all(sorted(bite[::-1] for bite in openings[c, r]) == bites for (r, c), bites in openings.items())
"""


def memoised(rows: int, columns: int) -> int:
    """The textbook solver: try each bite until one leaves a lost position."""

    @cache
    def is_lost(position: tuple[int, ...]) -> bool:
        return position[0] > 0 and not any(
            is_lost(position[:row] + tuple(min(length, column) for length in position[row:]))
            for row in range(rows)
            for column in range(position[row])
        )

    return sum(map(is_lost, combinations_with_replacement(range(columns, -1, -1), rows)))


def _alone(rows: int, columns: int, losing: int, seconds: float, megabytes: int, workers: int = 1) -> Row:
    """In a process of its own, so that its peak memory can be read. The time leaves out starting up."""
    with TemporaryDirectory() as folder:
        clock = Path(folder, "seconds")
        _, peak = footprint([sys.executable, "-c", _ALONE, rows, columns, losing, workers, clock])
        taken, busy = (duration(float(word)) for word in clock.read_text().split())
    job = f"Chomp {rows}×{columns:,}, {workers} core{'s' * (workers > 1)}"
    return Row(job, f"{taken} ({busy} of CPU), {peak:,.0f} MB", target=f"{seconds:g} s, {megabytes:,} MB")


def rows(options) -> Iterator[Row]:
    assert Table(8, 9).losing_count == memoised(8, 9)
    Table(3, 5)
    ours, theirs = timed(
        lambda: Table(16, 16, workers=1), lambda: memoised(8, 9), items=[comb(32, 16), comb(17, 8)]
    )
    yield beside("Chomp 16×16, each position", ours, "memoised Python on 8×9", theirs, 35_000)
    for board in BOARDS:
        yield _alone(*board)
    if options.long:
        yield _alone(*LONG_BOARD)
        yield _alone(*RECORD, workers=cores())


if __name__ == "__main__":
    main(rows)
