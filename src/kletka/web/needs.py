"""What a route can ask for in its parameters."""

from typing import Annotated

from fastapi import Depends, Request

from kletka.store import Store
from kletka.web.workshop import Workshop


async def _visitor(request: Request) -> str:
    return str(request.state.visitor)


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


async def _workshop(request: Request) -> Workshop:
    workshop: Workshop = request.app.state.workshop
    return workshop


#: The hash of this browser's secret token, which owns its saved games.
Visitor = Annotated[str, Depends(_visitor)]
Games = Annotated[Store, Depends(_store)]
Heavy = Annotated[Workshop, Depends(_workshop)]
