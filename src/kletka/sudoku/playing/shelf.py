"""One player's saved games of Sudoku, and their best times.

A save is a `Setup` and the game's moves. The move that solves the puzzle is followed by a last event,
`312 solved 2`: the clock and the number of hints. So lists of games need no replay.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import NamedTuple

from kletka.errors import ConflictError
from kletka.store import Saved, Store
from kletka.sudoku.logic.levels import LEVELS, level
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.playing.game import Game, Move
from kletka.sudoku.solving.solver import solve

KIND = "sudoku"
BEST_TIMES = 5


@dataclass(frozen=True)
class Setup:
    """`day` is the date of a daily puzzle and `technique` what a practice puzzle teaches.

    A game that is not `timed` began with some cells filled in or was played before, and sets no best time.
    """

    size: int
    symbols: str
    puzzle: str
    solution: str
    level: str
    day: str | None = None
    technique: str | None = None
    timed: bool = True

    @staticmethod
    def of(puzzle: Grid, known_level: str | None = None) -> "Setup":
        """Raises as `solve` does unless the puzzle has exactly one solution."""
        size, solution = puzzle.shape.size, solve(puzzle)
        return Setup(size, puzzle.symbols[:size], str(puzzle), str(solution), known_level or level(puzzle))

    def grid(self, text: str) -> Grid:
        """The grid that `puzzle` or `solution` spells."""
        return Grid(Shape.of(self.size), tuple(self.symbols.find(sign) + 1 for sign in text), self.symbols)


class SavedGame(NamedTuple):
    id: str
    setup: Setup
    game: Game
    number: int  # of events so far


class Summary(NamedTuple):
    id: str
    setup: Setup
    updated: float
    begun: bool
    solved: bool
    seconds: int
    hints: int  # known once it is solved


class Shelf:
    def __init__(self, store: Store, owner: str) -> None:
        self._store = store
        self._owner = owner

    def start(self, setup: Setup, moves: Sequence[Move] = ()) -> SavedGame:
        game = Game(setup.grid(setup.puzzle))
        events = _played(game, moves)
        saved = self._store.create(KIND, self._owner, asdict(setup), events)
        return SavedGame(saved.id, setup, game, len(events))

    def load(self, game_id: str) -> SavedGame:
        setup = Setup(**self._store.get(game_id, self._owner, KIND).setup)
        replay = _replay_of(game_id)
        known = next(iter(replay), None)  # taken before the events, so that it cannot be ahead of them
        events = [event.text for event in self._store.events(game_id)]
        done, game = known or (0, Game(setup.grid(setup.puzzle)))
        game = copy(game)
        for text in events[done:]:
            if " solved " not in text:
                game.play(Move.parse(text, game.puzzle.shape))
        replay[:] = [(len(events), copy(game))]
        return SavedGame(game_id, setup, game, len(events))

    def latest(self, wanted: Callable[[Summary], bool]) -> SavedGame | None:
        """Of the games that are wanted, the one played last."""
        return next((self.load(each.id) for each in self.summaries() if wanted(each)), None)

    def play(self, saved: SavedGame, number: int, moves: Sequence[Move]) -> SavedGame:
        """Make and record all of `moves` or none. `number` is how many events their sender has seen."""
        if number != saved.number:
            raise ConflictError("store.conflict")
        events = _played(saved.game, moves)
        self._store.append(saved.id, number, events)
        return saved._replace(number=number + len(events))

    def delete(self, game_id: str) -> None:
        self._store.delete(self._store.get(game_id, self._owner, KIND).id, self._owner)

    def summaries(self) -> list[Summary]:
        """Every game, the last played first."""
        return [_summary(saved) for saved in self._store.games(self._owner, KIND)]

    def best_times(self) -> dict[tuple[int, str], list[Summary]]:
        """For each size and level, the quickest games. Those without hints come before any with them."""
        solved = [each for each in self.summaries() if each.solved and each.setup.timed]
        tables = defaultdict(list)
        for each in sorted(solved, key=lambda each: (each.hints > 0, each.seconds, each.updated)):
            tables[each.setup.size, each.setup.level].append(each)
        order = sorted(tables, key=lambda key: (key[0], LEVELS.index(key[1])))
        return {key: tables[key][:BEST_TIMES] for key in order}


@lru_cache(maxsize=256)
def _replay_of(game_id: str) -> list[tuple[int, Game]]:
    """Room for a game as it stood after so many events. A log only grows, so a replay can resume there."""
    return []


def _played(game: Game, moves: Sequence[Move]) -> list[str]:
    for move in moves:
        game.play(move)
    events = [move.text(game.puzzle.shape) for move in moves]
    return [*events, f"{game.seconds} solved {game.hints}"] if moves and game.solved else events


def _summary(saved: Saved) -> Summary:
    seconds, action, *rest = (saved.last or "0 clock").split(" ")
    solved = action == "solved"
    hints = int(rest[0]) if solved else 0
    return Summary(
        saved.id, Setup(**saved.setup), saved.updated, bool(saved.last), solved, int(seconds), hints
    )
