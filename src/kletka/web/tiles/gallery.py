"""/tiles/gallery: the tiles of a polygon, a set, or a typed notation."""

from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from kletka.app.tiles.gallery import GalleryQuery
from kletka.tiles import TANTRIX
from kletka.tiles.picture import tile_svg
from kletka.web.shared.live import live_page
from kletka.web.shared.responses import fragment
from kletka.web.shared.visit import Visiting

router = APIRouter(include_in_schema=False)


@router.get("/tiles/gallery")
async def gallery(request: Request, form: Annotated[GalleryQuery, Query()], visit: Visiting) -> Response:
    return await live_page(request, "tiles/gallery.html", visit, partial(_drawn, form), form=form)


def _drawn(form: GalleryQuery) -> str:
    tiles, heading, pages = form.contents()
    links = {
        name: "?" + urlencode(form.model_dump(exclude_defaults=True) | {"page": page})
        for name, page in (("previous", form.page - 1), ("next", form.page + 1))
        if 1 <= page <= pages
    }
    numbers = {tile: number for number, tile in TANTRIX.items()} if form.set == "tantrix" else {}
    shown = {"tiles": tiles, "numbers": numbers, "heading": heading, "pages": pages, "links": links}
    return fragment("tiles/gallery-tiles.html", form=form, tile_svg=tile_svg, **shown)
