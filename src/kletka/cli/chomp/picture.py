"""`kletka chomp picture`: a position or a game as a picture."""

import re
from pathlib import Path

import click

from kletka.chomp.game import position_after
from kletka.cli._command import command
from kletka.cli._files import FILE, check_picture_name, save_picture
from kletka.cli.chomp._options import poison_option


@command("chomp-cli.picture")
@click.argument("position", default="4x7")
@click.option("--number", default="")
@click.option("--moves", default="")
@click.option("--strip", "as_strip", is_flag=True)
@click.option("--winning", is_flag=True)
@poison_option
@click.option("-o", "--output", type=FILE, callback=check_picture_name)
def run(
    position: str, number: str, moves: str, as_strip: bool, winning: bool, poison: str, output: Path | None
) -> None:
    state = position_after(board=position, number=number, poison=poison)
    for move in _moves(moves, bool(state.divisors)):
        state = state.apply(state.read(move))
    drawing = (
        state.strip() if as_strip else state.picture(winning=state.board.winning_bites() if winning else ())
    )
    if output:
        save_picture(output, drawing)
    else:
        click.echo(drawing)


def _moves(text: str, are_numbers: bool) -> list[str]:
    """Moves stand apart by spaces or semicolons; a comma binds the numbers of a square."""
    return re.findall(r"[^\s;,]+" if are_numbers else r"[^\s;,()\[\]]+(?:\s*,\s*[^\s;,()\[\]]+)*", text)
