"""The famous numbers, each from a fresh command with start-up included, beside its budget."""

import argparse
import subprocess
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import KLETKA, Row, main, timed

# The job, its command, the published answer and the budget.
JOBS = [
    ("Filled 4×4 grids", "sudoku count --size 4", 288, "instant"),
    ("Filled 6×6 grids", "sudoku count --size 6", 28_200_960, "seconds"),
    ("Filled 9×9 grids", "sudoku count --size 9", 6_670_903_752_021_072_936_960, "2 s"),
    ("Essentially different 4×4 grids", "sudoku count --size 4 --essentially-different", 2, "instant"),
    ("Essentially different 6×6 grids", "sudoku count --size 6 --essentially-different", 49, "seconds"),
    ("Essentially different 9×9 grids", "sudoku count --essentially-different", 5_472_730_538, "10 minutes"),
    ("Fewest clues for 4×4", "sudoku fewest --size 4", 4, "1 minute"),
    ("Fewest clues for 6×6", "sudoku fewest --size 6", 8, "1 minute"),
    ("Reduced Latin squares of order 7", "squares count latin 7 --reduced", 16_942_080, "seconds"),
    ("Magic squares of order 3", "squares count magic 3", 1, "seconds"),
    ("Magic squares of order 4", "squares count magic 4", 880, "seconds"),
]


def check(command: str, answer: int) -> None:
    ran = subprocess.run([*KLETKA, *command.split()], capture_output=True, check=True)
    assert int(ran.stdout) == answer, command


def rows(options: argparse.Namespace) -> Iterator[Row]:
    for job, command, answer, budget in JOBS:
        check(command, answer)  # also compiles the kernels
        (timing,) = timed(partial(check, command, answer), runs=5 if options.long else 2)
        yield Row(f"{job}: {answer:,}", timing, target=budget)


if __name__ == "__main__":
    main(rows)
