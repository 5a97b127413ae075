"""How to solve: the rules, a lesson for each technique, and the history."""

from fastapi import APIRouter, Request, Response

from kletka.app.sudoku import lessons
from kletka.sudoku.logic.techniques.ladder import LADDER, TECHNIQUES
from kletka.web.shared.responses import page
from kletka.web.shared.visit import Visiting

router = APIRouter(prefix="/sudoku/learn", include_in_schema=False)


@router.get("")
def contents(request: Request) -> Response:
    return page(request, "sudoku/learn.html", families=lessons.families(), figures=lessons.rule_figures())


@router.get("/{name}")
async def lesson(request: Request, name: str, visit: Visiting) -> Response:
    puzzle, shown, marks = await visit.quick.run(lessons.example, name)
    rung = list(TECHNIQUES).index(name)
    return page(
        request,
        "sudoku/lesson.html",
        technique=LADDER[rung],
        puzzle=puzzle,
        shown=shown,
        marks=marks,
        before=LADDER[rung - 1] if rung else None,
        after=LADDER[rung + 1] if rung + 1 < len(LADDER) else None,
    )
