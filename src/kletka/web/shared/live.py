"""Pages whose form is their address, and whose result is redrawn as the form changes."""

from collections.abc import Callable
from typing import Any

from fastapi import Request, Response
from markupsafe import Markup

from kletka.app.workbench import Visit
from kletka.errors import BadInputError, LimitError
from kletka.web.shared.responses import page


async def live_page(
    request: Request, template: str, visit: Visit, draw: Callable[[], str], **values: Any
) -> Response:
    """The page with the HTML that `draw` makes, or with its refusal there, so that the form stays."""
    try:
        result, fault = Markup(await visit.long.run(draw)), ""
    except (BadInputError, LimitError) as error:
        result, fault = Markup(), error.describe()
    return page(request, template, 422 if fault else 200, result=result, fault=fault, **values)
