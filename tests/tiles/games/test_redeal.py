from random import Random

import pytest

from kletka import games
from kletka.errors import BadInputError
from kletka.play import transcript
from kletka.play.game import Budget
from kletka.play.match import Match
from kletka.tiles.games.actions import Word
from tests.tiles.games.oracle import played


def seen(match, seat):
    return [
        state.disclose(action, seat) for state, action in zip(match.states, match.actions[:-1], strict=False)
    ]


def check(match, seat):
    state = match.states[0]
    for text in match.game.fill_in(match.seats, {}, seen(match, seat), Random(0)):
        state = state.apply(match.game.parse(text))
    assert state.view(seat) == match.states[-2].view(seat)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 60))]
)
def test_tsuro_with_hands_returned_and_forced_suicides(seed):
    for seat in (None, 0):
        check(played("tsuro", 8 - seed % 3, seed), seat)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_kaliko_with_exchanges_and_tiles_taken_back(seed):
    game, rng = games.load("kaliko"), Random(seed)
    match = Match.start(game, 2 + seed % 3, {}, rng)
    while match.turn is not None and len(match.actions) < 200:
        if match.state.new and rng.random() < 0.3:
            move = [Word.TAKE_BACK]
        elif rng.random() < 0.4:
            move = [rng.choice(match.state.legal_actions())]
        else:
            move = game.robots["random"](match.state.view(match.turn), Budget(), rng)
        match = match.play(move, rng)
    assert Word.TAKE_BACK in match.actions
    for seat in (None, 0):
        check(match, seat)


def test_a_tile_cannot_have_been_laid_twice():
    match = played("tsuro", 2)
    texts = seen(match, None)
    first, second = [line for line, text in enumerate(texts) if text.startswith("lay")][:2]
    texts[1] = texts[3] = f"draw {texts[first].split()[1]}"
    with pytest.raises(BadInputError, match="No deal"):
        match.game.fill_in(2, {}, texts[: second + 1], Random(0))


def test_a_faulty_line_is_named():
    match = played("kaliko", 2).after("undo 30")
    lines = transcript.write(match, ["a", "b"]).splitlines()
    lines[25] = f"{lines[25].split()[0]} lay nonsense 0,0"
    with pytest.raises(BadInputError) as caught:
        transcript.read("\n".join(lines), games.load, Random(0))
    assert caught.value.message.values["line"] == 26
