import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kletka.errors import ConflictError, LimitError, NotFoundError, StoreError
from kletka.store import Event, Guest, Outcome, Store, log


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


def events(texts):
    return [Event(text, 1.0) for text in texts]


def texts(store, game):
    return [event.text for event in store.events(game)]


def test_a_game_is_there_after_reopening(store, tmp_path):
    game = store.create("chomp", "me", {"name": "Щёлк'; --"}, events(["a"])).id
    store.append(game, 1, events(["b", "c"]))
    with closing(Store(tmp_path)) as again:
        assert again.get(game, "me").setup == {"name": "Щёлк'; --"}
        assert texts(again, game) == ["a", "b", "c"]
        assert again.get(game, "me").last == "c"


def test_a_file_with_a_row_of_every_kind_opens_again(store, tmp_path):
    game = store.create("chomp", "me", {}, events(["a"]), [Outcome("resign", (1,), number=1)]).id
    store.seat_guest(game, 1, Guest("friend", "Оля"))
    store.leave(game, "me")
    with closing(Store(tmp_path)) as again:
        assert again.keepers(game) == {"friend"}
        assert again.get(game, "friend").outcomes == (Outcome("resign", (1,), number=1),)


def test_every_table_begins_with_its_key(store):
    """Or SQLite 3.40, which Debian 12 has, calls a sound file damaged."""
    places = "SELECT t.name, cid + 1, pk FROM sqlite_master t, pragma_table_info(t.name) WHERE pk"
    with closing(sqlite3.connect(store.path)) as db:
        keys = db.execute(places).fetchall()
    assert keys
    assert [table for table, in_table, in_key in keys if in_table != in_key] == []


def test_a_game_is_open_only_to_its_owner_and_guests(store):
    game = store.create("chomp", "me", {}).id
    store.seat_guest(game, 1, Guest("friend", ""))
    assert [saved.id for saved in store.games("friend", "chomp")] == [game]
    assert store.games("stranger", "chomp") == store.games("me", "sudoku") == []
    with pytest.raises(NotFoundError):
        store.get(game, "stranger")
    with pytest.raises(NotFoundError):
        store.get(game, "me", "sudoku")
    with pytest.raises(NotFoundError):
        store.delete(game, "friend")


def test_of_moves_sent_at_once_exactly_one_is_kept(store):
    game = store.create("chomp", "me", {}).id
    with ThreadPoolExecutor(8) as threads:
        tries = [threads.submit(store.append, game, 0, events([str(n), "then"])) for n in range(8)]
    (winner,) = [n for n, attempt in enumerate(tries) if not isinstance(attempt.exception(), ConflictError)]
    assert texts(store, game) == [str(winner), "then"]


@pytest.mark.parametrize(("numbers", "commits"), [([0, 0, 0], 1), ([0, 5, 0], 2)])
def test_moves_that_wait_share_a_commit_and_a_refused_one_harms_no_other(store, numbers, commits):
    games, statements = [store.create("chomp", "me", {}).id for _ in numbers], []
    store._db.set_trace_callback(statements.append)
    with ThreadPoolExecutor(3) as threads, store._write_lock:
        tries = [
            threads.submit(store.append, *move, events("a")) for move in zip(games, numbers, strict=True)
        ]
        while len(store._waiting) < 3:
            time.sleep(0.001)
        assert texts(store, games[0]) == []  # a reader does not wait
        assert not any(attempt.done() for attempt in tries)
    assert [isinstance(attempt.exception(), ConflictError) for attempt in tries] == [n > 0 for n in numbers]
    assert [texts(store, game) for game in games] == [[] if number else ["a"] for number in numbers]
    assert statements.count("COMMIT") == commits


def test_a_commit_waits_for_the_drive(store):
    settings = [store._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    assert settings == [2, 1]


def test_an_outcome_is_kept_with_its_move_or_not_at_all(store):
    game = store.create("chomp", "me", {}).id
    won, later = Outcome("finished", (1,), number=1, at=2.5), Outcome("resign", score=7, number=10)
    with pytest.raises(ConflictError):
        store.append(game, 1, events(["a"]), [won])
    assert store.get(game, "me").outcomes == ()
    store.append(game, 0, events(["a"]), [later, won])
    assert store.get(game, "me").outcomes == (won, later)


def test_a_gap_in_the_log_is_refused(store):
    with pytest.raises(ConflictError):
        store.append(store.create("chomp", "me", {}).id, 1, events(["a"]))


def test_limits(store, monkeypatch):
    game = store.create("chomp", "me", {}, events(["a"] * log.MAX_EVENTS)).id
    with pytest.raises(LimitError):
        store.append(game, log.MAX_EVENTS, events(["b"]))
    monkeypatch.setattr(log, "MAX_GAMES", 1)
    with pytest.raises(LimitError):
        store.create("chomp", "me", {})


def test_a_full_disk_loses_nothing(store):
    game = store.create("chomp", "me", {}, events(["a"])).id
    store._db.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size
    with pytest.raises(StoreError, match="disk is full"):
        store.append(game, 1, events(["x" * 1000] * 100))
    store._db.execute("PRAGMA max_page_count = 100000")
    store.append(game, 1, events(["b"]))
    assert texts(store, game) == ["a", "b"]


@pytest.mark.parametrize("offset", [0, 4096, 8192])
def test_a_damaged_file_is_named_and_left_alone(store, tmp_path, offset):
    store.create("chomp", "me", {}, events(["a"] * 500))
    store.close()
    damaged = bytearray(store.path.read_bytes())
    damaged[offset : offset + 200] = b"\xff" * 200
    store.path.write_bytes(damaged)
    with pytest.raises(StoreError, match="damaged"):
        Store(tmp_path)
    assert store.path.read_bytes() == damaged


def test_a_newer_format_is_refused(store, tmp_path):
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer"):
        Store(tmp_path)


def test_a_migration_keeps_the_games(store, tmp_path, monkeypatch):
    game = store.create("chomp", "me", {}, events(["a"])).id
    monkeypatch.setattr(log, "MIGRATIONS", (*log.MIGRATIONS, "UPDATE events SET text = upper(text);"))
    with closing(Store(tmp_path)) as later:
        assert texts(later, game) == ["A"]
