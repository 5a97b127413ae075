"""All of a visitor's games as one file, which carries them to another phone or server.

A game is known by its kind and the moment when it began, since its id may be taken where it arrives.
"""

from collections import Counter
from collections.abc import AsyncGenerator, Iterator, Mapping, Sequence
from contextlib import aclosing, suppress
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from kletka.app.classes.saved import OWNER
from kletka.app.matches.saved import MatchPlay
from kletka.app.matches.setup import PEOPLE, Seat, Setup
from kletka.app.rounds.frame import frame
from kletka.app.rounds.games import link_of, linked
from kletka.app.rounds.saved import RoundPlay
from kletka.app.sudoku.titles import title
from kletka.app.workbench import Visit
from kletka.errors import BadInputError, ConflictError, KletkaError, LimitError
from kletka.jobs import Job, Progress
from kletka.messages import say
from kletka.play.saved import DAMAGE, Play, SavedPlay, judged
from kletka.store import Event, Outcome, Saved, Store
from kletka.store.log import MAX_EVENTS, MAX_GAMES
from kletka.sudoku.playing.game import Game
from kletka.sudoku.playing.saved import Setup as SudokuSetup
from kletka.sudoku.playing.saved import SudokuPlay
from kletka.sudoku.solving.solver import solve
from kletka.tiles.puzzles.saved import PuzzlePlay

VERSION = 1
MAX_FILE_BYTES = 50_000_000

Moment = Annotated[float, Field(ge=0, lt=2**35)]
Fate = Literal["added", "continued", "known", "damaged"]

_PLAYS: dict[str, type[Play]] = {
    kind: play for play in (SudokuPlay, PuzzlePlay, MatchPlay, RoundPlay) for kind in play.kinds
}


class Carried(BaseModel):
    id: str = Field(pattern="^[0-9a-f]{16}$")
    kind: str
    setup: dict[str, Any]
    created: Moment
    events: list[tuple[str, Moment, str | None]] = Field(max_length=MAX_EVENTS)

    @property
    def log(self) -> list[Event]:
        return list(map(Event._make, self.events))


class Luggage(BaseModel):
    kletka: Literal["games"]
    version: int
    #: Each is a `Carried`, unless it is damaged.
    games: list[Any] = Field(max_length=MAX_GAMES)


def export(visit: Visit) -> str:
    """A game with friends goes only once it is over, since its log tells what they hold.

    Work in a class stays there.
    """
    store = visit.bench.store
    games = [
        Carried(
            id=saved.id,
            kind=saved.kind,
            setup=_at_one_screen(store, saved) if saved.code else saved.setup,
            created=saved.created,
            events=list(store.events(saved.id)),
        )
        for saved in store.games(visit.visitor, *_PLAYS)
        if (saved.outcomes or not saved.code) and not saved.owner.startswith(OWNER)
    ]
    return Luggage(kletka="games", version=VERSION, games=games).model_dump_json()


async def take_in(visit: Visit, file: bytes) -> AsyncGenerator[Progress | dict[str, Any], None]:
    """Progress, then how many games met each `Fate`, with a `text` that says so. No move is ever replaced."""
    call = visit.runner.call
    games, damaged = await call(_read, file)
    new = await call(lambda: [at for at, game in enumerate(games) if not _is_known(visit, game)])
    fates: list[Fate] = ["known"] * len(games)
    rounds = {game.id: game for game in games if game.kind in RoundPlay.kinds}
    async with aclosing(visit.long.stream(_checked, [games[at] for at in new])) as checked:
        done = 0
        async for outcomes in checked:
            at, done = new[done], done + 1
            game = await call(_relinked, visit, games[at], rounds)
            fates[at] = await _keep(visit, game, outcomes) if isinstance(outcomes, list) else "damaged"
            yield Progress(done, len(new))
    yield _report(games, fates, damaged)


def _report(games: Sequence[Carried], fates: Sequence[Fate], unread: int) -> dict[str, Any]:
    """As My games lists them: a round and its tasks' games are one set of tasks."""
    rounds: dict[str, Fate] = {}
    plain = Counter[Fate](damaged=unread)
    for game, fate in zip(games, fates, strict=True):
        if fate == "damaged":
            plain[fate] += 1
        elif game.kind in RoundPlay.kinds:
            rounds[game.id] = fate
        elif (round := link_of(game.setup)[0]) not in rounds:
            plain[fate] += 1
        elif rounds[round] == "known" != fate:
            rounds[round] = "continued"
    sets = Counter(rounds.values())
    told = [
        say(f"{table}.{fate}", count=counts[fate])
        for fate in get_args(Fate)
        for table, counts in (("my-games.carry", plain), ("my-games.carry.sets", sets))
        if counts[fate]
    ]
    met = {fate: plain[fate] + sets[fate] for fate in get_args(Fate)}
    return {**met, "text": " ".join(told) or say("my-games.carry.empty")}


def _at_one_screen(store: Store, saved: Saved) -> dict[str, Any]:
    setup = Setup.model_validate(saved.setup)
    for seat, guest in store.guests(saved.id).items():
        setup.seats[seat] = Seat(player="human", name=guest.name)
    return setup.model_dump()


def _read(file: bytes) -> tuple[list[Carried], int]:
    """The games, the oldest first, and how many more could not be read."""
    try:
        luggage = Luggage.model_validate_json(file.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError:
        raise BadInputError("my-games.carry.not-ours") from None
    if luggage.version > VERSION:
        raise BadInputError("my-games.carry.newer")
    games = []
    for game in luggage.games:
        with suppress(ValidationError):
            games.append(Carried.model_validate(game))
    return sorted(games, key=lambda game: game.created), len(luggage.games) - len(games)


def _checked(job: Job, games: Sequence[Carried]) -> Iterator[list[Outcome] | None]:
    """For each game its outcomes, found by replaying it, or None if it does not replay."""
    for game in games:
        try:
            play, outcomes = judged(_PLAYS[game.kind], game.setup, game.created, game.log)
            _check_setup(game, play)
        except (*DAMAGE, KletkaError):
            yield None
        else:
            yield outcomes


def _check_setup(game: Carried, play: Play) -> None:
    """What a replay takes on trust."""
    if isinstance(play, SudokuPlay):
        title(TypeAdapter(SudokuSetup).validate_python(game.setup))
        if play.setup.size != play.game.puzzle.shape.size or not _has_its_solution(play):
            raise ValueError(game.setup)
    elif isinstance(play, MatchPlay):
        strangers = {seat.player for seat in play.setup.seats} - {*PEOPLE, *play.match.game.robots}
        if strangers or play.setup.is_room or play.setup.game != game.kind:
            raise ValueError(game.setup)
    elif isinstance(play, RoundPlay):
        for at in range(len(play.work)):
            frame(SavedPlay(game.id, game.created, play), at + 1)


def _has_its_solution(play: SudokuPlay) -> bool:
    puzzle, solution = play.game.puzzle, play.setup.grid(play.setup.solution)
    try:
        return solve(puzzle) == solution
    except LimitError:  # a faster machine proved that it is the only one
        kept = all(given in (0, digit) for given, digit in zip(puzzle.digits, solution.digits, strict=True))
        return kept and solution.shape == puzzle.shape and Game(solution).solved


def _begins(log: Sequence[Event], start: Sequence[Event]) -> bool:
    return [event.text for event in log[: len(start)]] == [event.text for event in start]


def _twins(visit: Visit, game: Carried) -> list[tuple[Saved, list[Event]]]:
    store = visit.bench.store
    return [(twin, store.events(twin.id)) for twin in store.begun_at(visit.visitor, game.kind, game.created)]


def _is_known(visit: Visit, game: Carried) -> bool:
    return any(_begins(events, game.log) for _, events in _twins(visit, game))


def _relinked(visit: Visit, game: Carried, rounds: Mapping[str, Carried]) -> Carried:
    """A task's game names its round, which came before it and may have another id here."""
    round, task = link_of(game.setup)
    for twin, events in _twins(visit, rounds[round]) if round in rounds else ():
        if _begins(events, rounds[round].log):
            return game.model_copy(update={"setup": linked(game.setup, twin.id, task)})
    return game


async def _keep(visit: Visit, game: Carried, outcomes: Sequence[Outcome]) -> Fate:
    """A game that went on elsewhere is continued. One that went on in both places is kept both ways."""
    store, call, log = visit.bench.store, visit.runner.call, game.log
    async with visit.bench.importing:
        if await call(_is_known, visit, game):  # the same file may be coming through another tab
            return "known"
        for twin, events in await call(_twins, visit, game):
            if twin.setup == game.setup and _begins(log, events):
                later = [outcome for outcome in outcomes if outcome.number > len(events)]
                with suppress(ConflictError):
                    await call(store.append, twin.id, len(events), log[len(events) :], later)
                    await visit.bench.lobby.forget(twin.id)
                    return "continued"
        saved = await call(
            store.create, game.kind, visit.visitor, game.setup, log, outcomes, like=(game.id, game.created)
        )
        visit.bench.saves[game.kind].forget(saved.id)
    return "added"
