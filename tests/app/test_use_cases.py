import asyncio
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from kletka.app.matches import playing as matches
from kletka.app.matches.setup import Setup as MatchSetup
from kletka.app.sudoku import opening, playing, records
from kletka.errors import BadInputError
from kletka.sudoku import Grid
from kletka.sudoku.playing.saved import Setup

ALMOST = Grid.parse("1.43342143122134")
SOLVING = "write r1c2=2"


def chomp(*players):
    return MatchSetup(game="chomp", options={"board": "3x3"}, seats=[{"player": each} for each in players])


def test_no_server_is_loaded():
    script = """
import importlib, pkgutil, sys, kletka.app as app
for found in pkgutil.walk_packages(app.__path__, "kletka.app."):
    importlib.import_module(found.name)
print(sorted({"fastapi", "starlette", "multiprocessing", "psutil"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_sudoku_is_solved_by_its_hints(visit, wait):
    async def solve():
        opened = await opening.open_game(visit, opening.Choice(size=4))
        frame = opened.frame
        while not frame.solved:
            (advice,) = [item async for item in await playing.hint(visit, opened.id, playing.HintRequest())]
            frame = playing.move(visit, opened.id, playing.Moves(moves=["hint", *advice.moves], seconds=61))
        return frame.verdict, opened.givens.count(0)

    verdict, blanks = wait(solve())
    assert verdict == f"Solved in 1:01, with {blanks} hints."


def test_a_sudoku_move_sent_again_later_on_the_clock_counts_once(visit):
    game = opening.start(visit, Setup.of(ALMOST)).id
    frames = [playing.move(visit, game, playing.Moves(moves=[SOLVING], number=0, seconds=s)) for s in (5, 8)]
    assert [(frame.number, frame.seconds) for frame in frames] == [(1, 5), (1, 5)]


def test_best_times_put_games_without_hints_first_and_leave_out_head_starts(visit):
    setup = Setup.of(ALMOST)
    for each, seconds, moves in [
        (setup, 90, [SOLVING]),
        (setup, 20, ["hint", SOLVING]),
        (setup, 60, [SOLVING]),
        (setup, 2, ["clock"]),
        (replace(setup, timed=False), 1, [SOLVING]),
    ]:
        playing.move(visit, opening.start(visit, each).id, playing.Moves(moves=moves, seconds=seconds))
    ((key, table),) = records.best_times(visit).items()
    assert key == (4, "easy")
    assert [(outcome.seconds, outcome.hints) for _, outcome in table] == [(60, 0), (90, 0), (20, 1)]


def test_a_robot_answers(visit, wait):
    async def play():
        match = (await matches.start(visit, chomp("strong", "human"))).id
        async for frame in matches.follow(visit, await matches.find(visit, match)):
            if json.loads(frame)["active"]:
                return (await matches.as_text(visit, match))[0]
        return None

    assert wait(asyncio.wait_for(play(), 60)).splitlines()[-1] == "1 2,2"


def test_robots_are_those_of_the_game(visit, wait):
    with pytest.raises(BadInputError, match="human, friend, random, greedy or strong"):
        wait(matches.start(visit, chomp("human", "wizard")))
