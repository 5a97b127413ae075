"""Putting a set of tasks together, printing it, and the ready lessons."""

from fastapi import APIRouter, Request, Response

from kletka import tasks
from kletka.app.classes.teaching import TaskSheets, address_of
from kletka.messages import say
from kletka.tasks import lessons
from kletka.tasks.sets import MAX_PUPILS, MAX_TASKS
from kletka.web.shared.paper import add_sheet_routes
from kletka.web.shared.responses import page
from kletka.web.shared.visit import Visiting

router = APIRouter(tags=["classes"])
add_sheet_routes(router, "/api/tasks/sheets", TaskSheets, "tasks")


@router.get("/teach", include_in_schema=False)
def set_page(request: Request) -> Response:
    limits = {"max_pupils": MAX_PUPILS, "max_tasks": MAX_TASKS}
    return page(request, "teach/set.html", groups=tasks.GROUPS, examples=tasks.EXAMPLES, **limits)


@router.get("/teach/lessons", include_in_schema=False)
def lessons_page(request: Request) -> Response:
    return page(request, "teach/lessons.html", sets={name: _set_address(name) for name in lessons.LESSONS})


@router.get("/teach/lessons/{name}", include_in_schema=False)
def notes_page(request: Request, name: str) -> Response:
    return page(request, "teach/notes.html", name=name, address=_set_address(name))


@router.get("/teach/lessons/{name}/board", include_in_schema=False)
async def board_page(request: Request, name: str, visit: Visiting) -> Response:
    slides = await visit.quick.run(lessons.slides, name)
    return page(request, "teach/board.html", name=name, slides=slides, address=_set_address(name))


def _set_address(name: str) -> str:
    return address_of(lessons.set_text(name), say(f"ready-lessons.{name}.title"))
