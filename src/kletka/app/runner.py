"""Where work is done. The server's runner has threads and processes; another may have neither."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

from kletka.jobs import Job, Progress

P = ParamSpec("P")
R = TypeVar("R")

#: Who waits for the work: a player in the middle of a game, a robot's rivals, or one who can be patient.
LaneName = Literal["quick", "robots", "long"]
Task = Callable[[Job], Iterable[Any]]


class Runner(ABC):
    @abstractmethod
    async def call(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Light work that may wait for the disk, such as a move. It shares the caller's memory."""

    @abstractmethod
    def work(self, task: Task, lane: LaneName, visitor: str) -> AsyncGenerator[Any, None]:
        """The task's items and its job's `Progress` as they come, in the caller's language.

        The task and its items must pickle. Closing the stream cancels the job, and so does the going of
        the `current_client`, unless the job is a robot's.
        """


@dataclass(frozen=True)
class Lane:
    """Heavy work of one kind, for one visitor."""

    runner: Runner
    name: LaneName
    visitor: str

    async def run(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        task = partial(_once, partial(function, *args, **kwargs))
        results: list[R] = [item async for item in self.runner.work(task, self.name, self.visitor)]
        return results[0]

    async def think(self, function: Callable[[float], R], seconds: float) -> R:
        """For work that takes all the seconds it is given. It is given fewer while others wait."""
        task = partial(_thought, function, seconds)
        results: list[R] = [item async for item in self.runner.work(task, self.name, self.visitor)]
        return results[0]

    def stream(
        self, function: Callable[Concatenate[Job, P], Iterable[R]], *args: P.args, **kwargs: P.kwargs
    ) -> AsyncGenerator[R | Progress, None]:
        """`function` is handed a job first, to which it reports."""
        return self.runner.work(partial(_with_job, function, args, kwargs), self.name, self.visitor)


def _once(function: Callable[[], R], job: Job) -> list[R]:
    return [function()]


def _thought(function: Callable[[float], R], seconds: float, job: Job) -> list[R]:
    return [function(job.haste.shorten(seconds))]


def _with_job(function: Callable[..., R], args: Iterable[Any], kwargs: dict[str, Any], job: Job) -> R:
    return function(job, *args, **kwargs)
