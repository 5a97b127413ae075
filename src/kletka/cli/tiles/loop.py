from typing import Any

import click

from kletka.cli._command import command
from kletka.cli.tiles._layouts import answer, layout_options
from kletka.errors import BadInputError
from kletka.tiles import Loop, Pyramid
from kletka.tiles.puzzles.tantrix import parse_colour, parse_numbers
from kletka.tiles.sets import NUMBER_COLOURS


@command("tiles-cli.loop")
@click.argument("tiles", nargs=-1, required=True)
@click.option("--colour", "--color")
@click.option("--pyramid", is_flag=True)
@layout_options
def run(tiles: tuple[str, ...], colour: str | None, pyramid: bool, **options: Any) -> int:
    numbers = parse_numbers(" ".join(tiles))
    printed = NUMBER_COLOURS[max(numbers)]
    if colour is None and printed == "white":
        raise BadInputError("tiles-cli.loop.no-colour")
    return answer((Pyramid if pyramid else Loop)(numbers, parse_colour(colour or printed)), **options)
