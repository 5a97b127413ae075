"""Sheets and books, of new puzzles or of one's own."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal

from pydantic import Field

from kletka.app.paper import PREVIEW_ITEMS, PaperForm
from kletka.drawing.export import Kind, export
from kletka.drawing.sheets import Chapter, Layout
from kletka.errors import BadInputError, KletkaError
from kletka.messages import say
from kletka.sudoku.formats import Mistake, read
from kletka.sudoku.logic.levels import LEVELS, Level
from kletka.sudoku.making.recipe import mixture
from kletka.sudoku.model.shape import SHAPES
from kletka.sudoku.model.symbols import SymbolSet
from kletka.sudoku.views import printing
from kletka.sudoku.views.printing import MAX_ADDRESS, Entry, Style

MAX_PRINTED_ONLINE = 1000
MAX_OWN_CHARACTERS = 400_000


class SudokuSheets(PaperForm):
    sizes: list[int] = Field([9], max_length=len(SHAPES))
    levels: list[Level] = Field(["easy"], max_length=len(LEVELS))
    amount: int = Field(1, ge=1, le=MAX_PRINTED_ONLINE)
    unit: Literal["puzzles", "sheets"] = "sheets"
    symmetry: str = Field("none", max_length=20)
    puzzles: str = Field("", max_length=MAX_OWN_CHARACTERS, description="Printed instead of new puzzles")
    symbols: SymbolSet = "digits"
    large: bool = False
    rules: bool = False
    base_url: str = Field("", max_length=MAX_ADDRESS)

    def layout(self) -> Layout:
        return PaperForm.layout(self.model_copy(update={"title": self.title or say("sudoku-print.title")}))

    def style(self) -> Style:
        return Style(self.symbols, self.large, self.rules, self.base_url.strip())

    def chapters(self, sample: bool) -> Sequence[Chapter]:
        return printing.chapters(self.entries(sample), self.style(), by_level=self.book)

    def entries(self, sample: bool) -> list[Entry]:
        if self.puzzles.strip():
            return _own_entries(self.puzzles)
        recipes = mixture(self.sizes or [9], self.levels, self.symmetry)
        count, pages = (self.amount, None) if self.unit == "puzzles" else (None, self.amount)
        shares = printing.share_out(recipes, self.layout(), self.style(), count, pages, MAX_PRINTED_ONLINE)
        entries = []
        for recipe, share in shares.items():
            made = printing.new_entries({recipe: min(share, PREVIEW_ITEMS) if sample else share}, self.seed)
            entries += made + made[-1:] * (share - len(made))
        return entries


def first_picture(form: SudokuSheets, kind: Kind) -> bytes:
    return export(
        printing.single_picture(form.entries(sample=True)[0], form.style(), solved=form.answers == "only"),
        kind,
    )


def _own_entries(text: str) -> list[Entry]:
    found = list(islice(read(text), MAX_PRINTED_ONLINE + 1))
    printing.check_count(len(found), MAX_PRINTED_ONLINE)
    if not found:
        raise BadInputError("sudoku-formats.no-puzzle")
    entries = []
    for puzzle in found:
        if isinstance(puzzle, Mistake):
            raise puzzle.error
        try:
            entries.append(Entry.of(puzzle.grid))
        except KletkaError as error:
            raise BadInputError("sudoku-print.on-line", line=puzzle.line, reason=error.message) from None
    return entries
