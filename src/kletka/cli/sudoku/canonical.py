from collections.abc import Sequence
from functools import partial

from kletka.bulk import chunked
from kletka.cli._command import command, json_option
from kletka.cli._job import Job, Lines, job_options
from kletka.cli.sudoku._board import Style
from kletka.cli.sudoku._forms import CHUNK, with_forms
from kletka.cli.sudoku._input import Item, as_line, failure, input_options, items, joined
from kletka.errors import KletkaError


@command("sudoku-cli.canonical")
@input_options
@json_option
@job_options
def run(inputs: Sequence[str], size: int | None, as_json: bool, job: Job) -> int:
    return job.run(partial(_answer, Style.wanted(as_json, job)), chunked(items(inputs, size), CHUNK))


def _answer(style: Style, chunk: list[Item]) -> Lines:
    return joined(
        failure(item, form, style.as_json)
        if isinstance(form, KletkaError)
        else as_line(style.result(item.grid, "canonical", form))
        for item, form in with_forms(chunk)
    )
