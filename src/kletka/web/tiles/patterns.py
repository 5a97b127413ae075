"""/tiles/patterns: the pattern maker and its downloads."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from kletka.app.tiles.patterns import Design, Export
from kletka.drawing.paper import PAPERS
from kletka.tiles.patterns import COLOURINGS, TILINGS
from kletka.web.shared.live import live_page
from kletka.web.shared.responses import download, fragment
from kletka.web.shared.visit import Visiting

router = APIRouter(include_in_schema=False)


@router.get("/tiles/patterns")
async def pattern_maker(request: Request, form: Annotated[Design, Query()], visit: Visiting) -> Response:
    choices = {"tilings": TILINGS, "colourings": COLOURINGS, "papers": PAPERS}
    return await live_page(request, "tiles/patterns.html", visit, partial(_drawn, form), form=form, **choices)


@router.get("/tiles/patterns/{name}")
async def export_pattern(name: Export, form: Annotated[Design, Query()], visit: Visiting) -> Response:
    return download(await visit.long.run(form.export, name), form.filename(name))


def _drawn(form: Design) -> str:
    pattern = form.pattern()
    return fragment("tiles/pattern.html", pattern=pattern, picture=pattern.svg(woven=True, grid=form.grid))
