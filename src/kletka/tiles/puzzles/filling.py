"""Puts a puzzle's tiles on an outline: the Python side of `fill_kernel`."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from kletka.kernels import Numbers, soonest
from kletka.tiles.lattice import HEXAGON_STEPS, Cell
from kletka.tiles.puzzles.fill_kernel import fill
from kletka.tiles.puzzles.puzzle import Layout, Placement
from kletka.tiles.puzzles.tantrix import TantrixPuzzle
from kletka.tiles.sets import TANTRIX, TANTRIX_COLOURS
from kletka.tiles.tile import Colour

#: How a tile may turn a path, in sixths of a circle to the left.
TURNS = range(-2, 3)
ENDLESS = 1 << 62
#: A puzzle of up to so many tiles is a small job for the kernels.
FEW_TILES = 10


class _Options(NamedTuple):
    """The ways in which Tantrix tiles can lie along a path of one colour that arrives on heading 0."""

    numbers: Numbers  # each option's tile
    showing: Numbers
    rotations: dict[tuple[int, int], int]  # by turn and option
    masks: dict[tuple[int, int, int], int]  # by number, turn and rotation


@cache
def _options(colour: Colour) -> _Options:
    numbers: list[int] = []
    showing = np.zeros((len(TURNS), 6, len(TANTRIX_COLOURS)), np.int64)
    rotations, masks = {}, {}
    for number, tile in TANTRIX.items():
        ways = Counter[int]()
        for rotation, turned in enumerate(tile.turns):
            if (
                turned.colour(4) == colour
            ):  # heading 0 leaves one tile by side 1, and enters the next by side 4
                turn = (turned.exit(4) + 1) % 6 - 2
                option = len(numbers) + ways[turn]
                ways[turn] += 1
                rotations[turn, option], masks[number, turn, rotation] = rotation, 1 << option
                for side, (index, shown) in product(range(6), enumerate(TANTRIX_COLOURS)):
                    showing[turn + 2, side, index] |= (turned.colour(side + 1) == shown) << option
        numbers += [number] * max(ways.values(), default=0)
    return _Options(np.array(numbers), showing, rotations, masks)


class Filling:
    """Fills outlines, keeping the tiles of `start` where they lie.

    An outline has a row for each step of the path: the cell's `index`, the heading and the turn.
    """

    def __init__(self, puzzle: TantrixPuzzle, start: Layout) -> None:
        self.numbers, self.start = puzzle.numbers, start
        self.small = len(self.numbers) <= FEW_TILES
        self.board = puzzle.board(start)
        self.origin = next(iter(self.board), (0, 0))
        self.width = (
            len(self.numbers) + 7
        )  # a loop gets no further than half its length from any of its cells
        self.steps = np.array([x + y * self.width for x, y in HEXAGON_STEPS])
        self._options = _options(puzzle.colour)
        self._stock = np.bincount(self.numbers, minlength=len(TANTRIX) + 1)
        self._hand = puzzle.hand(start)
        in_hand = {self.numbers[piece] for piece in self._hand}
        spare = sum(1 << option for option, n in enumerate(self._options.numbers.tolist()) if n in in_hand)
        self._spare_by_turn = self._options.showing[:, 0].sum(axis=1) & spare
        self._laid = np.zeros(len(self.numbers), np.int64)

    def index(self, cell: Cell) -> int:
        """A cell's place in a square table whose middle is the first tile."""
        half = self.width // 2
        return (cell[1] - self.origin[1] + half) * self.width + cell[0] - self.origin[0] + half

    def possible_turns(self, colours: Sequence[Colour | None], heading: int) -> list[int]:
        """The turns that a tile from the hand could make while it shows these colours on sides 1 to 6."""
        options = self._spare_by_turn.copy()
        for side, colour in enumerate(colours):
            if colour:
                options &= self._options.showing[:, (side - heading) % 6, TANTRIX_COLOURS.index(colour)]
        return [turn for turn, mask in zip(TURNS, options.tolist(), strict=True) if mask]

    def find(self, outline: Numbers, effort: int = ENDLESS) -> tuple[Layout | None, int]:
        """One layout, if there is one within `effort` tries, and the effort left."""
        found, effort = self._fill(outline, len(self.numbers), True, effort)
        return self._layout(outline) if found else None, effort

    def count(self, outline: Numbers, period: int) -> int:
        return self._fill(outline, period, False, ENDLESS)[0]

    def _fill(self, outline: Numbers, period: int, find_one: bool, effort: int) -> tuple[int, int]:
        steps = outline[: len(self.numbers), :3]
        choices = self._spare_by_turn[steps[:, 2] + 2]
        rows = {index: row for row, index in enumerate(steps[:, 0].tolist())} if self.start else {}
        for piece, at in self.start.items():
            row = rows[self.index(at.cell)]
            _, heading, turn = steps[row].tolist()
            choices[row] = self._options.masks.get((self.numbers[piece], turn, (at.turn - heading) % 6), 0)
        tables = self._options.showing, self._options.numbers, self._stock
        run = soonest(fill, small=self.small)
        return run(outline, self.steps, choices, *tables, period, self._laid, find_one, effort)

    def _layout(self, outline: Numbers) -> Layout:
        """The start, then the new tiles in the order of the path, beginning next to an old one."""
        half, hand = self.width // 2, list(self._hand)
        cells = [
            (index % self.width + self.origin[0] - half, index // self.width + self.origin[1] - half)
            for index in outline[: len(self.numbers), 0].tolist()
        ]
        first = cells.index(self.origin) if self.start else 0
        layout = dict(self.start)
        for row in (*range(first, len(cells)), *reversed(range(first))):
            if cells[row] not in self.board:
                option, (_, heading, turn) = int(self._laid[row]), outline[row, :3].tolist()
                piece = next(p for p in hand if self.numbers[p] == self._options.numbers[option])
                hand.remove(piece)
                layout[piece] = Placement(cells[row], (self._options.rotations[turn, option] + heading) % 6)
        return layout
