"""All the candidates of a shape as the bits of one integer.

Digit d in cell c is candidate number `(d - 1) * cells + c`. A *slot* is a set of candidates of which
exactly one is true: the digits of a cell, or the places of a digit in a unit. Candidates that share a slot
are *rivals*.
"""

from functools import lru_cache

from kletka.sudoku.model.bits import bits
from kletka.sudoku.model.chain import Node
from kletka.sudoku.model.masks import mask_of, masks_of, members
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Shape, Unit


class Numbering:
    """Get one from `numbering_of`."""

    def __init__(self, shape: Shape) -> None:
        self.masks = masks_of(shape)
        self.area = len(shape.cells)
        self.candidates = [Candidate(cell, digit) for digit in shape.digits for cell in shape.cells]
        first_cell = mask_of(range(0, len(self.candidates), self.area))
        cell_slots = [first_cell << cell for cell in shape.cells]
        #: Every slot with its unit, which is None for a cell.
        self.slots: dict[int, Unit | None] = dict.fromkeys(cell_slots)
        for digit in shape.digits:
            self.slots |= {self.mask(cells, digit): unit for unit, cells in self.masks.units}
        #: For each candidate its box, row and column, and the same with its cell in front.
        self.unit_slots_of: list[tuple[int, ...]] = []
        self.slots_of: list[tuple[int, ...]] = []
        #: For each candidate the same digit in the cell's peers, and all its rivals.
        self.peers: list[int] = []
        self.rivals: list[int] = []
        for number, (cell, digit) in enumerate(self.candidates):
            row, column, box, *more = (self.mask(cells, digit) for _, cells in self.masks.units_of[cell])
            self.unit_slots_of.append((box, row, column, *more))
            self.slots_of.append((cell_slots[cell], box, row, column, *more))
            self.peers.append(self.mask(self.masks.peers[cell], digit))
            self.rivals.append(self.peers[number] | cell_slots[cell] ^ 1 << number)

    def mask(self, cells: int, digit: int) -> int:
        """The candidates `digit` in a mask of cells."""
        return cells << (digit - 1) * self.area

    def live(self, position: Position) -> int:
        """The candidates that a position has."""
        return sum(self.mask(position.places[digit], digit) for digit in position.shape.digits)

    def listed(self, mask: int) -> tuple[Candidate, ...]:
        return tuple(sorted(self.candidates[number] for number in bits(mask)))

    def node(self, mask: int, holds: bool) -> Node:
        """The statement about candidates of one digit."""
        below = (mask.bit_length() - 1) // self.area
        return Node(members(mask >> below * self.area), below + 1, holds)

    def meeting(self, first: Node, second: Node) -> Unit | None:
        """The unit in which two rival statements meet, or None if it is a cell or a variant's rule."""
        if first.digit != second.digit:
            return None
        return next(iter(self.masks.holding(mask_of(first.cells + second.cells))), None)


numbering_of = lru_cache(maxsize=16)(Numbering)
