"""The whole games among a round's tasks. Each is a saved game of the round's owner, which names its task.

The round records `3 open`, `3 hint 7` after seven moves, and `3 right` once the game is seen to be solved.
"""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kletka.app.classes.saved import OWNER
from kletka.app.rounds.saved import RoundPlay
from kletka.app.workbench import Visit, Workbench
from kletka.errors import BadInputError, ConflictError, IllegalMoveError, NotFoundError
from kletka.play.saved import Change, SavedPlay
from kletka.play.task import GameTask
from kletka.store import Saved
from kletka.sudoku.playing.saved import SudokuPlay

MOVES = {"sudoku": "/api/sudoku/games/{}/moves", "tile-puzzle": "/api/tiles/puzzles/{}/moves"}
KINDS = tuple(MOVES)


def linked(setup: Mapping[str, Any], round: str, task: int) -> dict[str, Any]:
    return {**setup, "round": f"{round}/{task}"}


def link_of(setup: Mapping[str, Any]) -> tuple[str, int]:
    """A game's round and the number of its task, or nothing and 0."""
    round, _, task = str(setup.get("round") or "").partition("/")
    return (round, int(task)) if task.isdecimal() else ("", 0)


def way_back(setup: Mapping[str, Any]) -> str | None:
    round, task = link_of(setup)
    return f"/tasks?round={round}&task={task}&onward=true" if round.isalnum() else None


def games_of(bench: Workbench, owner: str) -> dict[str, dict[int, Saved]]:
    """By round and by task."""
    found = defaultdict[str, dict[int, Saved]](dict)
    for saved in bench.store.games(owner, *KINDS):
        round, task = link_of(saved.setup)
        found[round].setdefault(task, saved)
    return found


def load(visit: Visit, round: str) -> tuple[SavedPlay[RoundPlay], dict[int, Saved]]:
    """A round with the results of its games, and those games."""
    bench = visit.bench
    saved = bench.rounds.find(round, visit.visitor)
    begun = games_of(bench, saved.owner)[round] if saved.setup["purpose"] == "set" else {}
    return settled(bench, bench.rounds.replay(saved), begun), begun


def settled(bench: Workbench, round: SavedPlay[RoundPlay], begun: dict[int, Saved]) -> SavedPlay[RoundPlay]:
    for task, work in enumerate(round.play.work, 1):
        if task in begun and begun[task].solved and not work.is_over:
            round = _noted(bench, round, f"{task} right")
    return round


async def begin(visit: Visit, round: str, number: int) -> str:
    """The address of a task's game, which is begun if need be."""
    bench, call = visit.bench, visit.runner.call
    saved, begun = await call(load, visit, round)
    if number > len(saved.play.work) or not isinstance(task := saved.play.task(number - 1), GameTask):
        raise BadInputError("task-sets.no-game")
    setup = {} if number in begun else await visit.quick.run(task.setup)

    def once() -> str:
        owner, (saved, begun) = bench.rounds.find(round, visit.visitor).owner, load(visit, round)
        game = begun.get(number) or bench.saves[task.game].start(owner, linked(setup, round, number))
        if owner != visit.visitor:
            bench.store.admit(game.id, visit.visitor)
        if not saved.play.work[number - 1].last:
            _noted(bench, saved, f"{number} open")
        return game.id

    async with bench.opening:
        game = await call(once)
    return f"/sudoku/play?game={game}" if task.game == "sudoku" else f"/tiles/puzzles/{game}"


def has_hints(bench: Workbench, round: Saved) -> bool:
    """A class has them as its teacher now says, and homework as its link said."""
    classes = bench.classes.of(round.owner) if round.owner.startswith(OWNER) else []
    return not round.setup.get("no_hints") and all(bench.classes.replay(each).play.hints for each in classes)


def require_hints(bench: Workbench, round: Saved) -> None:
    if not has_hints(bench, round):
        raise IllegalMoveError("classes.hints-off")


def hints_are_off(visit: Visit, game: str) -> bool:
    """For a game that may be a round's task."""
    saved = visit.bench.store.get(game, visit.visitor)
    with suppress(NotFoundError):
        return not has_hints(visit.bench, visit.bench.rounds.find(link_of(saved.setup)[0], saved.owner))
    return False


def take_hint(visit: Visit, game: str) -> None:
    """Count it against the game's task, if it has one, and once in a position."""
    bench, saved = visit.bench, visit.bench.store.get(game, visit.visitor)
    round, task = link_of(saved.setup)
    with suppress(NotFoundError):
        require_hints(bench, found := bench.rounds.find(round, saved.owner))
        moves = str(sum(not event.text.endswith(("hint", "clock")) for event in bench.store.events(game)))
        loaded = bench.rounds.replay(found)
        if any(not work.is_over and work.answer != moves for work in loaded.play.work[task - 1 : task]):
            _noted(bench, loaded, f"{task} hint {moves}")


def wrong_cells(play: SudokuPlay) -> list[int]:
    return play.game.sheet.grid.wrong_cells(play.setup.grid(play.setup.solution))


def _noted(bench: Workbench, round: SavedPlay[RoundPlay], event: str) -> SavedPlay[RoundPlay]:
    """If somebody has just been quicker, it is left for the next look."""
    with suppress(ConflictError):
        return bench.rounds.record(round, Change(round.play.after(event), [event]))
    return round
