"""All the sittings of one server: opening, finding and joining them."""

import asyncio
import re
import secrets
import time
from collections import OrderedDict, deque
from collections.abc import Sequence
from weakref import WeakValueDictionary

from kletka import games
from kletka.errors import IllegalMoveError, NotFoundError
from kletka.play.match import Match
from kletka.store import Guest, Saved, Store
from kletka.web.matches.setup import Setup
from kletka.web.matches.sitting import CHANCE_SOURCE, Sitting
from kletka.web.workshop import BusyError, Workshop

KEPT_IN_MEMORY = 500
CODE_DIGITS = 8
#: Wrong room codes in a minute, from one address and from all together.
MAX_GUESSES = 10
MAX_GUESSES_IN_ALL = 300


class Hall:
    def __init__(self, store: Store, robots: Workshop) -> None:
        self._store = store
        self._robots = robots
        self._queue = asyncio.Lock()
        # A match has one sitting for as long as anything refers to it; the recent ones are kept besides.
        self._sittings: WeakValueDictionary[str, Sitting] = WeakValueDictionary()
        self._recent: OrderedDict[str, Sitting] = OrderedDict()
        self._guesses: deque[tuple[float, str]] = deque()

    async def open(self, owner: str, setup: Setup, events: Sequence[str] | None = None) -> Sitting:
        """A new match, or one that goes on from `events`."""

        def create() -> Saved:
            game = games.load(setup.game)
            match = Match.start(game, len(setup.seats), setup.options, CHANCE_SOURCE)
            # Every option is stored, since a later release may change a default.
            stored = setup.model_copy(update={"options": match.options}).model_dump()
            code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}" if setup.is_room else None
            return self._store.create(game.name, owner, stored, events or match.events, code=code)

        return await self._sitting(await asyncio.to_thread(create))

    async def find(self, match: str, visitor: str) -> Sitting:
        sitting = self._sittings.get(match)
        if sitting and (visitor == sitting.saved.owner or sitting.seats_of(visitor)):
            return await self._sitting(sitting.saved)
        return await self._sitting(await asyncio.to_thread(self._store.get, match, visitor, *games.GAMES))

    async def join(self, code: str, guest: Guest, address: str) -> Sitting:
        while self._guesses and self._guesses[0][0] < time.monotonic() - 60:
            self._guesses.popleft()
        theirs = sum(guesser == address for _, guesser in self._guesses)
        if theirs >= MAX_GUESSES or len(self._guesses) >= MAX_GUESSES_IN_ALL:
            raise BusyError("matches.too-many-guesses")
        # No waiting between the check and the count, or guesses sent together would all pass.
        saved = self._store.room(re.sub(r"\D", "", code))
        if not saved:
            self._guesses.append((time.monotonic(), address))
            raise NotFoundError("matches.no-such-room")
        sitting = await self._sitting(saved)
        await sitting.join(guest)
        return sitting

    async def rematch(self, sitting: Sitting) -> str:
        """The same players again, each one seat further on. Whoever asks second gets the same match."""
        async with sitting.lock:
            if sitting.match.turn is not None:
                raise IllegalMoveError("matches.not-over")
            if sitting.rematch:
                return sitting.rematch
            first, *rest = sitting.setup.seats
            again = await self.open(
                sitting.saved.owner, sitting.setup.model_copy(update={"seats": [*rest, first]})
            )
            for seat in sorted(sitting.guests, key=lambda seat: (seat - 1) % sitting.match.seats):
                await again.join(sitting.guests[seat])
            await sitting.note(f"rematch {again.saved.id}")
            return again.saved.id

    async def delete(self, match: str, owner: str) -> None:
        await asyncio.to_thread(self._store.delete, match, owner)
        self._recent.pop(match, None)
        if sitting := self._sittings.pop(match, None):
            sitting.halt()

    async def _sitting(self, saved: Saved) -> Sitting:
        sitting = self._sittings.get(saved.id)
        if not sitting:
            loaded = await asyncio.to_thread(Sitting, saved, self._store, self._robots, self._queue)
            sitting = self._sittings.setdefault(saved.id, loaded)
        self._recent[saved.id] = sitting
        self._recent.move_to_end(saved.id)
        if len(self._recent) > KEPT_IN_MEMORY:
            self._recent.popitem(last=False)
        return sitting
