"""200 players at once, while strong robots think and PDFs are made.

Each player keeps the live stream open, as a page does, and takes one to five seconds over a move. Eighty
rooms of two and forty games against the strong robot are spread over all five games.
"""

import argparse
import re
import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.harness import Row, duration, main
from benchmarks.loopback import Visitor, serve
from kletka.games import GAMES

ROOMS = 80
AGAINST_ROBOTS = 40
SECONDS = 60
#: Rooms start up to this many moves in, so that full tables are drawn too.
HEAD_START = 40
SHEETS = ("/api/sudoku/sheets", {"amount": 60, "unit": "puzzles"})
FLOOD = 40


class Crowd:
    def __init__(self, port: int) -> None:
        self.port = port
        self.stop = threading.Event()
        self.latencies: list[float] = []
        self.tally: Counter[str] = Counter()

    def room(self, game: str, rng: Random) -> list[tuple[Visitor, str]]:
        host, friend = Visitor(self.port), Visitor(self.port)
        path = host.new_match(game, "human", "friend", **({"board": "8x10"} if game == "chomp" else {}))
        with host.open(path.replace("/api/matches", "/play")) as page:
            friend.ask("/api/rooms/join", {"code": re.search(rb"code=(\d+)", page.read())[1].decode()})
        for player in islice(cycle([host, friend]), rng.randrange(HEAD_START if game != "tsuro" else 6)):
            self.move(player, path, rng)
        return [(host, path), (friend, path)]

    def move(self, player: Visitor, path: str, rng: Random) -> None:
        frame = player.ask(path)
        if frame["actions"]:
            # The last actions listed keep a game of Chomp going.
            action = rng.choice(frame["actions"][-8:] if "," in frame["actions"][0][:3] else frame["actions"])
            start = time.perf_counter()
            answer = player.ask(f"{path}/moves", {"number": frame["number"], "actions": [action]})
            self.latencies.append(time.perf_counter() - start)
            self.tally["refused moves"] += "error" in answer

    def play(self, player: Visitor, path: str, rng: Random) -> None:
        """Wait on the live stream for one's turn; when a game ends, play its rematch."""
        with suppress(OSError, HTTPException):
            while not self.stop.is_set():
                with player.open(f"{path}/frames") as stream:
                    for line in stream:
                        if b'"over":true' in line or self.stop.is_set():
                            break
                        if b'"active":true' in line and not self.stop.wait(rng.uniform(1, 5)):
                            self.move(player, path, rng)
                path = "/api/matches/" + player.ask(f"{path}/rematch", {}).get("id", "")

    def print_sheets(self, once: bool = False) -> None:
        with suppress(OSError, HTTPException):
            while not self.stop.is_set():
                with Visitor(self.port).open(*SHEETS) as answer:
                    self.tally["PDFs" if answer.read(4) == b"%PDF" else str(answer.status)] += 1
                if once:
                    return


def rows(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        server, port = serve(Path(folder))
        try:
            yield from _measure(Crowd(port))
        finally:
            server.terminate()
            server.wait()


def _measure(crowd: Crowd) -> Iterator[Row]:
    rng, games = Random(1), cycle(GAMES)
    players = [player for _ in range(ROOMS) for player in crowd.room(next(games), rng)]
    for _ in range(AGAINST_ROBOTS):
        player = Visitor(crowd.port)
        players.append((player, player.new_match(next(games), "human", "strong")))
    crowd.latencies.clear()
    jobs = [(crowd.play, (*player, Random(index))) for index, player in enumerate(players)]
    for job, arguments in [*jobs, (crowd.print_sheets, ())]:
        threading.Thread(target=job, args=arguments, daemon=True).start()
    time.sleep(SECONDS)
    latencies, tally = list(crowd.latencies), crowd.tally.copy()
    if tally["refused moves"] or not tally["PDFs"]:
        raise SystemExit(f"the run went wrong: {tally}")
    cuts = statistics.quantiles(latencies, n=100)
    job = f"{len(players)} players, {len(latencies):,} moves and {tally['PDFs']} PDFs in {SECONDS} s"
    yield Row(job, f"median {duration(cuts[49])}, 95th percentile {duration(cuts[94])}", target="100 ms")

    flood = [threading.Thread(target=crowd.print_sheets, args=[True]) for _ in range(FLOOD)]
    for thread in flood:
        thread.start()
    for thread in flood:
        thread.join()
    crowd.stop.set()
    if set(crowd.tally) - {"PDFs", "429", "refused moves"}:
        raise SystemExit(f"a flood was not refused politely: {crowd.tally}")
    yield Row(f"{FLOOD} more PDFs asked for at once", f"{crowd.tally['429']} told to retry, the rest made")


if __name__ == "__main__":
    main(rows)
