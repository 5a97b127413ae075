"""One match in progress, with its seats, clock and robots. A change is on the disk before anyone hears."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from typing import Any

from kletka.app.matches import thinking
from kletka.app.matches.saved import MatchPlay
from kletka.app.runner import Lane, Runner
from kletka.errors import IllegalMoveError, KletkaError
from kletka.messages import Message
from kletka.play.match import Match
from kletka.play.saved import UNDO, SavedPlay, Saves, Sent
from kletka.store import Guest, Saved, Store

#: A robot that answers sooner than this is hard to follow.
ROBOT_PAUSE_SECONDS = 0.4
HEARTBEAT_SECONDS = 20
#: Watchers hang back for this long, so that whoever moved is answered first.
MOVER_FIRST_SECONDS = 0.02


class LiveMatch:
    def __init__(self, saved: Saved, store: Store, saves: Saves[MatchPlay], runner: Runner) -> None:
        self.saved = saved
        self.game = saves.replay(saved)
        self.setup = self.game.play.setup
        self.guests = store.guests(saved.id)
        #: Why a robot could not move.
        self.trouble: Message | None = None
        #: Goes up with every change, so that a page can drop a frame that arrives late.
        self.version = _milliseconds()
        #: The present position as already drawn in JSON, by seat and language.
        self.drawn: dict[tuple[int | None, str], bytes] = {}
        self.lock = asyncio.Lock()
        self._store = store
        self._saves = saves
        self._runner = runner
        self._watchers: set[asyncio.Event] = set()
        self._due: asyncio.Task[None] | None = None

    @property
    def match(self) -> Match[Any, Any]:
        return self.game.play.match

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
    def is_ticking(self) -> bool:
        """A clock runs only while the match is open on somebody's screen, and never for a robot."""
        turn = self.match.turn
        if not self.setup.clock or turn is None or self.setup.seats[turn].is_robot:
            return False
        return bool(self._watchers) and not self.free_seats

    def seconds_left(self) -> list[float]:
        events = self.game.events
        left = [(self.setup.clock or 0) * 60 - spent for spent in self.game.clock]
        if self.is_ticking and self.match.turn is not None:
            left[self.match.turn] -= time.time() - (events[-1].at if events else self.saved.created)
        if self.match.forfeit and self.match.forfeit.cause == "timeout":
            left[self.match.forfeit.seat] = 0
        return [max(0, seconds) for seconds in left]

    async def move(self, visitor: str, actions: Sequence[str], number: int, token: str | None = None) -> None:
        spelt = [str(self.match.game.parse(action)) for action in actions]
        async with self.lock:
            if self.free_seats:
                raise IllegalMoveError("matches.not-everyone")
            await self._play(Sent(spelt, number, token, self.seats_of(visitor)))

    async def undo(self, visitor: str, number: int, token: str | None = None) -> None:
        async with self.lock:
            await self._play(Sent([UNDO], number, token, self.seats_of(visitor)))

    async def resign(self, visitor: str) -> None:
        async with self.lock:
            seats = self.seats_of(visitor)
            if not seats:
                raise IllegalMoveError("play.not-your-turn")
            await self.happens(f"resign {self.match.turn if self.match.turn in seats else seats[0]}")

    async def join(self, guest: Guest) -> None:
        async with self.lock:
            if self.seats_of(guest.visitor) or guest.visitor == self.saved.owner:
                return
            if not self.free_seats:
                raise IllegalMoveError("matches.room-is-full")
            seat = self.free_seats[0]
            await self._runner.call(self._store.seat_guest, self.saved.id, seat, guest)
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

    async def happens(self, event: str) -> None:
        """Record a forfeit or a note. The caller holds the lock."""
        await self._change(lambda game: self._saves.record(game, game.play.happens(event)))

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
        if self._due:
            self._due.cancel()
        self._due = None

    async def _let_robot_move(self, seat: int) -> None:
        setup, view = self.setup, self.match.state.view(seat)
        robots = Lane(self._runner, "robots", self.saved.owner)
        try:
            earliest = time.monotonic() + min(ROBOT_PAUSE_SECONDS, setup.think)
            actions = await robots.run(thinking.move, setup.game, setup.seats[seat].player, view, setup.think)
            await asyncio.sleep(earliest - time.monotonic())
            async with self.lock:
                self._due = None
                await self._play(Sent(actions, seats=[seat]))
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
            self._due = None
            if self.is_ticking:
                with suppress(KletkaError):
                    await self.happens(f"timeout {seat}")

    async def _resume(self) -> None:
        if self.setup.clock and self.match.turn is not None and not self.free_seats:
            await self.happens("resume")
        self._announce()
        self.wake()

    async def _play(self, sent: Sent) -> None:
        await self._change(lambda game: self._saves.move(game, sent))

    async def _change(self, step: Callable[[SavedPlay[MatchPlay]], SavedPlay[MatchPlay]]) -> None:
        async def change() -> None:
            before, self.game = self.match, await self._runner.call(step, self.game)
            if self.match is not before:
                self.drawn, self.trouble = {}, None
                self.halt()
                self.wake()
            self._announce()

        # A page that closes midway must not leave the disk ahead of the memory.
        await asyncio.shield(change())

    def _announce(self) -> None:
        self.version = max(self.version + 1, _milliseconds())
        for watcher in self._watchers:
            watcher.set()


def _milliseconds() -> int:
    return time.time_ns() // 1_000_000
