"""/numbers: how each famous number is computed, with a button that computes it."""

from fastapi import APIRouter, Request, Response

from kletka.sudoku.counting import count_essentially_different
from kletka.web.needs import Heavy
from kletka.web.pages.numbers.computations import Computation, compute
from kletka.web.pages.numbers.figures import figures
from kletka.web.responses import json_lines, page

router = APIRouter(tags=["numbers"])


@router.get("/numbers", include_in_schema=False)
def numbers_page(request: Request) -> Response:
    return page(request, "numbers/numbers.html", figures=figures())


@router.post(
    "/api/numbers/{computation}",
    response_class=Response,
    responses={200: {"content": {"application/x-ndjson": {}}}},
)
async def compute_number(computation: Computation, heavy: Heavy) -> Response:
    """Lines of `done` and `total` while the work goes on, then one with the `number` as a string."""
    return await json_lines(heavy.stream(compute, computation))


def warm_up() -> None:
    count_essentially_different(4)
