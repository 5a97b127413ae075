"""One helper process, of low priority, which does a task at a time and can be ended in the middle of it."""

import io
import multiprocessing
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_bool
from functools import cached_property
from multiprocessing.connection import Connection
from typing import Any

import psutil

from kletka.app.runner import Task
from kletka.bulk.mapping import become_worker
from kletka.errors import CancelledError, KletkaError, LimitError
from kletka.jobs import Job, Progress
from kletka.messages import current_language

_REPORT_SECONDS = 0.3


class Helper:
    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        #: Set this to end the task at its next report or item.
        self.cancelled = spawn.RawValue(c_bool)
        self._process = spawn.Process(target=_serve, args=[theirs, self.cancelled], daemon=True)
        self._process.start()
        theirs.close()

    def do(
        self, task: Task, language: str, seconds: float, deliver: Callable[[Any], object]
    ) -> Exception | None:
        """Hand over the task's items, and say what it failed with. Raises if the helper dies."""
        packed = io.BytesIO()
        _SnapshotPickler(packed).dump((task, language, seconds))
        self._pipe.send_bytes(packed.getvalue())
        while True:
            kind, value = self._pipe.recv()
            if kind == "end":
                failure: Exception | None = value
                return failure
            deliver(value)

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


def _serve(pipe: "Connection[Any, Any]", cancelled: c_bool) -> None:
    become_worker()
    us = psutil.Process()
    if sys.platform == "win32":
        us.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        us.nice(min(19, us.nice() + 10))
    with suppress(EOFError, OSError):
        while True:
            task, language, seconds = pipe.recv()
            current_language.set(language)
            pipe.send(("end", _attempt(task, seconds, pipe, cancelled)))


def _attempt(task: Task, seconds: float, pipe: "Connection[Any, Any]", cancelled: c_bool) -> Exception | None:
    due = 0.0

    def send(item: object) -> None:
        if cancelled.value:
            raise CancelledError("common.cancelled")
        pipe.send(("item", item))

    def report(reached: Progress) -> None:
        nonlocal due
        if time.monotonic() >= due or reached.done == reached.total or cancelled.value:
            due = time.monotonic() + _REPORT_SECONDS
            send(reached)

    try:
        for item in task(Job(report, seconds=seconds)):
            send(item)
    except KletkaError as error:
        return error
    except MemoryError:
        return LimitError("common.out-of-memory")
    except Exception:
        return RuntimeError(traceback.format_exc())
    return None
