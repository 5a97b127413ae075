"""What a game, a day and a time are called."""

from datetime import date

from kletka.messages import say
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.playing.saved import Setup


def title(setup: Setup) -> str:
    if setup.technique in TECHNIQUES:
        return say("sudoku-play.title.practice", technique=TECHNIQUES[setup.technique].title)
    level = say(f"sudoku-making.level.{setup.level}")
    if setup.day:
        return say("sudoku-play.title.daily", day=day_name(date.fromisoformat(setup.day)), level=level)
    return say("sudoku-play.title.plain", size=setup.size, level=level)


def day_name(day: date) -> str:
    return say(f"sudoku-play.calendar.day.{day.month}", day=day.day, year=day.year)


def clock(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
