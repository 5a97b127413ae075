"""The game IDs and saves of Solo, from Simon Tatham's puzzles.

    3x3xk:<givens>,<regions>,<cages>,<sums>

`x` adds the diagonals and `k` the last two parts. The regions are there if `9j` stands for `3x3`.
"""

import re
from collections.abc import Iterable, Sequence
from math import isqrt

from kletka.errors import KletkaError
from kletka.sudoku.formats.cells import Entry, Mistake, Puzzle, begun, in_rules, mistake, puzzle, too_large
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.notation import LARGEST_VALUE
from kletka.sudoku.model.rules import Cage, Diagonal, Rule
from kletka.sudoku.model.shape import JIGSAW_SIZES, SHAPES, Shape

_ID = re.compile(
    r"(?<![\w.])(?:([1-9])x([1-9])|([1-9]\d?)(?=j))([a-z0-9]*)(?::|%3a)([a-z0-9_]+)((?:(?:,|%2c)[a-z0-9_]+){0,3})",
    re.IGNORECASE,
)
_LONGEST = 2000  # characters of a part


def read(text: str, line: int) -> Entry | None:
    if not (found := _ID.search(text)):
        return None
    high, wide = (int(found[1]), int(found[2])) if found[1] else (int(found[3]), 1)
    options, size = found[4].lower(), high * wide
    parts = re.split(",|%2c", found[6].lower())[1:]
    jigsaw = "j" in options or wide == 1
    if found[3] and not parts:  # a word such as `5j:`
        return None
    if size > JIGSAW_SIZES[-1]:
        return too_large(size, line)
    if size not in JIGSAW_SIZES or (high == 1 and not jigsaw):
        return mistake("solo-size", line, least=JIGSAW_SIZES[0], most=JIGSAW_SIZES[-1])
    cells = [str(number or ".") for number in _numbers(found[5].lower())]
    if len(cells) != size**2:
        return mistake("wrong-length", line, count=len(cells), expected=size**2)
    try:
        shape = Shape.jigsaw(_areas(parts.pop(0), size)) if jigsaw else _boxed(high, wide)
        rules: list[Rule] = [Diagonal()] * ("x" in options)
        rules += _cages(_areas(parts[0], size), _numbers(parts[1])) if "k" in options else []
        return puzzle(shape.with_rules(rules), cells, [line], marks=False)
    except KletkaError as error:
        return in_rules(error, line)
    except (IndexError, ValueError):
        return mistake("bad-solo", line)


def saved(game: str, moves: Sequence[str], line: int) -> Entry:
    """`game` is its ID. `R2,0,5` writes 5 in column 2 of row 0; other moves are notes, or start over."""
    clues = read(game, line) or mistake("no-grid-in-data", line)
    if isinstance(clues, Mistake):
        return clues
    grid, size = clues.grid, clues.grid.shape.size
    for move in moves:
        if found := re.fullmatch(r"R(\d\d?),(\d\d?),(\d\d?)", move):
            column, row, digit = map(int, found.groups())
            if max(column + 1, row + 1, digit) <= size and not clues.grid.digits[row * size + column]:
                grid = grid.with_digit(row * size + column, digit)
        elif not move.startswith(("P", "M")):
            grid = clues.grid
    return begun(clues, Puzzle(line, grid))


def write(grid: Grid) -> str:
    """It says nothing of other rules than Solo's."""
    shape = grid.shape
    head = f"{shape.size}j" if shape.regions else f"{shape.box_rows}x{shape.box_columns}"
    head += "x" * (Diagonal() in shape.rules)
    parts = [_spelt_numbers(grid.digits), *([_spelt_areas(shape.regions)] if shape.regions else [])]
    if cages := [rule for rule in shape.rules if isinstance(rule, Cage)]:
        firsts = {cell: cage.cells[0] for cage in cages for cell in cage.cells}
        sums = {cage.cells[0]: cage.total or 0 for cage in cages}
        head += "k"
        parts.append(_spelt_areas([firsts.get(cell, cell) for cell in shape.cells]))
        parts.append(_spelt_numbers(sums.get(cell, 0) for cell in shape.cells))
    return f"{head}:{','.join(parts)}"


def _boxed(high: int, wide: int) -> Shape:
    """Boxes that no usual shape has, such as 2×5, are regions to us."""
    shape = Shape(high, wide)
    usual = shape in SHAPES.values() or shape.transposed() in SHAPES.values()
    return shape if usual else Shape.jigsaw([units[2].number for units in shape.units_of])


def _cages(areas: list[int], sums: list[int]) -> list[Rule]:
    """Each cage has its sum in one of its cells."""
    cages: dict[int, list[int]] = {}
    for cell, (area, _) in enumerate(zip(areas, sums, strict=True)):
        cages.setdefault(area, []).append(cell)
    found: list[Rule] = []
    for cells in cages.values():
        (total,) = (sums[cell] for cell in cells if sums[cell])
        if total > LARGEST_VALUE:
            raise ValueError(total)
        found.append(Cage(tuple(cells), (total,)))
    return found


def _numbers(text: str) -> list[int]:
    """A letter stands for up to 26 blanks, and `_` parts two numbers."""
    numbers: list[int] = []
    for word in re.findall(r"\d+|[a-z]", text[:_LONGEST]):
        numbers += [int(word)] if word.isdigit() else [0] * (ord(word) - ord("a") + 1)
    return numbers


def _spelt_numbers(numbers: Iterable[int]) -> str:
    cells = "".join(f"{number}_" if number else "." for number in numbers)
    return re.sub(r"_?(\.{1,26})", lambda found: chr(ord("a") + len(found[1]) - 1), cells).rstrip("_")


def _sides(size: int) -> list[tuple[int, int]]:
    """The pairs of neighbours in Solo's order: along each row, and then down each column."""
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    across = [(row * size + step, row * size + step + 1) for row, step in steps]
    return across + [(step * size + column, (step + 1) * size + column) for column, step in steps]


def _areas(text: str, size: int) -> list[int]:
    """A label for each cell. A letter counts the open sides before a wall, and one more wall ends it all."""
    if not re.fullmatch("[_a-z]+", text[:_LONGEST]):
        raise ValueError(text)
    runs = [
        "." * 25 if sign == "z" else "." * max(ord(sign) - ord("a") + 1, 0) + "|" for sign in text[:_LONGEST]
    ]
    labels = list(range(size**2))
    for (first, second), side in zip(_sides(size), "".join(runs)[:-1], strict=True):
        if side == ".":
            kept, gone = labels[first], labels[second]
            labels = [kept if label == gone else label for label in labels]
    return labels


def _spelt_areas(labels: Sequence[int]) -> str:
    sides = "".join(".|"[labels[first] != labels[second]] for first, second in _sides(isqrt(len(labels))))
    letters = []
    for run in map(len, sides.split("|")):
        whole = max(run - 1, 0) // 25
        letters.append("z" * whole + "_abcdefghijklmnopqrstuvwxy"[run - 25 * whole])
    return "".join(letters)
