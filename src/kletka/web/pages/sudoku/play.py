"""The pages of a game: the board, the children's board, the daily puzzles and the player's own games."""

from calendar import Calendar
from datetime import date, timedelta

from fastapi import APIRouter, Request, Response

from kletka.errors import BadInputError
from kletka.sudoku.logic.levels import LEVELS, Level
from kletka.sudoku.making import stock
from kletka.sudoku.making.daily import FIRST_DAY, daily_puzzle
from kletka.sudoku.model.shape import SHAPES
from kletka.sudoku.model.symbols import SYMBOL_SETS
from kletka.sudoku.views.picture import picture
from kletka.web.pages.sudoku.games import CHILDREN_SIZES, Mine, clock, day_name, title
from kletka.web.responses import page

router = APIRouter(prefix="/sudoku", include_in_schema=False)

GAMES_LISTED = 30


@router.get("/play")
def play(request: Request) -> Response:
    levels = {size: stock.levels(size) for size in SHAPES}
    return page(request, "sudoku/play.html", children=False, levels=levels, symbol_sets=SYMBOL_SETS)


@router.get("/kids")
def kids(request: Request) -> Response:
    return page(request, "sudoku/play.html", children=True, sizes=CHILDREN_SIZES, symbol_sets=SYMBOL_SETS)


@router.get("/play/games")
def my_games(request: Request, shelf: Mine) -> Response:
    return page(
        request,
        "sudoku/games.html",
        games=[game for game in shelf.summaries() if game.begun][:GAMES_LISTED],
        best=shelf.best_times(),
        title=title,
        clock=clock,
        when=lambda game: day_name(date.fromtimestamp(game.updated)),
    )


@router.get("/daily")
def daily(request: Request, shelf: Mine, month: date | None = None, level: Level = "easy") -> Response:
    """Today's puzzles, and the archive of one level for the month in which the date `month` lies."""
    today = date.today()
    first = (month or today).replace(day=1)
    if not FIRST_DAY <= first <= today:
        raise BadInputError("sudoku-play.no-such-day", first=FIRST_DAY)
    before, after = first - timedelta(1), (first + timedelta(31)).replace(day=1)
    # A solved game comes last, so that it stands for a day that was played twice.
    played = sorted((game for game in shelf.summaries() if game.begun), key=lambda game: game.solved)
    return page(
        request,
        "sudoku/daily.html",
        today=today,
        pictures={each: picture(daily_puzzle(today, each)) for each in LEVELS},
        played={(game.setup.day, game.setup.level): game for game in played},
        level=level,
        first=first,
        weeks=Calendar().monthdatescalendar(first.year, first.month),
        before=before.replace(day=1) if before >= FIRST_DAY else None,
        after=after if after <= today else None,
        clock=clock,
        day_name=day_name,
    )
