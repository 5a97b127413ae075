from collections import Counter
from itertools import permutations, product

import pytest

from kletka.sudoku import Grid, Shape, count_essentially_different, count_grids, solutions
from kletka.sudoku.counting import average, burnside_terms
from kletka.sudoku.counting.bands import band_classes
from kletka.sudoku.counting.symmetries import symmetry_classes

# Russell and Jarvis (2006): the size of each class that fixes a grid, and the grids fixed up to renaming.
PUBLISHED_TERMS = [
    (1, 18383222420692992), (96, 21233664), (16, 107495424), (192, 4204224), (64, 2508084), (5184, 323928),
    (20736, 162), (20736, 288), (144, 14837760), (1728, 2592), (288, 5184), (864, 2085120), (3456, 1296),
    (1728, 294912), (2304, 648), (1152, 6342480), (1296, 30258432), (10368, 1854), (93312, 288),
    (2916, 155492352), (69984, 13056), (972, 449445888), (3888, 27648), (31104, 6480), (15552, 1728),
    (15552, 3456), (7776, 13824),
]  # fmt: skip


@pytest.mark.parametrize(("size", "count"), [(4, 288), (6, 28_200_960), (9, 6_670_903_752_021_072_936_960)])
def test_filled_grids(size, count):
    assert count_grids(size) == count


def test_the_band_classes_hold_every_band():
    classes = band_classes()
    assert (len(classes), sum(each.bands for each in classes)) == (44, 948_109_639_680)


@pytest.mark.parametrize(("size", "count"), [(4, 2), (6, 49)])
def test_small_essentially_different_grids(size, count):
    assert count_essentially_different(size) == count


def test_every_term_for_nine_is_the_published_one():
    terms = list(burnside_terms(9))
    assert (len(terms), sum(term.symmetries.size for term in terms)) == (275, 3_359_232)
    assert sorted((each.size, fixed) for each, fixed in terms if fixed) == sorted(PUBLISHED_TERMS)
    assert average(terms) == 5_472_730_538


def test_the_terms_for_four_agree_with_trying_every_symmetry_on_every_grid():
    grids = [grid.digits for grid in solutions(Grid.empty(Shape.of(4)), limit=1000)]
    orders = [order for order in permutations(range(4)) if order[0] // 2 == order[1] // 2]
    plain = Counter()
    for rows, columns, flip in product(orders, orders, (False, True)):
        cells = [4 * column + row if flip else 4 * row + column for row in rows for column in columns]
        fixed = sum(len({(grid[a], grid[b]) for a, b in enumerate(cells)}) == 4 for grid in grids)
        plain[fixed // 24] += 1
    ours = Counter()
    for symmetries, fixed in burnside_terms(4):
        ours[fixed] += symmetries.size
    assert ours == plain


def test_six_has_no_transposition():
    assert sum(each.size for each in symmetry_classes(Shape.of(6))) == 48 * 72


def test_the_command(run):
    assert run("sudoku", "count").out == "6670903752021072936960\n"
    assert run("sudoku", "count", "--size", 6, "--essentially-different", "--json").json[0]["count"] == 49


@pytest.mark.parametrize("flags", [(), ("--essentially-different",)])
@pytest.mark.parametrize(("size", "reason"), [(8, "out of reach"), (16, "out of reach"), (5, "12 or 16")])
def test_other_sizes_are_refused(run, size, reason, flags):
    ran = run("sudoku", "count", "--size", size, *flags)
    assert (ran.status, ran.out) == (2, "")
    assert reason in ran.err
