"""`kletka serve`: the workbench in a browser."""

from pathlib import Path

import click

from kletka.cli._command import command
from kletka.cli._output import progress
from kletka.messages import say

USUAL_PORTS = range(8381, 8391)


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
    import threading
    import webbrowser

    import platformdirs

    from kletka.web.server.address import Address
    from kletka.web.server.app import create_app
    from kletka.web.server.running import listen, serve

    with listen(host, USUAL_PORTS if port is None else range(port, port + 1)) as listener:
        ip, port_taken, *_ = listener.getsockname()
        address = Address(ip, port_taken, names)
        folder = data or platformdirs.user_data_path("kletka", appauthor=False)
        with progress(say("cli.serve.opening")) as job:
            app = create_app(folder, address, think=think, warm=True, upgrading=job)

        def announce() -> None:
            click.echo(address.local)
            if address.public:
                click.echo(say("cli.serve.for-friends", address=address.public), err=True)
            click.echo(say("cli.serve.running"), err=True)
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[address.local], daemon=True).start()

        serve(app, listener, announce)
