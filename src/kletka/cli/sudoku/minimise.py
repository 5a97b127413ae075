from collections.abc import Sequence
from functools import partial

from kletka.bulk import chunked
from kletka.cli._command import command, json_option, seed_option
from kletka.cli._job import Job, job_options
from kletka.cli.sudoku._board import Style
from kletka.cli.sudoku._input import Output, answer_all, input_options, items
from kletka.sudoku.formats import Puzzle
from kletka.sudoku.setting import minimise


@command("sudoku-cli.minimise")
@input_options
@seed_option
@json_option
@job_options
def run(inputs: Sequence[str], size: int | None, seed: int | None, as_json: bool, job: Job) -> int:
    answer = partial(_answer, Style.wanted(as_json, job), seed)
    return job.run(partial(answer_all, answer, as_json), chunked(items(inputs, size), 20))


def _answer(style: Style, seed: int | None, puzzle: Puzzle) -> Output:
    return style.result(puzzle.grid, "minimal", minimise(puzzle.grid, seed))
