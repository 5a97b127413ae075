"""How to solve: the rules, a lesson for each technique, and the history."""

from fastapi import APIRouter, Request, Response

from kletka.drawing.svg import Picture
from kletka.sudoku.logic.techniques.ladder import LADDER, TECHNIQUES
from kletka.sudoku.logic.techniques.technique import Technique
from kletka.sudoku.making import practice, stock
from kletka.sudoku.solving.solver import solve
from kletka.sudoku.views.diagram import legend
from kletka.sudoku.views.picture import Drawing
from kletka.web.needs import Heavy
from kletka.web.pages.sudoku.starting import check_taught
from kletka.web.pages.sudoku.views import Shown
from kletka.web.responses import page

router = APIRouter(prefix="/sudoku/learn", include_in_schema=False)


@router.get("")
def contents(request: Request) -> Response:
    families: dict[str, list[Technique]] = {}
    for technique in LADDER:
        families.setdefault(technique.family, []).append(technique)
    puzzle = stock.puzzle(9, "easy", seed="rules")
    solution, figures = solve(puzzle), {}
    for unit in puzzle.shape.units_of[puzzle.shape.cell(2, 5)]:
        grid = puzzle
        for cell in unit.cells:
            grid = grid.with_digit(cell, solution.digits[cell])
        drawing = Drawing(grid, puzzle)
        drawing.spotlight(unit.cells)
        figures[unit.kind] = drawing.finished()
    return page(request, "sudoku/learn.html", families=families, figures=figures)


@router.get("/{name}")
async def lesson(request: Request, name: str, heavy: Heavy) -> Response:
    puzzle, shown, marks = await heavy.run(example, name)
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


def example(technique: str) -> tuple[str, Shown, dict[str, Picture]]:
    check_taught(technique)
    found = practice.lesson(technique)
    return str(found.puzzle), Shown.of(found.step, found.position.grid), legend(found.step)
