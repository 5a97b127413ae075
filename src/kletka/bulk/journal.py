"""An output file that an interrupted job can carry on."""

import json
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from time import monotonic
from types import TracebackType
from typing import BinaryIO, Self

from kletka.bulk import files
from kletka.errors import BadInputError

VERSION = 2
CHECKPOINT_SECONDS = 1.0


@dataclass(frozen=True)
class Mark:
    """How far a job has come. Output beyond `size` bytes is done again. The defaults are for version 1."""

    job: str
    seed: int
    chunks: int = 0
    size: int = 0
    status: int = 0
    version: int = VERSION
    #: The output goes to a draft, since there is an older file to keep.
    aside: bool = False
    #: Every chunk so far held nothing but errors.
    failed: bool = False
    #: The CRC-32 of those `size` bytes.
    checksum: int | None = None


class Journal:
    """Writes chunks for `path`, keeping a mark in `<path>.resume` until the job is finished.

    A new file grows in place. An older one is replaced at the end, unless every chunk failed.
    """

    def __init__(self, path: Path, job: str, seed: int) -> None:
        self._path, self._mark_path = path, mark_path(path)
        if self._mark_path.exists() and not _read_mark(self._mark_path):
            raise BadInputError("bulk.not-a-mark", output=path, mark=self._mark_path)
        self.mark = _unfinished(path) or Mark(job, seed, aside=path.exists(), checksum=0)
        self.growing = _growing(path, self.mark)
        if self.mark.job != job or (self.mark.size and self.mark.size > self.growing.stat().st_size):
            raise self.other_job()
        if self.mark.size and self.mark.checksum not in (None, _checksum(self.growing, self.mark.size)):
            raise BadInputError("bulk.changed", output=self.growing, mark=self._mark_path)

    def other_job(self) -> BadInputError:
        return BadInputError("bulk.other-job", output=self.growing, mark=self._mark_path)

    def __enter__(self) -> Self:
        if self.mark.chunks:
            self._file: BinaryIO = self.growing.open("ab")
            self._file.truncate(self.mark.size)
            self._saved_at = monotonic()
        else:
            self._save_mark()  # first, so that an unfinished file is never without it
            self._file = files.new_draft(self.growing, self._path)
        self._saved = self.mark
        return self

    def write(self, text: bytes, status: int, failed: bool = False) -> None:
        self._file.write(text)
        was = self.mark
        self.mark = replace(
            was,
            chunks=was.chunks + 1,
            size=was.size + len(text),
            status=max(was.status, status),
            failed=failed and (was.failed or not was.chunks),
            checksum=None if was.checksum is None else zlib.crc32(text, was.checksum),
        )
        if monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            with suppress(PermissionError):  # on Windows a virus scanner may hold the mark for a moment
                self._checkpoint()

    @property
    def can_resume(self) -> bool:
        return bool((mark := _unfinished(self._path)) and mark.chunks)

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            with self._file:
                self._checkpoint()
        except OSError as trouble:
            if error is None:
                error = trouble
                raise
        finally:
            if error and not self._saved.chunks:
                self._discard()
        if error:
            return
        if self.mark.failed:
            self._discard()
            return
        if self.mark.aside:
            files.publish(self.growing, self._path)
        self._mark_path.unlink()

    def _discard(self) -> None:
        self.growing.unlink(missing_ok=True)
        self._mark_path.unlink(missing_ok=True)

    def _checkpoint(self) -> None:
        files.sync(self._file)  # first, so that the mark never claims more than is on the disk
        self._save_mark()
        self._saved = self.mark

    def _save_mark(self) -> None:
        self._saved_at = monotonic()
        with files.replacing(self._mark_path) as file:
            file.write(json.dumps(asdict(self.mark)).encode())


def mark_path(path: Path) -> Path:
    of_link = Path(f"{path}.resume")  # where version 1 put it
    return of_link if path.is_symlink() and of_link.exists() else files.beside(path, ".resume")


def refuse_unfinished(path: Path) -> None:
    """For a writer that is no job. It must not spoil one, or leave its file under an abandoned mark."""
    if mark := _unfinished(path):
        raise BadInputError("bulk.other-job", output=_growing(path, mark), mark=mark_path(path))
    if _read_mark(mark_path(path)):
        mark_path(path).unlink()


def _checksum(path: Path, size: int) -> int:
    checksum = 0
    with path.open("rb") as file:
        while piece := file.read(min(size - file.tell(), 1 << 20)):
            checksum = zlib.crc32(piece, checksum)
    return checksum


def _growing(path: Path, mark: Mark) -> Path:
    return files.draft_of(path) if mark.aside else files.followed(path)


def _unfinished(path: Path) -> Mark | None:
    mark = _read_mark(mark_path(path))
    return mark if mark and _growing(path, mark).exists() else None


def _read_mark(path: Path) -> Mark | None:
    try:
        mark = Mark(**json.loads(path.read_bytes()))
    except (FileNotFoundError, IsADirectoryError, ValueError, TypeError):
        return None
    numbers = (mark.seed, mark.chunks, mark.size, mark.status)
    return mark if all(isinstance(number, int) for number in numbers) and min(numbers[1:]) >= 0 else None
