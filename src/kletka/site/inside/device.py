"""The workbench on one device: a page's request goes through the server's own routes, with no network."""

import asyncio
import json
import re
import signal
import traceback
from collections.abc import Callable, Coroutine, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import anyio.to_thread
from fastapi import FastAPI
from starlette.datastructures import State
from starlette.types import Message, Scope

from kletka.app.workbench import Workbench
from kletka.errors import BusyError, StoreError
from kletka.jobs import Job
from kletka.messages import current_language
from kletka.site.addresses import relinked
from kletka.site.inside.browser import Browser
from kletka.site.inside.runner import TICK, OneThread
from kletka.store import Store
from kletka.web.device.site import Site
from kletka.web.server.refusals import explain_errors

VISITOR = "device"


class Ask(NamedTuple):
    """`target` is the server's path and query, and `root` leads from the asking page to the site's folder."""

    method: str
    target: str
    language: str
    root: str
    body: bytes = b""


class Device:
    """`routes` pairs the pattern of each path with its module, which is imported when first asked for."""

    def __init__(self, browser: Browser, folder: Path, site: Site, routes: Sequence[Sequence[str]]) -> None:
        self._browser = browser
        self._folder = folder
        self._routes = routes
        self._runner = OneThread(browser, self._keep)
        self._state = State({"site": site, "address": site})
        self._app_of = cache(self._new_app)
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._open()

        async def without_a_thread(function: Callable[..., Any], *arguments: Any, **_: Any) -> Any:
            return await self._runner.call(function, *arguments)

        anyio.to_thread.run_sync = without_a_thread  # type: ignore[assignment]  # how FastAPI runs plain routes

    def ask(self, number: int, ask: Ask) -> asyncio.Task[None]:
        """Begin to answer, through the browser's `reply`."""
        return self._begin(number, self._answer(number, ask))

    def cancel(self, number: int) -> None:
        if task := self._tasks.get(number):
            task.cancel()

    def listen_to_ticks(self) -> None:
        signal.signal(TICK, self._runner.on_tick)

    def _begin(self, key: object, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks[key] = task = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._tasks.pop(key))
        return task

    async def _answer(self, number: int, ask: Ask) -> None:
        current_language.set(ask.language)
        path, _, query = ask.target.partition("?")
        path = unquote(path)
        start: dict[str, Any] = {}

        async def receive() -> Message:
            return {"type": "http.request", "body": ask.body}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message, headers={k.decode(): v.decode() for k, v in message["headers"]})
                return
            piece = message.get("body", b"")
            if start["headers"].get("content-type", "").startswith("text/html"):
                piece = relinked(piece.decode(), ask.root, self._state.site.version).encode()
            ended = not message.get("more_body")
            self._browser.reply(number, start["status"], json.dumps(start["headers"]), piece, ended)

        try:
            await asyncio.shield(self._catch_up())  # a cancelled request must not leave the store closed
            module = next((module for pattern, module in self._routes if re.match(pattern, path)), None)
            await self._app_of(module)(_scope(ask.method, path, query), receive, send)
        except Exception:
            traceback.print_exc()
            self._browser.reply(number, 500, "{}", b"", True)

    def _new_app(self, module: str | None) -> FastAPI:
        app = FastAPI(openapi_url=None, routes=import_module(module).router.routes if module else [])
        app.state = self._state
        explain_errors(app)
        return app

    def _open(self) -> None:
        try:
            store = Store(self._folder, one_file=True)
        except StoreError:
            self._browser.set_aside()
            store = Store(self._folder, one_file=True)
        self._state.bench = Workbench(store, self._runner, has_rooms=False)
        self._state.bench.upgrade(Job())

    async def _reopen(self) -> None:
        """Drop all that is in memory for what the device has. The caller holds the runner's turn."""
        bench = self._state.bench
        bench.store.close()
        self._begin(bench, bench.lobby.close())
        await self._browser.restore()
        self._open()

    async def _catch_up(self) -> None:
        """Another worker serves another tab in some browsers, and an older version until it is closed."""
        async with self._runner.turn:
            if await self._browser.is_overtaken():
                await self._reopen()

    async def _keep(self) -> None:
        if (kept := await self._browser.keep()) != "kept":
            await self._reopen()
            raise StoreError("device.full") if kept == "full" else BusyError("device.overtaken")


def _scope(method: str, path: str, query: str) -> Scope:
    return {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.4"},  # so that no stream listens for a disconnect
        "http_version": "1.1",
        "method": method,
        "scheme": "https",
        "path": path,
        "query_string": query.encode(),
        "headers": [(b"content-type", b"application/json")],
        "state": {"visitor": VISITOR},
    }
