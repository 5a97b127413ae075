import asyncio
import operator
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing

import psutil
import pytest

from kletka.app.runner import Lane
from kletka.errors import BadInputError, BusyError, LimitError
from kletka.jobs import Progress
from kletka.sudoku.model.shape import Shape
from kletka.tiles import HEXAGONS, Board
from kletka.web.server import helpers
from tests.web import tasks


def with_one_helper(test):
    def run(monkeypatch):
        monkeypatch.setattr(helpers, "MAX_HELPERS", 1)
        monkeypatch.setattr(helpers, "MAX_WAITING_ROBOTS", 1)
        # In a thread, since Playwright may have its own event loop running in this one.
        with closing(helpers.Helpers()) as runner, ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(Lane(runner, "robots", "anna"), monkeypatch)).result()

    return run


@with_one_helper
async def test_jobs_queue_up_to_a_bound(lane, monkeypatch):
    results = await asyncio.gather(*(lane.run(abs, -n) for n in range(3)), return_exceptions=True)
    assert results[:2] == [0, 1]
    assert isinstance(results[2], BusyError)
    with pytest.raises(BadInputError):
        await lane.run(Shape.of, 5)


@with_one_helper
async def test_a_job_that_overruns_or_dies_does_not_stop_the_next(lane, monkeypatch):
    worker = psutil.Process(await lane.run(os.getpid))
    with monkeypatch.context() as patch:
        patch.setattr(helpers, "MAX_JOB_SECONDS", 0.05)
        with pytest.raises(LimitError, match="was stopped"):
            await lane.run(time.sleep, 600)
    with pytest.raises(LimitError, match="cut short"):
        await lane.run(os._exit, 1)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    assert await lane.run(abs, -1) == 1


@with_one_helper
async def test_a_job_that_reports_is_stopped_without_losing_its_helper(lane, monkeypatch):
    helper = await lane.run(os.getpid)
    async with aclosing(lane.stream(tasks.count_for_ever)) as counting:
        assert await anext(counting) == Progress(0, None)
    monkeypatch.setattr(helpers, "MAX_JOB_SECONDS", 0.05)
    with pytest.raises(LimitError, match="was stopped"):
        _ = [item async for item in lane.stream(tasks.count_for_ever)]
    assert await lane.run(os.getpid) == helper


class Meddler:
    """Stands for another thread, which fills a cached property while its owner is being sent."""

    def __init__(self, owner):
        self.owner = owner

    def __reduce__(self):
        assert self.owner.peers
        return int, ()


@with_one_helper
async def test_a_value_may_fill_its_caches_while_it_is_sent(lane, monkeypatch):
    shape = Shape(2, 2)
    vars(shape)["meddler"] = Meddler(shape)
    assert await lane.run(repr, shape) == repr(shape)
    assert await lane.run(operator.is_, HEXAGONS, Board({}).lattice)
