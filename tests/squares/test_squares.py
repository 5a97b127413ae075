from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from kletka.errors import LimitError
from kletka.squares import LatinSquare, MagicSquare, count_latin, count_magic, magic, square

ROWS = list(permutations(range(1, 5)))


def is_latin(rows):
    return all(sorted(line) == list(range(1, len(rows) + 1)) for line in [*rows, *zip(*rows, strict=True)])


def is_magic(rows):
    diagonals = [[row[i] for i, row in enumerate(each)] for each in (rows, rows[::-1])]
    numbers = sorted(number for row in rows for number in row)
    sums = {sum(line) for line in [*rows, *zip(*rows, strict=True), *diagonals]}
    return len(sums) == 1 and numbers == list(range(1, len(rows) ** 2 + 1))


@pytest.fixture(scope="module")
def every():
    """Every Latin square of order 4 and every magic square of order 3, by brute force."""
    latin = [()]
    for _ in range(4):
        latin = [a + row for a in latin for row in ROWS if all(row[i] not in a[i::4] for i in range(4))]
    orders = (cells for cells in permutations(range(1, 10)) if sum(cells[:3]) == 15 == sum(cells[3:6]))
    return {LatinSquare: latin, MagicSquare: [c for c in orders if is_magic([c[:3], c[3:6], c[6:]])]}


def agreeing(cells, squares):
    return [each for each in squares if all(a in (0, b) for a, b in zip(cells, each, strict=True))]


def test_counts(every):
    assert [count_latin(n, reduced=True) for n in range(1, 8)] == [1, 1, 1, 4, 56, 9408, 16_942_080]
    assert [count_latin(4), count_latin(7)] == [len(every[LatinSquare]), 61_479_419_904_000]
    assert [count_magic(n) for n in range(1, 5)] == [1, 0, 1, 880]


def test_a_magic_square_is_built_for_every_order():
    assert all(is_magic(MagicSquare.build(order).rows) for order in [*range(3, 43), 102])


def test_random_latin_squares_are_latin():
    assert all(is_latin(LatinSquare.random(order, seed=order).rows) for order in range(1, 14))


def test_random_latin_squares_leave_the_cyclic_family_as_often_as_they_should():
    """A quarter of the squares of order 4 have twelve 2×2 Latin subsquares; the others have four."""
    kinds = Counter()
    for seed in range(400):
        rows = LatinSquare.random(4, seed).rows
        pairs = product(permutations(rows, 2), permutations(range(4), 2))
        kinds[sum(a[i] == b[j] and a[j] == b[i] for (a, b), (i, j) in pairs) // 4] += 1
    assert set(kinds) == {4, 12}
    assert 70 < kinds[12] < 130


@pytest.mark.parametrize(("kind", "cells", "most"), [(LatinSquare, 16, 4), (MagicSquare, 9, 9)])
def test_completion_agrees_with_brute_force(every, kind, cells, most):
    rng, outcomes = Random(1), set()
    for _ in range(300):
        partial = [value if rng.random() < 0.3 else 0 for value in rng.choice(every[kind])]
        partial[rng.randrange(cells)] = rng.randint(0, most)
        expected = agreeing(partial, every[kind])
        if kind is MagicSquare and not expected:  # larger numbers may do, which the next test checks
            outcomes.add(0)
            continue
        found, unique = kind(tuple(partial)).complete()
        assert found.cells in expected if expected else found is None
        assert unique == (len(expected) == 1)
        outcomes.add(min(len(expected), 2))
    assert outcomes == {0, 1, 2}


def test_a_magic_square_is_completed_with_larger_numbers_if_it_must_be(monkeypatch):
    """Lucas's formula gives every square of order 3. A row of clues up to 9 keeps its centre below 10."""
    monkeypatch.setattr(magic, "MAX_SEARCH_CELLS", 20_000)
    lucas = [
        (c + a, c - a - b, c + b, c - a + b, c, c + a - b, c - b, c + a + b, c - a)
        for c in range(1, 10)
        for a, b in product(range(-c, c), repeat=2)
    ]
    squares = [cells for cells in lucas if min(cells) > 0 and len(set(cells)) == 9]
    completed = 0
    for row in permutations(range(1, 10), 3):
        partial = (*row, *[0] * 6)
        found, _ = MagicSquare(partial).complete()
        assert ([found.cells] if found else []) == agreeing(partial, squares), row
        completed += bool(found)
    assert completed > 8


@pytest.mark.parametrize(
    ("typed", "filled"),
    [
        ("1 6 5 / 8 4 0 / 3 2 7", "1 6 5 / 8 4 0 / 3 2 7"),
        ("1 6 5 / 8 4 0 / 3 . 7", "1 6 5 / 8 4 0 / 3 2 7"),
        ("8 1 6 / 3 0 7 / 4 9 2", "8 1 6 / 3 5 7 / 4 9 2"),
        ("3 8 7 / . 6 . / . . .", "3 8 7 / 10 6 2 / 5 4 9"),
        ("-1 4 -3 / -2 0 2 / 3 . 1", "-1 4 -3 / -2 0 2 / 3 -4 1"),
    ],
)
def test_a_magic_square_need_not_hold_one_to_nine(typed, filled):
    typed = MagicSquare.parse(typed)
    assert typed.faults() == []
    assert str(typed.complete().square) == filled


def test_lines_that_all_agree_are_not_faulted():
    faults = MagicSquare.parse("1 14 14 4 / 11 7 6 9 / 8 10 10 5 / 13 2 3 15").faults()
    assert [fault.message.key for fault in faults] == ["squares.magic.repeat"] * 2


def test_a_fault_names_the_sum_that_the_other_lines_have():
    for typed, total in (("1 6 5 / 8 4 0 / 3 2 9", 12), ("8 1 6 / 3 . 7 / 4 9 20", 15)):
        assert MagicSquare.parse(typed).faults()[0].describe("en").endswith(f"not {total}.")


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("kind", "order"), [(LatinSquare, 4), (MagicSquare, 3)])
def test_small_puzzles_have_one_solution(every, kind, order, hard):
    for seed in range(20):
        puzzle = kind.puzzle(order, hard=hard, seed=seed)
        assert puzzle.blanks > order
        assert len(agreeing(puzzle.cells, every[kind])) == 1


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("kind", "order"), [(LatinSquare, 7), (MagicSquare, 4), (MagicSquare, 5)])
def test_larger_puzzles_have_one_solution_by_another_solver(kind, order, hard):
    from ortools.sat.python import cp_model

    puzzle = kind.puzzle(order, hard=hard, seed=1)
    answer = puzzle.complete().square
    assert (is_latin if kind is LatinSquare else is_magic)(answer.rows)
    assert agreeing(puzzle.cells, [answer.cells])
    model = cp_model.CpModel()
    cells = [model.new_int_var(value or 1, value or max(answer.cells), "") for value in puzzle.cells]
    lines = [cells[i * order : (i + 1) * order] for i in range(order)] + [
        cells[i::order] for i in range(order)
    ]
    for line in lines if kind is LatinSquare else [cells]:
        model.add_all_different(line)
    if kind is MagicSquare:
        for line in [*lines, cells[:: order + 1], cells[order - 1 : -1 : order - 1]]:
            model.add(sum(line) == sum(answer.rows[0]))
    model.add_forbidden_assignments(cells, [answer.cells])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.INFEASIBLE


def test_a_search_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(square, "MAX_SEARCH_CELLS", 100)
    sparse = MagicSquare((7, *[0] * 35))
    found, unique = sparse.complete()
    assert (is_magic(found.rows), found.cells[0], unique) == (True, 7, None)
    monkeypatch.setattr(magic, "MAX_SWAPS", 1)
    with pytest.raises(LimitError, match="gave up"):
        sparse.complete()


def test_faults_name_the_line_and_mark_the_cells():
    (repeat,) = LatinSquare.parse("A . A / . . . / . . .").faults()
    assert (repeat.describe("ru"), repeat.cells) == ("В строке 1 повторяется A.", (0, 2))
    assert [fault.describe() for fault in MagicSquare.parse("1 5 9 / 6 7 2 / 8 3 4").faults()] == [
        "The diagonal from the top left adds up to 12, not 15.",
        "The diagonal from the top right adds up to 24, not 15.",
    ]


def test_a_filled_magic_square_may_hold_other_numbers():
    primes = MagicSquare.parse("17 89 71 / 113 59 5 / 47 29 101")
    assert (primes.faults(), "177" in str(primes.verdict())) == ([], True)


def test_a_square_draws_itself():
    assert LatinSquare.parse("1 . / . 1")._repr_svg_().count("<text") == 2
