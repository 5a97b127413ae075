import asyncio
import operator
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from kletka.app.client import Client, current_client
from kletka.app.runner import Lane
from kletka.app.warm_up import first_hint
from kletka.errors import BadInputError, BusyError, CancelledError, LimitError
from kletka.jobs import Haste, Progress
from kletka.sudoku.model.shape import Shape
from kletka.tiles import HEXAGONS, Board
from kletka.web.server import helpers, pool
from kletka.web.server.line import Line
from tests.web import tasks


async def ended(pid):
    with suppress(psutil.NoSuchProcess):
        async with asyncio.timeout(60):
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(0.02)


def with_one_helper(test):
    def run(monkeypatch):
        monkeypatch.setattr(helpers, "MAX_HELPERS", 1)
        monkeypatch.setattr(helpers, "MAX_WAITING", 2)
        # In a thread, since Playwright may have its own event loop running in this one.
        with closing(helpers.Helpers()) as runner, ThreadPoolExecutor(1) as thread:
            tried = test(Lane(runner, "quick", "anna"), monkeypatch)
            thread.submit(asyncio.run, asyncio.wait_for(tried, 120)).result()

    return run


@with_one_helper
async def test_a_visitors_jobs_queue_up_to_a_bound_that_leaves_others_alone(lane, monkeypatch):
    pupils = [replace(lane, visitor=f"pupil {n}") for n in range(30)]
    asked = (each.run(abs, -n) for n, each in enumerate([lane] * 3 + pupils))
    results = await asyncio.gather(*asked, return_exceptions=True)
    assert isinstance(results.pop(2), BusyError)
    assert results == [0, 1, *range(3, 33)]
    with pytest.raises(BadInputError):
        await lane.run(Shape.of, 5)


@with_one_helper
async def test_a_job_that_overruns_or_dies_does_not_stop_the_next(lane, monkeypatch):
    worker = psutil.Process(await lane.run(os.getpid))
    with monkeypatch.context() as patch:
        patch.setattr(pool, "MAX_JOB_SECONDS", 0.05)
        with pytest.raises(LimitError, match="was stopped"):
            await lane.run(time.sleep, 600)
    with pytest.raises(LimitError, match="cut short"):
        await lane.run(os._exit, 1)
    await ended(worker.pid)
    assert await lane.run(abs, -1) == 1


@with_one_helper
async def test_a_job_that_reports_is_stopped_without_losing_its_helper(lane, monkeypatch):
    monkeypatch.setattr(pool, "MAX_IN_BACKGROUND", 0)
    monkeypatch.setattr(pool, "GRACE_SECONDS", 60)
    helper = await lane.run(os.getpid)
    async with aclosing(lane.stream(tasks.count_for_ever)) as counting:
        assert await anext(counting) == Progress(0, None)
    monkeypatch.setattr(pool, "MAX_JOB_SECONDS", 0.05)
    with pytest.raises(LimitError, match="was stopped"):
        _ = [item async for item in lane.stream(tasks.count_for_ever)]
    assert await lane.run(os.getpid) == helper


def test_addresses_take_turns_and_so_do_the_visitors_at_each():
    line, served = Line(), []
    for name in ("a1", "a1", "a1", "a2", "a3", "b1", "b1"):
        line.add(tuple(name), name)
    assert line.count(("a", "1")) == (5, 3)
    while name := next(iter(line), None):
        line.remove(tuple(name), name)
        served.append(name)
    assert served == ["a1", "b1", "a2", "b1", "a3", "a1", "a1"]


@with_one_helper
async def test_requests_without_a_cookie_share_one_place(lane, monkeypatch):
    monkeypatch.setattr(pool, "MAX_WAITING_STRANGERS", 3)

    async def ask(n, address):
        current_client.set(Client(address, stranger=True))
        return await replace(lane, visitor=f"new {n}").run(abs, -n)

    asked = (ask(n, address) for n, address in enumerate("aaaab"))
    results = await asyncio.gather(*asked, return_exceptions=True)
    assert isinstance(results.pop(3), BusyError)
    assert results == [0, 1, 2, 4]


@with_one_helper
async def test_long_jobs_keep_nobody_waiting_but_their_own_visitor(lane, monkeypatch):
    async with aclosing(lane.stream(tasks.hold)) as one, aclosing(lane.stream(tasks.hold)) as two:
        held = {await anext(one), await anext(two)}
        third = asyncio.create_task(lane.run(abs, -3))
        await asyncio.sleep(0)
        assert await replace(lane, visitor="boris").run(os.getpid) not in held
        assert not third.done()
    assert await third == 3
    for pid in held:
        await ended(pid)


@with_one_helper
async def test_a_lane_full_of_long_jobs_serves_a_short_one_and_then_finishes_them(lane, monkeypatch):
    monkeypatch.setattr(pool, "MAX_IN_BACKGROUND", 1)
    with TemporaryDirectory() as folder:
        enough = Path(folder, "enough")
        jobs = [replace(lane, visitor=name).stream(tasks.wait_for_file, enough) for name in "abc"]
        for job in jobs:
            assert await anext(job) == Progress(0)
        assert await lane.run(abs, -1) == 1
        enough.touch()
        for job in jobs:
            assert [item async for item in job if item != Progress(0)] == ["done"]


@with_one_helper
async def test_a_job_that_has_given_something_does_not_begin_again(lane, monkeypatch):
    monkeypatch.setattr(pool, "MAX_IN_BACKGROUND", 0)
    with TemporaryDirectory() as folder:
        job = lane.stream(tasks.wait_for_file, enough := Path(folder, "enough"), ["first"])
        assert await anext(job) == "first"
        short = asyncio.create_task(replace(lane, visitor="boris").run(abs, -1))
        for _ in range(5):  # reports, which outlast the turn
            await anext(job)
        enough.touch()
        assert [item async for item in job if item != Progress(0)] == ["done"]
        assert await short == 1


@with_one_helper
async def test_a_reader_who_stalls_holds_no_helper_and_bounded_memory(lane, monkeypatch):
    monkeypatch.setattr(pool, "MAX_IN_BACKGROUND", 0)
    monkeypatch.setattr(pool, "MAX_UNREAD_BYTES", 1_000_000)
    large, small = lane.stream(tasks.noise, 9, 100_000), lane.stream(tasks.noise, 6, 100_000)
    await anext(large)
    assert await lane.run(abs, -1) == 1
    await anext(small)
    assert await lane.run(abs, -1) == 1
    assert len([item async for item in small]) == 5
    with pytest.raises(LimitError, match="not receiving"):
        await anext(large)


@with_one_helper
async def test_a_job_ends_with_its_client_but_a_robot_goes_on(lane, monkeypatch):
    current_client.set(client := tasks.Leaver())
    held = lane.stream(tasks.hold)
    helper = await anext(held)
    client.left.set_result(None)
    await ended(helper)
    with pytest.raises(CancelledError):
        await anext(held)
    assert await replace(lane, name="robots").run(abs, -1) == 1


@with_one_helper
async def test_a_helper_is_kept_if_its_job_goes_while_it_starts(lane, monkeypatch):
    made = []
    monkeypatch.setattr(pool, "Helper", lambda nice, new=pool.Helper: made.append(new(nice)) or made[-1])
    impatient = asyncio.create_task(lane.run(os._exit, 1))
    while not made:
        await asyncio.sleep(0)
    impatient.cancel()
    assert await lane.run(abs, -1) == 1
    assert len(made) == 1


@with_one_helper
async def test_a_helper_that_cannot_start_fails_the_job_and_not_the_lane(lane, monkeypatch):
    def no_files(niceness):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(pool, "Helper", no_files)
        with pytest.raises(LimitError, match="cut short"):
            await lane.run(abs, -1)
    assert await lane.run(abs, -1) == 1


@with_one_helper
async def test_a_helper_rehearses_once_before_any_job_and_so_does_its_successor(lane, monkeypatch):
    await lane.runner.get_ready(tasks.learn)
    assert await lane.run(tasks.learnt) == 1
    with pytest.raises(LimitError):
        await lane.run(os._exit, 1)
    assert await lane.run(tasks.learnt) == 1
    lane.runner.rehearse(tasks.learn)
    while await lane.run(tasks.learnt) < 2:
        await asyncio.sleep(0.05)
    await lane.run(first_hint)


@with_one_helper
async def test_thinking_is_shortened_while_others_wait(lane, monkeypatch):
    pupils = [replace(lane, visitor=f"pupil {n}") for n in range(4)]
    given = await asyncio.gather(*(pupil.think(float, 1200) for pupil in pupils))
    assert given == pytest.approx([300, 400, 600, 1200], rel=0.1)
    assert (Haste(waited=5).shorten(1), Haste(waited=5).shorten(0.01)) == (0.02, 0.01)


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
