"""Putting rows together into grids, past empty lines, margins and the labels of rows and columns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise, product, takewhile
from typing import NamedTuple

from kletka.messages import listing
from kletka.sudoku.formats.cells import SHAPE_OF_LENGTH, Mistake, Puzzle, mistake, puzzle
from kletka.sudoku.model.shape import SHAPES

WIDEST_ROW = 24  # cells, with a spreadsheet's margins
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


def first_grids(rows: list[Row], size: int | None) -> tuple[list[Puzzle | Mistake], list[Row]]:
    """What the first of `rows` make, and the rows that are left."""
    rows = _without_rules(rows)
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
        return list(_grids(rows[:width], width)), rows[width + 1 :]  # a sheet with empty rows between grids
    if count > 4 * width:
        count = width  # grids with nothing between them, whose end may not have been read yet
    return list(_grids(rows[:count], width)), rows[count:]


def _without_rules(rows: list[Row]) -> list[Row]:
    """A line such as `---------` stays only among rows of its length that mark blanks with its character."""
    if not any(row.rule for row in rows):
        return rows
    blank_rows = {(cell, len(row.cells)) for row in rows if not row.rule for cell in row.cells}
    return [row for row in rows if not row.rule or (row.cells[0], len(row.cells)) in blank_rows]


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
    filled = [i for row in rows for i, cell in enumerate(row.cells) if cell]
    span = max(filled) - min(filled) + 1 if filled else 0
    fitting = [guess for guess in SHAPES if span <= guess <= max(len(row.cells) for row in rows)]
    if 9 in fitting and set(_flat(rows)) <= set("0123456789"):
        fitting = fitting[: fitting.index(9) + 1]
    return next((guess for guess in (len(rows), common, *reversed(fitting)) if guess in fitting), common)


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


def _broken_line(rows: list[Row], width: int, size: int | None) -> list[Puzzle | Mistake]:
    """Rows of a length that no grid has may be one long line, wrapped."""
    if len(cells := _flat(rows)) in SHAPE_OF_LENGTH:
        return [whole_line(cells, rows[0].line, size)]
    if len(rows) >= 4 and width <= WIDEST_ROW:
        return [mistake("no-such-width", rows[0].line, count=width, expected=listing(SHAPES, "or"))]
    return [whole_line(row.cells, row.line, size) for row in rows if any(row.cells)]


def _grids(rows: list[Row], size: int) -> Iterator[Puzzle | Mistake]:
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
            yield _grid([rows[start : start + size]], size)
    elif tops := _starts([any(row.cells) for row in rows], size):
        yield _grid([rows[top : top + size] for top in tops], size)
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
    return len(cells) == 1 if row.sheet else abs(len(cells) - size) > 1


def _starts(filled: list[bool], size: int) -> list[int]:
    """Where a run of `size` that leaves out nothing filled can start."""
    starts = range(len(filled) - size + 1)
    return [start for start in starts if not any(filled[:start]) and not any(filled[start + size :])]


def _grid(windows: list[list[Row]], size: int) -> Puzzle | Mistake:
    """The grid in one of `windows`. Where empty margins leave a choice, givens that do not clash decide."""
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
    lefts = _starts([any(any(row.cells[i : i + 1]) for row in rows) for i in range(width)], size)
    if not lefts:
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
