"""Heavy work runs in helper processes of low priority, so that moves are answered at once.

A job can be stopped at any point, by a time limit or by the visitor leaving, because its process is ours
to end. Jobs wait in a bounded queue and are refused past it.
"""

import asyncio
import inspect
import io
import multiprocessing
import pickle
import sys
import traceback
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from functools import cached_property, partial
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

import psutil

from kletka.bulk.mapping import become_worker
from kletka.errors import KletkaError, LimitError
from kletka.messages import current_language

P = ParamSpec("P")
R = TypeVar("R")

MAX_WAITING = 16
MAX_JOB_SECONDS = 180


class BusyError(KletkaError):
    """Too many requests at once; the same one may succeed shortly."""


class Workshop:
    def __init__(self, size: int, max_waiting: int = MAX_WAITING) -> None:
        self._places = size + max_waiting
        self._benches = asyncio.Semaphore(size)
        self._readers = ThreadPoolExecutor(size)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def run(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """`function(...)` in the request's language. The function, its arguments and result must pickle."""
        results: list[R] = [item async for item in self._work(partial(function, *args, **kwargs))]
        return results[0]

    def stream(
        self, function: Callable[P, Iterator[R]], *args: P.args, **kwargs: P.kwargs
    ) -> AsyncGenerator[R, None]:
        """The items of a generator as they come. Closing the stream stops the job."""
        return self._work(partial(function, *args, **kwargs))

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()
        self._readers.shutdown()

    async def _work(self, job: Callable[[], Any]) -> AsyncGenerator[Any, None]:
        if not self._places:
            raise BusyError("web.errors.busy")
        self._places -= 1
        try:
            async with self._benches, aclosing(self._on_a_worker(job)) as items:
                async for item in items:
                    yield item
        finally:
            self._places += 1

    async def _on_a_worker(self, job: Callable[[], Any]) -> AsyncGenerator[Any, None]:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + MAX_JOB_SECONDS
        # The worker used last has its kernels and tables loaded.
        worker = self._idle.pop() if self._idle else await loop.run_in_executor(self._readers, _Worker)
        self._busy.add(worker)
        kind = "item"
        try:
            await loop.run_in_executor(self._readers, worker.send, (current_language.get(), job))
            while kind == "item":
                async with asyncio.timeout_at(deadline):
                    kind, value = await loop.run_in_executor(self._readers, worker.pipe.recv)
                if kind == "item":
                    yield value
        except TimeoutError:
            raise LimitError("common.too-long", seconds=MAX_JOB_SECONDS) from None
        except (EOFError, OSError):
            raise LimitError("web.errors.job-died") from None
        finally:
            self._busy.remove(worker)
            if kind == "item":
                worker.stop()
            else:
                self._idle.append(worker)
        if value is not None:
            raise value


class _Worker:
    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.pipe, theirs = spawn.Pipe()
        self._process = spawn.Process(target=_serve, args=[theirs], daemon=True)
        self._process.start()
        theirs.close()

    def send(self, job: object) -> None:
        packed = io.BytesIO()
        _SnapshotPickler(packed).dump(job)
        self.pipe.send_bytes(packed.getvalue())

    def stop(self) -> None:
        self._process.kill()


class _SnapshotPickler(pickle.Pickler):
    """Sends our objects without their cached properties, which are bulky and which other threads fill."""

    def reducer_override(self, value: Any) -> Any:
        if not type(value).__module__.startswith("kletka."):
            return NotImplemented
        parts = value.__reduce_ex__(pickle.DEFAULT_PROTOCOL)
        if isinstance(parts, str):  # the name of a global
            return parts
        return tuple(_uncached(type(value), part) if isinstance(part, dict) else part for part in parts)


def _uncached(kind: type, attributes: dict[str, Any]) -> dict[str, Any]:
    pairs = attributes.copy().items()
    return {
        name: value for name, value in pairs if not isinstance(getattr(kind, name, None), cached_property)
    }


def _serve(pipe: "Connection[Any, Any]") -> None:
    become_worker()
    us = psutil.Process()
    if sys.platform == "win32":
        us.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        us.nice(min(19, us.nice() + 10))
    with suppress(EOFError, OSError):
        while True:
            language, job = pipe.recv()
            current_language.set(language)
            pipe.send(("end", _attempt(job, pipe)))


def _attempt(job: Callable[[], Any], pipe: "Connection[Any, Any]") -> Exception | None:
    try:
        result = job()
        for item in result if inspect.isgenerator(result) else [result]:
            pipe.send(("item", item))
    except KletkaError as error:
        return error
    except MemoryError:
        return LimitError("common.out-of-memory")
    except Exception:
        return RuntimeError(traceback.format_exc())
    return None
