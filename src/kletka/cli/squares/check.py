from functools import partial

import click

from kletka.cli._command import command, json_option
from kletka.cli._output import json_line, on_terminal
from kletka.cli.squares._shared import answer_each, kind_argument
from kletka.squares.square import Square


@command("squares-cli.check")
@kind_argument
@click.argument("inputs", nargs=-1)
@json_option
def run(kind: str, inputs: tuple[str, ...], as_json: bool) -> int:
    return answer_each(kind, inputs, as_json, partial(_check, as_json))


def _check(as_json: bool, square: Square) -> int:
    faults = [fault.describe() for fault in square.faults()]
    verdict = "invalid" if faults else "incomplete" if square.blanks else "valid"
    if as_json:
        click.echo(json_line({"square": str(square), "verdict": verdict, "faults": faults}))
    elif on_terminal():
        click.echo("\n".join(faults) or square.verdict())
    else:
        click.echo(verdict)
        for fault in faults:
            click.echo(fault, err=True)
    return int(bool(faults))
