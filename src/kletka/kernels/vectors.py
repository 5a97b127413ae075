"""A value for kernels that holds eight words side by side, of 32 or 64 bits as its array has them.

A vector takes `&`, `|`, `^`, `~`, `+`, `-` and shifts, with another or an integer on the right, and applies
them to each *lane*. It is LLVM's portable vector type, so the code is vectorised for any processor by
construction, and the words never widen to 64 bits as Numba's integers do. Nothing here checks an index.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 8  # for 32-bit words, more were slower where they have to be split

Vector = Any  # for annotations: the type exists only in compiled code

_OPERATORS = {
    "and": "and_", "or": "or_", "xor": "xor", "add": "add", "sub": "sub", "lshift": "shl", "rshift": "lshr"
}  # fmt: skip


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, word: Any) -> None:
        self.word = word
        super().__init__(name=f"Vector({word})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.word.bitwidth), WIDTH)


register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def instruction(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a function that emits LLVM code, `emit(builder, *arguments)`, callable from kernels.

    An array reaches it as a pointer to its first word.
    """

    def define(emit: Callable[..., Any]) -> Any:
        typers = (  # Numba reads the number of arguments from the function
            lambda typing: _typed(signature, emit),
            lambda typing, a: _typed(signature, emit),
            lambda typing, a, b: _typed(signature, emit),
            lambda typing, a, b, c: _typed(signature, emit),
        )
        return intrinsic(typers[len(signature.args)])

    return define


def _typed(signature: Any, emit: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
            for kind, value in zip(signature.args, arguments, strict=True)
        ]
        result = emit(builder, *values)
        return context.get_dummy_value() if result is None else result

    return signature, generate


def emit_address(builder: Any, words: Any, row: Any, kind: Any) -> Any:
    """Where the vector numbered `row` lies in an array."""
    return cgutils.gep_inbounds(builder, builder.bitcast(words, kind.llvm.as_pointer()), row)


def emit_everywhere(builder: Any, word: Any) -> Any:
    empty, lane = ir.VectorType(word.type, WIDTH)(None), ir.IntType(32)
    first = builder.insert_element(empty, word, lane(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(lane, WIDTH)(None))


def emit_lanes(builder: Any, comparison: str, vector: Any) -> Any:
    """An integer whose bit i is set if lane i compares so with zero."""
    flags = builder.icmp_unsigned(comparison, vector, vector.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64))


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, array: Any, row: Any) -> Any:
    """A row of eight words from a contiguous array."""
    kind = VectorType(array.dtype)

    def emit(builder: Any, words: Any, row: Any) -> Any:
        return builder.load(emit_address(builder, words, row, kind), align=kind.word.bitwidth // 8)

    return _typed(kind(array, types.intp), emit)


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, array: Any, row: Any, vector: Any) -> Any:
    kind = VectorType(array.dtype)

    def emit(builder: Any, words: Any, row: Any, vector: Any) -> None:
        builder.store(vector, emit_address(builder, words, row, kind), align=kind.word.bitwidth // 8)

    return _typed(types.none(array, types.intp, kind), emit)


@intrinsic  # type: ignore[untyped-decorator]
def everywhere(_: Any, word: Any) -> Any:
    """The same word in each lane. Its type, such as `np.uint32`, is that of the lanes."""
    return _typed(VectorType(word)(word), emit_everywhere)


@intrinsic  # type: ignore[untyped-decorator]
def zeros(_: Any, vector: Any) -> Any:
    """An integer whose bit i is set if lane i holds zero."""
    return _typed(types.int64(vector), lambda builder, lanes: emit_lanes(builder, "==", lanes))


def _define(name: str, emitted: str) -> None:
    def typer(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, VectorType) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (kind, other), (left, right) = signature.args, values
        if other != kind:
            right = emit_everywhere(builder, context.cast(builder, right, other, kind.word))
        return getattr(builder, emitted)(left, right)

    for function in getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__"):
        type_callable(function)(typer)
        lower_builtin(function, VectorType, VectorType)(lower)
        lower_builtin(function, VectorType, types.Integer)(lower)


for _name, _emitted in _OPERATORS.items():
    _define(_name, _emitted)

type_callable(operator.invert)(lambda _: lambda value: value if isinstance(value, VectorType) else None)
lower_builtin(operator.invert, VectorType)(lambda _, builder, __, values: builder.not_(values[0]))
