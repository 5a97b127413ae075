"""Pages whose form is their address, and whose result is redrawn as the form changes."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Request, Response
from markupsafe import Markup
from pydantic import BeforeValidator

from kletka.errors import BadInputError, LimitError
from kletka.web.responses import page
from kletka.web.workshop import Workshop

#: A number field that may be left empty.
MaybeNumber = Annotated[int | None, BeforeValidator(lambda text: text or None)]


async def live_page(
    request: Request, template: str, heavy: Workshop, draw: Callable[[], str], **values: Any
) -> Response:
    """The page with the HTML that `draw` makes, or with its refusal there, so that the form stays."""
    try:
        result, fault = Markup(await heavy.run(draw)), ""
    except (BadInputError, LimitError) as error:
        result, fault = Markup(), error.describe()
    return page(request, template, 422 if fault else 200, result=result, fault=fault, **values)
