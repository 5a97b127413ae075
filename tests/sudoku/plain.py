"""Slow and obvious versions of the solver and the canonical form, and puzzles to try them on."""

from itertools import permutations, product
from random import Random

from kletka.sudoku.making.disguise import disguise
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import solutions

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ANSWER = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
TWO_ANSWERS = "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179"
IMPOSSIBLE = "531" + EASY[3:]  # no givens clash


def all_solutions(grid):
    shape, digits = grid.shape, list(grid.digits)
    if any(grid.clashes()):
        return

    def fill():
        options = {
            cell: set(shape.digits) - {digits[peer] for peer in shape.peers[cell]}
            for cell in shape.cells
            if not digits[cell]
        }
        if not options:
            yield Grid(shape, tuple(digits))
            return
        cell = min(options, key=lambda cell: len(options[cell]))
        for digit in options[cell]:
            digits[cell] = digit
            yield from fill()
        digits[cell] = 0

    yield from fill()


def is_solution(puzzle, solution):
    """Checks with arithmetic of its own, not the tables of `Shape`."""
    height, width = solution.shape.box_rows, solution.shape.box_columns
    size, seen = height * width, set()
    for cell, (given, digit) in enumerate(zip(puzzle.digits, solution.digits, strict=True)):
        if given not in (0, digit) or not 1 <= digit <= size:
            return False
        row, column = divmod(cell, size)
        seen |= {("row", row, digit), ("column", column, digit), (row // height, column // width, digit)}
    return len(seen) == 3 * size**2


def filled(shape, rng):
    digits = [0] * len(shape.cells)
    digits[: shape.size] = rng.sample(shape.digits, shape.size)
    digits[-rng.randint(1, shape.size)] = 0
    return disguise(rng.choice(solutions(Grid(shape, tuple(digits)), 20)), rng, symmetric=False)


def samples(shape, count, shares, seed=1):
    """Filled grids with a share of their cells kept; in every fourth, one cell is then changed at random."""
    rng = Random(seed)
    grids = [filled(shape, rng) for _ in range(3)]
    for i in range(count):
        share = rng.uniform(*shares)
        grid = disguise(rng.choice(grids), rng, symmetric=False)
        grid = Grid(shape, tuple(digit if rng.random() < share else 0 for digit in grid.digits))
        yield grid if i % 4 else grid.with_digit(rng.choice(shape.cells), rng.choice(shape.digits))


def least_disguise(grid):
    shape = grid.shape

    def orders(groups, length):
        for outer, *inner in product(
            permutations(range(groups)), *[list(permutations(range(length)))] * groups
        ):
            yield [group * length + line for group in outer for line in inner[group]]

    def renamed(digits):
        names = {0: 0}
        return tuple(names.setdefault(digit, len(names)) for digit in digits)

    rows = [[grid.digits[cell] for cell in row.cells] for row in shape.rows]
    sides = [rows, list(zip(*rows, strict=True))] if shape.box_rows == shape.box_columns else [rows]
    arrangements = product(
        sides, orders(shape.box_columns, shape.box_rows), orders(shape.box_rows, shape.box_columns)
    )
    return Grid(
        shape, min(renamed(side[r][c] for r in down for c in across) for side, down, across in arrangements)
    )
