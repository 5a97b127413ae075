"""`kletka chomp divisors`: the winning first moves of the divisor game."""

from typing import Any

import click

from kletka.chomp import solver
from kletka.chomp.divisors import Divisors
from kletka.cli._command import command, json_option
from kletka.cli._input import answer_each, entries
from kletka.cli._output import on_terminal, progress
from kletka.cli.chomp._board import MAX_SHOWN_SIDE, drawn
from kletka.cli.chomp._input import poison_option, workers_option
from kletka.messages import listing, say


@command("chomp-cli.divisors")
@click.argument("numbers", nargs=-1)
@poison_option
@workers_option
@json_option
def run(numbers: tuple[str, ...], poison: str, workers: int | None, as_json: bool) -> int:
    def answer(text: str) -> str | dict[str, Any]:
        divisors = Divisors.parse(text)
        board = divisors.board
        with progress(say("chomp-cli.solving", board=divisors.brief)) as report:
            bites = solver.winning_bites(board, workers=workers, progress=report)
        moves = sorted(map(divisors.divisor, bites))
        if as_json:
            return {"number": divisors.number, "winning": bool(moves), "moves": moves}
        if not on_terminal():
            return " ".join(map(str, moves)) or "none"
        fits = max(board.sides) <= MAX_SHOWN_SIDE // 2
        picture = drawn(board, divisors=divisors, poison=poison, winning=bites) + "\n" if fits else ""
        if not moves:
            return picture + say("chomp-cli.lost", board=divisors.brief)
        return picture + say("chomp-cli.won", board=divisors.brief, moves=listing(moves, "or"))

    return answer_each(entries(numbers, lists=False), answer, as_json)
