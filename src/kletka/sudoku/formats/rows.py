"""Putting rows together into grids, past empty lines, margins and the labels of rows and columns."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from kletka.messages import listing
from kletka.sudoku.formats.cells import SHAPE_OF_LENGTH, Mistake, Puzzle, mistake, puzzle
from kletka.sudoku.shape import SHAPES

_LABELS = ([str(number) for number in range(1, 17)], list("ABCDEFGHIJKLMNOP"), list("ABCDEFGHJ"))


class Row(NamedTuple):
    line: int
    cells: list[str]
    sheet: bool
    rule: bool
    after_gap: bool


def whole_line(cells: list[str], line: int, size: int | None) -> Puzzle | Mistake:
    """The puzzle whose cells are all on one line."""
    if len(cells) - 1 in SHAPE_OF_LENGTH and not cells[-1]:
        cells = cells[:-1]
    lengths = [size**2] if size else list(SHAPE_OF_LENGTH)
    if len(cells) not in lengths:
        return mistake("wrong-length", line, count=len(cells), expected=listing(lengths, "or"))
    return puzzle(SHAPE_OF_LENGTH[len(cells)], cells, [line])


def take(rows: list[Row], size: int | None, *, more: bool) -> Iterator[Puzzle | Mistake]:
    """Remove the first grid, or run of grids, from `rows`. If `more` rows may follow, leave the last ones."""
    near = [row for row in rows[:20] if not row.rule]
    used = {cell for row in near for cell in row.cells}
    rows[:40] = [row for row in rows[:40] if not row.rule or _is_blank_row(row, used, near)]
    if not near:
        return
    width = _width(near, size)
    if width == 16 and size != 16 and (size == 4 or _are_small_puzzles(near)):
        while rows and (len(rows[0].cells) == 16 or rows[0].line <= near[0].line):
            row = rows.pop(0)
            yield whole_line(row.cells, row.line, 4)
            if row.line >= near[-1].line:
                return
        return

    count = _paragraphs(rows, width) if width in SHAPES else _paragraphs(rows, 1)
    if more and count == len(rows):
        count = width if width in SHAPES else count
    group = rows[:count]
    del rows[:count]
    if width in SHAPES:
        yield from _grids([row for row in group if not row.rule or _is_blank_row(row, used, near)], width)
    elif len(cells := [cell for row in group for cell in row.cells if cell]) in SHAPE_OF_LENGTH:
        yield whole_line(cells, group[0].line, size)
    elif len(group) >= 4:
        yield mistake("no-such-width", group[0].line, count=width, expected=listing(SHAPES, "or"))
    else:
        yield from (whole_line(row.cells, row.line, size) for row in group if any(row.cells))


def _is_blank_row(rule: Row, used: set[str], near: list[Row]) -> bool:
    return rule.cells[0] in used and any(len(row.cells) == len(rule.cells) for row in near)


def _width(rows: list[Row], size: int | None) -> int:
    """The size of the grid with which `rows` start, or the length of their rows if no grid has it."""
    first = rows[: max(_paragraphs(rows, 1), 3)]
    common = Counter(len(row.cells) for row in reversed(first[:9])).most_common(1)[0][0]
    if size and not (size == 4 and common == 16):
        return size if common > 2 or first[0].sheet else common
    if common - 1 in SHAPES and _labelled([row for row in first if len(row.cells) == common]):
        return common - 1
    if not all(row.sheet for row in first[1:]):
        return common
    filled = [i for row in first for i, cell in enumerate(row.cells) if cell]
    span = max(filled) - min(filled) + 1 if filled else 0
    widest = max(len(row.cells) for row in first)
    for guess in (len(first), common, widest, *SHAPES):
        if guess in SHAPES and span <= guess <= widest:
            return guess
    return common


def _labelled(rows: list[Row]) -> bool:
    """Is the first column 1, 2, 3… or A, B, C…, and as long as the rest of a row?"""
    size = len(rows[0].cells) - 1 if rows else 0
    column = [row.cells[0] for row in rows if row.cells[0]][:size]
    return (
        len(column) == size and len(rows) <= size + 1 and any(column == labels[:size] for labels in _LABELS)
    )


def _are_small_puzzles(rows: list[Row]) -> bool:
    """Lines of 16 cells are 4×4 puzzles, unless more than a stray one has a symbol beyond 4."""
    symbols = [{cell for cell in row.cells if cell.isalnum()} - {"0", "X"} for row in rows[:16]]
    large = sum(not used <= set("1234") for used in symbols)
    return 4 * large <= sum(map(bool, symbols))


def _paragraphs(rows: list[Row], size: int) -> int:
    """How many rows go together. An empty line ends a grid that is full, or is followed by a full one."""
    ends = [i for i, row in enumerate(rows) if i and row.after_gap] + [len(rows)]
    for end, following in pairwise(ends):
        if end >= size or following - end >= size:
            return end
    return len(rows)


def _grids(rows: list[Row], size: int) -> Iterator[Puzzle | Mistake]:
    if not rows or not any(cell for row in rows for cell in row.cells):
        return
    if len(rows) > size and len(rows) % size == 1 and _is_heading(rows[0], size):
        rows = rows[1:]
    if rows and all(len(row.cells) == size + 1 for row in rows) and _labelled(rows):
        rows = [row._replace(cells=row.cells[1:]) for row in rows]
    if len(rows) % size and len(filled := [row for row in rows if any(row.cells)]) % size == 0:
        rows = filled
    if len(rows) % size == 0:
        for start in range(0, len(rows), size):
            yield _grid([rows[start : start + size]], size)
    elif windows := [rows[start : start + size] for start in _starts([any(r.cells) for r in rows], size)]:
        yield _grid(windows, size)
    elif len(rows) == 1:
        yield mistake("lone-row", rows[0].line, count=len(rows[0].cells))
    else:
        yield mistake(
            "wrong-height",
            rows[0].line,
            count=len(rows),
            size=size,
            cells=sum(len(row.cells) for row in rows),
        )


def _is_heading(row: Row, size: int) -> bool:
    """A puzzle's number, or the labels of the columns."""
    cells = [cell for cell in row.cells if cell]
    return any(cells == labels[:size] for labels in _LABELS) or (
        len(cells) == 1 if row.sheet else abs(len(cells) - size) > 1
    )


def _starts(filled: list[bool], size: int) -> list[int]:
    """Where a run of `size` that leaves out nothing filled can start."""
    starts = range(len(filled) - size + 1)
    return [start for start in starts if not any(filled[:start]) and not any(filled[start + size :])]


def _grid(windows: list[list[Row]], size: int) -> Puzzle | Mistake:
    """The grid in one of `windows`. Where empty margins leave a choice, givens that do not clash decide."""
    rows = windows[0]
    widest = max(len(row.cells) for row in rows) if all(row.sheet for row in rows if row.cells[1:]) else size
    trimmed = all(row.cells[-1] for row in rows if any(row.cells))  # some programs drop empty last fields
    for row in rows:
        short = len(row.cells) < size and not (row.sheet and (trimmed or row is rows[-1]))
        if short or (len(row.cells) > size and not row.sheet):
            return mistake("wrong-row", row.line, count=len(row.cells), size=size)
    filled = [any(any(row.cells[i : i + 1]) for row in rows) for i in range(max(widest, size))]
    uneven = not trimmed and len({len(row.cells) for row in rows if any(row.cells[size:])}) == 1 < len(
        {len(row.cells) for row in rows}
    )
    if uneven or not (lefts := _starts(filled, size)):
        row = max(rows, key=lambda row: len(row.cells))
        return mistake("wrong-row", row.line, count=len(row.cells), size=size)
    readings = [
        puzzle(
            SHAPES[size],
            [cell for row in window for cell in (row.cells[left:] + [""] * size)[:size]],
            [row.line for row in window],
        )
        for window, left in product(windows[:size], lefts[:size])
    ]
    if len(readings) == 1:
        return readings[0]
    return min(readings, key=lambda found: isinstance(found, Mistake) or any(found.grid.clashes()))
