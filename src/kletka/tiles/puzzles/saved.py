"""A puzzle in progress as the store keeps it: a set-up, and moves as text.

The moves are `lay PIECE X,Y TURN`, `lift PIECE`, `undo` and `restart`, which can be undone too.
"""

import re
from collections.abc import Iterable, Mapping

from kletka.errors import BadInputError, IllegalMoveError
from kletka.tiles.puzzles.puzzle import Hint, Layout, Placement, Puzzle, with_piece
from kletka.tiles.puzzles.serpent import Serpent
from kletka.tiles.puzzles.solitaire import Solitaire
from kletka.tiles.puzzles.tantrix import (
    Loop,
    Pyramid,
    TantrixPuzzle,
    parse_colour,
    parse_numbers,
    spell_numbers,
)

KIND = "tile-puzzle"

_TANTRIX: dict[str, type[TantrixPuzzle]] = {"loop": Loop, "pyramid": Pyramid, "solitaire": Solitaire}
_MOVE = re.compile(r"lift ([0-9]{1,3})|lay ([0-9]{1,3}) (-?[0-9]{1,6}),(-?[0-9]{1,6}) ([0-9])")


def setup_of(puzzle: Puzzle) -> dict[str, str]:
    if not isinstance(puzzle, TantrixPuzzle):
        return {"puzzle": "serpent", "card": str(puzzle)}
    name = next(name for name, kind in _TANTRIX.items() if isinstance(puzzle, kind))
    return {"puzzle": name, "tiles": spell_numbers(puzzle.numbers), "colour": puzzle.colour}


def puzzle_of(setup: Mapping[str, str]) -> Puzzle:
    if setup["puzzle"] == "serpent":
        return Serpent.parse(setup["card"])
    return _TANTRIX[setup["puzzle"]](parse_numbers(setup["tiles"]), parse_colour(setup["colour"]))


def move_of(hint: Hint) -> str:
    if hint.placement is None:
        return f"lift {hint.piece}"
    (x, y), turn = hint.placement
    return f"lay {hint.piece} {x},{y} {turn}"


class Progress:
    """A puzzle, and the layouts that undoing would go back through."""

    def __init__(self, puzzle: Puzzle, saved_moves: Iterable[str] = ()) -> None:
        self.puzzle = puzzle
        self.history: list[Layout] = [{}]
        self.moves = 0
        for move in saved_moves:
            self.play(move, trusted=True)

    @property
    def layout(self) -> Layout:
        return self.history[-1]

    def play(self, move: str, *, trusted: bool = False) -> None:
        """A `trusted` move was checked when it was made, and is replayed without the rules' cost."""
        if move == "undo":
            if len(self.history) == 1:
                raise IllegalMoveError("tiles.puzzle.nothing-to-undo")
            self.history.pop()
        elif move == "restart":
            self.history.append({})
        elif not (found := _MOVE.fullmatch(move)):
            raise BadInputError("tiles.puzzle.not-a-move", text=move[:40])
        elif found[1]:
            self.history.append(self.puzzle.lift(self.layout, int(found[1])))
        else:
            piece, x, y, turn = map(int, found.groups()[1:])
            lay = with_piece if trusted else self.puzzle.lay
            self.history.append(lay(self.layout, piece, Placement((x, y), turn)))
        self.moves += 1
