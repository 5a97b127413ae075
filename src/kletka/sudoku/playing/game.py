"""A game of Sudoku in progress: what the player has written, and the moves that led there.

A game is its puzzle and a list of moves. Each move is one line of text, such as `95 write r4c7=5`:
the clock in seconds, the action, and the cells it touches with their digits.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, cast, get_args

from kletka.errors import BadInputError, IllegalMoveError
from kletka.jobs import Watcher
from kletka.sudoku.logic.hints import Hint, Mistake, hint, mistake
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.masks import members
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.model.step import Step

#: `write` also rubs the digit out of the notes of the cell's peers, and `write-only` leaves them.
#: `strike` is a removal that a hint made. `hint` only counts a hint, and `clock` only saves the time.
Action = Literal[
    "write", "write-only", "erase", "note", "strike", "fill-notes", "clear-notes",
    "undo", "redo", "restart", "hint", "clock",
]  # fmt: skip

_MARK = re.compile(r"r(\d{1,2})c(\d{1,2})(?:=(\d{1,2}))?")


class Move(NamedTuple):
    """`marks` are the cells acted on, each with its digit, or with 0 when the action needs none."""

    action: Action
    marks: tuple[Candidate, ...] = ()
    seconds: int = 0

    @staticmethod
    def parse(text: str, shape: Shape) -> "Move":
        seconds, _, rest = text.partition(" ")
        action, *words = rest.split(" ")
        found = [match for word in words if (match := _MARK.fullmatch(word))]
        numbers = [[int(number) for number in match.groups("0")] for match in found]
        inside = all(row in shape.digits and column in shape.digits for row, column, _ in numbers)
        if not (
            re.fullmatch(r"\d{1,9}", seconds)
            and action in get_args(Action)
            and len(found) == len(words)
            and inside
        ):
            raise BadInputError("sudoku-play.bad-move", text=text)
        marks = tuple(Candidate(shape.cell(row, column), digit) for row, column, digit in numbers)
        return Move(cast(Action, action), marks, int(seconds))

    @staticmethod
    def of(step: Step, *, tidy: bool = True) -> "Move":
        """The move that carries out a deduction."""
        if step.place:
            return Move("write" if tidy else "write-only", step.place)
        return Move("strike", step.remove)

    def text(self, shape: Shape) -> str:
        marks = ["r{}c{}".format(*shape.place(cell)) + (f"={d}" if d else "") for cell, d in self.marks]
        return " ".join([str(self.seconds), self.action, *marks])


@dataclass(frozen=True)
class Sheet:
    """What is on the paper. `notes[cell]` is a mask of digits; it stays, unseen, under a written digit.

    `struck` holds the candidates ruled out on purpose. It tells a crossed-out digit from one that the
    player has not pencilled in yet.
    """

    grid: Grid
    notes: tuple[int, ...]
    struck: frozenset[Candidate] = frozenset()

    @staticmethod
    def of(puzzle: Grid) -> "Sheet":
        return Sheet(puzzle, (0,) * len(puzzle.digits))

    def pencilled(self) -> list[tuple[int, ...]]:
        """The notes that show in each cell."""
        return [
            () if digit else members(notes) for digit, notes in zip(self.grid.digits, self.notes, strict=True)
        ]

    def ruled_out(self) -> list[Candidate]:
        return sorted(mark for mark in self.struck if not self.grid.digits[mark.cell])

    def written(self, marks: Sequence[Candidate], *, tidy: bool) -> "Sheet":
        """Writing a digit that is already there takes it out again."""
        if all(self.grid.digits[cell] == digit for cell, digit in marks):
            return self.erased(cell for cell, _ in marks)
        grid, notes = self.grid, list(self.notes)
        for cell, digit in marks:
            grid = grid.with_digit(cell, digit)
            for peer in grid.shape.peers[cell] if tidy else ():
                notes[peer] &= ~(1 << digit)
        return Sheet(grid, tuple(notes), self.struck)

    def erased(self, cells: Iterable[int]) -> "Sheet":
        """A cell loses its digit or, if it has none, its notes."""
        grid, notes, struck = self.grid, list(self.notes), self.struck
        for cell in cells:
            if grid.digits[cell]:
                grid = grid.with_digit(cell, 0)
            else:
                notes[cell] = 0
                struck = frozenset(mark for mark in struck if mark.cell != cell)
        return Sheet(grid, tuple(notes), struck)

    def noted(self, marks: Sequence[Candidate]) -> "Sheet":
        """The notes are added or, if all of them are there already, crossed out."""
        digits, notes = self.grid.digits, list(self.notes)
        marks = [mark for mark in marks if not digits[mark.cell]]
        if not all(notes[cell] >> digit & 1 for cell, digit in marks):
            for cell, digit in marks:
                notes[cell] |= 1 << digit
            return Sheet(self.grid, tuple(notes), self.struck.difference(marks))
        for cell, digit in marks:
            notes[cell] &= ~(1 << digit)
        # Emptying a cell claims nothing about it, and nor does tidying a digit that a peer holds.
        peers = self.grid.shape.peers
        claims = [
            m for m in marks if notes[m.cell] and all(digits[peer] != m.digit for peer in peers[m.cell])
        ]
        return Sheet(self.grid, tuple(notes), self.struck.union(claims))

    def without(self, marks: Sequence[Candidate]) -> "Sheet":
        """Candidates ruled out. A cell with no notes gets the rest pencilled in, so that the move shows."""
        struck, notes = self.struck.union(marks), list(self.notes)
        possible = replace(self, struck=struck).with_all_notes().notes
        for cell, digit in marks:
            notes[cell] = notes[cell] & ~(1 << digit) or possible[cell]
        return Sheet(self.grid, tuple(notes), struck)

    def with_all_notes(self) -> "Sheet":
        return replace(self, notes=Position.of(self.grid).changed(remove=self.struck).candidates)


def moves_to(position: Position, puzzle: Grid, *, notes: bool) -> list[Move]:
    """The moves that set up a later `position` of `puzzle`, with its candidates as `notes` if asked."""
    written = tuple(Candidate(cell, position.digits[cell]) for cell in puzzle.differences(position.grid))
    moves = [Move("write", written)] if written else []
    if notes:
        possible = Position.of(position.grid).within(position.masks.all_cells, position.masks.all_digits)
        moves += [Move("fill-notes"), Move("strike", tuple(c for c in possible if not position.has(*c)))]
    return moves


class Game:
    """A proper `puzzle` and its player's moves, with undo and redo. A shallow copy is a game of its own."""

    def __init__(self, puzzle: Grid, moves: Iterable[str] = ()) -> None:
        self.puzzle = puzzle
        self.sheet = Sheet.of(puzzle)
        self.past: tuple[Sheet, ...] = ()
        self.undone: tuple[Sheet, ...] = ()
        self.seconds = 0
        self.hints = 0
        for text in moves:
            self.play(Move.parse(text, puzzle.shape))

    @property
    def solved(self) -> bool:
        grid = self.sheet.grid
        return 0 not in grid.digits and not any(grid.clashes())

    def remaining(self) -> list[int]:
        """How many of each digit are still to be written."""
        shape = self.puzzle.shape
        return [max(0, shape.size - self.sheet.grid.digits.count(digit)) for digit in shape.digits]

    def hint(self, progress: Watcher = None, symbols: str | None = None) -> Hint | Mistake | None:
        """Help from the present position. Its sentences write digit d as `symbols[d - 1]`."""
        sheet, puzzle = self.sheet, replace(self.puzzle, symbols=symbols or self.puzzle.symbols)
        return hint(puzzle, sheet.grid.digits, sheet.pencilled(), sheet.ruled_out(), progress=progress)

    def way_back(self) -> int:
        """How many undos lead to the last position that had no mistake in it."""
        sheets = [self.sheet, *reversed(self.past)]
        return next(
            undos
            for undos, sheet in enumerate(sheets)
            if not mistake(self.puzzle, sheet.grid.digits, sheet.ruled_out())
        )

    def play(self, move: Move) -> None:
        if self.solved:
            raise IllegalMoveError("sudoku-play.already-solved")
        self._check(move)
        self.seconds = max(self.seconds, move.seconds)
        if move.action == "hint":
            self.hints += 1
        elif move.action == "undo" and self.past:
            self.past, self.sheet, self.undone = self.past[:-1], self.past[-1], (self.sheet, *self.undone)
        elif move.action == "redo" and self.undone:
            self.past, self.sheet, self.undone = (*self.past, self.sheet), self.undone[0], self.undone[1:]
        elif (sheet := self._edited(move)) != self.sheet:
            self.past, self.sheet, self.undone = (*self.past, self.sheet), sheet, ()

    def _check(self, move: Move) -> None:
        shape = self.puzzle.shape
        digits = (0,) if move.action == "erase" else shape.digits
        if any(cell not in shape.cells or digit not in digits for cell, digit in move.marks):
            raise IllegalMoveError("sudoku-play.off-the-grid", size=shape.size)

    def _edited(self, move: Move) -> Sheet:
        sheet = self.sheet
        # A selection may sweep over givens, which never change.
        marks = [mark for mark in dict.fromkeys(move.marks) if not self.puzzle.digits[mark.cell]]
        match move.action:
            case "write" | "write-only":
                return sheet.written(marks, tidy=move.action == "write")
            case "erase":
                return sheet.erased(cell for cell, _ in marks)
            case "note":
                noted = sheet.noted(marks)
                # A note taken back at once was a slip of the finger, and rules nothing out.
                slip = self.past and (self.past[-1].grid, self.past[-1].notes) == (noted.grid, noted.notes)
                return self.past[-1] if slip and noted != sheet else noted
            case "strike":
                return sheet.without(marks)
            case "fill-notes":
                return sheet.with_all_notes()
            case "clear-notes":
                return Sheet.of(sheet.grid)
            case "restart":
                return Sheet.of(self.puzzle)
            case _:
                return sheet
