"""Puts the app together from the modules under `pages`."""

import asyncio
import mimetypes
import pkgutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from kletka.bulk import cores
from kletka.errors import KletkaError
from kletka.store import Store
from kletka.web import pages
from kletka.web.address import Address
from kletka.web.gate import Gate
from kletka.web.matches.hall import Hall
from kletka.web.refusals import Refusal, explain_errors
from kletka.web.workshop import Workshop

MAX_WORKERS = 8
MAX_WAITING_ROBOTS = 1000


def create_app(data: Path, address: Address, *, think: float = 1, warm: bool = False) -> FastAPI:
    """The workbench, with saved games in `data`. With `warm`, kernels compile in the background."""
    store = Store(data)
    modules = _page_modules()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        size = min(cores(), MAX_WORKERS)
        # Robots have their own workers, so that a long print job never stalls a game.
        with (
            closing(store),
            closing(Workshop(size + 1)) as app.state.workshop,
            closing(Workshop(size, MAX_WAITING_ROBOTS)) as robots,
        ):
            app.state.hall = Hall(store, robots)
            jobs = [module.warm_up for module in modules if warm and hasattr(module, "warm_up")]
            warming = asyncio.create_task(_warm(app.state.workshop, jobs))
            yield
            warming.cancel()

    app = FastAPI(
        title="Kletka",
        version=version("kletka"),
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages load from another host
        redoc_url=None,
        openapi_url="/api/openapi.json",
        responses={"4XX": {"model": Refusal}},
    )
    app.state.store = store
    app.state.address = address
    app.state.think = think
    for module in modules:
        app.include_router(module.router)
    # The Windows registry may call scripts plain text, and browsers then refuse them as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    explain_errors(app)
    app.add_middleware(Gate, address=address)
    return app


def _page_modules() -> list[ModuleType]:
    found = pkgutil.walk_packages(pages.__path__, f"{pages.__name__}.")
    return [module for module in (import_module(each.name) for each in found) if hasattr(module, "router")]


async def _warm(workshop: Workshop, jobs: list[Callable[[], object]]) -> None:
    for job in jobs:
        with suppress(KletkaError):
            await workshop.run(job)
