import click

from kletka.cli._command import command, json_option
from kletka.cli._output import json_line, progress
from kletka.messages import say
from kletka.sudoku.counting import average, burnside_terms, count_grids, countable
from kletka.sudoku.counting.symmetries import symmetry_classes


@command("counting.count")
@click.option("--size", type=int, default=9)
@click.option("--essentially-different", is_flag=True)
@json_option
def run(size: int, essentially_different: bool, as_json: bool) -> None:
    count = _different(size) if essentially_different else count_grids(size)
    fields = {"size": size, "essentially_different": essentially_different, "count": count}
    click.echo(json_line(fields) if as_json else count)


def _different(size: int) -> int:
    classes = len(symmetry_classes(countable(size)))
    terms = []
    with progress(say("counting.classes")) as job:
        for term in burnside_terms(size):
            terms.append(term)
            job.report(len(terms), classes)
    return average(terms)
