"""/sudoku/print: sheets and books, with a preview."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from kletka.app.sudoku.printing import MAX_PRINTED_ONLINE, SudokuSheets, first_picture
from kletka.sudoku.logic.levels import LEVELS
from kletka.sudoku.making.recipe import SYMMETRIES
from kletka.sudoku.model.shape import SHAPES
from kletka.sudoku.model.symbols import SYMBOL_SETS
from kletka.web.shared.paper import add_sheet_routes
from kletka.web.shared.responses import download, page
from kletka.web.shared.visit import Visiting

API = "/api/sudoku/sheets"

router = APIRouter(tags=["sudoku"])
add_sheet_routes(router, API, SudokuSheets, "sudoku")


@router.get("/sudoku/print", include_in_schema=False)
async def print_page(request: Request) -> Response:
    choices: dict[str, Any] = {
        "sizes": SHAPES,
        "levels": LEVELS,
        "symbol_sets": SYMBOL_SETS,
        "symmetries": SYMMETRIES,
    }
    # A phone cannot reach an address on loopback, so offer the one on the network if there is one.
    address = request.app.state.address.public or str(request.base_url).rstrip("/")
    own = request.query_params.get("puzzle", "")
    return page(
        request, "sudoku/print.html", api=API, address=address, own=own, most=MAX_PRINTED_ONLINE, **choices
    )


@router.post(
    f"{API}/picture/{{kind}}",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}, "image/png": {}}}},
)
async def export_first_puzzle(kind: Literal["svg", "png"], form: SudokuSheets, visit: Visiting) -> Response:
    return download(await visit.long.run(first_picture, form, kind), form.filename("sudoku", kind))
