"""Games that ended in format version 1 get their outcomes."""

import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from kletka.app import workbench
from kletka.app.sudoku import opening, records
from kletka.app.tiles import puzzles
from kletka.app.workbench import Visit
from kletka.errors import CancelledError
from kletka.jobs import Job
from kletka.tiles import Loop
from tests.support import ROOT

OWNER = sha256(b"1" * 64).hexdigest()
#: Each outcome as its result, winners, hints and score.
ENDINGS = {
    "69d6ecff67aba5a1": [("solved", (), 0, None)],
    "1aa785d4f2394c90": [("solved", (), 2, None)],
    "cb6088c95939a2a5": [],
    "de55f5e8e9cc0bea": [("solved", (), 0, None)],
    "67dd799acff295f8": [("solved", (), 0, None)],
    "0759611335991ab6": [("solved", (), 0, None)],  # and then undone
    "0be0fe8135429a46": [("finished", (), 0, 12)],
    "7deec7d55b6ec53e": [("finished", (0,), 0, None)],
    "a568fedbf66b9d04": [("resign", (1,), 0, None)],  # and then undone
}


@pytest.fixture(autouse=True)
def old_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "kletka.sqlite3")) as db:
        db.executescript((ROOT / "tests/store/version-1-finished.sql").read_text(encoding="utf-8"))
        yield db


def endings(bench):
    return {game: [each[:4] for each in bench.store.get(game, OWNER).outcomes] for game in ENDINGS}


def test_every_ending_is_found_and_no_event_changes(old_file, new_bench):
    query = "SELECT game, number, text, at FROM events"
    before = old_file.execute(query).fetchall()
    bench = new_bench()
    bench.upgrade(Job())
    assert endings(bench) == ENDINGS
    assert old_file.execute(query).fetchall() == before
    assert old_file.execute("PRAGMA user_version").fetchone() == (2,)


def test_records_ticks_and_solved_grids_are_as_they_were(new_bench, wait):
    visit = Visit(new_bench(), OWNER)
    visit.bench.upgrade(Job())
    times = [(each.seconds, each.hints) for table in records.best_times(visit).values() for _, each in table]
    assert times == [(75, 0), (40, 2), (312, 0)]
    assert records.dailies_played(visit)["2026-03-05", "easy"].solved
    assert puzzles.ticks(visit) == {Loop.discovery(3): "solved", Loop.discovery(4): "solved"}
    opened = wait(opening.open_game(visit, opening.Choice(game="1aa785d4f2394c90")))
    assert opened.frame.verdict == "Solved in 0:40, with 2 hints."


def test_an_upgrade_that_is_cut_short_goes_on(new_bench, monkeypatch):
    monkeypatch.setattr(workbench, "_JUDGED_AT_ONCE", 2)
    bench, job = new_bench(), Job(lambda reached: reached.done == 5 and job.cancel())
    with pytest.raises(CancelledError):
        bench.upgrade(job)
    assert len(bench.store.unjudged()) == len(ENDINGS) - 4
    bench.upgrade(Job())
    assert (endings(bench), bench.store.unjudged()) == (ENDINGS, [])


@pytest.mark.parametrize(
    "damage",
    [
        *(
            f"UPDATE events SET text = '{text}' WHERE game = ?"
            for text in ("x", "", "lay 99 0,0 0", "rematch")
        ),
        *(f"UPDATE games SET setup = '{setup}' WHERE id = ?" for setup in ("{}", "[]", "1")),
    ],
)
@pytest.mark.parametrize("game", ["69d6ecff67aba5a1", "67dd799acff295f8", "7deec7d55b6ec53e"])
def test_a_damaged_game_stops_no_other(old_file, new_bench, game, damage):
    with old_file:
        old_file.execute(damage, [game])
    bench = new_bench()
    bench.upgrade(Job())
    assert endings(bench) == ENDINGS | {game: []}
