"""Opening a round, and answering its tasks."""

from random import Random

from pydantic import BaseModel, Field

from kletka import tasks
from kletka.app.coach import path, progress
from kletka.app.rounds import games
from kletka.app.rounds.frame import Frame, SavedRound, frame
from kletka.app.rounds.saved import Setup
from kletka.app.sending import Sending
from kletka.app.workbench import Visit
from kletka.errors import NotFoundError
from kletka.play.saved import Sent
from kletka.store import Saved
from kletka.tasks.sets import MAX_TASKS

MAX_ANSWER = 1000


class RoundChoice(BaseModel):
    """A saved `round`; or else the unfinished drill of a `skill`, or the `test`, or a new one of them.

    With `onward`, a `task` that is over gives way to the next that is not.
    """

    round: str | None = Field(None, max_length=50)
    skill: str = Field("", max_length=50)
    test: bool = False
    task: int | None = Field(None, ge=1, le=MAX_TASKS)
    onward: bool = False


class Attempt(Sending):
    task: int = Field(ge=1, le=MAX_TASKS)
    move: str = Field(max_length=MAX_ANSWER, description="`answer …`, `hint` or `show`")


class Starting(BaseModel):
    task: int = Field(ge=1, le=MAX_TASKS)


class Started(BaseModel):
    address: str


async def open_round(visit: Visit, choice: RoundChoice) -> Frame:
    call, saves = visit.runner.call, visit.bench.rounds
    found = await call(_saved, visit, choice)
    if not found:
        had = await call(progress.had, visit)
        setup = await visit.quick.run(_drawn, choice, had)
        async with visit.bench.opening:  # a second tab may have been quicker
            found = await call(_saved, visit, choice)
            found = found or (await call(saves.start, visit.visitor, setup.model_dump()), {})
    saved, begun = found
    at = choice.task if saved.id == choice.round else None
    if at and choice.onward:
        open_tasks = [number for number, work in enumerate(saved.play.work, 1) if not work.is_over]
        at = min(open_tasks, key=lambda number: (number < (choice.task or 0), number), default=at)
    shown = await call(_frame, visit, saved, at)
    shown.games = {game.id: games.MOVES[game.kind].format(game.id) for game in begun.values()}
    return shown


def attempt(visit: Visit, round: str, made: Attempt) -> Frame:
    saves = visit.bench.rounds
    if not made.move.startswith("answer"):
        games.require_hints(visit.bench, saves.find(round, visit.visitor))
    sent = Sent([f"{made.task} {made.move}"], made.number, made.token)
    return _frame(visit, saves.move(games.load(visit, round)[0], sent), made.task)


def _frame(visit: Visit, saved: SavedRound, at: int | None) -> Frame:
    shown = frame(saved, at)
    shown.hints_off = not games.has_hints(visit.bench, visit.bench.rounds.find(saved.id, visit.visitor))
    return shown


def _saved(visit: Visit, choice: RoundChoice) -> tuple[SavedRound, dict[int, Saved]] | None:
    """With its whole games."""
    saves = visit.bench.rounds
    if choice.round is not None:
        try:
            return games.load(visit, choice.round)
        except NotFoundError:
            if not (choice.skill or choice.test):
                raise NotFoundError("tasks.no-such-round") from None
    wanted = ("test", "") if choice.test else ("drill", choice.skill)
    for saved in saves.of(visit.visitor):
        if (saved.setup.get("purpose"), saved.setup.get("skill")) == wanted and not saved.solved:
            return saves.replay(saved), {}
    return None


def _drawn(choice: RoundChoice, had: dict[str, int]) -> Setup:
    rng = Random()
    if choice.test:
        # From the far end of each shelf, which the drills reach last.
        back = 1 + had.get("", 0)
        lines = [tasks.skill(name).task(-1 - back, rng).line for name in path.TESTED]
        return Setup(purpose="test", tasks=lines, drawn=back)
    skill, first = tasks.skill(choice.skill), had.get(choice.skill, 0)
    numbers = range(first, first + min(skill.length, skill.size()))
    lines = [skill.task(number, rng).line for number in numbers]
    return Setup(purpose="drill", tasks=lines, skill=choice.skill, drawn=numbers.stop)
