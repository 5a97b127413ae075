"""What every game must do, at every number of players."""

import pickle
from functools import cache
from random import Random

import pytest

from kletka import games
from kletka.app.matches import presenters
from kletka.errors import IllegalMoveError
from kletka.messages import LANGUAGES
from kletka.play import transcript
from kletka.play.game import CHANCE, Budget
from kletka.play.match import Match

TABLES = [(name, seats) for name in games.GAMES for seats in games.load(name).seats]
LONGEST_GAME = 2000


@cache
def played(name, seats):
    game, rng = games.load(name), Random(f"{name} {seats}")
    match = Match.start(game, seats, {}, rng)
    while match.turn is not None:
        assert len(match.actions) < LONGEST_GAME, "the game does not end"
        match = match.play(game.robots["random"](match.state.view(match.turn), Budget(), rng), rng)
    return match


@pytest.fixture(params=TABLES, ids=str)
def match(request):
    return played(*request.param)


def moments(match, count=6):
    """Some steps at which a seat is to act."""
    steps = [step for step, state in enumerate(match.states) if state.turn not in (CHANCE, None)]
    return sorted(Random(1).sample(steps, min(count, len(steps))))


def until(match, step):
    return match.after(f"undo {step}")


def test_a_finished_game_has_winners_and_no_moves(match):
    assert set(match.winners) <= set(range(match.seats))
    if scores := match.state.scores:
        assert all(scores[seat] == max(scores) for seat in match.winners)
    assert not match.state.legal_actions()
    with pytest.raises(IllegalMoveError):
        match.state.apply(match.actions[-1])


def test_legal_actions_apply_and_are_spelt_one_way(match):
    for step in moments(match):
        state = match.states[step]
        legal = list(state.legal_actions())
        assert len(set(map(str, legal))) == len(legal) > 0
        for action in Random(step).sample(legal, min(10, len(legal))):
            assert match.game.parse(str(action)) == action
            assert state.apply(action) != state


def test_other_actions_are_refused_with_a_rule_and_change_nothing(match):
    refused = 0
    for step in moments(match):
        state = match.states[step]
        before, legal = pickle.loads(pickle.dumps(state)), set(state.legal_actions())
        outcomes = None
        for action in Random(step).sample(match.actions, min(25, len(match.actions))):
            if action in legal:
                continue
            try:
                after = state.apply(action)
            except IllegalMoveError as error:
                refused += 1
                assert len({error.describe(language) for language in LANGUAGES}) == len(LANGUAGES)  # noqa: PT017
            else:  # only as another spelling of a legal action, such as a symmetric tile turned
                outcomes = outcomes or [state.apply(each) for each in legal]
                assert after in outcomes, action
        assert state == before
    assert refused


def test_a_saved_game_replays_to_the_same_state(match):
    assert Match.replay(match.game, match.seats, match.options, match.events).states == match.states


def test_a_written_game_reads_back(match):
    names = [f"Имя {seat}" for seat in range(match.seats)]
    read = transcript.read(transcript.write(match, names), games.load, Random(0))
    assert (read.match.states, read.names) == (match.states, names)


def test_an_unfinished_game_reads_back_with_other_secrets(match):
    for step in moments(match, 3):
        earlier = until(match, step)
        text = transcript.write(earlier, ["x"] * match.seats)
        again = transcript.read(text, games.load, Random(step)).match
        assert transcript.write(again, ["x"] * match.seats) == text


def test_views_leak_nothing(match):
    """Deal again all that a seat has not seen: it must be shown exactly what it was shown before."""
    board = presenters.load(match.game.name)
    for step in moments(match, 2):
        earlier = until(match, step)
        for seat in (None, earlier.turn):
            seen = [
                state.disclose(action, seat)
                for state, action in zip(match.states, earlier.actions, strict=False)
            ]
            other = match.states[0]
            for text, before, action in zip(
                match.game.fill_in(match.seats, match.options, seen, Random(step)),
                match.states,
                match.actions,
                strict=False,
            ):
                guess = match.game.parse(text)
                assert other.narrate(guess) == before.narrate(action)
                other = other.apply(guess)
            assert other.view(seat) == earlier.state.view(seat)
            assert board.present(other.view(seat)) == board.present(earlier.state.view(seat))


@pytest.mark.parametrize("name", ["kaliko", "tsuro"])
def test_hidden_hands_really_are_dealt_again(name):
    earlier = until(played(name, 2), moments(played(name, 2))[0])
    again = transcript.read(transcript.write(earlier, ["x", "y"]), games.load, Random(0)).match
    assert again.state.view(1) != earlier.state.view(1)
