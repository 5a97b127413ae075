"""/tiles/print: sets to cut out, and cards for the serpent puzzle."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from kletka.app.tiles.printing import Cutouts, SerpentCards
from kletka.drawing.paper import PAPERS
from kletka.tiles.cutouts import SETS
from kletka.tiles.puzzles.cards import LEVELS, MAX_CARDS
from kletka.web.shared.live import live_page
from kletka.web.shared.paper import add_sheet_routes
from kletka.web.shared.responses import download, fragment, page
from kletka.web.shared.visit import Visiting

CARDS_API = "/api/tiles/cards"

router = APIRouter(tags=["tiles"])
add_sheet_routes(router, CARDS_API, SerpentCards, "serpents")


@router.get("/tiles/print", include_in_schema=False)
async def cutouts(request: Request, form: Annotated[Cutouts, Query()], visit: Visiting) -> Response:
    sets = ("tantrix 1-10", *SETS, "6x1", "3x2", "8x1", "own")
    if form.set not in sets and not form.own.strip():  # the address may name any tiles as its set
        form.own = form.set
    return await live_page(
        request, "tiles/print.html", visit, partial(_drawn, form), form=form, sets=sets, papers=PAPERS
    )


@router.get("/tiles/print/tiles.pdf", include_in_schema=False)
async def print_cutouts(form: Annotated[Cutouts, Query()], visit: Visiting) -> Response:
    return download(await visit.long.run(form.pdf), "tiles.pdf")


@router.get("/tiles/print/cards", include_in_schema=False)
async def cards(request: Request) -> Response:
    return page(request, "tiles/cards.html", api=CARDS_API, levels=LEVELS, most=MAX_CARDS)


def _drawn(form: Cutouts) -> str:
    return fragment("tiles/sheet.html", pages=form.pages())
