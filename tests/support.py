"""What tests in several folders need."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parent.parent
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs the signals, pipes or links of POSIX")

# `kletka serve`, less the warming of every kernel at the start.
_SERVE = """
import sys, kletka.cli, kletka.web.server.app as app
create = app.create_app
app.create_app = lambda *where, warm, **rest: create(*where, **rest)
kletka.cli.main(["serve", "--no-browser", *sys.argv[1:]])
"""


class Server:
    """A real server on loopback, in a process of its own."""

    def __init__(self, data):
        self.data = data
        self.port = 0

    def start(self):
        command = [sys.executable, "-c", _SERVE, "--port", str(self.port), "--data", str(self.data)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        assert self.url, "the server did not start"
        self.port = int(self.url.rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.kill()
        self.start()

    def visitor(self, **options):
        return httpx.Client(base_url=self.url, timeout=180, trust_env=False, **options)

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


def accessibility_faults(page):
    """What axe-core finds on the page as it now stands."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    return [(fault["id"], [node["html"][:160] for node in fault["nodes"][:3]]) for fault in found]
