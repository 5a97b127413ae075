"""Setting up a game, the solver, the divisor game and the lesson."""

from functools import cache

from fastapi import APIRouter, Request, Response

from kletka.chomp import lesson, solver
from kletka.chomp.game import GAME
from kletka.chomp.picture import openings_chart
from kletka.web.responses import page

router = APIRouter(prefix="/chomp", include_in_schema=False)

#: One bar for each way that stealing can go, and the one where it fails.
STEALING_BOARDS = ("3x5", "4x7", "2x4", "1x1")
#: Up to the classic bar with two openings.
CHART_SIZE = (8, 10)

_openings = cache(solver.openings)


@router.get("")
def new_game(request: Request, board: str = GAME.options["board"]) -> Response:
    return page(request, "chomp/new.html", board=board, robots=GAME.robots)


@router.get("/solver")
def solver_page(request: Request, board: str = "8x10") -> Response:
    return page(request, "chomp/solver.html", board=board)


@router.get("/divisors")
def divisors(request: Request, number: str = "144") -> Response:
    return page(request, "chomp/divisors.html", number=number, robots=GAME.robots)


@router.get("/learn")
def learn(request: Request) -> Response:
    return page(
        request,
        "chomp/learn.html",
        example=lesson.example_game(),
        scenes=lesson.example_scenes(),
        thefts={board: lesson.stealing(board) for board in STEALING_BOARDS},
        chart=openings_chart(_openings(*CHART_SIZE)),
    )
