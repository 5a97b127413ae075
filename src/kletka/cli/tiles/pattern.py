import random
from pathlib import Path
from typing import Any

import click

from kletka.cli._command import command, json_option, seed_option
from kletka.cli._files import picture_kind, picture_option, save, save_picture
from kletka.cli._output import json_line
from kletka.drawing.paper import Paper
from kletka.tiles.patterns import COLOURINGS, TILINGS, Pattern


@command("tiles-cli.pattern")
@click.argument("tiling", type=click.Choice(list(TILINGS), case_sensitive=False), default="truchet")
@click.option("--columns", type=int, default=Pattern.columns)
@click.option("--rows", type=int)
@click.option("--tiles", default="")
@click.option("--repeat", type=int)
@click.option("--rule", default="")
@click.option("--colouring", type=click.Choice(COLOURINGS, case_sensitive=False), default=Pattern.colouring)
@click.option("--paper", default="a4")
@click.option("--grid", is_flag=True)
@click.option("--woven", is_flag=True)
@seed_option
@picture_option
@json_option
def run(
    paper: str, grid: bool, woven: bool, seed: int | None, picture: Path | None, as_json: bool, **design: Any
) -> None:
    seed = random.randrange(10**6) if seed is None else seed
    pattern = Pattern(paper=Paper.parse(paper), seed=seed, **design)
    if picture and picture_kind(picture) == "pdf":
        save(picture, pattern.pdf(grid=grid))
    elif picture:
        save_picture(picture, pattern.svg(woven=woven or picture_kind(picture) == "png", grid=grid))
    counts = {"tiles": len(pattern.board), "loops": pattern.loops, "lines": pattern.lines, "seed": seed}
    click.echo(json_line(counts) if as_json else pattern.summary())
