"""Guessing is slow, and shuts nobody else out. Time here is made up: it passes only when the line sleeps."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kletka.app.client import Client, current_client
from kletka.app.matches import room_codes
from kletka.app.matches.room_codes import MAX_GUESSES, MAX_GUESSES_A_SECOND, MAX_GUESSES_AT_ONCE, RoomCodes
from kletka.errors import BusyError, CancelledError, NotFoundError
from kletka.store import Store
from kletka.web.server.helpers import Helpers
from tests.web.matches import open_room
from tests.web.tasks import Leaver

RIGHT, WRONG = "12345678", "87654321"


class Door:
    def __init__(self, store):
        self.now = 0.0
        self.codes = RoomCodes(store, Helpers())

    async def knock(self, code, visitor, address="school", client=None):
        """What came of it, and when."""
        current_client.set(client or Client(address))
        try:
            return (await self.codes.room(code, visitor, address)).code, self.now
        except (BusyError, CancelledError, NotFoundError) as error:
            return error, self.now

    async def use_up_the_allowance(self):
        for n in range(MAX_GUESSES_AT_ONCE):
            await self.knock(WRONG, f"early {n}")


def at_a_door(test):
    def run(tmp_path, monkeypatch):
        async def sleep(seconds):
            door.now += max(0, seconds)

        with closing(Store(tmp_path)) as store, ThreadPoolExecutor(1) as thread:
            store.create("chomp", "teacher", {}, code=RIGHT)
            door = Door(store)
            monkeypatch.setattr(room_codes, "monotonic", lambda: door.now)
            monkeypatch.setattr(room_codes, "sleep", sleep)
            thread.submit(asyncio.run, test(door)).result()

    return run


@at_a_door
async def test_a_class_may_mistype_and_nobody_waits(door):
    await asyncio.gather(*(door.knock(WRONG, f"pupil {n}") for n in range(30) for _ in range(3)))
    for n in range(2 * MAX_GUESSES_AT_ONCE):  # right codes are free
        assert await door.knock("1234 5678", f"pupil {n}") == (RIGHT, 0)


@at_a_door
async def test_a_guesser_is_told_the_true_time_to_wait(door):
    answers = await asyncio.gather(*(door.knock(WRONG, "anna") for _ in range(MAX_GUESSES + 1)))
    assert [type(error) for error, _ in answers] == [NotFoundError] * MAX_GUESSES + [BusyError]
    door.now = 17.5
    refusal, _ = await door.knock(RIGHT, "anna")
    assert (refusal.retry_after, "43 секунды" in refusal.describe("ru")) == (43, True)
    door.now += 42
    assert (await door.knock(RIGHT, "anna"))[0].retry_after == 1
    door.now += 1
    assert (await door.knock(RIGHT, "anna"))[0] == RIGHT


@at_a_door
async def test_new_names_and_addresses_buy_no_more_guesses(door):
    guesses = MAX_GUESSES_AT_ONCE + 60 * MAX_GUESSES_A_SECOND
    await asyncio.gather(*(door.knock(WRONG, f"name {n}", f"address {n}") for n in range(guesses)))
    assert door.now == pytest.approx(60)


@at_a_door
async def test_a_flood_is_passed_by_its_neighbour_and_by_other_addresses(door):
    await door.use_up_the_allowance()
    cookieless = [door.knock(WRONG, f"new {n}", client=Client("school", stranger=True)) for n in range(100)]
    forged = [door.knock(WRONG, f"forged {n}", "cafe") for n in range(100)]
    answers = await asyncio.gather(
        *cookieless, *forged, door.knock(RIGHT, "anna"), door.knock(RIGHT, "boris", "home")
    )
    assert [(code, at < 1) for code, at in answers[-2:]] == [(RIGHT, True)] * 2


@at_a_door
async def test_those_who_hang_up_leave_the_line(door):
    await door.use_up_the_allowance()
    gone = Leaver()
    gone.left.set_result(None)
    await asyncio.gather(*(door.knock(WRONG, f"name {n}", client=gone) for n in range(100)))
    assert door.now < 5


def test_over_http_only_the_guesser_is_refused(server):
    with server.visitor() as host, server.visitor() as guesser, server.visitor() as friend:
        _, code = open_room(host, "chomp", "friend", "human")
        guesses = [guesser.post("/api/rooms/join", json={"code": "0"}) for _ in range(MAX_GUESSES + 1)]
        assert [guess.status_code for guess in guesses] == [404] * MAX_GUESSES + [429]
        assert f"in {guesses[-1].headers['retry-after']} second" in guesses[-1].json()["error"]
        assert friend.post("/api/rooms/join", json={"code": code}).status_code == 200
