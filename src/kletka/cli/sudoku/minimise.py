from collections.abc import Sequence
from functools import partial

from kletka.bulk import chunked
from kletka.cli._answers import Output, answer_all
from kletka.cli._command import command, json_option, seed_option
from kletka.cli._job import Bulk, bulk_options
from kletka.cli.sudoku._board import Style
from kletka.cli.sudoku._parser import input_options, puzzles_in
from kletka.sudoku.formats import Puzzle
from kletka.sudoku.making.setting import minimise


@command("sudoku-cli.minimise")
@input_options
@seed_option
@json_option
@bulk_options
def run(inputs: Sequence[str], size: int | None, seed: int | None, as_json: bool, bulk: Bulk) -> int:
    answer = partial(_answer, Style.wanted(as_json, bulk), seed)
    return bulk.run(partial(answer_all, answer, as_json), chunked(puzzles_in(inputs, size), 20))


def _answer(style: Style, seed: int | None, puzzle: Puzzle) -> Output:
    return style.result(puzzle.grid, "minimal", minimise(puzzle.grid, seed))
