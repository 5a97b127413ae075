"""Hands kernels to Numba."""

import logging
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import lower_builtin, type_callable

from kletka.kernels import bits
from kletka.kernels.cache import KernelCache
from kletka.messages import say

_OPTIONS = {"nogil": True, "error_model": "numpy"}

_dispatchers: dict[Callable[..., Any], Any] = {}


def dispatcher(function: Callable[..., Any], signature: Any, options: dict[str, Any]) -> Any:
    """Numba's form of a function. It is noted before it is compiled, so that it may call itself."""
    with global_compiler_lock:
        if function in _dispatchers:
            return _dispatchers[function]
        compiled = numba.njit(**_OPTIONS | options)(function)
        if compiled is function:  # NUMBA_DISABLE_JIT
            return function
        try:
            compiled._cache = KernelCache(function)
        except RuntimeError:  # Numba may write neither beside the package nor in the user's cache folder
            _FirstCompile.reason = "kernels.nowhere-to-keep"
        _dispatchers[function] = compiled
        if signature:
            try:
                compiled.compile(tuple(map(_type, signature)) if isinstance(signature, tuple) else signature)
            except BaseException:  # after Ctrl-C in a notebook, the next call starts afresh
                del _dispatchers[function]
                raise
            compiled.disable_compile()
        return compiled


def _type(dtype: Any) -> Any:
    return _type(dtype[0])[::1] if isinstance(dtype, list) else numba.from_dtype(np.dtype(dtype))


def _as_instruction(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    type_callable(function)(lambda _: lambda word: types.int64(types.int64))
    lower_builtin(function, types.int64)(lambda _, builder, __, values: emit(builder, values[0]))


_as_instruction(bits.count, lambda builder, word: builder.ctpop(word))
_as_instruction(bits.lowest, lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))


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
