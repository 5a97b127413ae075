"""The puzzle of the day. It follows from the date alone, so everyone has the same one."""

from datetime import date

from kletka.errors import BadInputError
from kletka.sudoku.logic.levels import Level
from kletka.sudoku.making import stock
from kletka.sudoku.model.grid import Grid

FIRST_DAY = date(2025, 1, 1)


def daily_puzzle(day: date, level: Level) -> Grid:
    if not FIRST_DAY <= day <= date.today():
        raise BadInputError("sudoku-play.no-such-day", first=FIRST_DAY)
    return stock.puzzle(9, level, seed=f"{day} {level}")
