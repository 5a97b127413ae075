"""How every hot loop is compiled. Importing this module imports Numba, so only kernel modules do."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from kletka.messages import say

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy"}


def kernel(function: F) -> F:
    """Compile on the first call, keep the machine code on disk, and let other threads run meanwhile."""
    return kernel_with()(function)


def kernel_with(*signatures: Any, **options: Any) -> Callable[[F], F]:
    """`kernel` with an explicit signature or further Numba options, such as `inline="always"`."""

    def decorate(function: F) -> F:
        try:
            return cast(F, numba.njit(*signatures, cache=True, **_OPTIONS | options)(function))
        except RuntimeError:  # Numba may write neither beside the package nor in the user's cache folder
            _FirstCompile.reason = "kernels.nowhere-to-keep"
            return cast(F, numba.njit(*signatures, **_OPTIONS | options)(function))

    return decorate


class _FirstCompile(event.Listener):  # type: ignore[misc]
    """Says why the first run pauses. Loading from the cache raises no such event."""

    told = False
    reason = "common.compiling"

    def on_start(self, _: object) -> None:
        if not self.told:
            self.told = True
            logging.getLogger("kletka").warning(say(self.reason))

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _FirstCompile())
