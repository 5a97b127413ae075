"""The server's runner: light work in threads, heavy work in helper processes, so that moves never wait."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from functools import partial
from typing import Any

from kletka.app.client import NOBODY, current_client
from kletka.app.runner import LaneName, P, R, Runner, Task
from kletka.bulk import cores
from kletka.jobs import Job
from kletka.web.server.pool import Pool, Terms

MAX_HELPERS = 8
MAX_WAITING = 16
MAX_WAITING_ROBOTS = 1000
#: Helpers of the quick lane that are started before anyone asks, and replaced if they are ended.
KEPT_READY = 2


class Helpers(Runner):
    def __init__(self) -> None:
        size = min(cores(), MAX_HELPERS)
        self._pools = {
            "quick": Pool(size, Terms(turn_seconds=0.5, niceness=3, max_waiting=MAX_WAITING)),
            "robots": Pool(size, Terms(turn_seconds=3, niceness=12, max_waiting=MAX_WAITING_ROBOTS)),
            "long": Pool(size, Terms(turn_seconds=2, niceness=12, max_waiting=MAX_WAITING)),
        }

    async def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        return await asyncio.to_thread(function, *args, **kwargs)

    def work(self, task: Task, lane: LaneName, visitor: str) -> AsyncGenerator[Any, None]:
        # A robot moves for its match, whatever becomes of the request that woke it.
        return self._pools[lane].work(task, NOBODY if lane == "robots" else current_client.get(), visitor)

    async def get_ready(self, rehearsal: Callable[[], object]) -> None:
        await self._pools["quick"].keep_ready(KEPT_READY, partial(_for_nobody, rehearsal))

    def rehearse(self, rehearsal: Callable[[], object]) -> None:
        self._pools["quick"].rehearse(partial(_for_nobody, rehearsal))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


def _for_nobody(work: Callable[[], object], job: Job) -> list[None]:
    work()
    return []
