import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.errors import BadInputError, KletkaError, LimitError
from kletka.tiles import KALIKO, TANTRIX, TSURO, Tile, census
from kletka.tiles.sets import NUMBER_COLOURS

SHAPES = [(4, 1), (6, 1), (8, 1), (3, 2), (4, 2), (10, 1), (5, 4), (2, 3), (1, 6)]
tiles = st.builds(
    lambda shape, random: census.random_tile(*shape, random), st.sampled_from(SHAPES), st.randoms()
)


@pytest.mark.parametrize(
    "text",
    ["23-45-61", " 61 32 54\n", "16–23—45", "16,23,45", "(1,6)(2,3)(4,5)", "1-6 2-3 4-5", "(16)(23)(45)"],
)
def test_pairs_are_read_in_any_order_and_spelling(text):
    assert str(Tile.parse(text)) == "16-23-45"


def test_ten_entries_or_more_are_spelt_with_commas():
    assert str(Tile.parse("9,8-10,1-2,3-4,5-6,7")) == "1,10-2,3-4,5-6,7-8,9"


def test_clockwise_numbers_run_the_other_way():
    tile = Tile.parse("12-36-48-57", clockwise=True)
    assert str(tile) == "15-24-36-78"
    assert tile.notation(clockwise=True) == "12-36-48-57"


def test_colours_follow_their_paths():
    tile = Tile.parse("46y-12r-53b")
    assert (str(tile), tile.ring) == ("12R-35B-46Y", "RRBYBY")
    assert tile.rotated().ring == "YRRBYB"
    assert tile.reflected().ring == "YBYBRR"


@pytest.mark.parametrize(
    ("text", "sides", "said"),
    [
        ("12-34-55", None, "Entry 5 is repeated, and entry 6 is missing"),
        ("12-12-56", None, "Entry 1 is repeated, and entries 3 and 4 are missing"),
        ("12-34-57", None, "Entry 6 is missing"),
        ("12-34-5", None, "no partner"),
        ("12-34-56", 4, "cannot be shared equally"),
        ("12-34-56", 0, "cannot be shared equally"),
        ("12R-34-56", None, "every pair or to none"),
        ("1R,2B-3,4", None, "not pair notation"),
        ("", None, "not pair notation"),
        ("twelve", None, "not pair notation"),
        ("1," + "9" * 5000, None, "not pair notation"),
    ],
)
def test_a_wrong_pairing_is_refused_with_its_fault(text, sides, said):
    with pytest.raises(BadInputError, match=said):
        Tile.parse(text, sides)


def test_a_huge_tile_is_refused():
    with pytest.raises(LimitError):
        Tile.parse("-".join(f"{i},{i + 1}" for i in range(1, 9000, 2)))


@given(st.text("0123456789-, RGx²٣", max_size=14), st.none() | st.integers(-1, 9))
def test_any_text_is_a_tile_or_a_refusal(text, sides):
    try:
        found = census.look_up(text, sides)
    except KletkaError as error:
        said = error.describe("ru")
    else:
        said = str(found[0])
    assert said


def test_turning_adds_the_entries_of_a_side():
    assert str(Tile.parse("12-34-56").rotated(1)) == "16-23-45"
    assert [str(p) for p in Tile.parse("13-26-45", 3).positions] == ["13-26-45", "16-24-35", "15-23-46"]


@given(tiles, st.integers(-20, 20))
def test_what_a_turn_and_a_flip_leave_alone(tile, steps):
    turned = tile.rotated(steps)
    assert turned.rotated(-steps) == tile == tile.reflected().reflected() == eval(repr(tile))
    assert (turned.canonical, turned.code, turned.twin) == (tile.canonical, tile.code, tile.twin)
    assert tile.reflected().code == tile.code
    assert tile.sides % len(tile.positions) == 0
    by_definition = sum(a < c < b < d for (a, b), (c, d) in combinations(tile.pairs, 2))
    assert len(turned.crossings) == by_definition


def test_a_code_with_a_count_above_nine_stays_readable():
    assert Tile.of((i, i + 1) for i in range(1, 20, 2)).code == "0.0.0.0.0.0.0.0.0.10"


def test_two_codes_name_two_octagons_each():
    one, other = census.with_code("0121")
    assert (str(one), str(other), one.twin, other.twin) == ("12-35-47-68", "12-38-46-57", None, None)
    left, right = census.with_code("1111")
    assert (left.twin, right.twin) == (right, left)
    assert Tile.parse("13-25-48-67").canonical == right
    assert len(census.with_code("003", sides=3)) == 2
    assert census.with_code("030") == []


def test_the_sets_have_their_known_make_up():
    def by_code(tiles):
        return [sum(tile.code == code for tile in tiles) for code in ("003", "021", "102", "120", "300")]

    assert by_code(KALIKO) == [11, 27, 18, 18, 11]
    assert len({min(turn.ring for turn in tile.turns) for tile in KALIKO}) == 37
    assert by_code({tile.canonical for tile in TANTRIX.values()}) == [8, 24, 12, 12, 0]
    assert list(TSURO) == list(census.every(4, 2))


def test_tantrix_numbers_agree_with_the_published_table(shared):
    published = json.loads((shared / "reference" / "tiles.json").read_text())["tantrix_tiles"]
    ours = [(n, tile.ring, tile.code, NUMBER_COLOURS[n][0].upper()) for n, tile in TANTRIX.items()]
    assert ours == [(t["number"], t["ring"], t["code"], t["back"]) for t in published]
