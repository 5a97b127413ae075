"""`kletka chomp solve`: every winning bite."""

from contextlib import suppress
from typing import Any

import click

from kletka.chomp import solver
from kletka.chomp.box import parse_board
from kletka.cli._command import command, json_option
from kletka.cli._input import answer_each, entries
from kletka.cli._output import on_terminal, progress
from kletka.cli.chomp._board import MAX_SHOWN_SIDE, drawn
from kletka.cli.chomp._input import poison_option, workers_option
from kletka.errors import KletkaError
from kletka.messages import listing, say


@command("chomp-cli.solve")
@click.argument("positions", nargs=-1)
@poison_option
@workers_option
@json_option
def run(positions: tuple[str, ...], poison: str, workers: int | None, as_json: bool) -> int:
    def answer(text: str) -> str | dict[str, Any]:
        board = parse_board(text)
        with progress(say("chomp-cli.solving", board=board)) as report:
            bites = solver.winning_bites(board, workers=workers, progress=report)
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

    found, boards = entries(positions), []
    for entry in found:
        with suppress(KletkaError):  # reported in its place
            boards.append(parse_board(entry.text))
    solver.prepare(boards)
    return answer_each(found, answer, as_json)
