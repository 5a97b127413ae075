"""/squares: check, complete, make and print Latin and magic squares."""

from fastapi import APIRouter, Request, Response

from kletka.app import squares
from kletka.app.squares import (
    MAX_PRINTED_ONLINE,
    MAX_SHOWN_ORDER,
    MAX_TYPED,
    ShownSquare,
    SquareSheets,
    TypedSquare,
    WantedSquare,
)
from kletka.squares.kinds import KINDS
from kletka.web.shared.paper import add_sheet_routes
from kletka.web.shared.responses import page
from kletka.web.shared.visit import Visiting

SHEETS = "/api/squares/sheets"

router = APIRouter(tags=["squares"])
add_sheet_routes(router, SHEETS, SquareSheets, "squares")


@router.get("/squares", include_in_schema=False)
def squares_page(request: Request) -> Response:
    first = squares.made(WantedSquare(kind="latin", order=5, blanks="easy"))
    limits = {"most_order": MAX_SHOWN_ORDER, "most_typed": MAX_TYPED, "most_printed": MAX_PRINTED_ONLINE}
    return page(request, "squares/squares.html", api=SHEETS, kinds=KINDS, first=first, limits=limits)


@router.post("/api/squares/check")
async def check_square(typed: TypedSquare, visit: Visiting) -> ShownSquare:
    return await visit.quick.run(squares.checked, typed)


@router.post("/api/squares/complete")
async def complete_square(typed: TypedSquare, visit: Visiting) -> ShownSquare:
    return await visit.quick.run(squares.completed, typed)


@router.post("/api/squares/make")
async def make_square(wanted: WantedSquare, visit: Visiting) -> ShownSquare:
    return await visit.quick.run(squares.made, wanted)
