"""Today's puzzles, and the archive."""

from datetime import date

from fastapi import APIRouter, Request, Response

from kletka.app.sudoku import records
from kletka.app.sudoku.titles import clock, day_name
from kletka.sudoku.logic.levels import LEVELS, Level
from kletka.sudoku.making.daily import daily_puzzle
from kletka.sudoku.views.picture import picture
from kletka.web.shared.responses import page
from kletka.web.shared.visit import Visiting

router = APIRouter(include_in_schema=False)


@router.get("/sudoku/daily")
def daily(request: Request, visit: Visiting, month: date | None = None, level: Level = "easy") -> Response:
    """The archive shows one level, for the month in which the date `month` lies."""
    today = date.today()
    return page(
        request,
        "sudoku/daily.html",
        today=today,
        pictures={each: picture(daily_puzzle(today, each)) for each in LEVELS},
        played=records.dailies_played(visit),
        level=level,
        clock=clock,
        day_name=day_name,
        **records.month_of(month or today, today)._asdict(),
    )
