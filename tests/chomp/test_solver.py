import json
from random import Random

import pytest

from kletka.chomp import Box, Divisors, Position, Table, search, solver
from kletka.chomp.box import parse_board
from kletka.errors import LimitError
from tests.chomp import oracle


@pytest.fixture(scope="module")
def reference(shared):
    return json.loads((shared / "reference" / "chomp.json").read_text())


def as_lists(bites):
    return [list(bite) for bite in bites]


@pytest.mark.parametrize(
    "section", ["rectangle_openings", "three_row_openings", "four_row_openings", "boxes"]
)
def test_reference_openings(reference, section):
    for name, bites in reversed(reference[section].items()):
        assert as_lists(parse_board(name).winning_bites()) == bites, name


def test_reference_openings_from_tables(reference):
    openings = Table(12, 13).openings() | Table(3, 200).openings() | Table(4, 60).openings()
    for section in ("rectangle_openings", "three_row_openings", "four_row_openings"):
        for name, bites in reference[section].items():
            assert as_lists(openings[Position.parse(name).sides]) == bites, name


def test_reference_positions(reference):
    solver.prepare(Position(case["rows"]) for case in reference["positions"])
    for case in reference["positions"]:
        assert as_lists(Position(case["rows"]).winning_bites()) == case["winning_bites"]


def test_reference_counts(reference):
    for side, count in reference["p_position_counts"].items():
        assert Table(int(side), int(side)).losing_count == count


def test_reference_grundy_values(reference):
    assert {name: Position.parse(name).grundy() for name in reference["grundy"]} == reference["grundy"]


def test_reference_divisor_games(reference):
    for number, moves in reference["divisor_game"].items():
        assert Divisors.of(int(number)).winning_moves() == moves, number


def test_every_small_position_agrees_with_the_oracle():
    solver._recent.clear()
    for rows in oracle.within(5, 6):
        assert Position(rows).winning_bites() == oracle.winning_bites(rows)


def test_grundy_values_are_nim_sums_on_an_l_and_zero_when_lost():
    assert [Position([6, 1, 1, 1]).grundy(), Position([5, 3, 2]).grundy(), Position([1]).grundy()] == [
        5 ^ 3,
        0,
        0,
    ]


def test_one_table_answers_the_rest_of_a_game(monkeypatch):
    solver._recent.clear()
    board, rng = Position.rectangle(11, 13), Random(1)
    board.winning_bites()
    monkeypatch.setattr(solver, "_solve", None)
    while board.size > 1:
        board = board.after(rng.choice(board.corners()))
        board.winning_bites()
    assert len(solver._recent) == 1


def test_boards_that_a_strategy_settles_may_be_huge():
    assert Position.rectangle(5000, 5000).winning_bites() == [(2, 2)]
    assert Position.rectangle(90_000, 2).winning_bites() == [(90_000, 2)]


def test_a_thin_shape_needs_no_table_of_its_whole_bar():
    assert (2, 2) in Position([30, 6, 5, 3, 2] + [1] * 25).winning_bites()


def compiled(board):
    found = search.CompiledSearch(board)
    assert list(found.solve())[-1] == found.count(10**9)
    return found


def test_the_compiled_search_agrees_with_the_oracle():
    box, rng = Box.whole(2, 3, 2, 2), Random(1)
    found = compiled(box)
    assert found.count(10**9) == 887 - 1
    for _ in range(40):
        left = box
        while left.size:
            assert found.winning_bites(left) == oracle.box_winning_bites(left.left)
            left = left.after(rng.choice(left.corners()))


def test_the_compiled_search_agrees_with_the_sieve_past_64_squares():
    found, solved, rng = compiled(Position.rectangle(4, 32)), Table(4, 32), Random(1)
    for _ in range(200):
        position = Position(sorted(rng.choices(range(1, 33), k=4), reverse=True))
        assert found.winning_bites(position) == solved.winning_bites(position)


def test_the_lattice_of_30030_has_dedekinds_number_of_positions():
    assert search.CompiledSearch(Box.whole(*[2] * 6)).count(10**9) == 7_828_354 - 1


def test_10080_and_30030_are_solved():
    assert Divisors.of(10_080).winning_moves() == [420, 1440, 2016]
    assert Divisors.of(30_030).winning_moves() == [30_030]


@pytest.mark.slow
def test_10080_agrees_with_the_plain_search():
    board = Divisors.of(10_080).board
    assert search.Search(board).winning_bites(board) == board.winning_bites()


def test_too_large_a_box_or_grundy_value_is_refused():
    with pytest.raises(LimitError):
        Box.whole(6, 6, 6).winning_bites()
    with pytest.raises(LimitError):
        Position.rectangle(12, 12).grundy()
