"""What one visitor is shown of a match. Nothing else about a match in progress leaves the server."""

from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from kletka.app.matches import presenters
from kletka.app.matches.live import LiveMatch
from kletka.messages import current_language, listing, say
from kletka.play.game import CHANCE
from kletka.play.match import Match

TOLD_LINES = 8


class Player(BaseModel):
    name: str
    mark: str
    score: int | None
    seconds: float | None
    absent: bool
    won: bool
    out: bool  # eliminated, or has left
    note: str


class Frame(BaseModel):
    version: int
    number: int  # of events so far; a move names the number that it answers
    board: dict[str, Any]
    seat: int | None  # whose view the board is
    turn: int | None
    active: bool
    over: bool
    step: int
    stops: list[int]  # the steps at which a replay can pause
    names: list[str]
    players: list[Player]
    status: str
    told: list[tuple[str, str]]
    curtain: bool  # the players at this screen have secrets from each other
    ticking: bool
    can_undo: bool
    can_resign: bool
    rematch: str | None
    trouble: str | None
    actions: list[str]


def frame(live: LiveMatch, visitor: str, step: int | None = None, actions: bool = False) -> bytes:
    """The JSON of a `Frame`: the present, with its legal `actions` if asked, or after `step` actions."""
    match, names, mine = live.match, live.names, live.seats_of(visitor)
    stops = [index for index, state in enumerate(match.states) if state.turn != CHANCE]
    present = step is None or step >= stops[-1]
    step = max((stop for stop in stops if step is None or stop <= step), default=stops[0])
    state = match.states[step]
    turn = match.turn if present else state.turn
    over = match.turn is None
    if len(mine) == 1:
        seat: int | None = mine[0]
    else:
        seat = turn if over or (present and turn in mine) else None
    active = present and turn in mine and not live.free_seats
    presenter, view = presenters.load(match.game.name), state.view(seat)
    # Where nothing is hidden the view is the state itself, and one drawing serves every seat.
    drawn, key = live.drawn if present else {}, (None if view is state else seat, current_language.get())
    if key not in drawn:
        drawn[key] = to_json(presenter.present(view))
    clocks = live.seconds_left() if live.setup.clock else None
    players = [
        Player(
            name=name,
            mark=presenter.seat_mark(index, view),
            score=state.scores[index] if state.scores else None,
            seconds=clocks[index] if clocks and not live.setup.seats[index].is_robot else None,
            absent=index in live.free_seats,
            won=present and over and index in match.winners,
            out=index in state.out,
            note=say("matches.notes.absent")
            if index in live.free_seats
            else say("matches.notes.out")
            if index in state.out
            else "",
        )
        for index, name in enumerate(names)
    ]
    shown = Frame(
        version=live.version,
        number=live.game.number,
        board={},
        seat=seat,
        turn=turn,
        active=active,
        over=over,
        step=step,
        stops=stops,
        names=names,
        players=players,
        status=status(live, mine)
        if present
        else say("matches.status.replay", at=stops.index(step) + 1, of=len(stops)),
        told=_told(match, names, step),
        curtain=active and len(mine) > 1 and _has_secrets(match),
        ticking=present and live.is_ticking,
        can_undo=not live.setup.is_room and any(state.turn in mine for state in match.states[:-1]),
        can_resign=not over and not live.free_seats and bool({*mine} - {*match.state.out}),
        rematch=live.game.play.rematch,
        trouble=live.trouble.describe() if live.trouble else None,
        actions=[str(action) for action in state.legal_actions()] if actions and active else [],
    )
    # The board is most of a frame, so it is encoded once and spliced in for everyone who looks.
    return b'{"board":%b,%b' % (drawn[key], to_json(shown, exclude={"board"})[1:])


def status(live: LiveMatch, mine: list[int]) -> str:
    match, names = live.match, live.names
    if match.turn is None:
        cause = match.forfeit and say(f"matches.status.{match.forfeit.cause}", name=names[match.forfeit.seat])
        return " ".join(filter(None, [cause, _result(match, names, mine)]))
    if live.free_seats:
        return say("matches.status.gathering", count=len(live.free_seats))
    if mine == [match.turn]:
        return say("matches.status.yours")
    thinks = live.setup.seats[match.turn].is_robot
    turn = say("matches.status.thinking" if thinks else "matches.status.theirs", name=names[match.turn])
    return f"{say('matches.status.you-are-out')} {turn}" if mine and {*mine} <= {*match.state.out} else turn


def _result(match: Match[Any, Any], names: list[str], mine: list[int]) -> str:
    winners = [names[seat] for seat in match.winners]
    if match.seats == 1:
        return say("play.over")
    if len(winners) != 1:
        return say("matches.status.shared", names=listing(winners)) if winners else say("matches.status.draw")
    if list(match.winners) == mine:
        return say("matches.status.you-won")
    return say("matches.status.won", name=winners[0])


def _told(match: Match[Any, Any], names: list[str], step: int) -> list[tuple[str, str]]:
    """The last few actions in words, the latest first."""
    lines = []
    for index in reversed(range(step)):
        state = match.states[index]
        if words := state.narrate(match.actions[index]):
            lines.append(("" if state.turn in (None, CHANCE) else names[state.turn or 0], words.describe()))
        if len(lines) == TOLD_LINES:
            break
    return lines


def _has_secrets(match: Match[Any, Any]) -> bool:
    pairs = zip(match.states, match.actions, strict=False)
    return any(state.disclose(action, None) != str(action) for state, action in pairs)
