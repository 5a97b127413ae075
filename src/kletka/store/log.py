"""The event log, in SQLite. A call that has returned is on the disk."""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from kletka.errors import ConflictError, LimitError, NotFoundError, StoreError
from kletka.store.schema import MIGRATIONS

MAX_EVENTS = 20_000
MAX_GAMES = 10_000

_SAVED = """
    SELECT id, kind, owner, setup, created, code, coalesce(at, created) AS updated, text
    FROM games LEFT JOIN events ON game = id AND number = (SELECT max(number) FROM events WHERE game = id)
"""
_OPEN_TO = "(owner = :visitor OR id IN (SELECT game FROM guests WHERE visitor = :visitor))"


class Saved(NamedTuple):
    id: str
    kind: str
    owner: str
    setup: dict[str, Any]
    created: float
    code: str | None  # by which friends join
    updated: float
    last: str | None  # the text of the last event


class Event(NamedTuple):
    text: str
    at: float


class Guest(NamedTuple):
    visitor: str
    name: str


class Store:
    """All saved games in one folder. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "kletka.sqlite3"
        self._lock = threading.Lock()
        folder.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def create(
        self,
        kind: str,
        owner: str,
        setup: Mapping[str, Any],
        events: Sequence[str] = (),
        *,
        code: str | None = None,
    ) -> Saved:
        game, now = secrets.token_hex(8), time.time()
        with self._transaction() as db:
            if db.execute("SELECT count(*) FROM games WHERE owner = ?", [owner]).fetchone()[0] >= MAX_GAMES:
                raise LimitError("store.too-many-games", limit=MAX_GAMES)
            row = (game, kind, owner, json.dumps(setup), now, code)
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
            self._insert_events(game, 0, events, now)
        return Saved(game, kind, owner, dict(setup), now, code, now, events[-1] if events else None)

    def get(self, game: str, visitor: str, *kinds: str) -> Saved:
        """A game that `visitor` owns or sits in, of one of `kinds` if any are named."""
        for saved in self._select(f"WHERE id = :game AND {_OPEN_TO}", game=game, visitor=visitor):
            if not kinds or saved.kind in kinds:
                return saved
        raise NotFoundError("store.no-such-game")

    def games(self, visitor: str, *kinds: str) -> list[Saved]:
        """The games of these kinds that `visitor` owns or sits in, the last played first."""
        clause = f"WHERE {_OPEN_TO} AND kind IN (SELECT value FROM json_each(:kinds)) ORDER BY updated DESC"
        return self._select(clause, visitor=visitor, kinds=json.dumps(kinds))

    def room(self, code: str) -> Saved | None:
        return next(iter(self._select("WHERE code = :code", code=code)), None)

    def delete(self, game: str, owner: str) -> None:
        with self._transaction() as db:
            if not db.execute("DELETE FROM games WHERE id = ? AND owner = ?", [game, owner]).rowcount:
                raise NotFoundError("store.no-such-game")

    def events(self, game: str) -> list[Event]:
        with self._transaction() as db:
            rows = db.execute("SELECT text, at FROM events WHERE game = ? ORDER BY number", [game])
            return [Event(*row) for row in rows]

    def append(self, game: str, number: int, texts: Sequence[str]) -> list[Event]:
        """Record all of `texts` or none. `number` is how many events the sender has seen.

        So of two moves sent at the same moment one wins, and the other gets `ConflictError`.
        """
        now = time.time()
        with self._transaction() as db:
            query = "SELECT coalesce(max(number) + 1, 0) FROM events WHERE game = ?"
            if db.execute(query, [game]).fetchone()[0] != number:
                raise ConflictError("store.conflict")
            self._insert_events(game, number, texts, now)
        return [Event(text, now) for text in texts]

    def guests(self, game: str) -> dict[int, Guest]:
        with self._transaction() as db:
            rows = db.execute("SELECT seat, visitor, name FROM guests WHERE game = ?", [game])
            return {seat: Guest(visitor, name) for seat, visitor, name in rows}

    def seat_guest(self, game: str, seat: int, guest: Guest) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO guests VALUES (?, ?, ?, ?)", [game, seat, *guest])

    def _insert_events(self, game: str, first: int, texts: Iterable[str], now: float) -> None:
        rows = [(game, number, text, now) for number, text in enumerate(texts, first)]
        if first + len(rows) > MAX_EVENTS:
            raise LimitError("store.too-many-events", limit=MAX_EVENTS)
        self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)

    def _select(self, clause: str, **values: str) -> list[Saved]:
        with self._transaction() as db:
            rows = map(Saved._make, db.execute(_SAVED + clause, values))
            return [row._replace(setup=json.loads(str(row.setup))) for row in rows]

    def _prepare(self) -> None:
        # Look before writing anything, so that a damaged or newer file is left as it was found.
        if self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise StoreError("store.damaged", path=self.path)
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StoreError("store.newer", path=self.path)
        self._db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
        for reached, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained(), self._db:
            yield self._db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise ConflictError("store.conflict") from None
        except json.JSONDecodeError:
            raise StoreError("store.damaged", path=self.path) from None
        except sqlite3.DatabaseError as error:
            causes = {
                sqlite3.SQLITE_FULL: "store.full",
                sqlite3.SQLITE_CORRUPT: "store.damaged",
                sqlite3.SQLITE_NOTADB: "store.damaged",
            }
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise StoreError(causes.get(code, "store.unavailable"), path=self.path) from error
