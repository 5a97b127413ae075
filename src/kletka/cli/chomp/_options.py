"""The options and arguments that the Chomp commands share."""

import click

from kletka.chomp.game import ORIENTATIONS
from kletka.chomp.position import Position, sides_in
from kletka.chomp.table import Table, refuse_slow
from kletka.cli._job import MAX_WORKERS
from kletka.cli._output import progress
from kletka.errors import BadInputError
from kletka.messages import say

workers_option = click.option("--workers", type=click.IntRange(1, MAX_WORKERS))
unlimited_option = click.option("--unlimited", is_flag=True)
poison_option = click.option(
    "--poison", type=click.Choice(ORIENTATIONS, case_sensitive=False), default="bottom"
)


def solved_table(size: str, workers: int | None, unlimited: bool) -> Table:
    """The table of the whole bar that `size` names."""
    sides = sides_in(size)
    if len(sides) != 2:
        raise BadInputError("chomp-cli.not-a-size")
    rows, columns = Position.rectangle(*sides).sides
    if not unlimited:
        refuse_slow(rows, columns, workers)
    with progress(say("chomp-cli.solving", board=f"{rows}x{columns}")) as job:
        return Table(rows, columns, workers=workers, progress=job)
