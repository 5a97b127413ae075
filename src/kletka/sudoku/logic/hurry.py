"""When the compiled techniques take over from the plain ones. The results are the same either way.

Loading the kernels takes about a second, and compiling them half a minute. So a process begins in plain
Python, and loads them once it has worked for as long as that takes. If they have never been compiled, it
goes on in plain Python while another process compiles them. Only `load` waits for the compiler.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from time import process_time
from typing import Any

from kletka import machine
from kletka.jobs import Job
from kletka.sudoku.logic.techniques.technique import Technique
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.shape import Shape

#: The seconds of plain work after which the kernels are loaded, and after which they are compiled.
LOAD_AFTER = 1.0
COMPILE_AFTER = 10.0

#: With this variable set, the kernels are used only after a call of `load`.
STAY_PLAIN = "KLETKA_PLAIN_LOGIC"

_COMPILE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import load; load()"


class _Process:
    """What this process knows. It asks for the kernels again once it has `worked` longer than `next_look`."""

    def __init__(self) -> None:
        self.loaded = False
        self.worked = self.next_look = 0.0
        self.compiler: Any = None


_process = _Process()


def load() -> None:
    """Use the kernels from now on, even if they must be compiled first. Call this before a long job."""
    machine.require_compiler()
    if not _process.loaded:
        from kletka.sudoku.logic.kernels import bench

        bench.load()
        _process.loaded = True


def prepare() -> None:
    """`load`, where that is possible and allowed."""
    if machine.COMPILES and not os.environ.get(STAY_PLAIN):
        load()


def serves(shape: Shape) -> bool:
    """Whether the kernels are there for a shape. This never waits for the compiler."""
    if not (machine.COMPILES and shape.classic):
        return False
    due = not _process.loaded and _process.worked > max(LOAD_AFTER, _process.next_look)
    if due and not os.environ.get(STAY_PLAIN):
        _look()
    return _process.loaded


def _look() -> None:
    from kletka.sudoku.logic.kernels.bench import is_on_disk

    if _process.compiler and _process.compiler.poll() is None:
        return
    kept, _process.next_look = is_on_disk(), inf
    if kept:
        load()
    elif kept is not None and not _process.compiler:
        if _process.worked < COMPILE_AFTER:
            _process.next_look = COMPILE_AFTER
        else:
            with suppress(OSError):  # then the plain techniques carry on
                _process.compiler, _process.next_look = _start_compiler(), 0


def _start_compiler() -> Any:
    from subprocess import DEVNULL, Popen

    return Popen([sys.executable, "-c", _COMPILE, *sys.path], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)


@contextmanager
def plain_work(shape: Shape) -> Iterator[None]:
    """Count the time of work that the kernels could have done."""
    start = process_time()
    try:
        yield
    finally:
        _process.worked += (process_time() - start) * shape.classic


def shortlist(position: Position, ladder: Sequence[Technique], job: Job) -> Iterator[Technique]:
    """The rungs that may have a step, in order. Only the first step of each one's finder may be used."""
    if serves(position.shape):
        from kletka.sudoku.logic.kernels import steps

        yield from steps.shortlist(position, ladder, job)
    else:
        with plain_work(position.shape):
            yield from ladder
