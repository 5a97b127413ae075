"""What the puzzles share: a player's layout, the moves that change it, and a hint about it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from kletka.errors import IllegalMoveError, LimitError
from kletka.messages import Message
from kletka.tiles.lattice import Cell, Lattice


class Placement(NamedTuple):
    cell: Cell
    turn: int  # steps anticlockwise


#: Where each piece lies, in the order they were laid. A piece is its place in the puzzle's list, from 0.
Layout = Mapping[int, Placement]


class Clash(NamedTuple):
    """A side of a piece that does not match what it touches; side 0 is a cell that two pieces cover."""

    piece: int
    cell: Cell
    side: int


@dataclass(frozen=True)
class Hint:
    """Lay `piece` at `placement`, or lift it if there is none."""

    piece: int
    placement: Placement | None
    reason: Message

    def describe(self, language: str | None = None) -> str:
        return self.reason.describe(language)


class Puzzle(ABC):
    lattice: ClassVar[Lattice]

    @property
    @abstractmethod
    def pieces(self) -> range: ...

    @abstractmethod
    def name(self, piece: int) -> Message:
        """What a player calls the piece."""

    @abstractmethod
    def goal(self) -> Message: ...

    @abstractmethod
    def spaces(self, layout: Layout) -> Sequence[Cell]:
        """The empty cells on which a piece may be put."""

    @abstractmethod
    def clashes(self, layout: Layout) -> list[Clash]: ...

    @abstractmethod
    def shortcoming(self, layout: Layout) -> Message | None:
        """Why a layout of all the pieces, with no clash, is still no solution."""

    @abstractmethod
    def finish(self, layout: Layout, *, quickly: bool = False) -> Layout | None:
        """A solution that keeps the layout, its new pieces in a natural order, or None if there is none.

        Raises `LimitError` if the search gives up, which it does sooner when asked `quickly`.
        """

    def covers(self, piece: int, at: Placement) -> list[Cell]:
        return [at.cell]

    def hand(self, layout: Layout) -> list[int]:
        return [piece for piece in self.pieces if piece not in layout]

    def lay(self, layout: Layout, piece: int, placement: Placement) -> Layout:
        """Put down, move or turn a piece. It need not match: `clashes` tells the player so."""
        if piece not in self.pieces or placement.turn not in range(self.lattice.sides(placement.cell)):
            raise IllegalMoveError("tiles.puzzle.no-such-piece")
        in_place = piece in layout and layout[piece].cell == placement.cell
        if not in_place and placement.cell not in self.spaces(layout):
            raise IllegalMoveError("tiles.puzzle.not-a-space")
        return with_piece(layout, piece, placement)

    def lift(self, layout: Layout, piece: int) -> Layout:
        if piece not in layout:
            raise IllegalMoveError("tiles.puzzle.not-laid")
        return _without(layout, piece)

    def is_solved(self, layout: Layout) -> bool:
        return len(layout) == len(self.pieces) and not self.clashes(layout) and not self.shortcoming(layout)

    def status(self, layout: Layout) -> Message:
        if clashes := self.clashes(layout):
            return Message("tiles.puzzle.clash" if all(c.side for c in clashes) else "tiles.puzzle.overlap")
        if left := len(self.pieces) - len(layout):
            return Message("tiles.puzzle.left", count=left)
        return self.shortcoming(layout) or Message("tiles.puzzle.solved")

    def hint(self, layout: Layout) -> Hint | None:
        """The next piece of a solution that keeps the layout, or else a piece to lift. None once solved."""
        if self.is_solved(layout):
            return None
        clashing = {clash.piece for clash in self.clashes(layout)}
        verdict = "mismatched" if clashing else "dead-end"
        try:
            if not clashing and (solution := self.finish(layout)):
                piece = next(piece for piece in solution if piece not in layout)
                return Hint(piece, solution[piece], Message("tiles.hint.lay", piece=self.name(piece)))
        except LimitError:
            verdict = "doubtful"
        suspects = [piece for piece in reversed(list(layout)) if piece in clashing or not clashing]
        if not suspects:
            raise (
                LimitError("tiles.gave-up")
                if verdict == "doubtful"
                else IllegalMoveError("tiles.puzzle.none")
            )
        for piece in suspects:
            if self._can_finish(_without(layout, piece)):
                return Hint(piece, None, Message(f"tiles.hint.{verdict}", piece=self.name(piece)))
        kept: Layout = {}
        for piece, placement in layout.items():
            if self._can_finish({**kept, piece: placement}):
                kept = {**kept, piece: placement}
        piece = next((piece for piece in suspects if piece not in kept), suspects[0])
        return Hint(piece, None, Message("tiles.hint.several", piece=self.name(piece)))

    def _can_finish(self, layout: Layout) -> bool:
        try:
            return not self.clashes(layout) and self.finish(layout, quickly=True) is not None
        except LimitError:
            return False


def with_piece(layout: Layout, piece: int, placement: Placement) -> Layout:
    """The layout with a piece laid last, wherever it was before."""
    return {**_without(layout, piece), piece: placement}


def _without(layout: Layout, piece: int) -> Layout:
    return {other: placement for other, placement in layout.items() if other != piece}
