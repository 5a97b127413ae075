"""The helpers of one lane, shared so that nobody can hold them.

There is a turn for each core. A job that outlasts its turn goes on in the background, and the turn passes to
another helper. When the background is overfull and new jobs wait, the youngest give way, and begin again once
it has room. A job never waits for its reader: its items are kept, packed, until they are read.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, NamedTuple

from kletka.app.client import Client
from kletka.app.runner import Task
from kletka.errors import BusyError, CancelledError, LimitError
from kletka.jobs import Haste, overran
from kletka.messages import current_language
from kletka.web.server.helper import GaveWayError, Helper, unpack
from kletka.web.server.line import Line, Place

#: Jobs that go on after their turn, each in a helper beyond those of the cores.
MAX_IN_BACKGROUND = 4
#: Jobs at work: of one visitor, and of all the strangers at one address.
MAX_RUNNING = 2
MAX_RUNNING_STRANGERS = 4
MAX_WAITING_STRANGERS = 64
MAX_WAITING_AT_ADDRESS = 1000
MAX_JOB_SECONDS = 180
#: Packed, which makes pictures ten times smaller. Past this the job with the most unread is dropped.
MAX_UNREAD_BYTES = 32_000_000
#: How long a job has to stop by itself. A helper that is spared keeps its kernels loaded.
GRACE_SECONDS = 1
#: To unpack a smaller item is less work than handing it to a thread.
_SMALL_BYTES = 4096


class Terms(NamedTuple):
    turn_seconds: float
    niceness: int
    #: Jobs of one visitor.
    max_waiting: int


@dataclass(eq=False)
class _Order:
    task: Task
    place: Place = ("", "")
    max_running: int = MAX_RUNNING
    language: str = field(default_factory=current_language.get)
    placed: float = field(default_factory=monotonic)
    waits_in: "Line[_Order] | None" = None
    has_turn: bool = False
    items: deque[bytes] = field(default_factory=deque)
    unread: int = 0
    news: asyncio.Event = field(default_factory=asyncio.Event)
    #: With what the job failed with, if anything.
    ended: asyncio.Future[Exception | None] = field(default_factory=asyncio.Future)


class Pool:
    def __init__(self, size: int, terms: Terms) -> None:
        self._size = size
        self._terms = terms
        self._line = Line[_Order]()
        self._gave_way = Line[_Order]()
        #: The oldest first.
        self._running: dict[_Order, Helper] = {}
        self._unfinished: set[_Order] = set()
        self._helpers: set[Helper] = set()
        self._idle: list[Helper] = []
        self._kept = 0
        self._rehearsals: list[Task] = [_nothing]
        self._starting = self._rehearsing = self._closed = False
        self._settled = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        # One to listen to each job, to a helper that starts and to one that rehearses.
        self._threads = ThreadPoolExecutor(size + MAX_IN_BACKGROUND + 2)

    async def work(self, task: Task, client: Client, visitor: str) -> AsyncGenerator[Any, None]:
        order = _Order(task, client.place(visitor), MAX_RUNNING_STRANGERS if client.stranger else MAX_RUNNING)
        counts = self._line.count(order.place), self._gave_way.count(order.place)
        at_address, theirs = map(sum, zip(*counts, strict=True))
        allowed = MAX_WAITING_STRANGERS if client.stranger else self._terms.max_waiting
        if theirs >= allowed or at_address >= MAX_WAITING_AT_ADDRESS:
            raise BusyError("web.errors.busy")

        def drop(_: object = None) -> None:
            self._drop(order, CancelledError("common.cancelled"))

        gone = client.gone()
        gone.add_done_callback(drop)
        self._unfinished.add(order)
        self._join(self._line, order)
        try:
            self._deal()
            while order.items or not order.ended.done():
                if order.items:
                    order.unread -= len(item := order.items.popleft())
                    yield unpack(item) if len(item) < _SMALL_BYTES else await asyncio.to_thread(unpack, item)
                else:
                    order.news.clear()
                    await order.news.wait()
            if failure := order.ended.result():
                raise failure
        finally:
            gone.remove_done_callback(drop)
            drop()

    async def keep_ready(self, count: int, rehearsal: Task) -> None:
        """From now on have so many helpers at hand. A new one does `rehearsal` before any job."""
        self._kept, self._rehearsals[0] = min(count, self._size), rehearsal
        self._settled.clear()
        self._deal()
        await self._settled.wait()

    def rehearse(self, task: Task) -> None:
        """Have each helper do this once, when it is idle, so that a job finds its kernels loaded."""
        self._rehearsals.append(task)
        self._deal()

    def close(self) -> None:
        self._closed = True
        for helper in self._helpers:
            helper.stop()
        self._threads.shutdown()

    def _deal(self) -> None:
        if self._closed:
            return
        while (order := self._next()) and self._idle:
            self._leave_line(order)
            order.has_turn = True
            # The helper used last has its kernels and tables loaded.
            self._running[order] = self._idle.pop()
            self._begin(self._serve(order, self._running[order]))
        crowded = self._first(self._line) is not None
        for age, (running, helper) in enumerate(self._running.items()):
            helper.give_way.value = crowded and age >= MAX_IN_BACKGROUND and not running.has_turn
        if not self._starting and (order or len(self._helpers) < self._kept):
            self._starting = True
            self._begin(self._start_helper())
        if not self._starting:
            self._settled.set()
        while len(self._idle) > self._size:
            self._dismiss(self._idle.pop(0))
        unready = [helper for helper in self._idle if helper.rehearsed < len(self._rehearsals)]
        if unready and not self._rehearsing:
            self._rehearsing = True
            self._idle.remove(unready[0])
            self._begin(self._rehearse(unready[0]))

    def _next(self) -> _Order | None:
        turns = sum(order.has_turn for order in self._running)
        if turns >= self._size or len(self._running) >= self._size + MAX_IN_BACKGROUND:
            return None
        room = len(self._running) < max(MAX_IN_BACKGROUND, 1)
        return self._first(self._line) or (self._first(self._gave_way) if room else None)

    def _first(self, line: Line[_Order]) -> _Order | None:
        busy = [order.place for order in self._running]
        return next((order for order in line if busy.count(order.place) < order.max_running), None)

    def _begin(self, step: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(step)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            self._deal()

    async def _start_helper(self) -> None:
        """A helper is the pool's from the first, so nothing is lost if the job that it was for goes."""
        started = False
        with suppress(OSError):
            helper = Helper(self._terms.niceness)
            self._helpers.add(helper)
            started = await self._do(_Order(self._rehearsals[0]), helper)
        if not started:
            # Perhaps no process can start. Each try costs a job, so the tries come to an end.
            self._kept = 0
            if order := self._next():
                self._end(order, LimitError("web.errors.job-died"))
        self._starting = False

    async def _rehearse(self, helper: Helper) -> None:
        helper.rehearsed += 1
        if not await self._do(_Order(self._rehearsals[helper.rehearsed - 1]), helper):
            del self._rehearsals[1:]
        self._rehearsing = False

    async def _serve(self, order: _Order, helper: Helper) -> None:
        def pass_turn() -> None:
            order.has_turn = False
            self._deal()

        timer = asyncio.get_running_loop().call_later(self._terms.turn_seconds, pass_turn)
        await self._do(order, helper)
        timer.cancel()
        del self._running[order]

    async def _do(self, order: _Order, helper: Helper) -> bool:
        """Whether the helper lived through it."""
        if self._closed:
            return False
        loop = asyncio.get_running_loop()
        haste = Haste(monotonic() - order.placed, len(self._line) / self._size)

        def deliver(packed: bytes) -> None:
            loop.call_soon_threadsafe(self._keep, order, packed)

        helper.cancelled.value = helper.give_way.value = False
        doing = loop.run_in_executor(
            self._threads, helper.do, order.task, order.language, MAX_JOB_SECONDS, haste, deliver
        )
        # When the server stops, nobody is left to hear how the helper ended.
        doing.add_done_callback(lambda _: doing.cancelled() or doing.exception())
        await asyncio.wait([doing, order.ended], timeout=MAX_JOB_SECONDS, return_when="FIRST_COMPLETED")
        if not doing.done():
            helper.cancelled.value = order.ended.done()
            await asyncio.wait([doing], timeout=GRACE_SECONDS)
        if doing.cancel():
            self._end(order, overran(MAX_JOB_SECONDS))
        elif fault := doing.exception():
            died = isinstance(fault, EOFError | OSError)
            self._end(order, LimitError("web.errors.job-died") if died else RuntimeError(repr(fault)))
        else:
            if isinstance(doing.result(), GaveWayError) and not order.ended.done():
                self._join(self._gave_way, order)
            else:
                self._end(order, doing.result())
            self._idle.append(helper)
            return True
        self._dismiss(helper)
        return False

    def _keep(self, order: _Order, packed: bytes) -> None:
        while sum(each.unread for each in self._unfinished) > MAX_UNREAD_BYTES:
            self._drop(max(self._unfinished, key=lambda each: each.unread), LimitError("server.unread"))
        if not order.ended.done():
            order.items.append(packed)
            order.unread += len(packed)
            order.news.set()

    def _end(self, order: _Order, failure: Exception | None) -> None:
        self._leave_line(order)
        if not order.ended.done():
            order.ended.set_result(failure)
        order.news.set()

    def _drop(self, order: _Order, why: Exception) -> None:
        self._end(order, why)
        self._unfinished.discard(order)
        if order.items:
            order.items.clear()
            # The job may have ended well, but its reader must not take a part for the whole.
            order.ended = asyncio.Future()
            order.ended.set_result(why)

    def _join(self, line: Line[_Order], order: _Order) -> None:
        order.waits_in = line
        line.add(order.place, order)

    def _leave_line(self, order: _Order) -> None:
        if order.waits_in is not None:
            order.waits_in.remove(order.place, order)
            order.waits_in = None

    def _dismiss(self, helper: Helper) -> None:
        self._helpers.remove(helper)
        helper.stop()


def _nothing(job: object) -> list[None]:
    return []
