"""One task of a round, as its learner is shown it."""

from typing import Any, Literal

from pydantic import BaseModel

from kletka import tasks
from kletka.app.coach import path
from kletka.app.rounds.saved import Mark, RoundPlay, Setup, Work
from kletka.app.sudoku.ideas import lesson_of
from kletka.app.sudoku.views import Layout, cell_labels
from kletka.drawing.prose import unbroken
from kletka.messages import Message, say
from kletka.play.saved import SavedPlay
from kletka.play.task import GameTask, Task, Verdict, Way
from kletka.sudoku.teaching.drills import FindIt

SavedRound = SavedPlay[RoundPlay]


class Said(BaseModel):
    """The last word on a task. Of a bite, `answer` is the square."""

    kind: Literal["right", "wrong", "hint", "show"]
    text: str
    answer: str = ""


class Ending(BaseModel):
    text: str
    links: list[path.Link]


class Frame(BaseModel):
    """`at` is the task's number, from 1. `controls` has what its `way` of answering needs."""

    id: str
    number: int
    title: str
    at: int
    marks: list[Mark]
    question: str
    picture: str
    way: Way
    controls: dict[str, Any]
    said: Said | None
    over: bool
    hinted: bool
    hints_off: bool = False
    lesson: str | None
    note: str
    #: Where a pupil hands homework in.
    hand_in: str | None = None
    #: By id, where the moves of its whole games are sent. Given only as it is opened.
    games: dict[str, str] = {}
    ending: Ending | None


def in_hand(saved: SavedRound) -> int:
    """The index of the task that was touched last or, if that is over, of the first that is not."""
    work, touched = saved.play.work, [int(event.text.split()[0]) - 1 for event in saved.events[-1:]]
    return next((index for index in (*touched, *range(len(work))) if not work[index].is_over), len(work) - 1)


def frame(saved: SavedRound, at: int | None = None) -> Frame:
    play = saved.play
    index = at - 1 if at and at <= len(play.work) else in_hand(saved)
    task, work = play.task(index), play.work[index]
    verdict = _verdict(task, work)
    said = None
    if verdict:
        said = Said(kind=work.last, text=unbroken(verdict.reason), answer=verdict.answer)  # type: ignore[arg-type]
    return Frame(
        id=saved.id,
        number=saved.number,
        title=title(play.setup),
        at=index + 1,
        marks=[each.mark for each in play.work],
        question=str(task.question()),
        picture=str((verdict and verdict.picture) or task.picture()),
        way=task.way,
        controls=task.controls() | (_board(task) if isinstance(task, FindIt) else {}),
        said=said,
        over=work.is_over,
        hinted=work.hints > 0,
        lesson=lesson_of(task.step) if isinstance(task, FindIt) else path.lesson_of(play.setup.skill),
        note=" ".join(task.notes()) or _note(play.setup, index),
        hand_in=_hand_in(saved),
        ending=_ending(saved),
    )


def title(setup: Setup) -> str:
    if setup.purpose == "set":
        return f"{setup.name} · {setup.title}"
    if setup.purpose == "test":
        return say("tasks.title.test")
    return say("tasks.title.drill", skill=tasks.skill(setup.skill).title)


def standing(play: RoundPlay) -> str:
    if outcome := play.outcome:
        return say("tasks.score", count=outcome.score, total=len(play.work))
    return say("tasks.so-far", count=sum(work.is_over for work in play.work), total=len(play.work))


def _verdict(task: Task, work: Work) -> Verdict | None:
    if isinstance(task, GameTask):
        return Verdict(True, Message("task-sets.solved")) if work.is_over else None
    if work.last == "hint":
        return Verdict(False, task.hint(), task.hint_picture())
    return task.solution() if work.last == "show" else task.judge(work.answer) if work.last else None


def _board(task: FindIt) -> dict[str, Any]:
    position, grid = task.position, task.position.grid
    notes = [() if task.writes else position.options(cell) for cell in grid.shape.cells]
    return {"layout": Layout.of(grid), "digits": grid.digits, "labels": cell_labels(grid, grid, notes, set())}


def _note(setup: Setup, index: int) -> str:
    if setup.purpose != "drill":
        return ""
    return path.repeating(setup.skill, setup.drawn - len(setup.tasks) + index)


def _hand_in(saved: SavedRound) -> str | None:
    return f"/homework?round={saved.id}" if saved.play.setup.home else None


def _ending(saved: SavedRound) -> Ending | None:
    play, setup = saved.play, saved.play.setup
    if not (outcome := play.outcome):
        return None
    if address := _hand_in(saved):
        return Ending(text=standing(play), links=[path.Link(text=say("homework.hand-in"), address=address)])
    if setup.purpose == "set":
        return Ending(text=f"{standing(play)} {say('classes.finished')}", links=[])
    if setup.purpose == "test":
        chapters = [say(f"coach.sudoku.chapters.{name}") for name in path.skipped(play.clean_techniques)]
        told = say("tasks.tested", chapters="; ".join(chapters)) if chapters else say("tasks.untested")
        return Ending(text=f"{standing(play)} {told}", links=[path.course_link("sudoku")])
    return Ending(
        text=standing(play), links=path.after_drill(setup.skill, path.passes(outcome, len(play.work)))
    )
