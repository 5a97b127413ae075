"""How every hot loop is compiled. Importing this package imports Numba, so only kernel modules do."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.typeinfer import register_dispatcher
from numpy.typing import NDArray

from kletka.kernels.cache import KernelCache
from kletka.messages import say

F = TypeVar("F", bound=Callable[..., Any])

Numbers = NDArray[np.int64]
#: Numba would compile a kernel once more for each constant or narrower integer passed to it as it is.
int64 = cast(Callable[[Any], int], np.int64)

_OPTIONS = {"nogil": True, "error_model": "numpy"}


def kernel(function: F) -> F:
    """Compile on the first call, keep the machine code on disk, and let other threads run meanwhile."""
    return kernel_with()(function)


def kernel_with(signature: Any = None, **options: Any) -> Callable[[F], F]:
    """`kernel` with one explicit signature or further Numba options, such as `inline="always"`."""

    def decorate(function: F) -> F:
        compiled = numba.njit(**_OPTIONS | options)(function)
        if compiled is function:  # NUMBA_DISABLE_JIT
            return function
        try:
            compiled._cache = KernelCache(function)
        except RuntimeError:  # Numba may write neither beside the package nor in the user's cache folder
            _FirstCompile.reason = "kernels.nowhere-to-keep"
        if signature:
            with register_dispatcher(compiled):  # so that it may call itself
                compiled.compile(signature)
            compiled.disable_compile()
        return cast(F, compiled)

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
