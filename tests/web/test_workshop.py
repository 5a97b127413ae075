import asyncio
import operator
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from kletka.errors import BadInputError, LimitError
from kletka.sudoku.model.shape import Shape
from kletka.tiles import HEXAGONS, Board
from kletka.web import workshop
from kletka.web.workshop import BusyError, Workshop


def in_a_workshop(test):
    def run(monkeypatch):
        # In a thread, since Playwright may have its own event loop running in this one.
        with closing(Workshop(1, max_waiting=1)) as shop, ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(shop, monkeypatch)).result()

    return run


@in_a_workshop
async def test_jobs_queue_up_to_a_bound(shop, monkeypatch):
    results = await asyncio.gather(*(shop.run(abs, -n) for n in range(3)), return_exceptions=True)
    assert results[:2] == [0, 1]
    assert isinstance(results[2], BusyError)
    with pytest.raises(BadInputError):
        await shop.run(Shape.of, 5)


@in_a_workshop
async def test_a_job_that_overruns_or_dies_does_not_stop_the_next(shop, monkeypatch):
    worker = psutil.Process(await shop.run(os.getpid))
    with monkeypatch.context() as patch:
        patch.setattr(workshop, "MAX_JOB_SECONDS", 0.05)
        with pytest.raises(LimitError, match="was stopped"):
            await shop.run(time.sleep, 600)
    with pytest.raises(LimitError, match="cut short"):
        await shop.run(os._exit, 1)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    assert await shop.run(abs, -1) == 1


class Meddler:
    """Stands for another thread, which fills a cached property while its owner is being sent."""

    def __init__(self, owner):
        self.owner = owner

    def __reduce__(self):
        assert self.owner.peers
        return int, ()


@in_a_workshop
async def test_a_value_may_fill_its_caches_while_it_is_sent(shop, monkeypatch):
    shape = Shape(2, 2)
    vars(shape)["meddler"] = Meddler(shape)
    assert await shop.run(repr, shape) == repr(shape)
    assert await shop.run(operator.is_, HEXAGONS, Board({}).lattice)
