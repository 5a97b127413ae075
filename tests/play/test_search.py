from itertools import count
from random import Random

import pytest

from kletka import games
from kletka.messages import LANGUAGES
from kletka.play import search
from kletka.play.game import Budget
from kletka.play.tournament import play_game
from kletka.tiles.games.actions import Word
from tests.tiles.games.oracle import decisions, played

NAMES = ["psyche-paths", "kaliko", "tantrix", "tsuro"]


class Coins(search.Search):
    """Move i wins with chance i / 20."""

    def __init__(self):
        self.moves, self.playouts = [(i,) for i in range(20)], 0

    def sample(self, move, seed, count):
        self.playouts += count
        return sum(Random(seed + i).random() < move[0] / 20 for i in range(count))

    def reason(self, move, chance):
        raise NotImplementedError


@pytest.mark.parametrize("playouts", [1, 7, 50, 2000])
def test_a_race_keeps_to_its_playouts(playouts):
    coins = Coins()
    best = search.race(coins, search.Allowance(Budget(playouts=playouts)), Random(0))
    assert coins.playouts <= playouts
    assert best == (19,) or playouts < 2000


def test_a_race_keeps_to_its_time(monkeypatch):
    coins, ticks = Coins(), count()
    monkeypatch.setattr(search, "perf_counter", lambda: coins.playouts / 1000 + next(ticks) * 1e-9)
    assert search.race(coins, search.Allowance(Budget(seconds=2)), Random(0)) == (19,)
    assert 1900 < coins.playouts <= 2001


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("budget", [Budget(playouts=20), Budget(seconds=0)], ids=["playouts", "no time"])
def test_advice_is_legal_at_any_moment(name, budget):
    game = games.load(name)
    for seats in (game.seats[0], game.seats[-1]):
        match = played(name, seats)
        moves = list(match.moves())
        for seat, start, stop in (moves[0], moves[len(moves) // 2], moves[-1]):
            view = match.states[start].view(seat)
            hint = game.hint(view, budget, Random(0))
            regret = game.regret(view, match.actions[start:stop], budget, Random(0))
            assert 0 <= regret.cost <= 1
            assert len({hint.reason.describe(language) for language in LANGUAGES}) == 2
            for actions in (hint.actions, regret.better):
                assert match.after(f"undo {start}").play(actions, Random(0)).state != match.states[start]


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_repeats_a_search(name):
    state, _ = decisions(played(name, 2))[6]
    strong = games.load(name).robots["strong"]
    assert len({strong(state.view(state.turn), Budget(playouts=60), Random(3)) for _ in range(2)}) == 1


def test_giving_a_turn_away_is_regretted():
    game = games.load("psyche-paths")
    state, _ = decisions(played("psyche-paths", 2, 0, "greedy"))[40]
    regret = game.regret(state, [Word.PASS], Budget(playouts=60), Random(0))
    assert regret.cost > 0.05
    assert state.apply(*regret.better).scores[state.turn] > state.scores[state.turn]


@pytest.mark.parametrize(("name", "playouts"), [("tantrix", 200), ("tsuro", 200)])
def test_strong_beats_random(name, playouts):
    budget = Budget(playouts=playouts)
    outcomes = [play_game(games.load(name), ["strong", "random"], {}, budget, 1, index) for index in range(4)]
    assert sum(outcome.winners == (0,) for outcome in outcomes) >= 3
