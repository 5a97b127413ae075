"""A *line* is 512 bits: one cache line in memory, and a few vector registers in a kernel.

Numba has no vector type, so this module adds one, with `|`, `&` and `~`. LLVM turns it into whatever the
processor has. Lines are kept in `uint64` arrays, eight words each, and nothing here checks an index.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

BITS = 512
WORDS = 8

Words = NDArray[np.uint64]
Line = Any

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)
_ZERO = _VECTOR(None)


def allocate(lines: int) -> Words:
    """Zeroed lines that start on a cache line."""
    words = np.zeros((lines + 1) * WORDS, np.uint64)
    return words[-words.ctypes.data // 8 % WORDS :][: lines * WORDS]


_LineType: Any = type("_LineType", (types.Type,), {"__module__": __name__})
_LINE = _LineType("Line")
register_model(_LineType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
_ARRAY = types.uint64[::1]


def _instruction(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a function that emits LLVM code, `emit(builder, *arguments)`, callable from kernels."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data if kind == _ARRAY else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            result = emit(builder, *values)
            return context.get_dummy_value() if result is None else result

        typers = (  # Numba reads the number of arguments from the function
            lambda typing: (signature, generate),
            lambda typing, a: (signature, generate),
            lambda typing, a, b: (signature, generate),
            lambda typing, a, b, c: (signature, generate),
        )
        return intrinsic(typers[len(signature.args)])

    return define


def _pointer(builder: Any, words: Any, line: Any, words_back: Any = None) -> Any:
    word = builder.sub(builder.mul(line, _WORD(WORDS)), words_back or _WORD(0))
    return builder.bitcast(builder.gep(words, [word]), _VECTOR.as_pointer())


def _repeated(builder: Any, word: Any) -> Any:
    first = builder.insert_element(_ZERO, word, _WORD(0))
    return builder.shuffle_vector(first, _ZERO, ir.VectorType(ir.IntType(32), WORDS)(None))


def _words_in_use(builder: Any, line: Any) -> Any:
    return builder.zext(builder.bitcast(builder.icmp_unsigned("!=", line, _ZERO), ir.IntType(WORDS)), _WORD)


def _find(builder: Any, line: Any, scan: Callable[[Any], Any]) -> Any:
    word = scan(_words_in_use(builder, line))
    return builder.add(builder.mul(word, _WORD(64)), scan(builder.extract_element(line, word)))


@_instruction(_LINE())
def empty(builder: Any) -> Any:
    return _ZERO


@_instruction(_LINE(_ARRAY, types.int64))
def load(builder: Any, words: Any, line: Any) -> Any:
    return builder.load(_pointer(builder, words, line), align=8)


@_instruction(_LINE(_ARRAY, types.int64, types.int64))
def load_shifted(builder: Any, words: Any, line: Any, bits: Any) -> Any:
    """A line moved up by `bits`, with its low end filled from the line before."""
    back, rest = builder.lshr(bits, _WORD(6)), builder.and_(bits, _WORD(63))
    high = builder.load(_pointer(builder, words, line, back), align=8)
    low = builder.load(_pointer(builder, words, line, builder.add(back, _WORD(1))), align=8)
    carried = builder.lshr(low, _repeated(builder, builder.sub(_WORD(63), rest)))  # 64 at once is undefined
    return builder.or_(builder.shl(high, _repeated(builder, rest)), builder.lshr(carried, _VECTOR(1)))


@_instruction(types.void(_ARRAY, types.int64, _LINE))
def store(builder: Any, words: Any, line: Any, value: Any) -> None:
    builder.store(value, _pointer(builder, words, line), align=8)


@_instruction(types.void(_ARRAY, types.int64, _LINE))
def merge(builder: Any, words: Any, line: Any, value: Any) -> None:
    """OR `value` into a stored line."""
    pointer = _pointer(builder, words, line)
    builder.store(builder.or_(builder.load(pointer, align=8), value), pointer, align=8)


@_instruction(types.void(_ARRAY, types.int64))
def set_bit(builder: Any, words: Any, bit: Any) -> None:
    pointer = builder.gep(words, [builder.lshr(bit, _WORD(6))])
    builder.store(
        builder.or_(builder.load(pointer), builder.shl(_WORD(1), builder.and_(bit, _WORD(63)))), pointer
    )


@_instruction(types.boolean(_ARRAY, types.int64))
def has_bit(builder: Any, words: Any, bit: Any) -> Any:
    word = builder.load(builder.gep(words, [builder.lshr(bit, _WORD(6))]))
    return builder.trunc(builder.lshr(word, builder.and_(bit, _WORD(63))), ir.IntType(1))


@_instruction(types.boolean(_LINE))
def any_bit(builder: Any, line: Any) -> Any:
    return builder.icmp_unsigned("!=", _words_in_use(builder, line), _WORD(0))


@_instruction(types.int64(_LINE))
def highest(builder: Any, line: Any) -> Any:
    """The number of the highest set bit of a line that has one."""
    return _find(builder, line, lambda word: builder.xor(builder.ctlz(word, ir.IntType(1)(1)), _WORD(63)))


@_instruction(types.int64(_LINE))
def lowest(builder: Any, line: Any) -> Any:
    return _find(builder, line, lambda word: builder.cttz(word, ir.IntType(1)(1)))


_or = _instruction(_LINE(_LINE, _LINE))(lambda builder, a, b: builder.or_(a, b))
_and = _instruction(_LINE(_LINE, _LINE))(lambda builder, a, b: builder.and_(a, b))
_not = _instruction(_LINE(_LINE))(lambda builder, a: builder.xor(a, _VECTOR(-1)))

for _name in (operator.or_, operator.ior):
    overload(_name)(lambda a, b: (lambda a, b: _or(a, b)) if a == b == _LINE else None)
for _name in (operator.and_, operator.iand):
    overload(_name)(lambda a, b: (lambda a, b: _and(a, b)) if a == b == _LINE else None)
overload(operator.invert)(lambda a: (lambda a: _not(a)) if a == _LINE else None)
