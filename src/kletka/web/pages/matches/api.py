"""The routes by which a match is played."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse, StreamingResponse
from pydantic import BaseModel, Field

from kletka.errors import IllegalMoveError
from kletka.play import transcript
from kletka.store import Guest
from kletka.web.matches import thinking
from kletka.web.matches.frame import Frame, frame, news
from kletka.web.matches.setup import MAX_NAME, Name, Seat, Setting, Setup
from kletka.web.matches.sitting import Sitting
from kletka.web.needs import Heavy, Matches, Visitor
from kletka.web.responses import download, json_lines

MAX_ACTIONS = 50

router = APIRouter(prefix="/api")
warm_up = thinking.warm_up


async def _sitting(match: str, visitor: Visitor, hall: Matches) -> Sitting:
    return await hall.find(match, visitor)


Mine = Annotated[Sitting, Depends(_sitting)]


class FrameResponse(Response):
    media_type = "application/json"


class Opened(BaseModel):
    id: str


class Seen(BaseModel):
    number: int = Field(ge=0)


class Moves(Seen):
    actions: list[Setting] = Field(min_length=1, max_length=MAX_ACTIONS)


class Advice(BaseModel):
    actions: list[str]
    text: str


class Written(BaseModel):
    text: str


class Knock(BaseModel):
    code: Name
    name: Name = ""


@router.post("/matches")
async def open_match(setup: Setup, request: Request, visitor: Visitor, hall: Matches) -> Opened:
    if "think" not in setup.model_fields_set:
        setup.think = request.app.state.think
    return Opened(id=(await hall.open(visitor, setup)).saved.id)


@router.post("/transcripts")
async def import_match(written: Written, visitor: Visitor, hall: Matches, heavy: Heavy) -> Opened:
    """Open a written match. A player named after a robot is that robot; the rest sit at this screen."""
    game, options, names, events = await heavy.run(thinking.read_transcript, written.text)
    robots = ("random", "greedy", "strong")
    seats = [{"player": n} if n in robots else {"player": "human", "name": n[:MAX_NAME]} for n in names]
    setup = Setup(game=game, options=dict(options), seats=list(map(Seat.model_validate, seats)))
    return Opened(id=(await hall.open(visitor, setup, events)).saved.id)


@router.post("/rooms/join")
async def join_room(knock: Knock, request: Request, visitor: Visitor, hall: Matches) -> Opened:
    address = request.client.host if request.client else ""
    return Opened(id=(await hall.join(knock.code, Guest(visitor, knock.name), address)).saved.id)


@router.get("/matches/{match}", response_model=Frame)
async def look(sitting: Mine, visitor: Visitor, step: Annotated[int | None, Query(ge=0)] = None) -> Response:
    """The position with its legal `actions`, or the one after `step` actions."""
    sitting.wake()
    return FrameResponse(await frame(sitting, visitor, step, actions=True))


@router.get("/matches/{match}/frames", response_class=StreamingResponse)
async def follow(sitting: Mine, visitor: Visitor) -> Response:
    """Server-sent events: a frame at once, and another after each change."""

    async def frames() -> AsyncIterator[bytes]:
        yield b"retry: 1000\n\n"
        async for changed in sitting.watch():
            yield b"data: %b\n\n" % await news(sitting, visitor) if changed else b":\n\n"

    return StreamingResponse(frames(), media_type="text/event-stream")


@router.post("/matches/{match}/moves", response_model=Frame)
async def move(moves: Moves, sitting: Mine, visitor: Visitor) -> Response:
    await sitting.move(visitor, moves.number, moves.actions)
    return FrameResponse(await frame(sitting, visitor))


@router.post("/matches/{match}/undo", response_model=Frame)
async def undo(seen: Seen, sitting: Mine, visitor: Visitor) -> Response:
    await sitting.undo(visitor, seen.number)
    return FrameResponse(await frame(sitting, visitor))


@router.post("/matches/{match}/resign", response_model=Frame)
async def resign(sitting: Mine, visitor: Visitor) -> Response:
    await sitting.resign(visitor)
    return FrameResponse(await frame(sitting, visitor))


@router.post("/matches/{match}/hint")
async def hint(sitting: Mine, visitor: Visitor, heavy: Heavy) -> Advice:
    sitting.require_no_friends()
    match = sitting.match
    if match.turn not in sitting.seats_of(visitor):
        raise IllegalMoveError("play.not-your-turn")
    view = match.state.view(match.turn)
    return Advice(**await heavy.run(thinking.hint, match.game.name, view, sitting.setup.think))


@router.post("/matches/{match}/review", response_class=StreamingResponse)
async def review(sitting: Mine, visitor: Visitor, heavy: Heavy) -> Response:
    """JSON lines: `done` and `total` as it goes, then the `mistakes` of this visitor's seats."""
    match = sitting.match
    if match.turn is not None:
        raise IllegalMoveError("matches.not-over")
    seats = sitting.seats_of(visitor) or list(range(match.seats))
    work = heavy.stream(
        thinking.look_back, match.game.name, match.options, sitting.names, match.events, seats
    )
    return await json_lines(work)


@router.post("/matches/{match}/rematch")
async def rematch(sitting: Mine, hall: Matches) -> Opened:
    return Opened(id=await hall.rematch(sitting))


@router.get("/matches/{match}/transcript", response_class=PlainTextResponse)
async def export_match(sitting: Mine) -> Response:
    seats = zip(sitting.setup.seats, sitting.names, strict=True)
    text = transcript.write(sitting.match, [seat.player if seat.is_robot else name for seat, name in seats])
    return download(text, f"{sitting.setup.game}-{sitting.saved.id[:6]}.txt")


@router.delete("/matches/{match}", status_code=204)
async def delete(sitting: Mine, visitor: Visitor, hall: Matches) -> None:
    await hall.delete(sitting.saved.id, visitor)
