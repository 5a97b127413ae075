"""`kletka chomp grundy`: Sprague-Grundy values."""

import click

from kletka.chomp.position import Position
from kletka.cli._answers import Output, print_answers
from kletka.cli._command import command, json_option
from kletka.cli._input import items
from kletka.cli._lines import OneALine
from kletka.cli._output import progress
from kletka.messages import say


@command("chomp-cli.grundy")
@click.argument("positions", nargs=-1)
@json_option
def run(positions: tuple[str, ...], as_json: bool) -> int:
    def answer(position: Position) -> Output:
        with progress(say("chomp-cli.solving", board=position)):
            value = position.grundy()
        return {"position": str(position), "grundy": value} if as_json else str(value)

    return print_answers(answer, as_json, items(OneALine(Position.parse), positions))
