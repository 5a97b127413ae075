"""How every hot loop is run: compiled, or as it stands for a small job and where there is no compiler.

Numba is imported only to compile.
"""

from collections.abc import Callable, Mapping
from functools import update_wrapper
from time import process_time
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from kletka import machine
from kletka.kernels import uncompiled

F = TypeVar("F", bound=Callable[..., Any])

Numbers = NDArray[np.int64]
#: Numba would compile a kernel once more for each constant or narrower integer passed to it as it is.
int64 = cast(Callable[[Any], int], np.int64)

#: The seconds that one kernel may run uncompiled in a process. By then its small jobs add up to a large one.
PATIENCE = 2.0


class Kernel:
    """A function that becomes machine code when it is first called, if the machine compiles."""

    def __init__(self, function: Callable[..., Any], signature: Any, options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self.py_func, self._signature, self._options = function, signature, options
        self._loaded: Any = None
        self._waited = 0.0

    def __call__(self, *arguments: Any) -> Any:
        if self._loaded is None:
            if not machine.COMPILES:
                return uncompiled.run(self.py_func, *arguments)
            self._loaded = self.dispatcher()
        return self._loaded(*arguments)

    def run_small(self, *arguments: Any) -> Any:
        if self._loaded is not None or self._waited > PATIENCE:
            return self(*arguments)
        start = process_time()
        result = uncompiled.run(self.py_func, *arguments)
        self._waited += process_time() - start
        return result

    def dispatcher(self) -> Any:
        from kletka.kernels.compiler import dispatcher

        return dispatcher(self.py_func, self._signature, self._options)

    @property
    def _numba_type_(self) -> Any:
        """What Numba asks when one kernel calls another."""
        return self.dispatcher()._numba_type_


def kernel(function: F) -> F:
    """Compile on the first call, keep the machine code on disk, and let other threads run meanwhile."""
    return kernel_with()(function)


def kernel_with(signature: Any = None, **options: Any) -> Callable[[F], F]:
    """`kernel` with one explicit signature or further Numba options, such as `forceinline=True`.

    A signature is Numba's own, or a tuple with each argument's dtype; `[dtype]` is a row of them.
    """

    def decorate(function: F) -> F:
        return cast(F, Kernel(function, signature, options))

    return decorate


def inlined(function: F) -> F:
    """A small kernel that becomes part of its caller. It may not allocate, so it counts no references."""
    return kernel_with(forceinline=True, _nrt=False)(function)


def soonest(function: F, *, small: bool) -> F:
    """A kernel in the form that answers first. A job is `small` if plain Python does it in a moment.

    A small job runs uncompiled, unless this process has loaded the kernel or has run out of `PATIENCE`.
    """
    return cast(F, cast(Kernel, function).run_small) if small else function


def inner_kernel(function: F, types: Mapping[Any, Any], **options: bool) -> F:
    """A kernel that only kernels call. It is compiled once, for the `types` of its annotations."""
    *arguments, result = map(types.__getitem__, function.__annotations__.values())
    # Nothing is allocated, so arrays need no counts of references.
    options |= {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return kernel_with(result(*arguments), **options)(function)
