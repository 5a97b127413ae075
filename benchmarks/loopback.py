"""A real `kletka serve` on loopback, and a visitor light enough not to disturb what it measures."""

import json
import subprocess
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any

from benchmarks.harness import KLETKA


def serve(data: Path, port: int = 0) -> tuple[subprocess.Popen[str], int]:
    command = [*KLETKA, "serve", "--no-browser", "--lang", "en", "--port", str(port), "--data", str(data)]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    return server, int(server.stdout.readline().rpartition(":")[2])


class Visitor:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookie = ""

    def open(self, path: str, body: object = None) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers = {"content-type": "application/json", "cookie": self.cookie, "connection": "close"}
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request("POST", path, json.dumps(body).encode(), headers)
        answer = connection.getresponse()
        self.cookie = self.cookie or answer.getheader("set-cookie", "").partition(";")[0]
        return answer

    def ask(self, path: str, body: object = None) -> Any:
        with self.open(path, body) as answer:
            return json.load(answer)

    def new_match(self, game: str, *players: str, **options: str) -> str:
        seats = [{"player": player} for player in players]
        return (
            "/api/matches/"
            + self.ask("/api/matches", {"game": game, "seats": seats, "options": options})["id"]
        )
