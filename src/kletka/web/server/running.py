"""The listening socket, and the HTTP server set up for many players."""

import gc
import logging
import socket
import sys
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from kletka.errors import BadInputError

BACKLOG = 2048
#: A player has a connection for the live stream, and up to five more. macOS allows no more than this.
OPEN_FILES = 10_240
#: Longer than a player thinks. A request that meets the closing of its connection is lost.
KEEP_ALIVE_SECONDS = 300
SHUTDOWN_SECONDS = 1
#: A move passes between threads several times, and at each waits this long for one that is drawing.
SWITCH_SECONDS = 0.001
#: A collection stops every move, so the young ones are kept short and the full ones rare.
COLLECTION_THRESHOLDS = (3000, 2, 1000)


def listen(host: str, ports: range) -> socket.socket:
    """On the first of `ports` that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
        except (OSError, TypeError):
            continue
        # Connections inherit this. Without it the body of an answer waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return listener
    raise BadInputError("cli.serve.cannot-listen", host=host, port=ports[0])


def serve(app: ASGIApp, listener: socket.socket, when_ready: Callable[[], object]) -> None:
    """Until Ctrl-C."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if not self.should_exit:
                when_ready()

    server = Server(
        uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
    )
    # It is no fault to cut off a stalled client, or at the end the open pages, which never hang up.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not server.should_exit and "without completing response" not in record.getMessage()
    )
    allow_many_files()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    server.run([listener])


def allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft != resource.RLIM_INFINITY and soft < OPEN_FILES:
            most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
