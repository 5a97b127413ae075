"""What spares a busy server work: the parts of a frame that are kept, and thinking that is cut short."""

import json
from random import Random

import pytest

from kletka import games
from kletka.app.matches import playing, thinking
from kletka.app.matches.playing import HINT_SECONDS, Moves, Seen
from kletka.app.matches.setup import Setup
from kletka.app.workbench import Visit
from kletka.jobs import Haste, Job
from kletka.messages import LANGUAGES, current_language


async def two_at_one_screen(visit, game, **more):
    setup = Setup.model_validate({"game": game, "seats": [{"player": "human"}] * 2, **more})
    return (await playing.start(visit, setup)).id


@pytest.mark.parametrize("game", games.GAMES)
def test_a_frame_is_as_a_server_with_nothing_in_memory_would_make_it(visit, new_bench, wait, game):
    async def play(rng):
        match = await two_at_one_screen(visit, game)
        for turn in range(12):
            current_language.set(rng.choice(LANGUAGES))
            kept = json.loads(await playing.look(visit, match))
            afresh = json.loads(await playing.look(Visit(new_bench(), visit.visitor), match))
            assert kept | {"version": 0} == afresh | {"version": 0}
            if kept["over"] or turn % 3 == 2:
                await playing.undo(visit, match, Seen(number=kept["number"]))
            else:
                actions = [rng.choice(kept["actions"])]
                await playing.move(visit, match, Moves(number=kept["number"], actions=actions))

    wait(play(Random(0)))


@pytest.mark.parametrize(("waiting", "seconds"), [(0, HINT_SECONDS), (4, HINT_SECONDS / 5)])
def test_a_hint_is_prompt_however_long_robots_think(visit, wait, monkeypatch, waiting, seconds):
    monkeypatch.setattr(thinking, "hint", lambda game, view, given: {"actions": [], "text": str(given)})
    monkeypatch.setattr(Job, "haste", Haste(behind=waiting))
    match = wait(two_at_one_screen(visit, "chomp", think=30))
    assert wait(playing.hint(visit, match)).text == str(seconds)
