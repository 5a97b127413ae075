"""/tiles/patterns: the pattern maker and its downloads."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from kletka.drawing.paper import PAPERS, Paper
from kletka.tiles.patterns import COLOURINGS, TILINGS, Colouring, Pattern
from kletka.web.needs import Heavy
from kletka.web.pages.tiles.live import MaybeNumber, live_page
from kletka.web.responses import download, fragment

Export = Literal["poster.pdf", "picture.svg", "plotter.svg"]

router = APIRouter()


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

    def draw(self) -> str:
        pattern = self.pattern()
        return fragment(
            "tiles/pattern.html", pattern=pattern, picture=pattern.svg(woven=True, grid=self.grid)
        )

    def export(self, name: Export) -> bytes | str:
        if name == "poster.pdf":
            return self.pattern().pdf(grid=self.grid)
        return str(self.pattern().svg(woven=name == "picture.svg", grid=self.grid))


@router.get("/tiles/patterns", include_in_schema=False)
async def pattern_maker(request: Request, form: Annotated[Design, Query()], heavy: Heavy) -> Response:
    choices = {"tilings": TILINGS, "colourings": COLOURINGS, "papers": PAPERS}
    return await live_page(request, "tiles/patterns.html", heavy, form.draw, form=form, **choices)


@router.get("/tiles/patterns/{name}", include_in_schema=False)
async def export_pattern(name: Export, form: Annotated[Design, Query()], heavy: Heavy) -> Response:
    return download(await heavy.run(form.export, name), f"{form.tiling}-{name}")
