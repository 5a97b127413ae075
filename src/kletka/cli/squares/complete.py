from functools import partial

import click

from kletka.cli._answers import Lines, as_line, print_answers
from kletka.cli._command import command, json_option
from kletka.cli._input import items
from kletka.cli._output import on_terminal
from kletka.cli.squares._parser import Squares, kind_argument, written
from kletka.squares.kinds import outcome
from kletka.squares.square import Square


@command("squares-cli.complete")
@kind_argument
@click.argument("inputs", nargs=-1)
@json_option
def run(kind: str, inputs: tuple[str, ...], as_json: bool) -> int:
    return print_answers(partial(_complete, as_json), as_json, items(Squares(kind), inputs))


def _complete(as_json: bool, square: Square) -> Lines:
    filled, unique = completion = square.complete()
    reasons = [fault.message for fault in square.faults()] or [outcome(completion, square)]
    notes = [reason.describe() for reason in reasons] if on_terminal() or not unique else []
    fields = {"square": str(square), "solution": str(filled or "none"), "unique": unique}
    text = written(filled) if filled else "none"
    return as_line(fields if as_json else text, notes, int(filled is None or unique is False))
