"""Worksheets and blank bars."""

from typing import Literal

from pydantic import Field

from kletka.app.paper import PaperForm
from kletka.chomp import worksheets
from kletka.chomp.box import parse_board
from kletka.drawing.sheets import Chapter


class ChompSheets(PaperForm):
    kind: Literal["easy", "medium", "hard", "blank"] = "easy"
    board: str = Field("4x7", max_length=2000, description="The blank bar")
    count: int = Field(6, ge=1, le=worksheets.MAX_COUNT)
    poison: Literal["bottom", "top"] = "bottom"

    def chapters(self, sample: bool) -> list[Chapter]:
        if self.kind == "blank":
            return [worksheets.blank_chapter(parse_board(self.board), self.count, self.poison)]
        return [worksheets.exercise_chapter(self.kind, self.count, self.seed, self.poison)]
