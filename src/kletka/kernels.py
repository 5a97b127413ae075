"""How every hot loop is compiled. Importing this module imports Numba, so only kernel modules do."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from kletka.messages import say

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"cache": True, "nogil": True, "error_model": "numpy"}


def kernel(function: F) -> F:
    """Compile on the first call, keep the machine code on disk, and let other threads run meanwhile."""
    return cast(F, numba.njit(**_OPTIONS)(function))


def kernel_with(*signatures: Any, **options: Any) -> Callable[[F], F]:
    """`kernel` with an explicit signature or further Numba options, such as `inline="always"`."""
    return cast(Callable[[F], F], numba.njit(*signatures, **_OPTIONS | options))


class _FirstCompile(event.Listener):  # type: ignore[misc]
    """Says why the first run pauses. Loading from the cache raises no such event."""

    told = False

    def on_start(self, _: object) -> None:
        if not self.told:
            self.told = True
            logging.getLogger("kletka").warning(say("common.compiling"))

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _FirstCompile())
