"""How many filled grids there are, and how many of them are essentially different."""

from collections.abc import Iterator
from math import factorial
from typing import NamedTuple

from kletka.errors import LimitError
from kletka.messages import listing
from kletka.sudoku.counting.symmetries import SymmetryClass, symmetry_classes
from kletka.sudoku.model.shape import Shape

__all__ = ["Term", "burnside_terms", "count_essentially_different", "count_grids"]

COUNTABLE_SIZES = (4, 6, 9)


class Term(NamedTuple):
    """Each symmetry of the class leaves `fixed` grids as they were, but for the names of the digits."""

    symmetries: SymmetryClass
    fixed: int


def count_grids(size: int = 9) -> int:
    """The number of filled grids."""
    shape = countable(size)
    from kletka.sudoku.counting.bands import filled_grids

    return filled_grids(shape)


def count_essentially_different(size: int = 9) -> int:
    """The number of filled grids, if those that differ by a symmetry and by renaming digits are one."""
    return average(list(burnside_terms(size)))


def burnside_terms(size: int = 9) -> Iterator[Term]:
    """A term for each conjugacy class of symmetries, the identity first."""
    shape = countable(size)
    from kletka.sudoku.counting.templates import Templates

    identity, *others = symmetry_classes(shape)
    yield Term(identity, count_grids(size) // factorial(size))
    templates = Templates(shape)
    for symmetries in others:
        yield Term(symmetries, templates.fixed_by(symmetries))


def average(terms: list[Term]) -> int:
    """Burnside's lemma: there are as many different grids as the average symmetry fixes."""
    total = sum(term.symmetries.size * term.fixed for term in terms)
    return total // sum(term.symmetries.size for term in terms)


def countable(size: int) -> Shape:
    shape = Shape.of(size)
    if size not in COUNTABLE_SIZES:
        raise LimitError("counting.out-of-reach", size=size, sizes=listing(COUNTABLE_SIZES, "or"))
    return shape
