"""A match as text that people can keep and send: a header, then one action a line, seats counted from 1.

game chomp
player Anna
player strong
option board 3x5
1 3,4
2 1,1
"""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from kletka.errors import BadInputError, KletkaError, LimitError
from kletka.play.game import CHANCE, Game
from kletka.play.match import FORFEITS, Match

MAX_LINES = 5000

_LINE = re.compile(
    r"(game|player|option|chance|resign|timeout|\d)[.:]?(?:[\s;]+(.*))?", re.IGNORECASE | re.ASCII
)


class Transcript(NamedTuple):
    match: Match[Any, Any]
    names: Sequence[str]


class _Line(NamedTuple):
    number: int
    word: str
    rest: str


def write(match: Match[Any, Any], names: Sequence[str]) -> str:
    """Until the game is over, only what an onlooker may see."""
    lines = [f"game {match.game.name}"]
    lines += [f"player {_one_line(name)}" for name in names]
    lines += [f"option {name} {_one_line(value)}" for name, value in match.options.items()]
    for state, action in zip(match.states, match.actions, strict=False):
        text = action if match.turn is None else state.disclose(action, None)
        lines.append(f"{'chance' if state.turn in (CHANCE, None) else (state.turn or 0) + 1} {text}")
    if match.forfeit:
        lines.append(f"{match.forfeit.cause} {match.forfeit.seat + 1}")
    return "".join(f"{line.rstrip()}\n" for line in lines)


def read(text: str, load: Callable[[str], Game[Any, Any]], rng: Random) -> Transcript:
    """The match in `text`, with any secrets dealt afresh. `load` finds a game by its name."""
    first, *lines = _lines(text)
    game = load(first.rest.lower())
    names = [line.rest for line in lines if line.word == "player"]
    settings = [line.rest.partition(" ") for line in lines if line.word == "option"]
    match = Match.replay(game, len(names), {name.lower(): value.lower() for name, _, value in settings}, ())
    played = [line for line in lines if line.word == "chance" or line.word.isdecimal()]
    texts = game.fill_in(match.seats, match.options, [line.rest for line in played], rng)
    filled = dict(zip(played, texts, strict=True))
    for line in lines:
        try:
            if line in filled:
                actor = int(line.word) - 1 if line.word.isdecimal() else line.word
                match = match.after(f"{actor} {filled[line]}")
            elif line.word in FORFEITS and re.fullmatch("[0-9]", line.rest):
                match = match.after(f"{line.word} {int(line.rest) - 1}")
            elif line.word not in ("player", "option"):
                raise BadInputError("play.bad-event", event=f"{line.word} {line.rest}"[:60])
        except KletkaError as error:
            raise BadInputError("play.on-line", line=line.number, reason=error.message) from None
    return Transcript(match.dealt(rng), names)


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
