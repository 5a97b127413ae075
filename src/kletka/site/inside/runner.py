"""The runner of a browser, which has one thread.

Heavy work is interrupted many times a second, by a signal. Where the browser can suspend WebAssembly, the
work then stands aside for moves, for other work and for Cancel. Elsewhere it only looks at its time limit.
"""

import asyncio
import signal
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextvars import ContextVar
from importlib import invalidate_caches
from time import monotonic
from types import FrameType
from typing import Any

from kletka.app.runner import LaneName, P, R, Runner, Task
from kletka.errors import CancelledError, LimitError
from kletka.jobs import Job, overran
from kletka.site.inside.browser import Browser

MAX_JOB_SECONDS = 300
TICK = signal.SIGINT
#: So long a rest lets a whole request through, with its several turns of the event loop.
_REST_SECONDS = 0.004
_PROGRESS_SECONDS = 0.1
_END = object()


class _Order:
    def __init__(self) -> None:
        self.began = self.reported = monotonic()
        self.cancelled = False
        self.items = asyncio.Queue[Any]()

    def watch(self, progress: object) -> None:
        if monotonic() - self.reported > _PROGRESS_SECONDS:
            self.reported = monotonic()
            self.items.put_nowait(progress)

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError("common.cancelled")
        if monotonic() - self.began > MAX_JOB_SECONDS:
            raise overran(MAX_JOB_SECONDS)


_order = ContextVar[_Order | None]("order", default=None)


class OneThread(Runner):
    """`keep` is awaited after each piece of light work, so that what it wrote is safe before anyone hears."""

    def __init__(self, browser: Browser, keep: Callable[[], Awaitable[None]]) -> None:
        self._browser = browser
        self._keep = keep
        self._working: set[asyncio.Task[None]] = set()
        #: Held while the store may be ahead of the device.
        self.turn = asyncio.Lock()

    async def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        async def kept() -> R:
            async with self.turn:
                try:
                    return function(*args, **kwargs)
                finally:
                    await self._keep()

        return await self._with_libraries(lambda: asyncio.shield(kept()))

    async def work(self, task: Task, lane: LaneName, visitor: str) -> AsyncGenerator[Any, None]:
        order = _Order()
        self._working.add(doing := asyncio.create_task(self._with_libraries(lambda: self._do(task, order))))
        self._browser.tick(True)

        def ended(_: object) -> None:
            self._working.discard(doing)
            self._browser.tick(bool(self._working))
            order.items.put_nowait(_END)
            doing.exception()  # nobody may be left to ask for it

        doing.add_done_callback(ended)
        try:
            while (item := await order.items.get()) is not _END:
                yield item
            doing.result()
        finally:
            order.cancelled = True

    def on_tick(self, number: int, frame: FrameType | None) -> None:
        if (order := _order.get()) and _may_pause(frame):
            from pyodide.ffi import can_run_sync, run_sync

            if can_run_sync():
                run_sync(self._rest())
            order.check()

    async def _do(self, task: Task, order: _Order) -> None:
        order.began = rested = monotonic()
        items = None
        while True:
            order.check()
            token = _order.set(order)
            try:
                items = items or iter(task(Job(order.watch)))
                item = next(items, _END)
            finally:
                _order.reset(token)
            if item is _END:
                return
            order.items.put_nowait(item)
            if monotonic() - rested > _PROGRESS_SECONDS:
                await self._rest()
                rested = monotonic()

    async def _rest(self) -> None:
        _order.set(None)  # or a tick would make it rest again, waiting for the turn that it holds
        await asyncio.sleep(_REST_SECONDS)
        async with self.turn:
            pass

    async def _with_libraries(self, attempt: Callable[[], Awaitable[R]]) -> R:
        """Work imports a heavy library before it has any effect, so it can begin again with it."""
        while True:
            try:
                return await attempt()
            except ModuleNotFoundError as missing:
                fetched = await self._browser.fetch_library(missing.name or "")
                if fetched == "unknown":
                    raise
                if fetched == "unreachable":
                    raise LimitError("device.not-downloaded") from None
                invalidate_caches()
            except MemoryError:
                raise LimitError("web.errors.job-died") from None


def _may_pause(frame: FrameType | None) -> bool:
    """Only in our own code, and not within an import: a library may hold a lock that others need."""
    modules = []
    while frame:
        modules.append(frame.f_globals.get("__name__", "kletka"))  # an uncompiled kernel's has no name
        frame = frame.f_back
    return bool(modules) and modules[0].startswith("kletka") and not any("importlib" in m for m in modules)
