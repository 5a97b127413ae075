"""/tiles/learn: the lesson, with live tiles."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup
from pydantic import BaseModel, Field

from kletka.drawing import palette
from kletka.drawing.svg import Picture, element, points
from kletka.messages import say
from kletka.tiles import Pattern, Tile, census
from kletka.tiles.geometry import outline
from kletka.tiles.picture import tile_svg
from kletka.tiles.tile import pair_text
from kletka.web.shared.live import live_page
from kletka.web.shared.responses import fragment
from kletka.web.shared.visit import Visiting

router = APIRouter()


class Sum(BaseModel):
    """The polygon whose count is worked out step by step."""

    sides: int = Field(6, ge=1, le=24)
    entries: int = Field(1, ge=1, le=8)

    def draw(self) -> str:
        total = census.count(self.sides, self.entries)
        terms = list(census.burnside_terms(self.sides, self.entries)) if total else []
        return fragment("tiles/sum.html", sides=self.sides, terms=terms, total=total)


def _with_inscribed(tile: Tile) -> Picture:
    """A tile, and the polygon through every other corner, which stays still while the tile turns."""
    picture = tile_svg(tile, numbered=True)
    dashed = {"fill": "none", "stroke": palette.RED, "stroke_width": 2, "stroke_dasharray": "5 4"}
    picture.root.append(element("polygon", points=points(outline(tile.sides)[::2]), **dashed))
    return picture


def _added(tile: Tile) -> str:
    """The pairs of a tile with one entry a side after a step, before they are sorted again."""
    return "-".join(pair_text((a % tile.size + 1, b % tile.size + 1), tile.size) for a, b in tile.pairs)


def _lesson() -> dict[str, str]:
    """The two parts of the lesson, before and after the worked sum."""
    values = {
        "tile": Tile.parse,
        "tile_svg": tile_svg,
        "with_inscribed": _with_inscribed,
        "added": _added,
        "census": census,
        "truchet": Pattern(columns=14, rows=4, colouring="loops", seed=5),
        "grouped": lambda number: say("tiles-lesson.number", number=number),
    }
    return {part: Markup(fragment(f"tiles/lesson-{part}.html", **values)) for part in ("tiles", "table")}


@router.get("/tiles/learn", include_in_schema=False)
async def learn(request: Request, form: Annotated[Sum, Query()], visit: Visiting) -> Response:
    lesson = await visit.long.run(_lesson)
    return await live_page(request, "tiles/learn.html", visit, form.draw, form=form, lesson=lesson)
