"""What a route can ask for in its parameters."""

from typing import Annotated

from fastapi import Depends, Request

from kletka.store import Store
from kletka.web.matches.hall import Hall
from kletka.web.workshop import Workshop


async def _visitor(request: Request) -> str:
    return str(request.state.visitor)


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


async def _workshop(request: Request) -> Workshop:
    workshop: Workshop = request.app.state.workshop
    return workshop


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


#: The hash of this browser's secret token, which owns its saved games.
Visitor = Annotated[str, Depends(_visitor)]
Games = Annotated[Store, Depends(_store)]
Heavy = Annotated[Workshop, Depends(_workshop)]
Matches = Annotated[Hall, Depends(_hall)]
