from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from kletka.bulk import chunked
from kletka.cli._command import command, json_option
from kletka.cli._job import Job, job_options
from kletka.cli._output import on_terminal, progress
from kletka.cli.sudoku._input import answer_all, input_options, items, print_answers
from kletka.cli.sudoku._steps import position_of
from kletka.messages import Message, say
from kletka.sudoku.formats import Puzzle
from kletka.sudoku.levels import level
from kletka.sudoku.planning import Progress
from kletka.sudoku.rating import rate
from kletka.sudoku.solver import solutions

_CHUNK = 16


@command("sudoku-rating.rate")
@input_options
@json_option
@job_options
def run(inputs: Sequence[str], size: int | None, as_json: bool, job: Job) -> int:
    in_words = on_terminal() and not job.output
    puzzles = items(inputs, size)
    first = list(islice(puzzles, 2))
    if len(first) == 1 and not (job.output or job.scheduler):
        return print_answers(partial(_watched, as_json, in_words), as_json, first)
    answer = partial(answer_all, partial(_answer, as_json, in_words), as_json)
    return job.run(answer, chunked(chain(first, puzzles), _CHUNK), processes=True)


def _watched(as_json: bool, in_words: bool, puzzle: Puzzle) -> str | dict[str, Any]:
    with progress(say("cli.working")) as report:
        return _answer(as_json, in_words, puzzle, report)


def _answer(
    as_json: bool, in_words: bool, puzzle: Puzzle, report: Progress | None = None
) -> str | dict[str, Any]:
    grid = puzzle.grid
    # A player's pencil marks may be wrong, so they count only where the givens leave a choice.
    marks_count = puzzle.candidates and len(solutions(grid)) > 1
    rating = rate(position_of(puzzle) if marks_count else grid, progress=report)
    if as_json:
        return {"puzzle": str(grid), "level": level(grid), "rating": rating.value, "hardest": rating.hardest}
    if in_words:
        name = Message(f"sudoku-making.level.{level(grid)}")
        return say("sudoku-rating.line", puzzle=grid, rating=rating.value, level=name, hardest=rating.title)
    return f"{grid} {rating.value:.1f} {level(grid)} {rating.hardest or '-'}"
