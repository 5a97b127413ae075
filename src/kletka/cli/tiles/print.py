from pathlib import Path

import click

from kletka.cli._command import command
from kletka.cli._files import FILE, check_pdf_name, save
from kletka.cli._output import progress
from kletka.drawing.paper import Paper
from kletka.messages import say
from kletka.tiles import census, cutout_pdf


@command("tiles-cli.print")
@click.argument("tiles", nargs=-1, required=True)
@click.option("--side-mm", "side", type=float)
@click.option("--sides", type=int)
@click.option("--copies", type=click.IntRange(1), default=1)
@click.option("--paper", default="a4")
@click.option("-o", "--output", "sheet_output", type=FILE, required=True)
def run(
    tiles: tuple[str, ...], side: float | None, sides: int | None, copies: int, paper: str, sheet_output: Path
) -> None:
    check_pdf_name(sheet_output)
    text = " ".join(tiles)
    chosen = text if sides is None else census.look_up_all(text, sides)
    with progress(say("sheets.typesetting")):
        content = cutout_pdf(chosen, side, Paper.parse(paper), copies)
    save(sheet_output, content)
