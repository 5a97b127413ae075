"""A *line* is 512 bits: one cache line in memory, and in a kernel one vector, read as a single row of bits.

Lines are kept in `uint64` arrays, eight words each, and nothing here checks an index.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from kletka.kernels.vectors import (
    WIDTH,
    Vector,
    VectorType,
    emit_address,
    emit_everywhere,
    emit_lanes,
    instruction,
)

WORDS = WIDTH
BITS = 64 * WORDS

Words = NDArray[np.uint64]
Line = Vector

_LINE = VectorType(types.uint64)
_ARRAY = types.uint64[::1]
_WORD = ir.IntType(64)


def allocate(lines: int) -> Words:
    """Zeroed lines that start on a cache line."""
    words = np.zeros((lines + 1) * WORDS, np.uint64)
    return words[-words.ctypes.data // 8 % WORDS :][: lines * WORDS]


def _find(builder: Any, line: Any, scan: Callable[[Any], Any]) -> Any:
    word = scan(emit_lanes(builder, "!=", line))
    return builder.add(builder.mul(word, _WORD(64)), scan(builder.extract_element(line, word)))


@instruction(_LINE())
def empty(builder: Any) -> Any:
    return _LINE.llvm(None)


@instruction(_LINE(_ARRAY, types.int64, types.int64))
def load_shifted(builder: Any, words: Any, line: Any, bits: Any) -> Any:
    """A line moved up by `bits`, with its low end filled from the line before."""
    back, rest = builder.lshr(bits, _WORD(6)), builder.and_(bits, _WORD(63))
    first = builder.sub(builder.mul(line, _WORD(WORDS)), back)
    high, low = (
        builder.load(builder.bitcast(builder.gep(words, [word]), _LINE.llvm.as_pointer()), align=8)
        for word in (first, builder.sub(first, _WORD(1)))
    )
    # A shift by 64 at once is undefined.
    carried = builder.lshr(
        builder.lshr(low, emit_everywhere(builder, builder.sub(_WORD(63), rest))), _LINE.llvm(1)
    )
    return builder.or_(builder.shl(high, emit_everywhere(builder, rest)), carried)


@instruction(types.void(_ARRAY, types.int64, _LINE))
def merge(builder: Any, words: Any, line: Any, value: Any) -> None:
    """OR `value` into a stored line."""
    pointer = emit_address(builder, words, line, _LINE)
    builder.store(builder.or_(builder.load(pointer, align=8), value), pointer, align=8)


@instruction(types.void(_ARRAY, types.int64))
def set_bit(builder: Any, words: Any, bit: Any) -> None:
    pointer = builder.gep(words, [builder.lshr(bit, _WORD(6))])
    builder.store(
        builder.or_(builder.load(pointer), builder.shl(_WORD(1), builder.and_(bit, _WORD(63)))), pointer
    )


@instruction(types.boolean(_ARRAY, types.int64))
def has_bit(builder: Any, words: Any, bit: Any) -> Any:
    word = builder.load(builder.gep(words, [builder.lshr(bit, _WORD(6))]))
    return builder.trunc(builder.lshr(word, builder.and_(bit, _WORD(63))), ir.IntType(1))


@instruction(types.boolean(_LINE))
def any_bit(builder: Any, line: Any) -> Any:
    return builder.icmp_unsigned("!=", emit_lanes(builder, "!=", line), _WORD(0))


@instruction(types.int64(_LINE))
def highest(builder: Any, line: Any) -> Any:
    """The number of the highest set bit of a line that has one."""
    return _find(builder, line, lambda word: builder.xor(builder.ctlz(word, ir.IntType(1)(1)), _WORD(63)))


@instruction(types.int64(_LINE))
def lowest(builder: Any, line: Any) -> Any:
    return _find(builder, line, lambda word: builder.cttz(word, ir.IntType(1)(1)))
