"""Requests made up from the API's own description: none may end in a fault of the server."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

COOKIE = {"cookie": f"kletka_visitor={'0' * 64}"}
SEATS = [{"player": "human"}] * 2


def fuzz(server, folder, paths, game=""):
    (folder / "schemathesis.toml").write_text(
        f'[parameters]\n"path.match" = "{game}"\n"path.game" = "{game}"\n'
    )
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/openapi.json"),
        *("--checks", "not_a_server_error,response_schema_conformance", "--phases", "coverage,fuzzing"),
        *("--max-examples", "25", "--seed", "1", "--request-timeout", "200"),
        *("--header", f"Cookie: {COOKIE['cookie']}", "--include-path-regex", paths),
        *(("--exclude-method", "DELETE") if game else ()),
    ]
    ran = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)
    assert ran.returncode == 0, ran.stdout[-20_000:]


@pytest.mark.parametrize(
    "family", ["sudoku", "chomp", "tiles", "squares", "numbers", "(matches|rooms|transcripts)"]
)
def test_routes_that_need_no_saved_game(server, tmp_path, family):
    fuzz(server, tmp_path, rf"^/api/{family}(?!.*{{(match|game)}})")


@pytest.mark.parametrize(
    ("path", "setup"),
    [
        ("/api/matches", {"game": "chomp", "seats": SEATS}),
        ("/api/matches", {"game": "kaliko", "seats": SEATS, "think": 0.01}),
        ("/api/sudoku/games", {"level": "easy"}),
        ("/api/tiles/puzzles", {"kind": "discovery"}),
    ],
)
def test_routes_of_a_saved_game(server, tmp_path, path, setup):
    game = server.visitor(headers=COOKIE).post(path, json=setup).json()["id"]
    fuzz(server, tmp_path, rf"^{path}/(?!.*frames)", game)
