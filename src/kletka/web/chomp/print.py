"""Worksheets and blank bars."""

from fastapi import APIRouter, Request, Response

from kletka.app.chomp.printing import ChompSheets
from kletka.chomp import worksheets
from kletka.web.shared.paper import add_sheet_routes
from kletka.web.shared.responses import page

router = APIRouter(tags=["chomp"])
add_sheet_routes(router, "/api/chomp/sheets", ChompSheets, "chomp")


@router.get("/chomp/print", include_in_schema=False)
def print_page(request: Request) -> Response:
    return page(request, "chomp/print.html", levels=worksheets.LEVELS, max_count=worksheets.MAX_COUNT)
