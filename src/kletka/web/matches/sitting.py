"""One match in progress. Every change is on the disk before anyone hears of it.

Besides the match's own events the log has two notes: `resume`, from which a clock runs again, and
`rematch <id>`.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from random import SystemRandom
from typing import Any

from kletka import games
from kletka.errors import ConflictError, IllegalMoveError, KletkaError
from kletka.messages import Message
from kletka.play.match import Match
from kletka.store import Event, Guest, Saved, Store
from kletka.web.matches import thinking
from kletka.web.matches.setup import Setup
from kletka.web.workshop import Workshop

NOTES = ("resume", "rematch")
#: A robot that answers sooner than this is hard to follow.
ROBOT_PAUSE_SECONDS = 0.4
HEARTBEAT_SECONDS = 20
#: Watchers hang back for this long, so that whoever moved is answered first.
MOVER_FIRST_SECONDS = 0.02

CHANCE_SOURCE = SystemRandom()


class Sitting:
    def __init__(self, saved: Saved, store: Store, robots: Workshop, queue: asyncio.Lock) -> None:
        self.saved = saved
        self.setup = Setup.model_validate(saved.setup)
        self.events = store.events(saved.id)
        self.guests = store.guests(saved.id)
        self.match = replay(self.setup, self.events)
        #: Why a robot could not move.
        self.trouble: Message | None = None
        #: Goes up with every change, so that a page can drop a frame that arrives late.
        self.version = _milliseconds()
        #: The present position as already drawn in JSON, by seat and language.
        self.drawn: dict[tuple[int | None, str], bytes] = {}
        self.lock = asyncio.Lock()
        #: Shared by all sittings: watchers' frames are drawn one at a time.
        self.queue = queue
        self._store = store
        self._robots = robots
        self._watchers: set[asyncio.Event] = set()
        self._due: asyncio.Task[None] | None = None

    def seats_of(self, visitor: str) -> list[int]:
        hosts = visitor == self.saved.owner
        return [
            index
            for index, seat in enumerate(self.setup.seats)
            if (hosts and seat.player == "human")
            or (index in self.guests and self.guests[index].visitor == visitor)
        ]

    @property
    def names(self) -> list[str]:
        joined = {seat: guest.name for seat, guest in self.guests.items()}
        return [joined.get(seat) or self.setup.name(seat) for seat in range(self.match.seats)]

    @property
    def free_seats(self) -> list[int]:
        seats = enumerate(self.setup.seats)
        return [index for index, seat in seats if seat.player == "friend" and index not in self.guests]

    @property
    def rematch(self) -> str | None:
        return next(
            (event.text.split()[1] for event in self.events if event.text.startswith("rematch")), None
        )

    @property
    def is_ticking(self) -> bool:
        """A clock runs only while the match is open on somebody's screen, and never for a robot."""
        turn = self.match.turn
        if not self.setup.clock or turn is None or self.setup.seats[turn].is_robot:
            return False
        return bool(self._watchers) and not self.free_seats

    def seconds_left(self) -> list[float]:
        left = [(self.setup.clock or 0) * 60] * self.match.seats
        since = self.saved.created
        for event in self.events:
            if (actor := event.text.partition(" ")[0]).isdecimal():
                left[int(actor)] -= event.at - since
            since = event.at
        if self.is_ticking and self.match.turn is not None:
            left[self.match.turn] -= time.time() - since
        if self.match.forfeit and self.match.forfeit.cause == "timeout":
            left[self.match.forfeit.seat] = 0
        return [max(0, seconds) for seconds in left]

    async def move(self, visitor: str, number: int, texts: Sequence[str]) -> None:
        actions = [self.match.game.parse(text) for text in texts]
        async with self.lock:
            seats = self.seats_of(visitor)
            recorded = [event.text for event in self.events[number : number + len(actions)]]
            if any(recorded == [f"{seat} {action}" for action in actions] for seat in seats):
                return  # the same move, sent twice
            self._expect(number)
            if self.free_seats:
                raise IllegalMoveError("matches.not-everyone")
            if self.match.turn not in (*seats, None):
                raise IllegalMoveError("play.not-your-turn")
            await self._play(actions)

    async def undo(self, visitor: str, number: int) -> None:
        async with self.lock:
            self._expect(number)
            self.require_no_friends()
            await self._become(self.match.undone(self.seats_of(visitor)))

    async def resign(self, visitor: str) -> None:
        async with self.lock:
            seats = self.seats_of(visitor)
            if not seats:
                raise IllegalMoveError("play.not-your-turn")
            seat = self.match.turn if self.match.turn in seats else seats[0]
            await self._become(self.match.after(f"resign {seat}"))

    async def join(self, guest: Guest) -> None:
        async with self.lock:
            if self.seats_of(guest.visitor) or guest.visitor == self.saved.owner:
                return
            if not self.free_seats:
                raise IllegalMoveError("matches.room-is-full")
            seat = self.free_seats[0]
            await asyncio.to_thread(self._store.seat_guest, self.saved.id, seat, guest)
            self.guests[seat] = guest
            await self._resume()

    async def watch(self) -> AsyncIterator[bool]:
        """True at once and after each change; False now and then, to find out if the page has gone."""
        changed = asyncio.Event()
        try:
            async with self.lock:
                if not self._watchers:
                    with suppress(KletkaError):  # a full disk should not stop anyone looking
                        await self._resume()
                self._watchers.add(changed)
            changed.set()
            self.wake()
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
                await asyncio.sleep(MOVER_FIRST_SECONDS)
                news = changed.is_set()
                changed.clear()
                yield news
        finally:
            self._watchers.discard(changed)

    async def note(self, text: str) -> None:
        await self._record(self.match, [text])

    def require_no_friends(self) -> None:
        if self.setup.is_room:
            raise IllegalMoveError("matches.not-with-friends")

    def wake(self) -> None:
        """Start whatever is due without a player's move: a robot's turn, or the wait for a flag to fall."""
        turn = self.match.turn
        if (self._due and not self._due.done()) or turn is None or self.free_seats:
            return
        if self.setup.seats[turn].is_robot:
            self._due = asyncio.create_task(self._let_robot_move(turn))
        elif self.is_ticking:
            self._due = asyncio.create_task(self._watch_clock(turn))

    def halt(self) -> None:
        if self._due and self._due is not asyncio.current_task():
            self._due.cancel()
        self._due = None

    async def _let_robot_move(self, seat: int) -> None:
        match, setup = self.match, self.setup
        view = match.state.view(seat)
        try:
            earliest = time.monotonic() + min(ROBOT_PAUSE_SECONDS, setup.think)
            texts = await self._robots.run(
                thinking.move, setup.game, setup.seats[seat].player, view, setup.think
            )
            await asyncio.sleep(earliest - time.monotonic())
            async with self.lock:
                await self._play([match.game.parse(text) for text in texts])
        except KletkaError as error:
            self.trouble = error.message
            self._announce()
        except Exception:
            self.trouble = Message("web.script.failed")  # rather than "is thinking" for ever
            self._announce()
            raise

    async def _watch_clock(self, seat: int) -> None:
        while self.is_ticking and (left := self.seconds_left()[seat]):
            await asyncio.sleep(left)
        async with self.lock:
            if self.is_ticking:
                with suppress(KletkaError):
                    await self._become(self.match.after(f"timeout {seat}"))

    async def _resume(self) -> None:
        if self.setup.clock and self.match.turn is not None and not self.free_seats:
            await self.note("resume")
        self._announce()
        self.wake()

    def _expect(self, number: int) -> None:
        # Notes change nothing on the board, so a move made before one arrived still stands.
        if number > len(self.events) or any(not e.text.startswith(NOTES) for e in self.events[number:]):
            raise ConflictError("store.conflict")

    async def _play(self, actions: Sequence[Any]) -> None:
        # In a thread, because a game's rules may have a kernel to load.
        await self._become(await asyncio.to_thread(self.match.play, actions, CHANCE_SOURCE))

    async def _become(self, match: Match[Any, Any]) -> None:
        await self._record(match, match.events[len(self.match.events) :])
        self.trouble = None
        self.halt()
        self.wake()

    async def _record(self, match: Match[Any, Any], texts: Sequence[str]) -> None:
        async def record() -> None:
            self.events += await asyncio.to_thread(self._store.append, self.saved.id, len(self.events), texts)
            self.match, self.drawn = match, {}
            self._announce()

        # A page that closes midway must not leave the disk ahead of the memory.
        await asyncio.shield(record())

    def _announce(self) -> None:
        self.version = max(self.version + 1, _milliseconds())
        for watcher in self._watchers:
            watcher.set()


def _milliseconds() -> int:
    return time.time_ns() // 1_000_000


def replay(setup: Setup, events: Iterable[Event]) -> Match[Any, Any]:
    played = (event.text for event in events if not event.text.startswith(NOTES))
    return Match.replay(games.load(setup.game), len(setup.seats), setup.options, played)
