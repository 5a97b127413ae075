"""What a visitor does with a match."""

from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any

from pydantic import BaseModel, Field

from kletka import games
from kletka.app.matches import thinking
from kletka.app.matches.frame import frame
from kletka.app.matches.live import LiveMatch
from kletka.app.matches.setup import MAX_NAME, Name, Seat, Setting, Setup
from kletka.app.sending import Sending
from kletka.app.workbench import Visit
from kletka.errors import IllegalMoveError
from kletka.jobs import Progress
from kletka.play import transcript
from kletka.store import Guest

MAX_ACTIONS = 50


class Opened(BaseModel):
    id: str


class Seen(Sending):
    number: int = Field(ge=0, description="The events seen so far")


class Moves(Seen):
    actions: list[Setting] = Field(min_length=1, max_length=MAX_ACTIONS)


class Advice(BaseModel):
    actions: list[str]
    text: str


class Joining(BaseModel):
    code: Name
    name: Name = ""


async def start(visit: Visit, setup: Setup) -> Opened:
    if "think" not in setup.model_fields_set:
        setup = setup.model_copy(update={"think": visit.bench.think})
    return Opened(id=(await visit.bench.lobby.open(visit.visitor, setup)).saved.id)


async def open_transcript(visit: Visit, text: str) -> Opened:
    """A player named after a robot is that robot; the rest sit at this screen."""
    game, options, names, events = await visit.quick.run(thinking.read_transcript, text)
    robots = games.load(game).robots
    seats = [Seat(player=n) if n in robots else Seat(player="human", name=n[:MAX_NAME]) for n in names]
    setup = Setup(game=game, options=dict(options), seats=seats, think=visit.bench.think)
    return Opened(id=(await visit.bench.lobby.open(visit.visitor, setup, events)).saved.id)


async def join(visit: Visit, joining: Joining, address: str) -> Opened:
    live = await visit.bench.lobby.join(joining.code, Guest(visit.visitor, joining.name), address)
    return Opened(id=live.saved.id)


async def find(visit: Visit, match: str) -> LiveMatch:
    return await visit.bench.lobby.find(match, visit.visitor)


async def look(visit: Visit, match: str, step: int | None = None) -> bytes:
    live = await find(visit, match)
    live.wake()
    return await _frame(visit, live, step, actions=True)


async def follow(visit: Visit, live: LiveMatch) -> AsyncIterator[bytes | None]:
    """A frame at once and after each change, and None now and then while nothing changes."""
    async for changed in live.watch():
        news = None
        if changed:
            async with visit.bench.lobby.drawing:
                news = await _frame(visit, live)
        yield news


async def move(visit: Visit, match: str, moves: Moves) -> bytes:
    live = await find(visit, match)
    await live.move(visit.visitor, moves.actions, moves.number, moves.token)
    return await _frame(visit, live)


async def undo(visit: Visit, match: str, seen: Seen) -> bytes:
    live = await find(visit, match)
    await live.undo(visit.visitor, seen.number, seen.token)
    return await _frame(visit, live)


async def resign(visit: Visit, match: str) -> bytes:
    live = await find(visit, match)
    await live.resign(visit.visitor)
    return await _frame(visit, live)


async def hint(visit: Visit, match: str) -> Advice:
    live = await find(visit, match)
    live.game.play.require_no_friends()
    state = live.match.state
    if live.match.turn not in live.seats_of(visit.visitor):
        raise IllegalMoveError("play.not-your-turn")
    view = state.view(state.turn)
    return Advice(**await visit.quick.run(thinking.hint, live.setup.game, view, live.setup.think))


async def review(visit: Visit, match: str) -> AsyncGenerator[dict[str, Any] | Progress, None]:
    """Of the visitor's own seats or, for a host who has none, of all."""
    live = await find(visit, match)
    played = live.match
    if played.turn is not None:
        raise IllegalMoveError("matches.not-over")
    seats = live.seats_of(visit.visitor) or list(range(played.seats))
    return visit.long.stream(
        thinking.look_back, live.setup.game, played.options, live.names, played.events, seats
    )


async def rematch(visit: Visit, match: str) -> Opened:
    return Opened(id=await visit.bench.lobby.rematch(await find(visit, match)))


async def as_text(visit: Visit, match: str) -> tuple[str, str]:
    """The transcript, and a name for its file."""
    live = await find(visit, match)
    seats = zip(live.setup.seats, live.names, strict=True)
    text = transcript.write(live.match, [seat.player if seat.is_robot else name for seat, name in seats])
    return text, f"{live.setup.game}-{live.saved.id[:6]}.txt"


async def _frame(visit: Visit, live: LiveMatch, step: int | None = None, actions: bool = False) -> bytes:
    async with live.lock:
        return await visit.runner.call(frame, live, visit.visitor, step, actions)
