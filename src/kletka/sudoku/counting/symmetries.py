"""The rearrangements of cells that turn every grid into a grid, sorted into conjugacy classes.

A symmetry reorders the rows, keeping bands together, reorders the columns likewise, and, if boxes are
square, may transpose. Only the small group of one direction is ever listed; the classes follow from its own.
"""

from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from kletka.sudoku.model.shape import Shape

#: Where each row, or each column, goes.
Order = tuple[int, ...]


class Symmetry(NamedTuple):
    """Transposes first, if at all."""

    rows: Order
    columns: Order
    transposed: bool = False


class SymmetryClass(NamedTuple):
    """`size` symmetries that are conjugate to `example`, and some symmetries that commute with it."""

    example: Symmetry
    size: int
    commuting: tuple[Symmetry, ...]


class _LineClass(NamedTuple):
    example: Order
    size: int
    centraliser: list[Order]  # its generators


@cache
def symmetry_classes(shape: Shape) -> tuple[SymmetryClass, ...]:
    """Every class, the identity first."""
    same = tuple(range(shape.size))
    down = _line_classes(shape.box_rows, shape.box_columns)
    across = _line_classes(shape.box_columns, shape.box_rows)
    square = shape.box_rows == shape.box_columns
    classes = []
    for rows, columns in product(down, across):
        # Transposing exchanges what happens to rows and to columns, which joins two classes into one.
        if square and rows.example > columns.example:
            continue
        size = rows.size * columns.size * (2 if square and rows != columns else 1)
        commuting = (
            *(Symmetry(order, same) for order in rows.centraliser),
            *(Symmetry(same, order) for order in columns.centraliser),
        )
        classes.append(SymmetryClass(Symmetry(rows.example, columns.example), size, commuting))
    if square:
        # The class of a symmetry that transposes depends only on the product of its two orders.
        orders = sum(each.size for each in down)
        for each in down:
            commuting = tuple(Symmetry(order, order) for order in each.centraliser)
            classes.append(SymmetryClass(Symmetry(same, each.example, True), each.size * orders, commuting))
    return tuple(classes)


@cache
def _line_classes(thickness: int, bands: int) -> list[_LineClass]:
    group = [
        tuple(band * thickness + line for band, lines in zip(outer, inner, strict=True) for line in lines)
        for outer in permutations(range(bands))
        for inner in product(permutations(range(thickness)), repeat=bands)
    ]
    classes = []
    seen: set[Order] = set()
    for order in group:
        if order not in seen:
            conjugates = [_conjugate(order, by) for by in group]
            seen.update(conjugates)
            centraliser = [by for by, conjugate in zip(group, conjugates, strict=True) if conjugate == order]
            classes.append(_LineClass(order, len(group) // len(centraliser), _generators(centraliser)))
    return classes


def _conjugate(order: Order, by: Order) -> Order:
    return tuple(by[order[by.index(line)]] for line in range(len(by)))


def _generators(group: list[Order]) -> list[Order]:
    """A few members of a group, given with its identity first, whose products are all of it."""
    generators = []
    reached = {group[0]}
    for order in reversed(group):
        if order not in reached:
            generators.append(order)
            new = reached
            while new := {tuple(a[line] for line in b) for a in generators for b in new} - reached:
                reached |= new
    return generators
