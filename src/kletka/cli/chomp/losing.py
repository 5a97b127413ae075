"""`kletka chomp losing`: count or list the losing positions within a bar."""

from contextlib import nullcontext
from pathlib import Path

import click

from kletka.chomp.table import Table
from kletka.cli._command import command, json_option
from kletka.cli._output import json_line, progress
from kletka.cli.chomp._input import bar_size, workers_option
from kletka.messages import say


@command("chomp-cli.losing")
@click.argument("size")
@click.option("--count", "only_count", is_flag=True)
@click.option("--header", is_flag=True)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path))
@workers_option
@json_option
def run(
    size: str, only_count: bool, header: bool, output: Path | None, workers: int | None, as_json: bool
) -> None:
    rows, columns = bar_size(size)
    with progress(say("chomp-cli.solving", board=f"{rows}x{columns}")) as report:
        table = Table(rows, columns, workers=workers, progress=report)
    with click.open_file(output or "-", "w", encoding="utf-8") as out:
        if only_count:
            census = {
                "board": f"{rows}x{columns}",
                "positions": table.positions,
                "losing": table.losing_count,
            }
            print(json_line(census) if as_json else table.losing_count, file=out)
            return
        if header and not as_json:
            print(",".join(f"row{row}" for row in range(1, rows + 1)), file=out)
        line = '{"rows": [' + ", ".join(["%d"] * rows) + "]}\n" if as_json else ",".join(["%d"] * rows) + "\n"
        done = 0
        with progress(say("cli.working")) if output else nullcontext(None) as show:
            for chunk in table.losing_chunks():
                out.write(line * len(chunk) % tuple(chunk.ravel().tolist()))
                done += len(chunk)
                if show:
                    show(done, table.losing_count)
