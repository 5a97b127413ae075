import pickle
import subprocess
import sys

import pytest

from kletka.chomp import Bite, Box, Position
from kletka.chomp.box import parse_board
from kletka.errors import BadInputError, IllegalMoveError, LimitError
from tests.chomp import oracle


@pytest.mark.parametrize(
    "text", ["2x3", "2×3", "2х3", "2Х3", " 2 X 3 ", "2*3", "2 на 3", "２ｘ３", "3,3", "[3, 3, 0]"]
)
def test_a_bar_is_read_however_it_is_typed(text):
    assert Position.parse(text) == Position([3, 3])


@pytest.mark.parametrize(
    "text", ["5,3,2", "5 3 2", "(5; 3; 2)", "5\t3\t2\r\n", "\ufeff5,\u00a03,2,", '"5,3,2"']
)
def test_rows_are_read_however_they_are_typed(text):
    assert Position.parse(text).rows == (5, 3, 2)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("", "bad-position"),
        ("8x", "bad-position"),
        ("5,,2", "bad-position"),
        ("5,-1", "bad-position"),
        ("2.5", "bad-position"),
        ("3,5", "longer-row"),
        ("3,0,1", "longer-row"),
        ("0", "empty"),
        ("0x4", "empty"),
        ("2x0x2", "empty"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(text, key):
    with pytest.raises(BadInputError) as refusal:
        parse_board(text)
    assert refusal.value.message.key == f"chomp.{key}"


@pytest.mark.parametrize("text", ["100001x2", "100001", "9" * 5000, "9x9x9", "x".join("1" * 10)])
def test_a_board_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        parse_board(text)


def test_a_bite_eats_all_beyond_it():
    assert Position([5, 5, 4, 1]).after((2, 3)).rows == (5, 2, 2, 1)
    assert Position([5, 5]).after((1, 1)).size == 0
    assert sorted(Box.whole(2, 2, 2).after((1, 2, 1)).left) == [(1, 1, 1), (1, 1, 2), (2, 1, 1), (2, 1, 2)]


@pytest.mark.parametrize("bite", [(2, 4), (3, 1), (0, 1), (1, 1, 1)])
def test_a_missing_square_cannot_be_bitten(bite):
    with pytest.raises(IllegalMoveError):
        Position([5, 3]).after(bite)


def test_geometry_agrees_with_sets_of_squares():
    every = [Position(rows) for rows in oracle.within(4, 4)]
    for position in every:
        squares = set(position.bites())
        assert set(position.transposed().bites()) == {square[::-1] for square in squares}
        assert position.corners() == [
            b for b in position.bites() if position.after(b).size == len(squares) - 1
        ]
        assert position.reachable(1000) == sum(set(other.bites()) <= squares for other in every)
        assert set(position.including((3, 2)).bites()) == squares | set(Position([2, 2, 2]).bites())
        if squares:
            assert Position.parse(str(position)) == position


def test_a_bite_survives_spelling_and_pickling():
    bite = Bite.parse("(2, 3)")
    assert (str(bite), bite.label, str(pickle.loads(pickle.dumps(bite)))) == ("2,3", "(2, 3)", "2,3")


def test_a_small_position_needs_no_compiled_code():
    script = (
        "import sys; from kletka import chomp;"
        "print(chomp.Position.rectangle(8, 10).winning_bites(), {'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[(4, 9), (5, 6)] set()\n"
