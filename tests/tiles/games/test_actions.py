from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka import games
from kletka.errors import BadInputError, KletkaError
from kletka.tiles.games.actions import parse
from tests.tiles.games.oracle import played

SETS = {"psyche-paths": 91, "kaliko": 85, "tantrix": 56, "tsuro": 35}


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("  LAY 46y-21r-35b  0, -1 ", "lay 12R-35B-46Y 0,-1"),
        ("lay Blank 2,3", "lay blank 2,3"),
        ("draw 16R-23B-45W", "draw 12B-34W-56R"),
        ("exchange 14R-25R-36R 12R-34R-56R", "exchange 12R-34R-56R 14R-25R-36R"),
        ("Pick Red", "pick red"),
        ("first 2", "first 2"),
        ("stand 1,6 5", "stand 1,6 5"),
        ("Take-Back", "take-back"),
    ],
)
def test_an_action_is_read_as_people_type_it(typed, spelt):
    assert str(parse(typed, 6)) == spelt


@pytest.mark.parametrize(
    "text", ["", "lay", "lay 12-34-56 a,b", "lay 12-34-55 0,0", "pick pink", "first 0", "draw ?"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(BadInputError):
        parse(text, 6)


WORDS = "lay draw stand pick first exchange pass end take-back blank red ? 1 0,0 1,1 12R-34B-56W 12-34-56-78"


@given(st.sampled_from(list(SETS)), st.integers(0, 40), st.lists(st.sampled_from(WORDS.split()), max_size=3))
def test_no_text_breaks_a_game(name, step, words):
    match = played(name, 2)
    try:
        after = match.states[step % len(match.states)].apply(match.game.parse(" ".join(words)))
    except KletkaError as error:
        assert error.describe("ru")  # noqa: PT017
    else:
        assert after != match.states[step % len(match.states)]


@pytest.mark.parametrize(
    ("name", "seats"), [(name, seats) for name in SETS for seats in games.load(name).seats]
)
def test_tiles_are_conserved(name, seats):
    def everything(state):
        if name == "psyche-paths":
            elsewhere = [state.stack, *state.kept, [state.drawn] * (state.drawn is not None)]
        else:
            elsewhere = [state.bag, *state.hands, getattr(state, "returning", ())]
        return Counter(tile.canonical for tiles in (state.board.values(), *elsewhere) for tile in tiles)

    first, *rest = played(name, seats).states
    assert everything(first).total() == SETS[name]
    assert all(everything(state) == everything(first) for state in rest)
