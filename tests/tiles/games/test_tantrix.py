from dataclasses import replace
from random import Random

import numpy as np
import pytest

from kletka.play.game import CHANCE, Budget
from kletka.tiles.games.actions import Draw, Lay, Pick
from kletka.tiles.games.tantrix import GAME, kernel
from kletka.tiles.games.tantrix.playouts import packed_game, packed_move
from kletka.tiles.games.tantrix.rules import NUMBERS, TILES, Tantrix
from kletka.tiles.sets import TANTRIX
from tests.tiles.games import oracle
from tests.tiles.games.oracle import board, decisions, lays, played, refusal

GAMES = [
    (2, 0),
    (3, 0),
    (4, 0),
    *(pytest.param(2 + seed % 3, seed, marks=pytest.mark.slow) for seed in range(1, 25)),
]


def holding(table, *tiles, bag=TILES[:1]):
    """The tiles fill both hands, so that nothing else can be forced."""
    hand = (tuple(tile.canonical for tile in tiles) * 6)[:6]
    return Tantrix((hand, hand), ("red", "blue"), board(table), bag)


def test_the_highest_number_starts():
    state = GAME.start(3, {}).apply(Pick("green"))
    assert refusal(state, Pick("green")) == refusal(state, Pick("white")) == "tantrix.colour-taken"
    state = state.apply(Pick("red")).apply(Pick("blue"))
    for number in (20, 31, 30, *range(42, 57)):
        assert state.turn == CHANCE
        state = state.apply(Draw(TANTRIX[number].canonical))
    assert (state.turn, list(map(len, state.hands))) == (1, [6, 6, 6])
    assert refusal(state, Lay(TANTRIX[31], (1, 0))) == "tantrix.first-in-centre"


@pytest.mark.parametrize(
    ("table", "text", "rule"),
    [
        ("15R-23Y-46G 0,0; 15G-26Y-34B 0,1; 12G-36B-45Y 0,2", "15B-26R-34G -1,0", "tantrix.one-colour"),
        ("16B-24R-35G 0,0; 15R-26B-34Y -1,1; 16G-25Y-34B 0,-1", "13B-25R-46Y -2,1", "tantrix.four-sided"),
        (
            "14Y-26R-35B 0,0; 12R-35Y-46B 0,1; 14B-23R-56Y 0,-1; 15R-24Y-36G 1,1",
            "14B-23G-56Y 1,-2",
            "tantrix.controlled",
        ),
    ],
)
def test_each_restriction_is_named_and_lapses_with_the_bag(table, text, rule):
    (lay,) = lays(text)
    assert refusal(holding(table, lay.tile), lay) == rule
    assert lay.cell in holding(table, lay.tile, bag=()).apply(lay).board


def test_a_forced_space_comes_first():
    state = next(state for state, _ in decisions(played("tantrix", 2)) if state.board and state.forced_lays)
    forced, free = oracle.tantrix_placements(dict(state.board), state.hands[state.seat], True)
    assert {refusal(state, Lay(*other)) for other in free - forced} == {"tantrix.forced-first"}


def test_a_loop_counts_double():
    table = "13B-25Y-46R 0,0; 12R-34B-56G 1,-1; 14R-26Y-35B 2,-2; 16B-25G-34R 0,1; 12R-35Y-46B 1,0;"
    state = holding(
        table + "16G-25Y-34R 3,-3; 12B-35G-46R 1,-2; 13R-26G-45Y 0,-1; 13G-26B-45R 2,-1", TILES[0]
    )
    assert [(len(path), path.closed) for path in state.best_paths] == [(5, False), (4, True)]
    assert state.scores == (5, 8)


def test_a_player_with_no_move_draws_the_game_or_is_skipped():
    fits, never = lays("14R-23B-56Y 0,0; 12G-34G-56G 0,0")
    state = holding("12R-34B-56Y 0,0", fits.tile)
    state = replace(state, hands=(state.hands[0], (never.tile,) * 6), bag=(TILES[0], TILES[1]))
    blocked = state.apply(state.lays[0]).apply(Draw(TILES[0]))
    assert (blocked.turn, blocked.winners) == (None, ())
    assert replace(state, bag=()).apply(state.lays[0]).turn == 0


@pytest.mark.parametrize(("seats", "seed"), GAMES)
def test_whole_games_agree_with_the_oracle(seats, seed):
    match = played("tantrix", seats, seed)
    (first, _), *rest = decisions(match)[seats:]
    seat, moved_freely = first.turn, True
    for state, _ in rest:
        table = dict(state.board)
        while True:
            forced, free = oracle.tantrix_placements(table, state.hands[seat], bool(state.bag))
            if expected := forced or (not moved_freely and free):
                break
            seat, moved_freely = (seat + 1) % seats, False
        assert (state.turn, set(state.legal_actions())) == (seat, {Lay(*found) for found in expected})
        assert state.controlled == (oracle.tantrix_controlled(table) if state.bag else set())
        moved_freely |= not forced
    paths = list(oracle.paths(dict(match.state.board)))
    assert len(match.state.board) == 56
    assert match.state.scores == tuple(
        max(len(segments) * (1 + closed) for colour, closed, segments in paths if colour == own)
        for own in match.state.colours
    )


def test_greedy_takes_the_greatest_lead():
    for state, _ in decisions(played("tantrix", 2))[10::15]:

        def lead(lay, state=state):
            scores = replace(state, board=state.board.place(lay.cell, lay.tile)).scores
            return scores[state.seat] - scores[1 - state.seat]

        assert lead(*GAME.robots["greedy"](state, Budget(), Random(0))) == max(map(lead, state.lays))


@pytest.mark.parametrize(("seats", "seed"), GAMES)
def test_the_kernel_plays_by_the_rules(seats, seed):
    for state, lay in decisions(played("tantrix", seats, seed))[seats::20]:
        bag = Random(seed).sample(state.bag, len(state.bag))
        game, log = packed_game(state), np.zeros(56, np.int64)
        numbers = np.array([NUMBERS[tile] - 1 for tile in bag], np.int64)
        made = kernel.play_out(game, numbers, np.array([seed], np.uint64), packed_move(lay), log)
        for move in log[:made]:
            state = state.apply({packed_move(lay): lay for lay in state.lays}[move])
            if state.turn == CHANCE:
                state = state.apply(Draw(bag.pop()))
        assert state.turn is None
        owners = list(game[kernel.OWNER : kernel.BEST])
        assert state.scores == tuple(game[kernel.BEST + owners.index(seat)] for seat in range(seats))
