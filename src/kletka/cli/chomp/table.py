"""`kletka chomp table`: the openings of every bar up to a size."""

import click

from kletka.bulk import chunked
from kletka.chomp.position import Bite
from kletka.cli._command import command, json_option
from kletka.cli._output import console, json_line, on_terminal
from kletka.cli.chomp._options import solved_table, unlimited_option, workers_option
from kletka.messages import say


@command("chomp-cli.table")
@click.argument("size")
@workers_option
@unlimited_option
@json_option
def run(size: str, workers: int | None, unlimited: bool, as_json: bool) -> None:
    table = solved_table(size, workers, unlimited)
    rows, columns = table.rows, table.columns
    openings = table.openings()
    for_people = on_terminal() and not as_json
    if for_people:
        _print_grid(openings, rows, columns)
    else:
        for (height, width), bites in openings.items():
            name, several = f"{height}x{width}", len(bites) > 1
            if as_json:
                click.echo(
                    json_line({"position": name, "winning": bool(bites), "bites": bites, "several": several})
                )
            else:
                click.echo("\t".join([name, " ".join(map(str, bites)) or "none", *["*"] * several]))
    if for_people:
        if marked := tuple(
            f"{height}x{width}" for (height, width), bites in openings.items() if len(bites) > 1
        ):
            click.echo(say("chomp-cli.several", boards=marked))
        click.echo(say("chomp-cli.census", losing=table.losing_count, positions=table.positions))


def _print_grid(openings: dict[tuple[int, int], list[Bite]], rows: int, columns: int) -> None:
    """In bands of as many columns as fit the terminal."""
    margin, width = len(str(rows)), len(f" *{rows},{columns}")
    across = max(1, (console().width - margin) // width)
    for band in chunked(range(1, columns + 1), across):
        click.secho(" " * margin + "".join(f"{column:>{width}}" for column in band), bold=True)
        for row in range(1, rows + 1):
            cells = [openings[row, column] for column in band]
            for depth in range(max(1, *map(len, cells))):
                line = click.style(f"{'' if depth else row:>{margin}}", bold=True)
                for bites in cells:
                    text = "*" * (len(bites) > 1) + str(bites[depth]) if depth < len(bites) else ""
                    line += click.style(f"{text:>{width}}", fg="green" if len(bites) > 1 else None)
                click.echo(line)
        click.echo()
