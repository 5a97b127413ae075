"""The pages round a match."""

from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup

from kletka import games
from kletka.messages import say
from kletka.web import boards
from kletka.web.matches.frame import status
from kletka.web.matches.setup import MAX_NAME, MAX_SEATS, MAX_THINK_SECONDS
from kletka.web.needs import Games, Matches, Visitor
from kletka.web.responses import page

LISTED_AT_ONCE = 20

router = APIRouter(include_in_schema=False)


@router.get("/play")
async def saved_games(
    request: Request, visitor: Visitor, store: Games, hall: Matches, skip: Annotated[int, Query(ge=0)] = 0
) -> Response:
    saved = store.games(visitor, *games.GAMES)
    rows = []
    for each in saved[skip : skip + LISTED_AT_ONCE]:
        sitting = await hall.find(each.id, visitor)
        rows.append((each, sitting.names, status(sitting, sitting.seats_of(visitor))))
    older = skip + LISTED_AT_ONCE if len(saved) > skip + LISTED_AT_ONCE else None
    return page(request, "matches/saved.html", rows=rows, older=older, games=games.GAMES, visitor=visitor)


@router.get("/play/new/{name}")
def new_match(
    name: str, request: Request, friends: Annotated[int, Query(ge=0, lt=MAX_SEATS)] = 0
) -> Response:
    game = games.load(name)
    options = {option: request.query_params.get(option, usual) for option, usual in game.options.items()}
    return page(
        request,
        "matches/new.html",
        game=game,
        board=boards.load(name),
        options=options,
        friends=friends,
        max_name=MAX_NAME,
        max_think=MAX_THINK_SECONDS,
        think=request.app.state.think,
        open_to_friends=bool(request.app.state.address.public),
    )


@router.get("/play/{match}")
async def match_page(match: str, request: Request, visitor: Visitor, hall: Matches) -> Response:
    sitting = await hall.find(match, visitor)
    invitation = None
    if sitting.free_seats:
        address = request.app.state.address
        # A host who came by one of the server's names knows best how it is reached.
        named = request.url.hostname in address.names
        public = str(request.base_url).rstrip("/") if named else address.public
        link = f"{public or address.local}/join?code={sitting.saved.code}"
        code = segno.make(link, micro=False).svg_inline(scale=5, light="#fff", omitsize=True)
        invitation = {"link": link, "qr": Markup(code) if public else None}
    title = say(f"play.games.{sitting.setup.game}")
    board = boards.load(sitting.setup.game)
    return page(
        request, "matches/match.html", sitting=sitting, title=title, board=board, invitation=invitation
    )


@router.get("/join")
def join(request: Request, code: str = "") -> Response:
    return page(request, "matches/join.html", code=code, max_name=MAX_NAME)
