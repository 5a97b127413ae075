"""One helper process, of low priority, which does a task at a time and can be ended in the middle of it."""

import io
import multiprocessing
import pickle
import signal
import sys
import time
import traceback
import zlib
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_bool
from functools import cached_property
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

import psutil

from kletka.app.runner import Task
from kletka.bulk.mapping import become_worker
from kletka.errors import CancelledError, KletkaError, LimitError
from kletka.jobs import Haste, Job, Progress
from kletka.messages import current_language

_REPORT_SECONDS = 0.3
_END = b"end"
#: Windows has few priorities. From this niceness on, a helper gets the one below normal.
_BELOW_NORMAL = 10


class GaveWayError(CancelledError):
    """The task was stopped before it had given anything, so it can begin again."""


class Helper:
    """Its process starts with its first task. Only `do` takes time."""

    def __init__(self, niceness: int) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, self._their_pipe = spawn.Pipe()
        #: Set this to end the task at its next report or item.
        self.cancelled = spawn.RawValue(c_bool)
        #: Set this to end it at its next report, unless it has given an item.
        self.give_way = spawn.RawValue(c_bool)
        #: How many of its pool's rehearsals it has begun.
        self.rehearsed = 1
        self._process = spawn.Process(
            target=_serve, args=[self._their_pipe, self.cancelled, self.give_way, niceness], daemon=True
        )
        self._stopped = False

    def do(
        self, task: Task, language: str, seconds: float, haste: Haste, deliver: Callable[[bytes], object]
    ) -> Exception | None:
        """Hand over the task's items for `unpack`, and say what it failed with. Raises if the helper dies."""
        if not self._process.pid:
            self._start()
        packed = io.BytesIO()
        _SnapshotPickler(packed).dump((task, language, seconds, haste))
        self._pipe.send_bytes(packed.getvalue())
        while (item := self._pipe.recv_bytes()) != _END:
            deliver(item)
        failure: Exception | None = self._pipe.recv()
        return failure

    def stop(self) -> None:
        self._stopped = True
        if self._process.pid:
            self._process.kill()

    def _start(self) -> None:
        if sys.platform != "win32":
            # Ctrl-C would get a traceback from a helper that is still importing. It inherits this thread's
            # mask, which the start of the tracker would undo.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with self._their_pipe:
            self._process.start()
        if self._stopped:
            self._process.kill()


def unpack(item: bytes) -> Any:
    return pickle.loads(zlib.decompress(item))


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


def _serve(pipe: "Connection[Any, Any]", cancelled: c_bool, give_way: c_bool, niceness: int) -> None:
    become_worker()
    us = psutil.Process()
    if sys.platform != "win32":
        us.nice(min(19, us.nice() + niceness))
    elif niceness >= _BELOW_NORMAL:
        us.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    with suppress(EOFError, OSError):
        while True:
            task, language, seconds, haste = pipe.recv()
            current_language.set(language)
            failure = _attempt(task, seconds, haste, pipe, cancelled, give_way)
            pipe.send_bytes(_END)
            pipe.send(failure)


def _attempt(
    task: Task,
    seconds: float,
    haste: Haste,
    pipe: "Connection[Any, Any]",
    cancelled: c_bool,
    give_way: c_bool,
) -> Exception | None:
    due, given = 0.0, False

    def send(item: object) -> None:
        if cancelled.value:
            raise CancelledError("common.cancelled")
        pipe.send_bytes(zlib.compress(pickle.dumps(item), 1))

    def report(reached: Progress) -> None:
        nonlocal due
        if give_way.value and not given and reached.done != reached.total:
            raise GaveWayError("common.cancelled")
        if time.monotonic() >= due or reached.done == reached.total or cancelled.value:
            due = time.monotonic() + _REPORT_SECONDS
            send(reached)

    job = Job(report, seconds=seconds)
    job.haste = haste
    try:
        for item in task(job):
            given = True
            send(item)
    except KletkaError as error:
        return error
    except MemoryError:
        return LimitError("common.out-of-memory")
    except Exception:
        return RuntimeError(traceback.format_exc())
    return None
