"""Worksheets and blank bars."""

from typing import Literal

from pydantic import Field

from kletka.app.paper import PaperForm
from kletka.chomp import worksheets
from kletka.chomp.box import parse_board
from kletka.drawing.sheets import Chapter
from kletka.messages import say


class ChompSheets(PaperForm):
    kind: Literal["easy", "medium", "hard", "blank"] = "easy"
    board: str = Field("4x7", max_length=2000, description="The blank bar")
    count: int = Field(6, ge=1, le=worksheets.MAX_COUNT)
    poison: Literal["bottom", "top"] = "bottom"

    @property
    def set_number(self) -> int | None:
        return None if self.kind == "blank" else self.seed

    def usual_title(self) -> str:
        return say("chomp.sheets.blanks") if self.book else ""  # a title page needs one

    def chapters(self, sample: bool) -> list[Chapter]:
        if self.kind == "blank":
            return [worksheets.blank_chapter(parse_board(self.board), self.count, self.poison)]
        return [worksheets.exercise_chapter(self.kind, self.count, self.seed, self.poison)]
