"""A class that asks all at once, and then 1,000 players while PDFs are made and some clients stall.

Four fifths of the players sit in rooms of two and a tenth play the strong robot, over all five games. The
rest solve Sudokus. Each sends what a page sends, keeps a match's live stream open, and takes one to five
seconds over a move.
"""

import argparse
import asyncio
import json
import re
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, aclosing, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import psutil

from benchmarks.harness import Row, duration, main
from benchmarks.loopback import Browser, serve
from kletka.games import GAMES
from kletka.sudoku.making import stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import solve
from kletka.web.server.running import allow_many_files

CLASS = 30
PLAYERS = (1000, 400)
SECONDS = 60
THOUGHT_SECONDS = (1, 5)
#: Rooms start up to this many moves in, so that full tables are drawn too.
HEAD_START = 40
#: How often a player who may have hints asks for one before moving.
HINTED = 0.1
#: So many ask for a 12×12 to be explained and never read it; as many never read a room's stream.
STALLED = 10
SHEETS = ("/api/sudoku/sheets", {"amount": 60, "unit": "puzzles"})
FLOOD = 40
MEANWHILE = {
    "moves shown to a friend": "",
    "Sudoku hints": "1 s",
    "hints in matches": "1 s",
    "replies of robots": "",
    "PDFs": "",
}
BRIEF = "?pictures=no"

_DECODER = json.JSONDecoder()


class Crowd:
    def __init__(self, port: int, leaving: ExitStack) -> None:
        self.port = port
        self.leaving = leaving
        self.seconds = defaultdict[str, list[float]](list)
        #: Who last moved in a match, and when.
        self.moved: dict[str, tuple[Browser, float]] = {}

    def browser(self) -> Browser:
        return self.leaving.enter_context(closing(Browser(self.port)))

    async def timed(self, kind: str, player: Browser, path: str, body: object) -> bytes:
        start = time.perf_counter()
        status, answer = await player.fetch(path, body)
        self.seconds[kind].append(time.perf_counter() - start)
        if status != 200 or b'{"error":' in answer[-1000:]:
            raise SystemExit(f"the run went wrong in {kind}: {status} {answer[-1000:]!r}")
        return answer

    async def match(self, host: Browser, game: str, rival: str) -> str:
        options = {"board": "8x10"} if game == "chomp" else {}
        setup = {"game": game, "seats": [{"player": "human"}, {"player": rival}], "options": options}
        return "/api/matches/" + (await host.ask("/api/matches", setup))["id"]

    async def room(self, game: str, rng: Random) -> list[tuple[Browser, str]]:
        host, friend = self.browser(), self.browser()
        path = await self.match(host, game, "friend")
        _, page = await host.fetch(path.replace("/api/matches", "/play"))
        await friend.ask("/api/rooms/join", {"code": re.search(rb"code=(\d+)", page)[1].decode()})
        moves = rng.randrange(HEAD_START if game != "tsuro" else 6)
        for player in islice(cycle([host, friend]), moves):
            _, frame = await player.fetch(path + BRIEF)
            if field(frame, "active"):
                await self.move(player, path, frame, rng)
        return [(host, path), (friend, path)]

    async def move(self, player: Browser, path: str, frame: bytes, rng: Random) -> bytes:
        move = {"number": field(frame, "number"), "actions": [rng.choice(_offered(frame))]}
        self.moved[path] = player, time.perf_counter()
        return await self.timed("moves", player, f"{path}/moves{BRIEF}", move)

    async def play(self, player: Browser, path: str, rng: Random, robot: bool = False) -> None:
        """Wait on the live stream for one's turn; when a game ends, play its rematch."""
        while True:
            seen, moved = 0, 0.0
            async with aclosing(player.follow(f"{path}/frames{BRIEF}")) as frames:
                async for frame in frames:
                    if not frame.startswith(b"data:") or field(frame, "version") <= seen:
                        continue
                    mover, at = self.moved.get(path, (player, 0))
                    if mover is not player and field(frame, "active"):
                        self.seconds["moves shown to a friend"].append(time.perf_counter() - at)
                    if robot and moved and field(frame, "active"):
                        self.seconds["replies of robots"].append(time.perf_counter() - moved)
                    while field(frame, "active"):
                        await asyncio.sleep(rng.uniform(*THOUGHT_SECONDS))
                        if robot and rng.random() < HINTED:
                            await self.timed("hints in matches", player, f"{path}/hint", {})
                        frame, moved = await self.move(player, path, frame, rng), time.perf_counter()
                    seen = field(frame, "version")
                    if field(frame, "over"):
                        break
            path = "/api/matches/" + (await player.ask(f"{path}/rematch", {}))["id"]

    async def solve(self, player: Browser, rng: Random) -> None:
        while True:
            game = await player.ask("/api/sudoku/games", {"level": rng.choice(["easy", "medium", "hard"])})
            path, puzzle = f"/api/sudoku/games/{game['id']}", Grid.parse(game["puzzle"])
            solution = solve(puzzle)
            for cell in puzzle.differences(solution):
                await asyncio.sleep(rng.uniform(*THOUGHT_SECONDS))
                if rng.random() < HINTED:
                    await self.timed("Sudoku hints", player, f"{path}/hint", {})
                move = "write r{}c{}={}".format(*puzzle.shape.place(cell), solution.digits[cell])
                await self.timed("moves", player, f"{path}/moves", {"moves": [move]})

    async def print_sheets(self, teacher: Browser) -> None:
        while True:
            await self.timed("PDFs", teacher, *SHEETS)

    def fall_asleep(self, seated: list[tuple[Browser, str]]) -> None:
        digits = stock.puzzle(12, "hard").digits
        entry = {"size": 12, "givens": digits, "digits": digits, "notes": [[]] * len(digits)}
        for player, path in seated[:STALLED]:
            self.leaving.enter_context(player.stall(f"{path}/frames"))
            self.leaving.enter_context(self.browser().stall("/api/sudoku/explain", {"entry": entry}))


def field(answer: bytes, name: str) -> Any:
    """The last field of that name. To read all of each answer would take the server's processor."""
    label = f'"{name}":'.encode()
    return _DECODER.raw_decode(answer[answer.rindex(label) + len(label) :].decode())[0]


def _offered(frame: bytes) -> list[str]:
    """The moves that the page lets its player make."""
    if b'"bites":' in frame:
        squares = re.findall(rb'"square[^>]*data-bite=\\"([\d,]+)', frame)
        return [square.decode() for square in squares[-8:]]  # the farthest, which keep the game going
    commands = [command for command in field(frame, "commands") if not command.get("off")]
    if finishing := [command["action"] for command in commands if command.get("primary")]:
        return finishing
    spellings = {tile["piece"]["key"]: tile["spellings"] for tile in field(frame, "playable")}
    lays = [
        f"lay {spellings[tile][turn]} {place}" if tile in spellings else place
        for tile, places in field(frame, "legal").items()
        for place, turns in places.items()
        for turn in turns
    ]
    return lays or [command["action"] for command in commands]


def rows(options: argparse.Namespace) -> Iterator[Row]:
    allow_many_files()
    for players in PLAYERS:
        with tempfile.TemporaryDirectory() as folder:
            server, port = serve(Path(folder))
            try:
                yield from asyncio.run(_measure(port, psutil.Process(server.pid), players))
            finally:
                server.terminate()
                server.wait()


async def _measure(port: int, server: psutil.Process, players: int) -> list[Row]:
    with ExitStack() as leaving:
        crowd = Crowd(port, leaving)
        return [*await _class(crowd), *await _players(crowd, server, players), await _flood(crowd)]


async def _class(crowd: Crowd) -> list[Row]:
    pupils, puzzle = [crowd.browser() for _ in range(CLASS)], {"puzzle": str(stock.puzzle(9, "hard"))}
    opened = "open the teacher's puzzle, straight after start-up"
    games = await asyncio.gather(*(crowd.timed(opened, one, "/api/sudoku/games", puzzle) for one in pupils))
    paths = [f"/api/sudoku/games/{json.loads(game)['id']}/hint" for game in games]
    asking = zip(pupils, paths, strict=True)
    await asyncio.gather(*(crowd.timed("ask for a hint in it", *asked, {}) for asked in asking))
    return [
        Row(f"{CLASS} at once {kind}", f"the last after {duration(max(seconds))}", target="2 s")
        for kind, seconds in crowd.seconds.items()
    ]


async def _players(crowd: Crowd, server: psutil.Process, players: int) -> list[Row]:
    rng, games, tenth = Random(1), cycle(GAMES), players // 10
    seated = [seat for _ in range(4 * tenth) for seat in await crowd.room(next(games), rng)]
    jobs = [crowd.play(*seat, Random(rng.random())) for seat in seated]
    for _ in range(tenth):
        player = crowd.browser()
        path = await crowd.match(player, next(games), "strong")
        jobs.append(crowd.play(player, path, Random(rng.random()), robot=True))
        jobs.append(crowd.solve(crowd.browser(), Random(rng.random())))
    crowd.moved.clear()
    tasks = []
    for job in jobs:  # people come in over ten seconds
        tasks.append(asyncio.create_task(job))
        await asyncio.sleep(10 / len(jobs))
    tasks.append(asyncio.create_task(crowd.print_sheets(crowd.browser())))
    crowd.fall_asleep(seated)
    crowd.seconds.clear()

    began, our_start = sum(server.cpu_times()[:2]), time.process_time()
    failed, _ = await asyncio.wait(tasks, timeout=SECONDS, return_when="FIRST_EXCEPTION")
    theirs, ours = sum(server.cpu_times()[:2]) - began, time.process_time() - our_start
    for task in tasks:
        task.cancel()
    for task in failed:
        task.result()

    moves = len(crowd.seconds["moves"])
    return [
        _spread(f"{len(jobs):,} players, {moves:,} moves in {SECONDS} s", crowd.seconds["moves"], "100 ms"),
        *(
            _spread(f"Meanwhile {len(crowd.seconds[kind]):,} {kind}", crowd.seconds[kind], target)
            for kind, target in MEANWHILE.items()
        ),
        Row(
            "Processor time for a move",
            f"{duration(theirs / moves)}; the players' own {duration(ours / moves)}",
        ),
        Row("The server's memory, without its helpers", f"{server.memory_info().rss / 1e6:.0f} MB"),
    ]


async def _flood(crowd: Crowd) -> Row:
    tabs = [crowd.browser() for _ in range(FLOOD)]
    for tab in tabs:
        tab.cookie = tabs[0].cookie
    statuses = Counter(status for status, _ in await asyncio.gather(*(tab.fetch(*SHEETS) for tab in tabs)))
    if set(statuses) != {200, 429}:
        raise SystemExit(f"a flood was not refused politely: {statuses}")
    return Row(f"One visitor asks for {FLOOD} PDFs at once", f"{statuses[429]} told to retry, the rest made")


def _spread(job: str, seconds: list[float], target: str) -> Row:
    if len(seconds) < 2:
        return Row(job, "too few to tell", target=target)
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return Row(job, f"median {duration(cuts[49])}, 95th percentile {duration(cuts[94])}", target=target)


if __name__ == "__main__":
    main(rows)
