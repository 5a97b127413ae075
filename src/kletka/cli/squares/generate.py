from random import getrandbits

import click

from kletka.bulk import item_seed
from kletka.cli._command import command, json_option, seed_option
from kletka.cli._output import json_line
from kletka.cli.squares._parser import kind_argument, written
from kletka.errors import BadInputError
from kletka.squares.kinds import KINDS, Kind, filled
from kletka.squares.printing import puzzles


@command("squares-cli.generate")
@kind_argument
@click.argument("order", type=int)
@click.option("--puzzle", is_flag=True)
@click.option("--hard", is_flag=True)
@click.option("--count", type=click.IntRange(min=1), default=1)
@seed_option
@json_option
def run(
    kind: Kind, order: int, puzzle: bool, hard: bool, count: int, seed: int | None, as_json: bool
) -> None:
    seed = getrandbits(63) if seed is None else seed
    if puzzle or hard:
        squares = puzzles(KINDS[kind], order, count, hard, seed)
    elif kind == "magic" and count > 1:
        raise BadInputError("squares-cli.one-magic")
    else:
        squares = (filled(kind, order, item_seed(seed, index)) for index in range(count))
    for square in squares:
        if as_json:
            click.echo(json_line({"square": str(square), "solution": str(square.complete().square)}))
        else:
            click.echo(written(square))
