"""Runs a kernel's own code as plain Python, with no Numba.

Compiled code widens each integer that it reads to 64 bits, whereas NumPy's scalars stay narrow, overflow and
are slow. So the code is given Python's integers, and an `np` that makes more of them. To run both ways, and
give the same results, a kernel keeps to three rules:

- what has to wrap round, or to be cut to fit an array, is masked, as with `& WORD`;
- a record's tables become lists, which are the quickest, so it reads them as `table[i][j]`;
- it answers by returning or in arrays. What it writes in a record is not copied back.
"""

import math
import operator
from collections.abc import Callable
from functools import cache
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np


class _PlainNumPy:
    bool_ = bool
    int64 = uint64 = uint8 = operator.index  # twice as quick as `int`
    sqrt = math.sqrt
    empty = zeros = staticmethod(lambda shape, _: np.zeros(shape, object))


def run(function: Callable[..., Any], *arguments: Any) -> Any:
    copies = [_plain(argument) for argument in arguments]
    result = _rebound(function)(*copies)
    for argument, copy in zip(arguments, copies, strict=True):
        if isinstance(argument, np.ndarray):
            argument[...] = copy
    return result


@cache
def _rebound(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same code, among plain forms of the globals that it names."""
    code, names = function.__code__, function.__globals__
    return FunctionType(code, {name: _plain(names[name]) for name in code.co_names if name in names})


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.astype(object)
    if isinstance(value, np.void):
        return SimpleNamespace(**{field: value[field].tolist() for field in value.dtype.names or ()})
    if isinstance(value, np.generic):
        return value.item()
    if hasattr(value, "py_func"):  # another kernel
        return _rebound(value.py_func)
    return _PlainNumPy if value is np else value
