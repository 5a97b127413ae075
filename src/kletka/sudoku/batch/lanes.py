"""A value for kernels that holds one 32-bit word for each of several puzzles.

`Lanes` takes `&`, `|`, `^`, `~`, `+`, `-` and shifts, with another `Lanes` or an integer on the right, and
applies them to each lane. It is LLVM's portable vector type, so the code is vectorised for any processor by
construction, and the words never widen to 64 bits as Numba's integers do.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 8  # 256 bits: wider vectors were slower where they have to be split
Lanes = Any  # for annotations: the type exists only in compiled code

_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """`value` as a vector: an integer goes into every lane."""
    if kind == _lanes:
        return value
    first = builder.insert_element(_VECTOR(None), context.cast(builder, value, kind, types.uint32), _WORD(0))
    return builder.shuffle_vector(first, first, _VECTOR(None))


def _define(name: str, instruction: str) -> None:
    def typer(_: Any) -> Any:
        return lambda left, right: _lanes if left == _lanes else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(
            values[0], _vector(context, builder, values[1], signature.args[1])
        )

    for function in getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__"):
        type_callable(function)(typer)
        lower_builtin(function, _lanes, _lanes)(lower)
        lower_builtin(function, _lanes, types.Integer)(lower)


for _name, _instruction in {
    "and": "and_", "or": "or_", "xor": "xor", "add": "add", "sub": "sub", "lshift": "shl", "rshift": "lshr"
}.items():  # fmt: skip
    _define(_name, _instruction)
type_callable(operator.invert)(lambda _: lambda value: _lanes if value == _lanes else None)
lower_builtin(operator.invert, _lanes)(lambda _, builder, __, values: builder.not_(values[0]))


def _row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The address of a row of a contiguous `uint32[:, WIDTH]`."""
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return cgutils.gep_inbounds(builder, builder.bitcast(array.data, _VECTOR.as_pointer()), values[1])


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, array: Any, row: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row(context, builder, signature, values), align=4)

    return _lanes(array, types.intp), lower


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, array: Any, row: Any, value: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _row(context, builder, signature, values), align=4)

    return types.none(array, types.intp, _lanes), lower


@intrinsic  # type: ignore[untyped-decorator]
def everywhere(_: Any, word: Any) -> Any:
    """The same word in each lane."""
    return _lanes(word), lambda context, builder, _, values: _vector(context, builder, values[0], word)


@intrinsic  # type: ignore[untyped-decorator]
def zeros(_: Any, value: Any) -> Any:
    """An integer whose bit i is set if lane i holds zero."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        flags = builder.icmp_unsigned("==", values[0], _VECTOR(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(_lanes), lower
