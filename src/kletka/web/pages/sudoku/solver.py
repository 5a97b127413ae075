"""The solver page: a grid is typed or pasted, and explained step by step."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from kletka.sudoku.formats import read_one
from kletka.sudoku.making import stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.shape import SHAPES, Shape
from kletka.sudoku.solving.solver import ClashError, check_givens
from kletka.sudoku.views.diagram import legend
from kletka.sudoku.views.picture import picture
from kletka.web.needs import Heavy
from kletka.web.pages.sudoku import solving
from kletka.web.pages.sudoku.entry import MAX_TEXT, Entry, Size
from kletka.web.pages.sudoku.views import Board, cell_labels
from kletka.web.responses import json_lines, page

router = APIRouter(tags=["sudoku"])


class Pasted(BaseModel):
    """A puzzle in any format. Without `text`, an empty grid of this `size` or an `example`."""

    text: str | None = Field(None, max_length=MAX_TEXT)
    size: Size = 9
    example: bool = False


class Drawn(BaseModel):
    """`puzzle` is the givens as one line, and `problem` names the cells that clash."""

    entry: Entry
    puzzle: str
    picture: str
    labels: list[str]
    problem: str | None
    board: Board


class Question(BaseModel):
    entry: Entry
    uniqueness: bool = True
    chains: bool = False


class Choice(BaseModel):
    entry: Entry
    step: solving.Listed


def warm_up() -> None:
    """Importing this module is all that the first hint would wait for."""


@router.get("/sudoku/solver", include_in_schema=False)
def solver_page(request: Request) -> Response:
    return page(request, "sudoku/solver.html", sizes=SHAPES, marks=legend())


@router.post("/api/sudoku/read")
def read(pasted: Pasted) -> Drawn:
    """Read a puzzle, or a grid of pencil marks."""
    marks = None
    if pasted.text is not None:
        _, grid, marks = read_one(pasted.text)
    elif pasted.example:
        grid = stock.puzzle(pasted.size, stock.levels(pasted.size)[-1])
    else:
        grid = Grid.empty(Shape.of(pasted.size))
    notes = [sorted(marks[cell]) if marks else [] for cell in grid.shape.cells]
    digits = list(grid.digits)
    size = grid.shape.size
    return draw(
        Entry.model_construct(size=size, givens=digits, digits=digits, notes=notes, symbols=grid.symbols)
    )


@router.post("/api/sudoku/draw")
def draw(entry: Entry) -> Drawn:
    """A grid's picture, with its clashes."""
    grid, puzzle, problem, flagged = entry.grid, entry.puzzle, None, set[int]()
    try:
        check_givens(grid)
    except ClashError as error:
        problem, flagged = error.describe(), set(error.cells)
    return Drawn(
        entry=entry,
        puzzle=str(puzzle),
        picture=str(picture(grid, givens=puzzle, candidates=entry.notes, flagged=flagged, numbered=True)),
        labels=cell_labels(grid, puzzle, entry.notes, flagged),
        problem=problem,
        board=Board.of(grid),
    )


@router.post("/api/sudoku/explain")
async def explain(question: Question, heavy: Heavy) -> Response:
    """JSON lines: `progress`, then a `problem`, or else the `solution`, each step and `fact`s."""
    check_givens(question.entry.grid)
    return await json_lines(heavy.stream(solving.explained, question.entry, question.uniqueness))


@router.post("/api/sudoku/steps")
async def steps(question: Question, heavy: Heavy) -> Response:
    """JSON lines: `progress`, then every step available in the position."""
    return await json_lines(
        heavy.stream(solving.listed, question.entry, question.chains, question.uniqueness)
    )


@router.post("/api/sudoku/step")
async def step(choice: Choice, heavy: Heavy) -> solving.Chosen:
    """One of the available steps, drawn, with the position after it."""
    return await heavy.run(solving.chosen, choice.entry, choice.step)
