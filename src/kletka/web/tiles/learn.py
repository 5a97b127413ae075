"""/tiles/learn: the lesson, with live tiles."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup

from kletka.app.tiles.lesson import Sum, added, truchet, with_inscribed
from kletka.messages import say
from kletka.tiles import Tile, census
from kletka.tiles.picture import tile_svg
from kletka.web.shared.live import live_page
from kletka.web.shared.responses import fragment
from kletka.web.shared.visit import Visiting

router = APIRouter()


def _sum(form: Sum) -> str:
    return fragment("tiles/sum.html", **form.worked())


def _lesson() -> dict[str, str]:
    """The two parts of the lesson, before and after the worked sum."""
    values = {
        "tile": Tile.parse,
        "tile_svg": tile_svg,
        "with_inscribed": with_inscribed,
        "added": added,
        "census": census,
        "truchet": truchet(),
        "grouped": lambda number: say("tiles-lesson.number", number=number),
    }
    return {part: Markup(fragment(f"tiles/lesson-{part}.html", **values)) for part in ("tiles", "table")}


@router.get("/tiles/learn", include_in_schema=False)
async def learn(request: Request, form: Annotated[Sum, Query()], visit: Visiting) -> Response:
    lesson = await visit.long.run(_lesson)
    return await live_page(request, "tiles/learn.html", visit, partial(_sum, form), form=form, lesson=lesson)
