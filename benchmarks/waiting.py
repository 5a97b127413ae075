"""How long a person waits for a small answer, from typing the command."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import KLETKA, Row, main, timed
from benchmarks.loopback import Visitor, serve

PUZZLE = ".742.1.....6...3..5..9...2....17..8..1..8..3..8..29....2...6..3..9...7.....5.369."
COMMANDS = {
    "--help": ["--help"],
    "sudoku solve PUZZLE": ["sudoku", "solve", PUZZLE],
    "tiles count 6 2": ["tiles", "count", "6", "2"],
    "chomp solve 3x5": ["chomp", "solve", "3x5"],
}
#: What would otherwise wait for a compile.
FIRST_RUNS = [
    "sudoku generate --seed 1",
    "sudoku generate --seed 1 --count 24",
    "sudoku generate --seed 1 --variant killer",
    "sudoku print --seed 1 -o sheet.pdf",
    "sudoku print --seed 1 --size 4,6,9 -o sheet.pdf",
    "tiles loop 1-10",
    "tiles loop 1-10 --count",
]
#: What does wait for one. With --long.
COMPILES = [
    "sudoku generate --seed 1 --level hard",
    "sudoku generate --seed 1 --variant killer --level hard --count 8",
    "sudoku dataset --seed 1 --count 200 -o set.jsonl",
    "chomp solve 12x13",
    "tiles loop 1-20",
]


def rows(options: argparse.Namespace) -> Iterator[Row]:
    jobs = [partial(subprocess.check_output, [*KLETKA, *words]) for words in COMMANDS.values()]
    for job in jobs:
        job()
    for name, timing in zip(COMMANDS, timed(*jobs, runs=9), strict=True):
        yield Row(f"`kletka {name}`", timing, target="about 0.3 s")
    firsts = [partial(_first_run, command) for command in FIRST_RUNS]
    for job in firsts:
        job()
    for command, timing in zip(FIRST_RUNS, timed(*firsts, runs=9), strict=True):
        yield Row(f"`kletka {command}`, with no kernel compiled", timing, target="1 s")
    yield Row("`kletka serve`, until the home page is served", *timed(_first_page, runs=3))
    for command in COMPILES if options.long else ():
        yield Row(f"`kletka {command}`, which compiles", *timed(partial(_first_run, command), runs=1))


def _first_run(command: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        empty_cache = os.environ | {"NUMBA_CACHE_DIR": folder}
        subprocess.run(
            [*KLETKA, *command.split()], cwd=folder, env=empty_cache, capture_output=True, check=True
        )


def _first_page() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server, port = serve(Path(folder))
        with Visitor(port).open("/") as page:
            served = page.status == 200
        server.kill()
        server.wait()
    if not served:
        raise SystemExit("the home page was not served")


if __name__ == "__main__":
    main(rows)
