"""The home page, and the style sheet that recolours pictures for the dark theme."""

from fastapi import APIRouter, Request, Response

from kletka.drawing.palette import ON_DARK
from kletka.web.responses import page

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request) -> Response:
    return page(request, "home.html")


@router.get("/palette.css")
async def palette() -> Response:
    # :where has no weight, so any class rule of a page wins over these.
    rules = (
        f':where([{paint}="{light}"]) {{ {paint}: light-dark({light}, {dark}); }}'
        for light, dark in ON_DARK.items()
        for paint in ("fill", "stroke")
    )
    return Response("\n".join(rules), media_type="text/css")
