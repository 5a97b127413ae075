import click

from kletka.cli._command import command, json_option
from kletka.cli._output import json_line
from kletka.cli.squares._parser import kind_argument
from kletka.squares import count_latin, count_magic


@command("squares-cli.count")
@kind_argument
@click.argument("order", type=int)
@click.option("--reduced", is_flag=True)
@json_option
def run(kind: str, order: int, reduced: bool, as_json: bool) -> None:
    count = count_latin(order, reduced=reduced) if kind == "latin" else count_magic(order)
    fields = {"kind": kind, "order": order, "reduced": reduced or kind == "magic", "count": count}
    click.echo(json_line(fields) if as_json else count)
