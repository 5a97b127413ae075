"""`kletka chomp divisors`: the winning first moves of the divisor game."""

import click

from kletka.chomp import solver
from kletka.chomp.divisors import Divisors
from kletka.cli._answers import Output, print_answers
from kletka.cli._command import command, json_option
from kletka.cli._input import items
from kletka.cli._lines import OneALine
from kletka.cli._output import on_terminal, progress
from kletka.cli.chomp._board import MAX_SHOWN_SIDE, drawn
from kletka.cli.chomp._options import poison_option, unlimited_option, workers_option
from kletka.messages import listing, say


@command("chomp-cli.divisors")
@click.argument("numbers", nargs=-1)
@poison_option
@workers_option
@unlimited_option
@json_option
def run(numbers: tuple[str, ...], poison: str, workers: int | None, unlimited: bool, as_json: bool) -> int:
    def answer(divisors: Divisors) -> Output:
        board = divisors.board
        with progress(say("chomp-cli.solving", board=divisors.brief)) as job:
            bites = solver.winning_bites(board, workers=workers, progress=job, unlimited=unlimited)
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

    return print_answers(answer, as_json, items(OneALine(Divisors.parse, lists=False), numbers))
