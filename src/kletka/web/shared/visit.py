"""How a route reaches the use cases."""

from typing import Annotated

from fastapi import Depends, Request

from kletka.app.workbench import Visit


async def _visit(request: Request) -> Visit:
    return Visit(request.app.state.bench, request.state.visitor, request.query_params.get("pictures") == "no")


#: The visitor is the hash of this browser's secret token.
Visiting = Annotated[Visit, Depends(_visit)]
