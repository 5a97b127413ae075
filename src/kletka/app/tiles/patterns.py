"""A pattern as its maker's form describes it."""

from typing import Literal

from pydantic import BaseModel, Field

from kletka.app.fields import MaybeNumber
from kletka.drawing.paper import Paper
from kletka.tiles.patterns import Colouring, Pattern

Export = Literal["poster.pdf", "picture.svg", "plotter.svg"]


class Design(BaseModel):
    tiling: str = Field("truchet", max_length=20)
    columns: int = Pattern.columns
    rows: MaybeNumber = None
    tiles: str = Field("", max_length=500)
    repeat: MaybeNumber = None
    rule: str = Field("", max_length=500)
    colouring: Colouring = "paths"
    paper: str = Field("A4", max_length=40)
    landscape: bool = False
    grid: bool = False
    seed: int = Field(1, ge=0, lt=2**63)

    def pattern(self) -> Pattern:
        paper = Paper.parse(self.paper)
        turned = Paper(max(paper), min(paper)) if self.landscape else paper
        return Pattern(paper=turned, **self.model_dump(exclude={"paper", "landscape", "grid"}))

    def filename(self, name: Export) -> str:
        return f"{self.tiling}-{name}" if self.rule.strip() else f"{self.tiling}-{self.seed}-{name}"

    def export(self, name: Export) -> bytes | str:
        if name == "poster.pdf":
            return self.pattern().pdf(grid=self.grid)
        return str(self.pattern().svg(woven=name == "picture.svg", grid=self.grid))
