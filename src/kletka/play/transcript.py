"""A match as text that people can keep and send: a header, then one action a line, seats counted from 1.

game chomp
player Anna
player strong
option board 3x5
1 3,4
2 1,1

A player with a robot's name is that robot, so a person of that name is put in quotes.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from kletka.errors import BadInputError, KletkaError, LimitError
from kletka.play.game import CHANCE, Game
from kletka.play.match import FORFEITS, Forfeit, Match
from kletka.play.record import as_told

MAX_LINES = 5000

_LINE = re.compile(
    r"(game|player|option|chance|resign|timeout|leave|\d)[.:]?(?:[\s;]+(.*))?", re.IGNORECASE | re.ASCII
)
_LEAVING = re.compile(r"([1-9])(?:[ ;]+(resign|timeout))?", re.IGNORECASE | re.ASCII)


class Transcript(NamedTuple):
    match: Match[Any, Any]
    names: Sequence[str]


class _Line(NamedTuple):
    number: int
    word: str
    rest: str


def person(name: str, game: Game[Any, Any]) -> str:
    """A person's name as it is written, so that it is not taken for a robot's."""
    name = _one_line(name)
    return f'"{name}"' if name.strip('"') in game.robots else name


def persons_name(written: str, game: Game[Any, Any]) -> str:
    """The reverse of `person`."""
    return written[1:-1] if person(written[1:-1], game) == written else written


def write(match: Match[Any, Any], names: Sequence[str]) -> str:
    """Finished turns only; and until the game is over, only what an onlooker may see."""
    match = as_told(match)
    lines = [f"game {match.game.name}"]
    lines += [f"player {_one_line(name)}" for name in names]
    lines += [f"option {name} {_one_line(value)}" for name, value in match.options.items()]
    for state, action in zip(match.states, match.actions, strict=False):
        if isinstance(action, Forfeit):
            lines.append(_leaving(action))
            continue
        text = action if match.turn is None else state.disclose(action, None)
        lines.append(f"{'chance' if state.turn in (CHANCE, None) else (state.turn or 0) + 1} {text}")
    if match.forfeit:
        cause, seat = match.forfeit
        lines.append(f"{cause} {seat + 1}" if match.stopped else _leaving(match.forfeit))
    return "".join(f"{line.rstrip()}\n" for line in lines)


def read(text: str, load: Callable[[str], Game[Any, Any]], rng: Random) -> Transcript:
    """The match in `text`, with any secrets dealt afresh. `load` finds a game by its name."""
    first, *lines = _lines(text)
    game = load(first.rest.lower())
    names = [line.rest for line in lines if line.word == "player"]
    settings = [line.rest.partition(" ") for line in lines if line.word == "option"]
    match = Match.replay(game, len(names), {name.lower(): value.lower() for name, _, value in settings}, ())
    played = [line for line in lines if line.word in ("chance", "leave") or line.word.isdecimal()]
    texts = game.fill_in(match.seats, match.options, [_text(line) for line in played], rng)
    filled = dict(zip(played, texts, strict=True))
    for line in lines:
        try:
            if line.word == "leave":
                match = _after_leaving(match, line)
            elif line in filled:
                actor = int(line.word) - 1 if line.word.isdecimal() else line.word
                match = match.after(f"{actor} {filled[line]}")
            elif line.word in FORFEITS and re.fullmatch("[0-9]", line.rest):
                match = match.after(f"{line.word} {int(line.rest) - 1}")
            elif line.word not in ("player", "option"):
                raise BadInputError("play.bad-event", event=f"{line.word} {line.rest}"[:60])
        except KletkaError as error:
            raise BadInputError("play.on-line", line=line.number, reason=error.message) from None
    return Transcript(match.dealt(rng), names)


def _leaving(forfeit: Forfeit) -> str:
    return f"leave {forfeit.seat + 1} {forfeit.cause}"


def _text(line: _Line) -> str:
    found = _LEAVING.fullmatch(line.rest) if line.word == "leave" else None
    return f"leave {found[1]}" if found else line.rest


def _after_leaving(match: Match[Any, Any], line: _Line) -> Match[Any, Any]:
    if found := _LEAVING.fullmatch(line.rest):
        with suppress(BadInputError):  # which would count the seat from 0
            return match.after(f"leave {int(found[1]) - 1} {(found[2] or 'resign').lower()}")
    raise BadInputError("play.bad-event", event=f"leave {line.rest}"[:60])


def _lines(text: str) -> list[_Line]:
    """From the `game` line on; a title or a greeting may stand above it."""
    rows = text.removeprefix("\ufeff").splitlines()
    if len(rows) > MAX_LINES:
        raise LimitError("play.long-transcript", limit=MAX_LINES)
    lines: list[_Line] = []
    for number, row in enumerate(map(_one_line, rows), 1):
        found = _LINE.fullmatch(row)
        if found and (lines or re.fullmatch(r"game\W+[a-z-]+", row, re.IGNORECASE)):
            lines.append(_Line(number, found[1].lower(), found[2] or ""))
        elif lines and row and not row.startswith("#"):
            reason = BadInputError("play.bad-event", event=row[:60]).message
            raise BadInputError("play.on-line", line=number, reason=reason)
    if not lines:
        raise BadInputError("play.no-game-line")
    return lines


def _one_line(text: str) -> str:
    return " ".join(text.split())
