"""Canonical forms for the commands that compare puzzles."""

from kletka.cli._input import Item
from kletka.errors import KletkaError
from kletka.sudoku.formats import Puzzle
from kletka.sudoku.making.setting.forms import forms
from kletka.sudoku.model.grid import Grid

CHUNK = 1000


def with_forms(chunk: list[Item[Puzzle]]) -> list[tuple[Item[Puzzle], Grid | KletkaError]]:
    found = iter(forms([item.entry.grid for item in chunk if isinstance(item.entry, Puzzle)]))
    return [(item, next(found) if isinstance(item.entry, Puzzle) else item.entry) for item in chunk]
