"""What every bulk command shares: cores or a cluster, an output file, progress and resuming."""

import os
import random
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import click

from kletka.bulk.journal import Journal
from kletka.bulk.mapping import ordered_map
from kletka.cli._answers import Lines
from kletka.cli._files import FILE
from kletka.cli._output import on_terminal, progress
from kletka.errors import BadInputError
from kletka.jobs import Job
from kletka.messages import say

T = TypeVar("T")

MAX_WORKERS = 1024


class Bulk:
    def __init__(self, workers: int | None, scheduler: str | None, output: Path | None) -> None:
        self.workers, self.scheduler, self.output = workers, scheduler, output
        context = click.get_current_context()
        asked = context.params.get("seed")
        #: `--seed`, or a fresh one, or that of the interrupted run which this one carries on.
        self.seed: int = random.getrandbits(48) if asked is None else asked
        self._journal = None
        if output:
            self._journal = Journal(output, _identity(context, output), self.seed)
            self.seed = self._journal.mark.seed

    def run(
        self,
        function: Callable[[T], Lines],
        chunks: Iterable[T],
        *,
        processes: bool = False,
        total: int | None = None,
    ) -> int:
        """Write `function` of each chunk in order, and return the highest status.

        The chunks must not depend on the number of workers, since a resumed run may have another.
        """
        journal = self._journal
        done, status = (journal.mark.chunks, journal.mark.status) if journal else (0, 0)
        if done:
            click.echo(say("cli.resuming", output=self.output), err=True)
        with ExitStack() as stack:
            results = self.map(function, islice(chunks, done, None), processes=processes)
            stack.enter_context(closing(results))
            # Results that scroll past on the terminal are their own progress.
            quiet = on_terminal() and not journal
            watched = Job() if quiet else stack.enter_context(progress(say("cli.working")))
            for index, lines in enumerate(results):
                if journal:
                    if not index:  # only now, so that a refused request leaves an older file alone
                        stack.enter_context(journal)
                    journal.write(lines.text, lines.status)
                else:
                    sys.stdout.buffer.write(lines.text)
                    sys.stdout.buffer.flush()
                for note in lines.notes:
                    print(note, file=sys.stderr)
                status = max(status, lines.status)
                watched.report(done + index + 1, total)
            if journal and journal.mark.chunks == done:
                stack.enter_context(journal)
        return status

    def map(
        self, function: Callable[[T], Any], chunks: Iterable[T], *, processes: bool
    ) -> Generator[Any, None, None]:
        return ordered_map(
            function, chunks, workers=self.workers, scheduler=self.scheduler, processes=processes
        )


def bulk_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--workers`, `--scheduler` and `--output`, which reach the command as one `bulk`."""

    @click.option("--workers", type=click.IntRange(1, MAX_WORKERS))
    @click.option("--scheduler")
    @click.option("-o", "--output", "job_output", type=FILE)
    @wraps(function)
    def with_bulk(workers: int | None, scheduler: str | None, job_output: Path | None, **rest: Any) -> Any:
        return function(bulk=Bulk(workers, scheduler, job_output), **rest)

    return with_bulk


def _identity(context: click.Context, output: Path) -> str:
    """What makes two runs the same job: the command, its settings, and its input files unchanged."""
    where = {"workers", "scheduler", "job_output"}
    settings = {name: value for name, value in sorted(context.params.items()) if name not in where}
    words = [word for value in settings.values() for word in (value if isinstance(value, tuple) else [value])]
    # Unlike Path.is_file, this takes a 256-cell puzzle for no file rather than for too long a name.
    files = [Path(word) for word in words if isinstance(word, str | Path) and os.path.isfile(word)]  # noqa: PTH113
    if output.exists() and any(map(output.samefile, files)):
        raise BadInputError("cli.output-is-input", output=output)
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return f"{context.command_path} {settings} {stamps}"
