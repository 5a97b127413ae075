"""A program written against a release keeps working. Each JSON file here is one, as `surface.py` saw it."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released import surface

RELEASES = {path.stem: json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*.json")}


@pytest.fixture(params=sorted(RELEASES))
def release(request):
    return RELEASES[request.param]


def lost(released, present):
    """Each entry that has gone, or the facts about it that no longer hold."""
    found = {
        key: [fact for fact in facts if fact not in present.get(key, ())] for key, facts in released.items()
    }
    return {key: facts for key, facts in found.items() if facts or key not in present}


def still_callable(old, new):
    """Positions and keywords mean what they did, and whatever was added may be left out."""
    if not old:
        return not new or all(each.endswith("=") for each in new)
    new = new or []
    positions = [[each.rstrip("=") for each in listed if each[0] != "*"] for listed in (old, new)]
    was, now = ({each.strip("*="): each.endswith("=") for each in listed} for listed in (old, new))
    return (
        positions[0] == positions[1][: len(positions[0])]
        and all(name in now and now[name] >= optional for name, optional in was.items())
        and all(now[name] for name in now.keys() - was.keys())
    )


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        (["grid", "limit=", "*seed=", "*more="], True),
        (["grid", "limit=", "seed="], True),
        (["limit=", "grid", "*seed="], False),
        (["grid", "limit", "*seed="], False),
        (["grid", "limit=", "*seed=", "*more"], False),
        (["grid", "limit="], False),
    ],
)
def test_what_counts_as_a_changed_call(new, kept):
    assert still_callable(["grid", "limit=", "*seed="], new) == kept


def test_names_and_their_parameters(release):
    present = surface.names()
    assert release["names"].keys() - present.keys() == set()
    changed = {
        name: present[name]
        for name, old in release["names"].items()
        if not still_callable(old, present[name])
    }
    assert changed == {}


def test_commands_and_their_flags(release):
    assert lost(release["flags"], surface.flags()) == {}


def test_routes_and_their_fields(release, client):
    present = surface.routes(client)
    assert lost(release["routes"], present) == {}
    added = {path: facts for path, facts in present.items() if path not in release["routes"]}
    of_old_bodies = [
        path for path in added if " takes" in path and path.rpartition(".")[0] in release["routes"]
    ]
    assert [path for path in of_old_bodies if "optional" not in added[path] and not path.endswith("]")] == []


def test_page_addresses(release, client):
    assert {address: surface.media_type(client, address) for address in release["addresses"]} == release[
        "addresses"
    ]


def test_seeded_output(release, run):
    assert {command: run(*command.split()).out for command in release["seeded"]} == release["seeded"]


def test_daily_puzzles(release):
    assert surface.dailies() == release["dailies"]


def test_an_old_path_is_the_module_itself():
    script = """
import kletka.sudoku as sudoku
assert sudoku.verifier.UnsoundStepError is sudoku.UnsoundStepError
import kletka.sudoku.batch.arrays, kletka.sudoku.solving.batch.arrays as arrays
from kletka.sudoku import stock
from kletka.sudoku.techniques.chains.wording import walk
print(kletka.sudoku.batch.arrays is arrays, stock.__name__, walk.__module__, hasattr(sudoku, "nothing"))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "True",
        "kletka.sudoku.making.stock",
        "kletka.sudoku.logic.techniques.chains.wording",
        "False",
    ]


def test_a_pickle_that_names_an_old_path_opens():
    from kletka.sudoku import Grid

    grid = Grid.parse("1.....2..3.....4")
    assert pickle.loads(pickle.dumps(grid, 0).replace(b"sudoku.model.", b"sudoku.")) == grid
