"""Long work, from a kernel's loop to a page's bar: how far it has come, and whether it may go on."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from kletka.errors import CancelledError, LimitError

SHORTEST_THOUGHT_SECONDS = 0.02


class Progress(NamedTuple):
    """A search that cannot know its `total` has None, and `done` is then what it has found so far."""

    done: int
    total: int | None = None


class Haste(NamedTuple):
    """How long a job has waited to begin, and how many more wait for the same core."""

    waited: float = 0
    behind: float = 0

    def shorten(self, seconds: float) -> float:
        """The time to think, if this answer and those behind it are due `seconds` after they were asked."""
        return max(min(seconds, SHORTEST_THOUGHT_SECONDS), (seconds - self.waited) / (1 + self.behind))


class Job:
    """Whoever starts long work hands it a job, and the work calls `report` often.

    `watch` hears each report. The work ends at the first one after `cancel`, or after `seconds`.
    """

    haste = Haste()

    def __init__(
        self, watch: Callable[[Progress], object] | None = None, *, seconds: float | None = None
    ) -> None:
        self._watch = watch
        self._seconds = seconds
        self._began = monotonic()
        self._cancelled = False

    @staticmethod
    def of(progress: "Watcher", *, counting: bool = False) -> "Job":
        """The job behind a public `progress=`. A function hears `done` and, unless `counting`, `total`."""
        if progress is None or isinstance(progress, Job):
            return progress or Job()
        return Job(lambda reached: progress(reached.done) if counting else progress(*reached))

    def report(self, done: int, total: int | None = None) -> None:
        if self._watch:
            self._watch(Progress(done, total))
        if self._cancelled:
            raise CancelledError("common.cancelled")
        if self._seconds is not None and monotonic() - self._began > self._seconds:
            raise overran(self._seconds)

    def cancel(self) -> None:
        self._cancelled = True


#: What a public function takes as `progress`. A plain function cancels the work by raising.
Watcher = Job | Callable[..., object] | None


def overran(seconds: float) -> LimitError:
    return LimitError("common.too-long", seconds=seconds)
