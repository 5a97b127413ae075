"""The list of tile games, and a page of rules for each."""

from fastapi import APIRouter, Request, Response

from kletka import games
from kletka.app.tiles.figures import FIGURES
from kletka.errors import NotFoundError
from kletka.messages import listing
from kletka.web.shared.responses import page

router = APIRouter(include_in_schema=False)


@router.get("/tiles/games")
def all_games(request: Request) -> Response:
    covers = [(games.load(name), figures()["scoring"][0].picture) for name, figures in FIGURES.items()]
    return page(request, "tile_games/games.html", covers=covers)


@router.get("/tiles/games/{name}")
def rules(request: Request, name: str) -> Response:
    if name not in FIGURES:
        raise NotFoundError("play.no-such-game", name=name[:40], games=listing(FIGURES, "or"))
    return page(request, "tile_games/rules.html", game=games.load(name), figures=FIGURES[name]())
