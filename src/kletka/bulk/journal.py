"""An output file that an interrupted job can carry on."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from time import monotonic
from types import TracebackType
from typing import Self

from kletka.errors import BadInputError

VERSION = 1
CHECKPOINT_SECONDS = 1.0


@dataclass(frozen=True)
class Mark:
    """How far a job has come. Output beyond `size` bytes is done again."""

    job: str
    seed: int
    chunks: int = 0
    size: int = 0
    status: int = 0
    version: int = VERSION


class Journal:
    """Writes chunks to `path`, keeping a mark in `<path>.resume` until the job is finished."""

    def __init__(self, path: Path, job: str, seed: int) -> None:
        self._path = path
        self._mark_path = path.with_name(path.name + ".resume")
        self.mark = self._earlier_mark(job) or Mark(job, seed)

    def __enter__(self) -> Self:
        self._file = self._path.open("ab")
        self._file.truncate(self.mark.size)
        self._checkpoint()
        return self

    def write(self, text: bytes, status: int) -> None:
        self._file.write(text)
        was = self.mark
        self.mark = Mark(was.job, was.seed, was.chunks + 1, was.size + len(text), max(was.status, status))
        if monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            self._checkpoint()

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        with self._file:
            self._checkpoint()
        if error is None or not self.mark.chunks:
            self._mark_path.unlink()

    def _checkpoint(self) -> None:
        # The output reaches the disk first, so the mark never claims more than is there.
        self._file.flush()
        os.fsync(self._file.fileno())
        draft = self._mark_path.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(self.mark)), encoding="utf-8")
        draft.replace(self._mark_path)
        self._saved_at = monotonic()

    def _earlier_mark(self, job: str) -> Mark | None:
        if not (self._mark_path.exists() and self._path.exists()):
            return None
        try:
            mark = Mark(**json.loads(self._mark_path.read_bytes()))
            fits = mark.job == job and mark.size <= self._path.stat().st_size
        except (ValueError, TypeError):
            fits = False
        if not fits:
            raise BadInputError("bulk.other-job", output=self._path, mark=self._mark_path)
        return mark
