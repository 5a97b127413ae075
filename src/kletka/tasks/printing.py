"""A set of tasks on paper: a numbered sheet for each pupil, and a key that gives reasons."""

from dataclasses import replace

from kletka import tasks
from kletka.drawing.layout import Chapter
from kletka.errors import LimitError
from kletka.jobs import Job
from kletka.messages import say
from kletka.tasks.sets import MAX_PUPILS, TaskSet

#: In millimetres: wide enough for a reason under each answer.
_KEY_WIDTH = 42
#: Where each pupil has a key, an answer is this much of its task's width: six to a row of A4.
_KEY_SHARE = 0.37


def pupils_sheets(task_set: TaskSet, pupils: int, job: Job) -> list[Chapter]:
    """Sheets that are all alike share one key."""
    if not 1 <= pupils <= MAX_PUPILS:
        raise LimitError("task-sets.pupils", most=MAX_PUPILS)
    alike = task_set.same or not any(part.skill for part in task_set.parts)
    sheets: list[Chapter] = []
    for seat in range(pupils):
        job.report(seat, pupils)
        title = say("sheets.page.sheet", number=seat + 1)
        if alike and sheets:
            unanswered = [replace(item, answer=None, answer_text="") for item in sheets[0].items]
            sheets.append(replace(sheets[0], title=title, items=unanswered))
            continue
        dealt = list(map(tasks.parse, task_set.deal(seat)))
        items, width = [task.on_paper() for task in dealt], max(task.paper_width for task in dealt)
        sheet = Chapter(items, title, "", width, _KEY_WIDTH, sheet=True)
        if alike:
            sheet = replace(sheet, key_title=say("task-sets.every-sheet"))
        elif pupils > 1:
            sheet = replace(sheet, answer_width=width * _KEY_SHARE, run_on=True)
        sheets.append(sheet)
    return sheets
