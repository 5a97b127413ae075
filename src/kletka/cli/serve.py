"""`kletka serve`: the workbench in a browser."""

import gc
import socket
import sys
from pathlib import Path

import click

from kletka.cli._command import command
from kletka.cli._output import progress
from kletka.errors import BadInputError
from kletka.messages import say

USUAL_PORTS = range(8381, 8391)
SHUTDOWN_SECONDS = 1
#: A move passes between threads several times, and at each waits this long for one that is drawing.
SWITCH_SECONDS = 0.001
#: Matches hold many small objects and no cycles, and a full collection stops every move.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


@command("cli.serve")
@click.option("--port", type=click.IntRange(0, 65535))
@click.option("--host", default="127.0.0.1")
@click.option("--name", "names", multiple=True)
@click.option("--data", type=click.Path(file_okay=False, path_type=Path))
@click.option("--think", type=click.FloatRange(0.01, 30), default=1.0, show_default=True)
@click.option("--no-browser", is_flag=True)
def run(
    port: int | None, host: str, names: tuple[str, ...], data: Path | None, think: float, no_browser: bool
) -> None:
    import logging
    import threading
    import webbrowser

    import platformdirs
    import uvicorn

    from kletka.web.server.address import Address
    from kletka.web.server.app import create_app

    with _listen(host, USUAL_PORTS if port is None else range(port, port + 1)) as listener:
        ip, port_taken, *_ = listener.getsockname()
        address = Address(ip, port_taken, names)
        folder = data or platformdirs.user_data_path("kletka", appauthor=False)
        with progress(say("cli.serve.opening")) as job:
            app = create_app(folder, address, think=think, warm=True, upgrading=job)
        click.echo(address.local)
        if address.public:
            click.echo(say("cli.serve.for-friends", address=address.public), err=True)
        click.echo(say("cli.serve.running"), err=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address.local], daemon=True).start()
        server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=SHUTDOWN_SECONDS)
        )
        # Open pages never hang up by themselves, and cutting them off is no fault to report.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        server.run([listener])


def _listen(host: str, ports: range) -> socket.socket:
    for port in ports:
        try:
            return socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
        except (OSError, TypeError):
            continue
    raise BadInputError("cli.serve.cannot-listen", host=host, port=ports[0])
