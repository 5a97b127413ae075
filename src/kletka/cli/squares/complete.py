from functools import partial

import click

from kletka.cli._command import command, json_option
from kletka.cli._output import json_line, on_terminal
from kletka.cli.squares._shared import answer_each, kind_argument, written
from kletka.squares.kinds import outcome
from kletka.squares.square import Square


@command("squares-cli.complete")
@kind_argument
@click.argument("inputs", nargs=-1)
@json_option
def run(kind: str, inputs: tuple[str, ...], as_json: bool) -> int:
    return answer_each(kind, inputs, as_json, partial(_complete, as_json))


def _complete(as_json: bool, square: Square) -> int:
    filled, unique = completion = square.complete()
    if as_json:
        click.echo(json_line({"square": str(square), "solution": str(filled or "none"), "unique": unique}))
    else:
        click.echo(written(filled) if filled else "none")
    if on_terminal() or not unique:
        for reason in [fault.message for fault in square.faults()] or [outcome(completion)]:
            click.echo(reason.describe(), err=True)
    return int(filled is None or unique is False)
