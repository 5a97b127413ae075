"""Between text and arrays of digits, for long lists of 9×9 puzzles.

A *plain line* is 81 digits or dots. An identifier in hexadecimal may precede them, and if they have a
blank, anything but a second puzzle or the `~` of a rule may follow a space, a tab, a comma or a semicolon.
`formats.reader` reads such a line the same way, and all the others.
"""

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import inlined, kernel_with
from kletka.sudoku.formats.reader import FEW_BLANKS

Bytes = NDArray[np.uint8]

_LINE_FEED, _DOT, _ZERO, _TILDE = b"\n.0~"
_SEPARATOR = np.isin(np.arange(256), list(b" \t,;"))
_HEXADECIMAL = np.isin(np.arange(256), list(b"0123456789abcdef"))


@kernel_with(_nrt=False)
def read_plain_lines(text: Bytes, start: int, puzzles: Bytes) -> tuple[int, int]:
    """Fill `puzzles` from the plain lines at `start` of whole lines. Returns their number and their end."""
    for count in range(len(puzzles)):
        first = start
        if not _read_cells(text, first, puzzles[count]):
            while first < min(start + 20, len(text) - 1) and _HEXADECIMAL[text[first]]:
                first += 1
            first += 1
            if not (
                first > start + 1 and _SEPARATOR[text[first - 1]] and _read_cells(text, first, puzzles[count])
            ):
                return count, start
        end = first + 81
        while text[end] != _LINE_FEED:
            if text[end] == _TILDE:
                return count, start
            end += 1
        if end - first > 81 + 77 and _blanks(text[first + 81 : end]) >= FEW_BLANKS:
            return count, start
        start = end + 1
    return len(puzzles), start


@inlined
def _read_cells(text: Bytes, first: int, puzzle: Bytes) -> bool:
    if first + 81 >= len(text):
        return False
    line = text[first : first + 82]
    highest = np.uint8(0)
    for cell in range(80):  # a whole number of vectors
        puzzle[cell] = digit = _digit(line[cell])
        highest = max(highest, digit)
    puzzle[80] = _digit(line[80])
    if max(highest, puzzle[80]) > 9:
        return False
    if _SEPARATOR[line[81]]:
        for digit in puzzle:
            if not digit:
                return True
    return bool(line[81] == _LINE_FEED)


@inlined
def _blanks(text: Bytes) -> int:
    count = 0
    for i in range(len(text)):
        count += (text[i] == _DOT) | (text[i] == _ZERO)
    return count


@kernel_with(forceinline=True)
def _digit(symbol: np.uint8) -> np.uint8:
    return np.uint8(0) if symbol == _DOT else np.uint8(symbol - _ZERO)


@kernel_with(_nrt=False)
def write_cells(grids: Bytes, lines: Bytes, column: int) -> None:
    """Write the first 81 digits of each of `grids` into its line, from `column` on."""
    for i in range(len(grids)):
        digits, line = grids[i], lines[i, column:]
        for cell in range(81):
            line[cell] = np.uint8(digits[cell] + _ZERO) if digits[cell] else np.uint8(_DOT)
