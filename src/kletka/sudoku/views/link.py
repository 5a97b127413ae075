"""A puzzle in the address of a page."""

from contextlib import suppress

from kletka.errors import BadInputError
from kletka.sudoku.model.grid import Grid


def link_query(puzzle: Grid) -> str:
    """Chat apps drop the dots at the end of a link, so blanks are zeros where that reads the same."""
    zeros = str(puzzle).replace(".", "0")
    with suppress(BadInputError):
        if str(Grid.parse(zeros)) == str(puzzle):
            return f"puzzle={zeros}"
    return f"puzzle={puzzle}&size={puzzle.shape.size}"
