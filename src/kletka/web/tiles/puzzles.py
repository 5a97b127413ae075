"""/tiles/puzzles: choosing a puzzle."""

from fastapi import APIRouter, Request, Response

from kletka.app import my_games
from kletka.app.tiles import puzzles, scene
from kletka.messages import current_language
from kletka.tiles.puzzles.cards import LEVELS
from kletka.tiles.puzzles.solitaire import SOLITAIRE_COLOURS
from kletka.tiles.sets import TANTRIX_COLOURS
from kletka.web.shared.responses import page
from kletka.web.shared.visit import Visiting

router = APIRouter(tags=["tiles"])


@router.get("/tiles/puzzles", include_in_schema=False)
async def choose(request: Request, visit: Visiting) -> Response:
    return page(
        request,
        "tiles/puzzles.html",
        emblems=puzzles.emblems(current_language.get()),
        named=scene.NAMED,
        title_of=scene.title,
        states=await visit.runner.call(puzzles.ticks, visit),
        games=await my_games.listed(visit, "tile-puzzles"),
        levels=LEVELS,
        solitaire_colours=SOLITAIRE_COLOURS,
        colours=TANTRIX_COLOURS,
    )


@router.post("/api/tiles/puzzles")
async def start_tile_puzzle(choice: puzzles.PuzzleChoice, visit: Visiting) -> puzzles.PuzzleStarted:
    """Begin a puzzle, or go back to it if it has been begun."""
    return await puzzles.start(visit, choice)
