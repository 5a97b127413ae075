from collections.abc import Sequence
from functools import partial

from kletka.bulk import chunked
from kletka.cli._command import command, json_option
from kletka.cli._job import Job, job_options
from kletka.cli.sudoku._board import Style, board
from kletka.cli.sudoku._input import Output, answer_all, input_options, items
from kletka.messages import say
from kletka.sudoku.formats import Puzzle
from kletka.sudoku.setting import redundant_clues


@command("sudoku-cli.redundant")
@input_options
@json_option
@job_options
def run(inputs: Sequence[str], size: int | None, as_json: bool, job: Job) -> int:
    answer = partial(_answer, Style.wanted(as_json, job))
    return job.run(partial(answer_all, answer, as_json), chunked(items(inputs, size), 20))


def _answer(style: Style, puzzle: Puzzle) -> Output:
    grid = puzzle.grid
    cells = redundant_clues(grid)
    places = [grid.shape.place(cell) for cell in cells]
    if style.as_json:
        return {"puzzle": str(grid), "redundant": places}
    if style.boards:
        return board(grid, marked=cells) + "\n" + say("sudoku-cli.starred" if cells else "sudoku-cli.minimal")
    return " ".join(f"r{row}c{column}" for row, column in places) or "minimal"
