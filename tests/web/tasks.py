"""Work for helper processes, which must be able to import it, and a client who can leave."""

import asyncio
import os
import sys
import time
from itertools import count

from kletka.app.client import Client


class Leaver(Client):
    def __init__(self):
        super().__init__()
        self.left = asyncio.Future()

    def gone(self):
        return self.left


def count_for_ever(job):
    for done in count():
        job.report(done)
        time.sleep(0.01)


def wait_for_file(job, path, early=()):
    """Reports until the file is there."""
    yield from early
    while not path.exists():
        job.report(0)
        time.sleep(0.01)
    yield "done"


def hold(job):
    """Says which helper has it, and then neither ends nor reports."""
    yield os.getpid()
    time.sleep(600)


def noise(job, items, size):
    """Output that cannot be packed."""
    for _ in range(items):
        yield os.urandom(size)


def learn():
    sys.learnt = [*getattr(sys, "learnt", []), os.getpid()]


def learnt():
    return len(getattr(sys, "learnt", []))
