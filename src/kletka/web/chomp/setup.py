"""The pages on which a board is chosen: a new game, the solver and the divisor game."""

from fastapi import APIRouter, Request, Response

from kletka.chomp.game import GAME
from kletka.web.shared.responses import page

router = APIRouter(prefix="/chomp", include_in_schema=False)


@router.get("")
def new_game(request: Request, board: str = GAME.options["board"]) -> Response:
    return page(request, "chomp/new.html", board=board, robots=GAME.robots)


@router.get("/solver")
def solver_page(request: Request, board: str = "8x10") -> Response:
    return page(request, "chomp/solver.html", board=board)


@router.get("/divisors")
def divisors(request: Request, number: str = "144") -> Response:
    return page(request, "chomp/divisors.html", number=number, robots=GAME.robots)
