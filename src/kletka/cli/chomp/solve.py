"""`kletka chomp solve`: every winning bite."""

import click

from kletka.chomp import solver
from kletka.chomp.box import Board, parse_board
from kletka.cli._answers import Output, print_answers
from kletka.cli._command import command, json_option
from kletka.cli._input import items
from kletka.cli._lines import OneALine
from kletka.cli._output import on_terminal, progress
from kletka.cli.chomp._board import MAX_SHOWN_SIDE, drawn
from kletka.cli.chomp._options import poison_option, unlimited_option, workers_option
from kletka.errors import KletkaError
from kletka.messages import listing, say


@command("chomp-cli.solve")
@click.argument("positions", nargs=-1)
@poison_option
@workers_option
@unlimited_option
@json_option
def run(positions: tuple[str, ...], poison: str, workers: int | None, unlimited: bool, as_json: bool) -> int:
    def answer(board: Board) -> Output:
        with progress(say("chomp-cli.solving", board=board)) as job:
            bites = solver.winning_bites(board, workers=workers, progress=job, unlimited=unlimited)
        if as_json:
            return {"position": str(board), "winning": bool(bites), "bites": bites}
        if not on_terminal():
            return " ".join(map(str, bites)) or "none"
        picture = (
            drawn(board, poison=poison, winning=bites) + "\n" if max(board.sides) <= MAX_SHOWN_SIDE else ""
        )
        if not bites:
            return picture + say("chomp-cli.lost", board=board)
        return picture + say(
            "chomp-cli.won", board=board, moves=listing([bite.label for bite in bites], "or")
        )

    found = list(items(OneALine(parse_board), positions))
    solver.prepare(item.entry for item in found if not isinstance(item.entry, KletkaError))
    return print_answers(answer, as_json, found)
