"""How every hot loop is compiled. Importing this module imports Numba, so only kernel modules do."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"cache": True, "nogil": True, "error_model": "numpy"}


def kernel(function: F) -> F:
    """Compile on the first call, keep the machine code on disk, and let other threads run meanwhile."""
    return cast(F, numba.njit(**_OPTIONS)(function))


def kernel_with(*signatures: Any, **options: Any) -> Callable[[F], F]:
    """`kernel` with an explicit signature or further Numba options, such as `inline="always"`."""
    return cast(Callable[[F], F], numba.njit(*signatures, **_OPTIONS | options))
