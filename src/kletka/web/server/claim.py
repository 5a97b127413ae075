"""One server to a folder: each keeps its matches in memory, and would not see the other's moves."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from kletka.errors import StoreError


def claim_folder(folder: Path, url: str) -> sqlite3.Connection:
    """The folder is this server's until the result is closed or the process ends, however it ends.

    The lock is that of an empty SQLite file, which works alike on every system.
    """
    folder.mkdir(parents=True, exist_ok=True)
    path, note = folder / "server.lock", folder / "server.url"
    try:
        lock = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise StoreError("server.cannot-claim", path=path) from error
        with suppress(OSError):
            if theirs := note.read_text(encoding="utf-8", errors="replace"):
                raise StoreError("server.already-running-at", folder=folder, address=theirs) from None
        raise StoreError("server.already-running", folder=folder) from None
    with suppress(OSError):  # a full disk should not stop anyone looking at their games
        note.write_text(url, encoding="utf-8")
    return lock
