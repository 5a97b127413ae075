"""The server's runner: light work in threads, and heavy work in helper processes, so that moves never wait.

A job that overruns or is no longer wanted is asked to stop, and if it does not, its process is ended. Jobs
wait in a bounded queue and are refused past it.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from kletka.app.runner import LaneName, P, R, Runner, Task
from kletka.bulk import cores
from kletka.errors import BusyError, LimitError
from kletka.jobs import overran
from kletka.messages import current_language
from kletka.web.server.helper import Helper

MAX_HELPERS = 8
MAX_WAITING = 16
MAX_WAITING_ROBOTS = 1000
MAX_JOB_SECONDS = 180
#: How long a job has to stop by itself. A helper that is spared keeps its kernels loaded.
GRACE_SECONDS = 0.5

_END = object()


class Helpers(Runner):
    def __init__(self) -> None:
        size = min(cores(), MAX_HELPERS)
        self._pools = {"quick": Pool(size), "robots": Pool(size, MAX_WAITING_ROBOTS), "long": Pool(size)}

    async def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        return await asyncio.to_thread(function, *args, **kwargs)

    def work(self, task: Task, lane: LaneName, visitor: str) -> AsyncGenerator[Any, None]:
        return self._pools[lane].work(task)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


class Pool:
    """Helpers, started when they are first needed."""

    def __init__(self, size: int, max_waiting: int = MAX_WAITING) -> None:
        self._places = size + max_waiting
        self._turns = asyncio.Semaphore(size)
        self._readers = ThreadPoolExecutor(size)
        self._idle: list[Helper] = []
        self._busy: set[Helper] = set()
        self._jobs: set[asyncio.Task[Exception | None]] = set()

    async def work(self, task: Task) -> AsyncGenerator[Any, None]:
        if len(self._jobs) >= self._places:
            raise BusyError("web.errors.busy")
        items: asyncio.Queue[Any] = asyncio.Queue()
        job = asyncio.create_task(self._do(task, items.put_nowait))
        self._jobs.add(job)
        job.add_done_callback(self._jobs.remove)
        job.add_done_callback(lambda _: items.put_nowait(_END))
        try:
            while (item := await items.get()) is not _END:
                yield item
            if failure := job.result():
                raise failure
        finally:
            job.cancel()

    def close(self) -> None:
        for helper in (*self._idle, *self._busy):
            helper.stop()
        self._readers.shutdown()

    async def _do(self, task: Task, deliver: Callable[[Any], None]) -> Exception | None:
        loop = asyncio.get_running_loop()
        async with self._turns:
            # The helper used last has its kernels and tables loaded.
            helper = self._idle.pop() if self._idle else await loop.run_in_executor(self._readers, Helper)
            helper.cancelled.value = False
            self._busy.add(helper)
            doing = loop.run_in_executor(
                self._readers,
                helper.do,
                task,
                current_language.get(),
                MAX_JOB_SECONDS,
                lambda item: loop.call_soon_threadsafe(deliver, item),
            )
            try:
                await asyncio.wait([doing], timeout=MAX_JOB_SECONDS + GRACE_SECONDS)
            except asyncio.CancelledError:
                helper.cancelled.value = True
                await asyncio.wait([doing], timeout=GRACE_SECONDS)
            finally:
                self._busy.remove(helper)
                if doing.cancel() or doing.exception():
                    helper.stop()
                else:
                    self._idle.append(helper)
        if doing.cancelled():
            return overran(MAX_JOB_SECONDS)
        try:
            return doing.result()
        except (EOFError, OSError):
            return LimitError("web.errors.job-died")
