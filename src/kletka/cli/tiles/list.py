import sys

import click

from kletka.cli._command import command, json_option
from kletka.cli._output import on_terminal, progress
from kletka.messages import say
from kletka.tiles import census


@command("tiles-cli.list")
@click.argument("sides", type=int)
@click.argument("entries", type=int)
@click.option("--reflections", is_flag=True)
@click.option("--clockwise", is_flag=True)
@json_option
def run(sides: int, entries: int, reflections: bool, clockwise: bool, as_json: bool) -> None:
    from kletka.tiles.listing import Description, descriptions

    def line(tile: Description) -> str:
        if as_json:  # nothing here needs escaping, and json.dumps would double the time
            positions = '", "'.join(tile.positions)
            return f'{{"pairs": "{tile.pairs}", "code": "{tile.code}", "positions": ["{positions}"]}}\n'
        return f"{tile.pairs}\t{tile.code}\t{len(tile.positions)}\n"

    total, done = census.listable_count(sides, entries, reflections), 0
    if not total:
        click.echo(say("tiles.odd"), err=True)
        return
    batches = descriptions(*census.polygon(sides, entries), reflections, clockwise)
    if on_terminal():  # the lines themselves show the progress
        sys.stdout.writelines(line(tile) for batch in batches for tile in batch)
        click.echo(say("tiles-cli.list.total", count=total), err=True)
        return
    with progress(say("cli.working")) as job:
        for batch in batches:
            sys.stdout.write("".join(map(line, batch)))
            done += len(batch)
            job.report(done, total)
