"""What holds for every kind of saved play."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import NamedTuple

import pytest

from kletka.errors import ConflictError, KletkaError, NotFoundError
from kletka.play.saved import Sent
from kletka.sudoku import Grid
from kletka.sudoku.playing.saved import Setup

BOTH = (0, 1)


class Kind(NamedTuple):
    saves: str
    setup: dict
    moves: list  # to the end of the game
    other: str  # could be made in place of the first, or after it
    undo: str
    ending: tuple


KINDS = [
    Kind(
        "sudokus",
        asdict(Setup.of(Grid.parse("1..3342143122134"))),
        ["5 write r1c2=2", "9 write r1c3=4"],
        "6 note r1c3=1",
        "7 undo",
        ("solved", ()),
    ),
    Kind(
        "tile_puzzles",
        {"puzzle": "loop", "tiles": "1-3", "colour": "yellow"},
        ["lay 0 0,0 4", "lay 1 0,1 1", "lay 2 1,0 5"],
        "lay 0 0,0 2",
        "undo",
        ("solved", ()),
    ),
    Kind(
        "matches",
        {"game": "chomp", "options": {"board": "3x3"}, "seats": [{"player": "human"}] * 2},
        ["2,1", "1,2", "1,1"],
        "1,3",
        "undo",
        ("finished", (1,)),
    ),
]


@pytest.fixture(params=KINDS, ids=lambda kind: kind.saves)
def kind(request):
    return request.param


@pytest.fixture
def saves(new_bench, kind):
    return getattr(new_bench(), kind.saves)


@pytest.fixture
def game(saves, kind):
    return saves.start("anna", kind.setup)


@pytest.fixture
def send(saves, game):
    return lambda move, *rest: saves.move(
        saves.load(game.id, "anna"), Sent([move], *rest)._replace(seats=BOTH)
    )


def test_a_move_or_an_undo_sent_twice_counts_once(kind, send):
    assert [send(kind.moves[0], 0).number for _ in range(2)] == [1, 1]
    assert [send(kind.undo, 1).number for _ in range(2)] == [2, 2]


def test_a_move_that_missed_another_is_refused(kind, send):
    send(kind.moves[0], 0)
    for number in (0, 2):
        with pytest.raises(ConflictError):
            send(kind.other, number)


def test_a_token_counts_once_whatever_came_between(kind, send):
    numbers = [
        send(move, None, token).number for move, token in [(kind.moves[0], "a"), (kind.other, "b")] * 2
    ]
    assert numbers == [1, 2, 2, 2]


def test_a_move_sent_many_times_at_once_counts_once(kind, send):
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda _: send(kind.moves[0], None, "a").number, range(8))) == {1}


def test_a_move_catches_up_with_one_that_reached_the_disk_first(kind, saves, game, send):
    send(kind.moves[0])
    assert saves.move(game, Sent([kind.other], seats=BOTH)).number == 2


def test_moves_are_made_together_or_not_at_all(kind, saves, game):
    with pytest.raises(KletkaError):
        saves.move(game, Sent([kind.moves[0], "nonsense"], seats=BOTH))
    assert saves.load(game.id, "anna").number == 0


def test_a_game_is_its_owners_alone(saves, game):
    with pytest.raises(NotFoundError):
        saves.load(game.id, "boris")


def test_an_outcome_is_recorded_at_the_end_and_a_replay_finds_the_same(kind, saves, game, send, new_bench):
    for move in kind.moves:
        assert saves.find(game.id, "anna").outcomes == ()
        send(move)
    saved = saves.find(game.id, "anna")
    assert [(each.result, each.winners, each.number) for each in saved.outcomes] == [
        (*kind.ending, len(kind.moves))
    ]
    assert getattr(new_bench(), kind.saves).outcomes(saved) == list(saved.outcomes)


@pytest.mark.parametrize("kind", KINDS[1:], ids=lambda kind: kind.saves)
def test_an_outcome_outlives_an_undo(kind, saves, game, send):
    for move in kind.moves:
        send(move)
    earned = saves.find(game.id, "anna").outcomes
    assert send(kind.undo).play.outcome is None
    assert saves.find(game.id, "anna").outcomes == earned != ()
