"""The options and arguments that the Chomp commands share."""

import click

from kletka.chomp.game import ORIENTATIONS
from kletka.chomp.position import Position, sides_in
from kletka.cli._job import MAX_WORKERS
from kletka.errors import BadInputError

workers_option = click.option("--workers", type=click.IntRange(1, MAX_WORKERS))
poison_option = click.option(
    "--poison", type=click.Choice(ORIENTATIONS, case_sensitive=False), default="bottom"
)


def bar_size(text: str) -> tuple[int, int]:
    """The rows and columns of a whole bar."""
    sides = sides_in(text)
    if len(sides) != 2:
        raise BadInputError("chomp-cli.not-a-size")
    return Position.rectangle(*sides).sides
