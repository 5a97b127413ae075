from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import click

from kletka.cli._command import command, json_option
from kletka.cli._job import Job, Lines, job_options
from kletka.cli.sudoku._board import Style, board
from kletka.cli.sudoku._input import Item, as_line, failure, from_each, input_options, items, joined
from kletka.errors import KletkaError
from kletka.sudoku import solver
from kletka.sudoku.batch import effort, outcome, solve_many
from kletka.sudoku.batch.stream import Run, read_runs
from kletka.sudoku.formats import Mistake, Puzzle
from kletka.sudoku.grid import Grid
from kletka.sudoku.shape import SHAPES

Part = tuple[str, Run | Puzzle | Mistake]

_CHUNK = 4096  # puzzles in runs; a lone one costs about as much as sixteen of those


@command("sudoku-cli.solve")
@input_options
@json_option
@job_options
def run(inputs: Sequence[str], size: int | None, as_json: bool, job: Job) -> int:
    if Style.wanted(as_json, job).boards:
        return max(
            _show(item, result) for chunk in _chunks(items(inputs, size)) for item, result in _solved(chunk)
        )
    return job.run(partial(_answer, as_json), _chunks(from_each(inputs, partial(read_runs, size=size))))


def _chunks(parts: Iterable[Part]) -> Iterator[list[Part]]:
    chunk, weight = [], 0.0
    for source, part in parts:
        chunk.append((source, part))
        weight += (
            len(part.puzzles)
            if isinstance(part, Run)
            else 16 * (effort(part.grid) if isinstance(part, Puzzle) else 1)
        )
        if weight >= _CHUNK:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk


def _solved(chunk: list[Part]) -> Iterator[tuple[Item, Grid | KletkaError]]:
    """The result for each part that is not a run."""
    grids = [part.grid for _, part in chunk if isinstance(part, Puzzle)]
    results = solve_many(grids, warm=any(isinstance(part, Run) for _, part in chunk))
    for source, part in chunk:
        if isinstance(part, Puzzle):
            yield Item(source, part), _with_marks(part, next(results))
        elif isinstance(part, Mistake):
            yield Item(source, part), part.error


def _with_marks(puzzle: Puzzle, result: Grid | KletkaError) -> Grid | KletkaError:
    """A player's pencil marks may be wrong, so they count only where the givens leave a choice."""
    if puzzle.candidates and isinstance(result, solver.ImproperPuzzleError) and result.solutions:
        try:
            found = solver.solutions(puzzle.grid, candidates=puzzle.candidates)
        except KletkaError as error:
            return error
        return found[0] if len(found) == 1 else solver.improper(found)
    return result


def _answer(as_json: bool, chunk: list[Part]) -> Lines:
    lone = _solved(chunk)
    return joined(
        _run_lines(source, part, as_json) if isinstance(part, Run) else _line(*next(lone), as_json)
        for source, part in chunk
    )


def _line(item: Item, result: Grid | KletkaError, as_json: bool) -> Lines:
    if isinstance(result, KletkaError):
        return failure(item, result, as_json)
    return _solution_line(str(item.grid), str(result), as_json)


def _solution_line(puzzle: str, solution: str, as_json: bool) -> Lines:
    return as_line({"puzzle": puzzle, "solution": solution} if as_json else solution)


def _run_lines(source: str, run: Run, as_json: bool) -> Lines:
    """All the lines are written as if solved, and those that were not are then replaced."""
    import numpy as np

    from kletka.sudoku.batch.arrays import solve_array
    from kletka.sudoku.batch.text_kernel import write_cells

    counts, solutions = solve_array(SHAPES[9], run.puzzles)
    pattern = _solution_line("P" * 81, "S" * 81, as_json).text
    text = bytearray(pattern) * len(counts)
    lines = np.frombuffer(text, np.uint8).reshape(len(counts), -1)
    write_cells(solutions.reshape(len(counts), -1), lines, pattern.index(b"S"))
    if as_json:
        write_cells(run.puzzles, lines, pattern.index(b"P"))
    pieces, done = [], 0
    for i in np.flatnonzero(counts != 1).tolist():
        puzzle = run.puzzle(i)
        result = outcome(puzzle.grid, counts[i], solutions[i].tolist())
        pieces += [Lines(lines[done:i].tobytes()), _line(Item(source, puzzle), result, as_json)]
        done = i + 1
    return joined([*pieces, Lines(lines[done:].tobytes())])


def _show(item: Item, result: Grid | KletkaError) -> int:
    """Draw the solution, or the cells that are at fault, and return the exit status."""
    givens = item.entry.grid if isinstance(item.entry, Puzzle) else None
    if isinstance(result, Grid):
        click.echo(board(result, givens))
        return 0
    lines = failure(item, result, as_json=False)
    click.echo(lines.notes[0], err=True)
    if givens and isinstance(result, solver.ClashError):
        click.echo(board(givens, marked=result.cells))
    elif isinstance(result, solver.ImproperPuzzleError):
        for solution in result.solutions:
            click.echo(board(solution, givens, Grid.differences(*result.solutions)))
    return lines.status
