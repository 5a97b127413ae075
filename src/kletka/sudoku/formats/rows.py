"""Putting rows together into grids, past empty lines, margins and the labels of rows and columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, product, takewhile
from typing import NamedTuple

from kletka.messages import listing
from kletka.sudoku.formats.cells import (
    SHAPE_OF_LENGTH,
    Entry,
    Puzzle,
    mistake,
    no_such_width,
    puzzle,
    too_large,
)
from kletka.sudoku.formats.lines import is_row_or_number, is_wordy
from kletka.sudoku.model.shape import SHAPES, Shape

WIDEST_ROW = 24  # cells, with a spreadsheet's margins
_LABELS = (
    *(list(map(str, range(first, 17))) for first in (0, 1)),
    list("ABCDEFGHIJKLMNOP"),
    list("ABCDEFGHJ"),
)


class Row(NamedTuple):
    line: int
    cells: list[str]
    sheet: bool
    rule: bool
    after_gap: bool
    after_rule: bool
    text: str


def whole_line(cells: list[str], line: int, size: int | None) -> Entry:
    """The puzzle whose cells are all on one line."""
    if len(cells) - 1 in SHAPE_OF_LENGTH and not cells[-1]:
        cells = cells[:-1]
    if len(cells) == 625:
        return too_large(25, line)
    lengths = [size**2] if size else list(SHAPE_OF_LENGTH)
    if len(cells) not in lengths:
        return mistake("wrong-length", line, count=len(cells), expected=listing(lengths, "or"))
    return puzzle(SHAPE_OF_LENGTH[len(cells)], cells, [line])


def first_grids(
    rows: list[Row], size: int | None, boxes: Shape | None = None
) -> tuple[list[Entry], list[Row]]:
    """What the first of `rows` make, and the rows that are left."""
    rows = _without_numbers(_without_rules(rows))
    if not boxes and (header := _box_header(rows)):
        return first_grids(rows[header[0] :], size, header[1])
    if not rows or _is_number_above_a_grid(rows):
        return [], rows[1:]
    width = _width(rows[: min(max(_paragraph(rows, 1), 3), 20)], size)
    if width == 16 and size != 16 and (size == 4 or _are_small_puzzles(rows[:16])):
        listed = [rows[0], *takewhile(lambda row: len(row.cells) == 16, rows[1:16])]
        return [whole_line(row.cells, row.line, 4) for row in listed], rows[len(listed) :]
    if width not in SHAPES:
        count = len(rows) if len(_flat(rows)) in SHAPE_OF_LENGTH else _paragraph(rows, 1)
        return _broken_line(rows[:count], width, size), rows[count:]

    count = _paragraph(rows, width)
    if count > 2 * width and not any(any(row.cells) for row in rows[width : count : width + 1]):
        return list(_grids(rows[:width], width, boxes)), rows[
            width + 1 :
        ]  # a sheet with empty rows between grids
    if boxes and count > width and _box_header(rows[width:]):
        count = width
    if count > 4 * width:
        count = width  # grids with nothing between them, whose end may not have been read yet
    return list(_grids(rows[:count], width, boxes)), rows[count:]


def _without_rules(rows: list[Row]) -> list[Row]:
    """A line such as `---------` stays only among rows of its length that mark blanks with its character."""
    if not any(row.rule for row in rows):
        return rows
    blank_rows = {(cell, len(row.cells)) for row in rows if not row.rule for cell in row.cells}
    return [row for row in rows if not row.rule or (row.cells[0], len(row.cells)) in blank_rows]


def _without_numbers(rows: list[Row]) -> list[Row]:
    """A line such as `234.` stays only where the rows of its length make whole grids with it."""
    if not any(is_row_or_number(row.text) for row in rows):
        return rows
    kept, parted = [], False
    for width, alike in groupby(rows, lambda row: len(row.cells)):
        run = list(alike)
        for row in run:
            if is_row_or_number(row.text) and len(run) % width:
                parted = True
            else:
                kept.append(row._replace(after_gap=row.after_gap or parted))
                parted = False
    return kept


def _box_header(rows: list[Row]) -> tuple[int, Shape] | None:
    """The rows, one or two, that give the height and the width of a box above a grid, and its shape."""
    for count in 1, 2:
        sides = [cell for cell in _flat(rows[:count]) if cell != "X"]
        if len(sides) == 2 and set(sides) <= set("234") and len(rows) > count + 3:
            shape = Shape(int(sides[0]), int(sides[1]))
            if len(rows[count].cells) == shape.size and len(rows[0].cells) < 4:
                return count, shape
    return None


def _is_number_above_a_grid(rows: list[Row]) -> bool:
    if len(rows) < 5 or not rows[1].after_gap or len(rows[0].cells) > 6:
        return False
    return len(rows[1].cells) in SHAPES and abs(len(rows[1].cells) - len(rows[0].cells)) > 1


def _flat(rows: list[Row]) -> list[str]:
    return [cell for row in rows for cell in row.cells if cell]


def _commonest_length(rows: Iterable[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _width(rows: list[Row], size: int | None) -> int:
    """The size of the grid with which `rows` start, or the length of their rows if no grid has it."""
    common = _commonest_length(reversed(rows[:9]))
    if len(rows[0].cells) > WIDEST_ROW and len(rows) <= 3:
        return len(rows[0].cells)
    if size and 2 < common <= WIDEST_ROW and (size, common) != (4, 16):
        return size
    if common - 1 in SHAPES and _labelled([row for row in rows if len(row.cells) == common]):
        return common - 1
    if not all(row.sheet for row in rows[1:] if row.cells[1:]):
        return common
    filled = [i for row in rows for i, cell in enumerate(row.cells) if _in_play(cell)]
    span = max(filled) - min(filled) + 1 if filled else 0
    fitting = [guess for guess in SHAPES if span <= guess <= max(len(row.cells) for row in rows)]
    if 9 in fitting and set(filter(_in_play, _flat(rows))) <= {*"0123456789", "-1"}:
        fitting = fitting[: fitting.index(9) + 1]
    return next((guess for guess in (len(rows), common, *reversed(fitting)) if guess in fitting), common)


def _in_play(cell: str) -> bool:
    """Words may be a remark in the margin. If the grid turns out to cover them, they are its mistake."""
    return bool(cell) and not is_wordy(cell)


def _labelled(rows: list[Row]) -> bool:
    """Is the first column 1, 2, 3… or A, B, C…, and as long as the rest of a row?"""
    size = len(rows[0].cells) - 1
    column = [row.cells[0] for row in rows if row.cells[0]]
    return len(column) == size and any(column == labels[:size] for labels in _LABELS)


def _are_small_puzzles(rows: list[Row]) -> bool:
    """Lines of 16 cells are 4×4 puzzles, unless more than a stray one has a symbol beyond 4."""
    symbols = [{cell for cell in row.cells if cell.isalnum()} - {"0", "O", "X"} for row in rows]
    large = sum(not (used <= set("1234") or used <= set("ABCD")) for used in symbols)
    return len(rows) == 1 or 4 * large <= sum(map(bool, symbols))


def _paragraph(rows: list[Row], size: int) -> int:
    """How many rows go together. An empty line ends a grid that is full, or is followed by a full one."""
    ends = [i for i, row in enumerate(rows) if i and row.after_gap] + [len(rows)]
    for end, following in pairwise(ends):
        if end >= size or following - end >= size:
            return end
    return len(rows)


def _broken_line(rows: list[Row], width: int, size: int | None) -> list[Entry]:
    """Rows of a length that no grid has may be one long line, wrapped."""
    if len(cells := _flat(rows)) in SHAPE_OF_LENGTH:
        return [whole_line(cells, rows[0].line, size)]
    if 20 <= len(rows) == width <= 25:
        return [too_large(width, rows[0].line)]
    if len(rows) in SHAPES and 2 <= (count := width // len(rows)) <= 3:
        margins = 2 * count if rows[0].sheet else 0
        if width - count * len(rows) <= margins:
            return [mistake("side-by-side", rows[0].line)]
    if len(rows) >= 4 and width <= WIDEST_ROW:
        return [no_such_width(width, rows[0].line)]
    return [whole_line(row.cells, row.line, size) for row in rows if any(row.cells)]


def _grids(rows: list[Row], size: int, boxes: Shape | None) -> Iterator[Entry]:
    if not _flat(rows):
        return
    if len(rows) > size and len(rows) % size == 1 and _is_heading(rows[0], size):
        rows = rows[1:]
    if all(len(row.cells) == size + 1 for row in rows) and _labelled(rows):
        rows = [row._replace(cells=row.cells[1:]) for row in rows]
    if len(rows) % size and len(filled := [row for row in rows if any(row.cells)]) % size == 0:
        rows = filled
    if len(rows) % size == 0:
        for start in range(0, len(rows), size):
            yield _grid([rows[start : start + size]], size, boxes)
    elif tops := _starts([any(row.cells) for row in rows], size):
        yield _grid([rows[top : top + size] for top in tops], size, boxes)
    elif len(rows) == 1:
        yield mistake("lone-row", rows[0].line, count=len(rows[0].cells))
    else:
        cells = sum(len(row.cells) for row in rows)
        yield mistake("wrong-height", rows[0].line, count=len(rows), size=size, cells=cells)


def _is_heading(row: Row, size: int) -> bool:
    """A puzzle's number, or the labels of the columns."""
    cells = _flat([row])
    if any(cells == labels[:size] for labels in _LABELS):
        return True
    return (
        len(cells) == 1 or (len(cells) == 2 and is_wordy(cells[0]))
        if row.sheet
        else abs(len(cells) - size) > 1
    )


def _starts(filled: list[bool], size: int) -> list[int]:
    """Where a run of `size` that leaves out nothing filled can start."""
    starts = range(len(filled) - size + 1)
    return [start for start in starts if not any(filled[:start]) and not any(filled[start + size :])]


def _grid(windows: list[list[Row]], size: int, boxes: Shape | None) -> Entry:
    """The grid in one of `windows`. Where margins or frames leave a choice, clashes decide."""
    rows = windows[0]
    sheet = all(row.sheet for row in rows if row.cells[1:])
    width = max(_commonest_length(rows), size) if sheet else size
    # Some programs drop the empty fields at the end of each row, and others those at the end of the text.
    if sheet and all(row.cells[-1] for row in rows if any(row.cells)):
        width = max(size, *(len(row.cells) for row in rows))
    else:
        for row in rows:
            if len(row.cells) != width and not (sheet and row is rows[-1] and len(row.cells) < width):
                return mistake("wrong-row", row.line, count=len(row.cells), size=width)
    lefts = _starts(
        [any(any(map(_in_play, row.cells[i : i + 1])) for row in rows) for i in range(width)], size
    )
    if not lefts:
        row = max(rows, key=lambda row: len(row.cells))
        return mistake("wrong-row", row.line, count=len(row.cells), size=size)
    usual = SHAPES[size]
    tall = usual != usual.transposed() and (boxes.tall if boxes else _is_framed_tall(rows, usual))
    shapes = [usual.transposed(), usual] if tall else [usual]
    readings = [
        puzzle(
            shape,
            [cell for row in window for cell in (row.cells[left:] + [""] * size)[:size]],
            [row.line for row in window],
        )
        for shape, window, left in product(shapes, windows[:size], lefts[:size])
    ]
    if len(readings) == 1:
        return readings[0]
    sound = [found for found in readings if isinstance(found, Puzzle) and not any(found.grid.clashes())]
    # A grid that can start at the edge of its sheet does. Elsewhere nothing tells where its empty column is.
    if lefts[0] and len(windows) == len(shapes) == 1 and len(sound) > 1:
        return mistake("unclear-edge", rows[0].line)
    return (sound or readings)[0]


def _is_framed_tall(rows: list[Row], usual: Shape) -> bool:
    """Do the bars or gaps show the usual boxes on end? Of the two directions, one may show nothing."""
    stacks = {_groups(row.text) for row in rows}
    bands = [i for i, row in enumerate(rows) if i and (row.after_rule or row.after_gap)]
    across, down = stacks == {usual.box_columns}, bands == list(range(0, usual.size, usual.box_columns))[1:]
    no_stacks, no_bands = stacks <= {1, usual.size}, len(bands) in (0, usual.size - 1)
    return (across and (down or no_bands)) or (down and no_stacks)


def _groups(text: str) -> int:
    """Into how many parts bars divide a row or, if there are none, its widest gaps."""
    text = text.strip()
    divider = "[|!:]" if re.search("[|!:]", text) else max(re.findall(" +", text), default="$")
    return sum(bool(part.strip()) for part in re.split(divider, text))
