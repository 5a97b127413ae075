"""My games: every saved game, with the best times of Sudoku."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from kletka.app import carrying, my_games
from kletka.app.my_games import FAMILIES, Family
from kletka.app.sudoku.records import best_times
from kletka.app.sudoku.titles import clock, plain_title
from kletka.games import GAMES
from kletka.web.shared.bodies import takes_up_to
from kletka.web.shared.responses import download, json_lines, page
from kletka.web.shared.visit import Visiting

Skip = Annotated[int, Query(ge=0)]

router = APIRouter()


@router.get("/play", include_in_schema=False)
async def saved_games(
    request: Request, visit: Visiting, show: Family | None = None, skip: Skip = 0
) -> Response:
    return page(
        request,
        "my_games/my_games.html",
        games=await my_games.listed(visit, show, skip),
        show=show,
        families=FAMILIES,
        best=await visit.runner.call(best_times, visit) if show == "sudoku" else None,
        clock=clock,
        plain_title=plain_title,
        new=GAMES,
        max_file=carrying.MAX_FILE_BYTES,
    )


@router.get("/sudoku/play/games", include_in_schema=False)
async def saved_sudokus(request: Request, visit: Visiting, skip: Skip = 0) -> Response:
    return await saved_games(request, visit, "sudoku", skip)


@router.get("/play/{game}/thumbnail.svg", include_in_schema=False)
async def thumbnail(game: str, visit: Visiting) -> Response:
    return Response(str(await my_games.thumbnail(visit, game)), media_type="image/svg+xml")


@router.get("/api/games", response_model=carrying.Luggage)
async def export_games(visit: Visiting) -> Response:
    """Every game of this visitor's as one file, but for unfinished games with friends."""
    return download(await visit.runner.call(carrying.export, visit), f"kletka-{date.today()}.json")


@router.post("/api/games", openapi_extra={"requestBody": {"content": {"application/json": {"schema": {}}}}})
@takes_up_to(carrying.MAX_FILE_BYTES)
async def import_games(request: Request, visit: Visiting) -> Response:
    """Add the games of such a file. JSON lines: progress, then how many were `added`, and so on."""
    return await json_lines(carrying.take_in(visit, await request.body()))


@router.delete("/api/games/{game}", status_code=204)
async def delete_any_game(game: str, visit: Visiting) -> None:
    await my_games.delete(visit, game)
