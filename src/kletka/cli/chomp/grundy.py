"""`kletka chomp grundy`: Sprague-Grundy values."""

from typing import Any

import click

from kletka.chomp.position import Position
from kletka.cli._command import command, json_option
from kletka.cli._input import answer_each, entries
from kletka.cli._output import progress
from kletka.messages import say


@command("chomp-cli.grundy")
@click.argument("positions", nargs=-1)
@json_option
def run(positions: tuple[str, ...], as_json: bool) -> int:
    def answer(text: str) -> str | dict[str, Any]:
        position = Position.parse(text)
        with progress(say("chomp-cli.solving", board=position)):
            value = position.grundy()
        return {"position": str(position), "grundy": value} if as_json else str(value)

    return answer_each(entries(positions), answer, as_json)
