from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

import click

from kletka.cli._command import command, json_option
from kletka.cli._job import Job, Lines, job_options
from kletka.cli.sudoku._board import Style, board
from kletka.cli.sudoku._input import as_line, failure, items, joined, print_lines
from kletka.errors import BadInputError
from kletka.messages import say
from kletka.sudoku.fewest import fewest_clues, plan
from kletka.sudoku.formats import Mistake
from kletka.sudoku.solver import ImproperPuzzleError

if TYPE_CHECKING:
    from kletka.sudoku.fewest.search import Share


@command("sudoku-cli.fewest")
@click.argument("grid", required=False)
@click.option("--clues", type=int)
@click.option("--size", type=int)
@json_option
@job_options
def run(grid: str | None, clues: int | None, size: int | None, as_json: bool, job: Job) -> int:
    if grid is None and clues is None and size is not None:
        return job.run(partial(_proof, Style.wanted(as_json, job)), [size])
    if grid is None or clues is None:
        raise BadInputError("sudoku-cli.fewest-usage")
    item, *others = islice(items([grid], size), 2)
    if isinstance(item.entry, Mistake):
        raise item.entry.error
    if others:
        raise BadInputError("sudoku-formats.second-puzzle", line=others[0].entry.line)
    try:
        shares = plan(item.grid, clues)
    except ImproperPuzzleError as error:
        return print_lines(failure(item, error, as_json))
    if not job.run(partial(_search, as_json), shares, total=len(shares)):
        click.echo(say("sudoku-cli.no-such-puzzle", count=clues), err=True)
    return 0


def _search(as_json: bool, share: "Share") -> Lines:
    """The status says that a puzzle was found, since a job remembers that across an interruption."""
    puzzles = share.puzzles()
    lines = (
        as_line({"puzzle": str(grid), "clues": grid.clues} if as_json else str(grid)) for grid in puzzles
    )
    return joined(lines)._replace(status=int(bool(puzzles)))


def _proof(style: Style, size: int) -> Lines:
    clues, example, grids = fewest_clues(size)
    if style.as_json:
        return as_line({"size": size, "clues": clues, "example": str(example), "grids": len(grids)})
    verdict = say("sudoku-cli.proved", size=size, clues=clues, count=len(grids), example=example)
    return (
        as_line(f"{verdict}\n{board(example)}")
        if style.boards
        else as_line(str(clues))._replace(notes=[verdict])
    )
