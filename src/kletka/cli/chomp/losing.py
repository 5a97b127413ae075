"""`kletka chomp losing`: count or list the losing positions within a bar."""

from contextlib import nullcontext
from pathlib import Path

import click

from kletka.cli._answers import as_line
from kletka.cli._command import command, json_option
from kletka.cli._files import FILE, writing
from kletka.cli._output import progress
from kletka.cli.chomp._options import solved_table, unlimited_option, workers_option
from kletka.jobs import Job
from kletka.messages import say


@command("chomp-cli.losing")
@click.argument("size")
@click.option("--count", "only_count", is_flag=True)
@click.option("--header", is_flag=True)
@click.option("-o", "--output", type=FILE)
@workers_option
@unlimited_option
@json_option
def run(
    size: str,
    only_count: bool,
    header: bool,
    output: Path | None,
    workers: int | None,
    unlimited: bool,
    as_json: bool,
) -> None:
    table = solved_table(size, workers, unlimited)
    rows, columns = table.rows, table.columns
    with writing(output) as out:
        if only_count:
            census = {
                "board": f"{rows}x{columns}",
                "positions": table.positions,
                "losing": table.losing_count,
            }
            out.write(as_line(census if as_json else str(table.losing_count)).text)
            return
        if header and not as_json:
            out.write(as_line(",".join(f"row{row}" for row in range(1, rows + 1))).text)
        line = (
            b'{"rows": [%b]}\n' % b", ".join([b"%d"] * rows) if as_json else b",".join([b"%d"] * rows) + b"\n"
        )
        done = 0
        # Lines that scroll past on the terminal are their own progress.
        watched = not out.isatty()
        with progress(say("cli.working")) if watched else nullcontext(Job()) as job:
            for chunk in table.losing_chunks():
                out.write(line * len(chunk) % tuple(chunk.ravel().tolist()))
                done += len(chunk)
                job.report(done, table.losing_count)
