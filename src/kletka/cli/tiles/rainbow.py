from typing import Any

import click

from kletka.cli._command import command
from kletka.cli.tiles._layouts import answer, layout_options
from kletka.tiles import RAINBOW
from kletka.tiles.puzzles.tantrix import parse_colour


@command("tiles-cli.rainbow")
@click.argument("colour")
@layout_options
def run(colour: str, **options: Any) -> int:
    return answer(RAINBOW[parse_colour(colour, list(RAINBOW))], **options)
