"""Canonical forms for the commands that compare puzzles."""

from kletka.cli.sudoku._input import Item
from kletka.errors import KletkaError
from kletka.sudoku.formats import Mistake, Puzzle
from kletka.sudoku.grid import Grid
from kletka.sudoku.setting.forms import forms

CHUNK = 1000


def with_forms(chunk: list[Item]) -> list[tuple[Item, Grid | KletkaError]]:
    found = iter(forms([entry.grid for _, entry in chunk if isinstance(entry, Puzzle)]))
    return [(item, item.entry.error if isinstance(item.entry, Mistake) else next(found)) for item in chunk]
