from dataclasses import replace

import click

from kletka.cli._command import command, seed_option
from kletka.cli._output import progress
from kletka.cli._paper import Printout, paper_options
from kletka.cli.squares._parser import kind_argument
from kletka.messages import say
from kletka.squares.kinds import KINDS
from kletka.squares.printing import MAX_PRINTED, chapter, puzzles


@command("squares-cli.print")
@kind_argument
@click.argument("order", type=int)
@click.option("--count", type=click.IntRange(1, MAX_PRINTED), default=6)
@click.option("--hard", is_flag=True)
@seed_option
@paper_options()
def run(kind: str, order: int, count: int, hard: bool, seed: int, printout: Printout) -> None:
    made = []
    with progress(say("cli.working")) as job:
        for puzzle in puzzles(KINDS[kind], order, count, hard, seed):
            made.append(puzzle)
            job.report(len(made), count)
    layout = replace(printout.layout, title=printout.layout.title or say(f"squares.{kind}.title"))
    replace(printout, layout=layout).write([chapter(made)])
