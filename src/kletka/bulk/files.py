"""Replacing a file without harm: one writer at a time, and the old file stays until the new one is whole.

The lock and the draft lie beside the file itself, not beside a link to it, and have fixed names, so that
the next run clears up after one that was killed.
"""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from kletka.errors import BadInputError

_NAME_BYTES = 255


def followed(path: Path) -> Path:
    return Path(os.path.realpath(path))


def beside(path: Path, ending: str) -> Path:
    """The file that `path` leads to, with `ending` added to its name."""
    path = followed(path)
    name = os.fsencode(path.name)
    fits = len(name) + len(ending) <= _NAME_BYTES
    return path.with_name((path.name if fits else f"{path.name[:50]}-{crc32(name):x}") + ending)


def draft_of(path: Path) -> Path:
    return beside(path, ".kletka-part")


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Prove that `path` can be replaced, and keep other runs off it. The system unlocks after a crash."""
    with suppress(FileNotFoundError):
        # A rename would replace a read-only file, and on Windows fail late for one that a viewer holds.
        os.close(os.open(path, os.O_WRONLY))
    lock = beside(path, ".kletka-lock")
    with _blaming(followed(path).parent):
        file = _locked(lock)
    if file is None:
        raise BadInputError("bulk.busy", output=path)
    try:
        yield
    finally:
        # Windows cannot delete an open file. Elsewhere, the name must go before the lock does.
        if sys.platform == "win32":
            file.close()
        with file, suppress(OSError):
            lock.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well."""
    draft = draft_of(path)
    try:
        with new_draft(draft, path) as file:
            yield file
            sync(file)
        publish(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def new_draft(draft: Path, path: Path) -> BinaryIO:
    """An empty `draft`, with the owner and permissions of `path` if there is one."""
    draft.unlink(missing_ok=True)
    try:
        old = path.stat()
    except FileNotFoundError:
        return draft.open("xb")
    mode = stat.S_IMODE(old.st_mode)
    file = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    if sys.platform != "win32":
        # Only root may give a file away, and a memory stick has no owners or permissions.
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.fchown(file.fileno(), owner, old.st_gid)
        with suppress(OSError):
            os.fchmod(file.fileno(), mode)
    return file


def sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def publish(draft: Path, path: Path) -> None:
    """The draft must be closed, for Windows."""
    with _blaming(path):
        draft.replace(followed(path))


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """An error names what the user knows, not a lock or a draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _locked(lock: Path) -> BinaryIO | None:
    file = lock.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        return None
    except OSError:  # some network drives have no locks, and must still take files
        return file
    with suppress(FileNotFoundError):
        if os.path.samestat(os.fstat(file.fileno()), lock.stat()):
            return file
    file.close()  # its holder deleted it between our opening and our locking
    return None
