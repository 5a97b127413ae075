"""What programs can depend on, as data: names, flags, routes, addresses and seeded output.

`python -m tests.released.surface FILE`, with a released `kletka` on the path, writes that release down.
"""

import inspect
import json
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import click

from tests.support import Server

PACKAGES = ["sudoku", "chomp", "tiles", "squares", "play"]
#: What the manual names beyond the packages' `__all__`.
DEEPER = {
    "cli": "main",
    "errors": "KletkaError BadInputError IllegalMoveError LimitError NotFoundError ConflictError StoreError",
    "games": "GAMES load",
    "drawing.sheets": "Chapter Item Layout Paper sheets",
    "drawing.svg": "Picture",
    "play.game": "CHANCE Budget Game State",
    "play.match": "Match",
    "sudoku.batch.arrays": "solve_array",
    "sudoku.counting": "burnside_terms",
    "sudoku.diagram": "diagram",
    "sudoku.disguise": "disguise",
    "sudoku.picture": "picture",
    "sudoku.practice": "exercise lesson puzzle",
    "sudoku.printing": "Entry Style chapters",
    "sudoku.stock": "levels puzzle rated shelf",
    "sudoku.techniques.chains.wording": "walk",
    "sudoku.verifier": "UnsoundStepError",
    "tiles.census": "count every look_up",
}
ADDRESSES = """/ /palette.css /api/openapi.json /join?code=1 /numbers /squares /play /play?skip=20
    /play/new/chomp?board=3x5 /play/new/psyche-paths /play/new/kaliko /play/new/tantrix?friends=2
    /play/new/tsuro
    /sudoku/play /sudoku/kids /sudoku/play/games /sudoku/daily?month=2025-03-01&level=hard /sudoku/solver
    /sudoku/learn /sudoku/learn/x-wing /sudoku/print?preset=class
    /chomp?board=3x5 /chomp/solver /chomp/divisors?number=12 /chomp/learn /chomp/print /api/chomp/picture
    /tiles/games /tiles/games/tsuro /tiles/puzzles /tiles/learn /tiles/gallery?set=tantrix /tiles/patterns
    /tiles/patterns/picture.svg /tiles/patterns/plotter.svg /tiles/patterns/poster.pdf
    /tiles/print /tiles/print/tiles.pdf /tiles/print/cards""".split()  # noqa: SIM905
SEEDED = [
    *(
        f"sudoku generate --size {size} --level {level} --symmetry {symmetry} --count 3 --seed 7"
        for size, level, symmetry in [
            (4, "easy", "none"),
            (6, "medium", "none"),
            (9, "easy", "none"),
            (9, "medium", "half-turn"),
            (9, "hard", "none"),
            (9, "expert", "none"),
            (12, "easy", "half-turn"),
        ]
    ),
    "sudoku disguise 1.....2..3.....4 --seed 7",
    "sudoku minimise 1243342143122134 --seed 7",
    "squares generate latin 6 --count 2 --seed 7",
    "squares generate magic 4 --puzzle --seed 7",
    "tiles loop 1-10 --seed 7",
    "tiles serpent --count 2 --seed 7",
    "tiles pattern --seed 7 --json",
]


def names():
    """Each public name and each public member of a class, with its parameters if it is called."""
    wanted = {module: listed.split() for module, listed in DEEPER.items()}
    wanted |= {package: import_module(f"kletka.{package}").__all__ for package in PACKAGES}
    found = {}
    for module, listed in wanted.items():
        for name in listed:
            value = getattr(import_module(f"kletka.{module}"), name)
            found[f"{module}:{name}"] = _parameters(value)
            for member in _members(value) if inspect.isclass(value) else ():
                found[f"{module}:{name}.{member}"] = _parameters(getattr(value, member, None))
    return found


def _members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("kletka")]
    members = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    return [name for name in members if not name.startswith("_") or name == "_repr_svg_"]


def _parameters(value):
    """`*` marks one that goes by keyword only, and `=` one that may be left out."""
    if not (inspect.isfunction(value) or inspect.ismethod(value) or inspect.isclass(value)):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # built in
        return None
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in parameters
    ]


def flags():
    """Each option and argument of each command, with its choices and its default."""
    from kletka.cli._command import Group

    found = {}

    def walk(command, path):
        if isinstance(command, click.Group):
            for name in command.list_commands(None):
                walk(command.get_command(None, name), f"{path} {name}")
            return
        for each in command.params:
            default = each.default if isinstance(each.default, str | int | float) else None
            choices = [f"choice {choice}" for choice in getattr(each.type, "choices", ())]
            # The Python name is kept too, since the bookmark of an interrupted job holds it.
            facts = [f"name {each.name}", f"default {default}", f"takes {each.nargs}", *choices]
            for spelling in each.opts:
                found[f"{path} {spelling}"] = facts + ["optional"] * (not each.required)

    walk(Group("kletka", "kletka.cli"), "kletka")
    return found


def routes(client):
    """Each field that a route takes or answers, with its type, and whether a request may leave it out."""
    document = client.get("/api/openapi.json").json()
    found = {}

    def fields(schema, path):
        if "$ref" in schema:
            schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        if "type" in schema:
            found.setdefault(path, []).append(schema["type"])
        for part in schema.get("anyOf", ()):
            fields(part, path)
        if "items" in schema:
            fields(schema["items"], f"{path}[]")
        for name, part in schema.get("properties", {}).items():
            optional = " takes" in path and name not in schema.get("required", ())
            found.setdefault(f"{path}.{name}", ["optional"] * optional)
            fields(part, f"{path}.{name}")

    for address, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {address}"
            found[route] = [f"parameter {each['name']}" for each in operation.get("parameters", ())]
            for content in operation.get("requestBody", {}).get("content", {}).values():
                fields(content["schema"], f"{route} takes")
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    found[route].append(f"status {status}")
                    fields(answer.get("content", {}).get("application/json", {}).get("schema", {}), route)
    return found


def media_type(client, address):
    return client.get(address).raise_for_status().headers["content-type"].partition(";")[0]


def dailies():
    """A digest of every level's daily puzzles, on each fourth day of their first year."""
    from kletka.sudoku.daily import daily_puzzle

    days = [date(2025, 1, 1) + timedelta(offset) for offset in range(0, 365, 4)]
    return {
        level: sha256(" ".join(str(daily_puzzle(day, level)) for day in days).encode()).hexdigest()
        for level in ("easy", "medium", "hard", "expert")
    }


def _printed(command):
    words = [sys.executable, "-m", "kletka", *command.split()]
    return subprocess.run(words, capture_output=True, encoding="utf-8", check=True).stdout


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data) as server, server.visitor() as visitor:
        release = {
            "names": names(),
            "flags": flags(),
            "routes": routes(visitor),
            "addresses": {address: media_type(visitor, address) for address in ADDRESSES},
            "seeded": {command: _printed(command) for command in SEEDED},
            "dailies": dailies(),
        }
    parts = (
        f'"{part}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(facts.items()))
        + "\n}"
        for part, facts in release.items()
    )
    Path(sys.argv[1]).write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
