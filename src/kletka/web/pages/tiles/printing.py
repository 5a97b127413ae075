"""/tiles/print: sets to cut out, and cards for the serpent puzzle."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, BeforeValidator, Field

from kletka.drawing.paper import PAPERS, Paper
from kletka.drawing.sheets import Chapter
from kletka.tiles.cutouts import SETS, cutout_pages, cutout_pdf
from kletka.tiles.puzzles.cards import LEVELS, MAX_CARDS, card_chapters, serpent_cards
from kletka.web.needs import Heavy
from kletka.web.pages.tiles.live import live_page
from kletka.web.paper import PaperForm, add_sheet_routes
from kletka.web.responses import download, fragment, page

CARDS_API = "/api/tiles/cards"

router = APIRouter(tags=["tiles"])


class Cutouts(BaseModel):
    set: str = Field("tantrix 1-10", max_length=40)
    own: str = Field("", max_length=2000)
    side: Annotated[float | None, BeforeValidator(lambda text: text or None)] = None
    copies: int = 1
    paper: str = Field("A4", max_length=40)

    def _order(self) -> tuple[Any, ...]:
        return self.own.strip() or self.set, self.side, Paper.parse(self.paper), self.copies

    def draw(self) -> str:
        return fragment("tiles/sheet.html", pages=cutout_pages(*self._order()))

    def pdf(self) -> bytes:
        return cutout_pdf(*self._order())


class SerpentCards(PaperForm):
    level: str | None = Field(None, max_length=20, description="By default the cards rise through all levels")
    count: int = Field(12, ge=1, le=MAX_CARDS)
    pieces: bool = False

    def chapters(self, sample: bool) -> Sequence[Chapter]:
        return card_chapters(serpent_cards(self.level, self.count, self.seed), self.pieces)


add_sheet_routes(router, CARDS_API, SerpentCards, "serpents.pdf")


@router.get("/tiles/print", include_in_schema=False)
async def cutouts(request: Request, form: Annotated[Cutouts, Query()], heavy: Heavy) -> Response:
    sets = ("tantrix 1-10", *SETS, "6x1", "3x2", "8x1")
    return await live_page(request, "tiles/print.html", heavy, form.draw, form=form, sets=sets, papers=PAPERS)


@router.get("/tiles/print/tiles.pdf", include_in_schema=False)
async def print_cutouts(form: Annotated[Cutouts, Query()], heavy: Heavy) -> Response:
    return download(await heavy.run(form.pdf), "tiles.pdf")


@router.get("/tiles/print/cards", include_in_schema=False)
async def cards(request: Request) -> Response:
    return page(request, "tiles/cards.html", api=CARDS_API, levels=LEVELS, most=MAX_CARDS)
