"""Solving, editing, practising and exporting, for the Chomp pages and for scripts."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from kletka.web.needs import Heavy
from kletka.web.pages.chomp import _work
from kletka.web.pages.chomp._work import Answer, Edit, Export, Moment, Practice, Question
from kletka.web.responses import download

router = APIRouter(prefix="/api/chomp", tags=["chomp"])
warm_up = _work.warm_up


@router.post("/solve")
async def solve(question: Question, heavy: Heavy) -> Answer:
    """The winning bites of a bar, a box or the divisors of a number, with its picture."""
    return await heavy.run(_work.look, question)


@router.post("/edit")
async def edit(asked: Edit, heavy: Heavy) -> Answer:
    """A position after a click on a square, drawn with room to grow."""
    return await heavy.run(_work.edit, asked)


@router.post("/practise")
async def practise(moment: Moment, heavy: Heavy) -> Practice:
    """A game against the strong robot that is not saved."""
    return await heavy.run(_work.practise, moment)


@router.get("/picture", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
async def picture(asked: Annotated[Export, Query()], heavy: Heavy) -> Response:
    """A position, or a game as a strip, in SVG."""
    return download(await heavy.run(_work.export, asked), "chomp.svg")
