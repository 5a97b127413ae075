"""The pictures on the page of numbers. None needs a kernel."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from kletka.drawing.grid import number_square
from kletka.drawing.svg import Picture
from kletka.messages import say
from kletka.squares import LatinSquare, MagicSquare
from kletka.sudoku import Grid, solve
from kletka.sudoku.making import stock
from kletka.sudoku.views.picture import Drawing


@cache
def sample_grid() -> Grid:
    """A filled grid with a four-cell unavoidable set to show."""
    return next(grid for seed in range(100) if _rectangle(grid := solve(stock.puzzle(seed=seed))))


def figures() -> dict[str, list[Picture]]:
    grid = sample_grid()
    band = replace(grid, digits=grid.digits[:27] + (0,) * 54)
    ones = [cell for cell, digit in enumerate(grid.digits) if digit == 1]
    small = Grid.parse("1234 3412 2143 4321")
    mirrored = _moved(small, ((cell, cell % 4 * 4 + cell // 4) for cell in range(16)))
    a, b, c, d = rectangle = _rectangle(grid)
    first_lines = LatinSquare((1, 2, 3, 4, 5, *(n for first in range(2, 6) for n in (first, 0, 0, 0, 0))))
    reduced = first_lines.complete().square or first_lines
    return {
        "bands": [_lit(band, range(27)), _lit(band, grid.shape.columns[0].cells)],
        "fixed": [
            _lit(each, (1, 7, 8, 14) if each is small else (4, 13, 2, 11)) for each in (small, mirrored)
        ],
        "template": [_lit(grid, ones)],
        "unavoidable": [
            _lit(grid, rectangle),
            _lit(_moved(grid, [(a, b), (b, a), (c, d), (d, c)]), rectangle),
        ],
        "reduced": [reduced.picture(first_lines)],
        "magic": [
            number_square(MagicSquare.build(order).rows, label=say("squares.magic.label", order=order))
            for order in (3, 4)
        ],
    }


def _lit(grid: Grid, cells: Iterable[int]) -> Picture:
    drawing = Drawing(grid)
    drawing.spotlight(list(cells))
    return drawing.finished()


def _moved(grid: Grid, moves: Iterable[tuple[int, int]]) -> Grid:
    sources = dict(moves)
    return replace(grid, digits=tuple(grid.digits[sources.get(cell, cell)] for cell in grid.shape.cells))


def _rectangle(grid: Grid) -> Sequence[int]:
    """Four corners in one band whose two digits can change places, if there are any."""
    rows = [(top, bottom) for top, bottom in combinations(range(9), 2) if top // 3 == bottom // 3]
    for pair, columns in product(rows, combinations(range(9), 2)):
        a, b, c, d = (row * 9 + column for row in pair for column in columns)
        if grid.digits[a] == grid.digits[d] and grid.digits[b] == grid.digits[c]:
            return a, b, c, d
    return ()
