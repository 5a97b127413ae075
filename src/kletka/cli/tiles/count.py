import click

from kletka.cli._command import command, json_option
from kletka.messages import say
from kletka.tiles import census


@command("tiles-cli.count")
@click.argument("sides", type=int)
@click.argument("entries", type=int)
@click.option("--reflections", is_flag=True)
@click.option("--colours", "--colors", type=int, default=1)
@json_option
def run(sides: int, entries: int, reflections: bool, colours: int, as_json: bool) -> None:
    total = census.digits(census.count(sides, entries, reflections=reflections, colours=colours))
    # Written by hand, since json.dumps refuses a number of so many digits.
    click.echo(f'{{"sides": {sides}, "entries": {entries}, "count": {total}}}' if as_json else total)
    if total == "0":
        click.echo(say("tiles.odd"), err=True)
