"""The server as a process: its socket, its folder, its clients' connections and its end."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import get_ident
from types import SimpleNamespace

import httpx
import psutil
import pytest
from starlette.responses import Response, StreamingResponse

from kletka.app.client import current_client
from kletka.store import Store
from kletka.web.server import connection
from kletka.web.server.address import Address
from kletka.web.server.app import create_app
from kletka.web.server.gate import Gate
from kletka.web.server.running import listen

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
HERE = "http://localhost"
SERVE = [sys.executable, "-m", "kletka", "serve", "--no-browser", "--lang", "en", "--port", "0", "--data"]


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("it never happened")


def helpers_of(process):
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.Error):
            found += [child] * ("--multiprocessing-fork" in child.cmdline())
    return found


def test_connections_send_without_delay():
    listener = listen("127.0.0.1", range(1))
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_folder_has_one_server_until_it_is_killed(own_server):
    second = subprocess.run([*SERVE, own_server.data], capture_output=True, encoding="utf-8", timeout=120)
    assert (second.returncode, second.stdout) == (2, "")
    assert f"already running at {own_server.url} " in second.stderr
    own_server.restart()
    with own_server.visitor() as visitor:
        assert visitor.get("/").is_success


def test_a_class_opens_a_puzzle_and_asks_for_hints_at_once(server, client):
    puzzle = client.post("/api/sudoku/games", json={"level": "hard"}).json()["puzzle"]

    def pupil(visitor):
        opened = visitor.post("/api/sudoku/games", json={"puzzle": puzzle}).raise_for_status()
        return visitor.post(f"/api/sudoku/games/{opened.json()['id']}/hint", json={}).text

    with ExitStack() as stack, ThreadPoolExecutor(30) as threads:
        visitors = [stack.enter_context(server.visitor(verify=False)) for _ in range(30)]
        assert all('"stages"' in hint for hint in threads.map(pupil, visitors))


def test_a_print_ends_when_its_client_hangs_up(own_server):
    body = b'{"amount": 1000, "unit": "puzzles", "level": "expert"}'
    head = "POST /api/sudoku/sheets HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", own_server.port)) as browser:
        browser.sendall(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
        helper = until(lambda: helpers_of(own_server.process))[-1]
        until(lambda: helper.cpu_times().user > 1)

    def at_rest():
        with suppress(psutil.NoSuchProcess):
            return helper.status() == psutil.STATUS_ZOMBIE or helper.cpu_percent(0.5) == 0
        return True

    spent = helper.cpu_times().user
    while not at_rest():
        with suppress(psutil.NoSuchProcess):
            assert helper.cpu_times().user < spent + 3


def test_the_store_is_never_called_on_the_event_loop(tmp_path, monkeypatch):
    app, threads = create_app(tmp_path, Address("127.0.0.1", 80)), []
    explained = Store._explained
    monkeypatch.setattr(Store, "_explained", lambda store: threads.append(get_ident()) or explained(store))

    async def play():
        host, friend = (httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=HERE) for _ in "12")

        async def ask(path, body=None, who=host):
            answer = await who.request("GET" if body is None else "POST", path, json=body)
            return answer.raise_for_status()

        async with app.router.lifespan_context(app):
            setup = {"game": "chomp", "seats": [{"player": "human"}, {"player": "friend"}]}
            match = (await ask("/api/matches", setup)).json()["id"]
            code = re.search(r"code=(\d+)", (await ask(f"/play/{match}")).text)[1]
            await ask("/api/rooms/join", {"code": code}, friend)
            await ask(f"/api/matches/{match}/moves", {"number": 0, "actions": ["2,2"]})
            for step in ("resign", "rematch"):
                await ask(f"/api/matches/{match}/{step}", {})
            sudoku = (await ask("/api/sudoku/games", {})).json()["id"]
            await ask(f"/api/sudoku/games/{sudoku}/hint", {})
            await ask(f"/api/sudoku/games/{sudoku}/moves", {"moves": []})
            thumbnails = [f"/play/{game}/thumbnail.svg" for game in (match, sudoku)]
            for page in ("/play", "/sudoku/daily", "/tiles/puzzles", *thumbnails):
                await ask(page)
            (await host.delete(f"/api/matches/{match}")).raise_for_status()
        return get_ident()

    with ThreadPoolExecutor(1) as thread:
        loop = thread.submit(asyncio.run, play()).result()
    assert threads
    assert loop not in threads


def through_the_gate(app, send):
    scope = {
        "type": "http",
        "method": "GET",
        "scheme": "http",
        "path": "/",
        "query_string": b"",
        "headers": [(b"host", b"localhost")],
        "client": ("2001:db8::7", 1),
    }
    with ThreadPoolExecutor(1) as thread:
        passing = Gate(app, Address("127.0.0.1", 80))(scope, asyncio.Queue().get, send)
        thread.submit(asyncio.run, asyncio.wait_for(passing, 60)).result()


@pytest.mark.parametrize("kind", [Response, lambda body: StreamingResponse([body, body])])
@pytest.mark.parametrize("stalls", [False, True])
def test_a_large_answer_goes_in_pieces_and_is_given_up_if_its_reader_stalls(monkeypatch, kind, stalls):
    monkeypatch.setattr(connection, "MAX_STALL_SECONDS", 0.01)
    monkeypatch.setattr(connection, "_PIECE_BYTES", 65_536)
    body, sent, seen = os.urandom(200_000), [], []

    async def app(*asgi):
        seen.extend([current_client.get(), current_client.get().gone()])
        await kind(body)(*asgi)

    async def send(message):
        if stalls and len(sent) == 2:
            await asyncio.Event().wait()
        sent.append(message)

    through_the_gate(app, send)
    (client, gone), received = seen, b"".join(message["body"] for message in sent[1:])
    assert client.place("new") == ("2001:db8::", "")
    assert gone.done() == stalls
    assert received in ([body[:65_536]] if stalls else [body, body * 2])
    assert [message["more_body"] for message in sent[1:]] == [True] * (len(sent) - 2) + [stalls]


@posix
def test_a_low_limit_on_open_files_is_raised_and_ctrl_c_is_quiet(tmp_path):
    command = ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *SERVE, tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, process_group=0, **pipes) as server, ExitStack() as stack:
        stack.callback(server.kill)
        url = server.stdout.readline().strip()
        place = ("127.0.0.1", int(url.rpartition(":")[2]))
        for _ in range(300):
            stack.enter_context(socket.create_connection(place))
        assert httpx.get(url, trust_env=False, timeout=60).is_success
        helpers = helpers_of(server)
        os.killpg(server.pid, signal.SIGINT)
        _, said = server.communicate(timeout=60)
    assert (server.returncode, bool(helpers)) == (130, True)
    assert "Traceback" not in said
    assert "ERROR" not in said


def card(ip, hardware="3C-52-82-00-00-01", up=True):
    addresses = [SimpleNamespace(family=socket.AF_INET, address=ip)]
    addresses += [SimpleNamespace(family=psutil.AF_LINK, address=hardware)] if hardware else []
    return addresses, SimpleNamespace(isup=up)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Ethernet", card("192.168.0.5", up=False)),
        ("Ethernet 2", card("192.168.56.2", "0A-00-27-00-00-0C")),
        ("VMware Network Adapter VMnet8", card("192.168.9.2")),
        ("vEthernet (WSL)", card("172.20.0.2")),
        ("docker0", card("172.17.0.2")),
        ("utun3", card("10.8.0.6", hardware="")),
        ("Подключение по локальной сети* 2", card("192.168.137.1")),
        ("en5", card("169.254.3.3")),
        ("lo", card("127.0.0.1")),
    ],
)
@pytest.mark.parametrize("real", ["Беспроводная сеть", "vEthernet (External)"])
def test_the_link_names_the_real_network(monkeypatch, name, other, real):
    cards = {name: other, real: card("10.1.2.3")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: each[0] for name, each in cards.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: each[1] for name, each in cards.items()})
    assert Address("0.0.0.0", 80).public == "http://10.1.2.3:80"
    assert Address("0.0.0.0", 80, ("192.168.1.9",)).public == "http://192.168.1.9:80"
