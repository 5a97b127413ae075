"""`kill -9` during play, a disk that takes no more, and a damaged store: nothing acknowledged is lost."""

import argparse
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from random import Random

import psutil

from benchmarks.harness import KLETKA, Row, main
from benchmarks.loopback import Visitor, serve

PLAYERS = 4
SIDE = 30


class Player(Visitor):
    """Nibbles bars square by square, so the number of a move says what it is."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.acknowledged: dict[str, int] = {}
        self.path = ""

    def nibble(self) -> dict:
        if self.acknowledged.get(self.path, SIDE**2) >= SIDE**2 - 2:
            self.path = self.new_match("chomp", "human", "human", board=f"{SIDE}x{SIDE}")
        number = self.acknowledged.setdefault(self.path, 0)
        bite = f"{SIDE - number // SIDE},{SIDE - number % SIDE}"
        answer = self.ask(f"{self.path}/moves", {"number": number, "actions": [bite]})
        self.acknowledged[self.path] += "error" not in answer
        return answer

    def nibble_until_cut_off(self) -> None:
        with suppress(OSError, HTTPException, ValueError):
            while "error" not in self.nibble():
                pass

    def lost(self) -> int:
        return sum(max(0, moves - self.ask(path)["step"]) for path, moves in self.acknowledged.items())


def rows(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield _kills(Path(folder), 100 if options.long else 10)
        if hasattr(psutil, "RLIMIT_FSIZE"):
            yield _no_room(Path(folder))
        yield _damage(Path(folder))


def _kills(data: Path, kills: int) -> Row:
    rng, lost = Random(1), 0
    server, port = serve(data)
    players = [Player(port) for _ in range(PLAYERS)]
    for _ in range(kills):
        for player in players:
            player.nibble()
        threads = [threading.Thread(target=player.nibble_until_cut_off) for player in players]
        for thread in threads:
            thread.start()
        time.sleep(rng.uniform(0.05, 0.4))
        server.kill()
        server.wait()
        for thread in threads:
            thread.join()
        server, _ = serve(data, port)
        lost += sum(player.lost() for player in players)
    server.terminate()
    server.wait()
    moves = sum(sum(player.acknowledged.values()) for player in players)
    return Row(f"{kills} kills during play", f"{lost} of {moves:,} acknowledged moves lost", target="0")


def _no_room(data: Path) -> Row:
    """A cap on the size of files stands in for a full disk, which would take a mount to arrange."""
    server, port = serve(data)
    player = Player(port)
    player.nibble()
    process = psutil.Process(server.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
    refusal = player.nibble().get("error", "")
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    recovered = "error" not in player.nibble() and not player.lost()
    server.terminate()
    server.wait()
    if "free space" not in refusal or not recovered:
        raise SystemExit(f"a write that failed was not handled: {refusal}")
    return Row("A disk that takes no more", "the move is refused with the reason; play goes on afterwards")


def _damage(data: Path) -> Row:
    store = data / "kletka.sqlite3"
    damaged = store.read_bytes()[:4096] + b"\xff" * 4096 + store.read_bytes()[8192:]
    store.write_bytes(damaged)
    command = [*KLETKA, "serve", "--no-browser", "--lang", "en", "--port", "0", "--data", str(data)]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    if ran.returncode != 2 or "is damaged" not in ran.stderr or store.read_bytes() != damaged:
        raise SystemExit(f"a damaged store was not handled: {ran.stderr}")
    return Row("A damaged store", "named at start-up and left byte for byte")


if __name__ == "__main__":
    main(rows)
