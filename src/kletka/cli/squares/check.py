from functools import partial

import click

from kletka.cli._answers import Lines, as_line, print_answers
from kletka.cli._command import command, json_option
from kletka.cli._input import items
from kletka.cli._output import on_terminal
from kletka.cli.squares._parser import Squares, kind_argument
from kletka.squares.square import Square


@command("squares-cli.check")
@kind_argument
@click.argument("inputs", nargs=-1)
@json_option
def run(kind: str, inputs: tuple[str, ...], as_json: bool) -> int:
    return print_answers(partial(_check, as_json), as_json, items(Squares(kind), inputs))


def _check(as_json: bool, square: Square) -> Lines:
    faults = [fault.describe() for fault in square.faults()]
    verdict = "invalid" if faults else "incomplete" if square.blanks else "valid"
    status = int(bool(faults))
    if as_json:
        return as_line({"square": str(square), "verdict": verdict, "faults": faults}, status=status)
    if on_terminal():
        return as_line("\n".join(faults) or str(square.verdict()), status=status)
    return as_line(verdict, faults, status)
