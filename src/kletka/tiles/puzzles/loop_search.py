"""Finds and counts loops: first an outline from `outline_kernel`, then the tiles that fill it."""

from collections.abc import Iterable, Iterator
from itertools import count, product

import numpy as np

from kletka.errors import LimitError
from kletka.jobs import Job
from kletka.kernels import Numbers, soonest
from kletka.tiles.puzzles import outline_kernel as walks
from kletka.tiles.puzzles.filling import TURNS, Filling
from kletka.tiles.puzzles.puzzle import Layout
from kletka.tiles.puzzles.tantrix import Loop, kind

_BREATH = 500_000  # steps in a kernel before Python gets to see Ctrl-C
_DOUBT = 3  # failed rounds, after which it is quicker to see whether a few tiles make any loop at all


class LoopSearch:
    """For the loops that keep the tiles of `start` where they lie."""

    def __init__(self, puzzle: Loop, start: Layout, seed: int) -> None:
        self.puzzle, self.length, self.colour = puzzle, len(puzzle.numbers), puzzle.colour
        self.filling = Filling(puzzle, start)
        self.dice = np.array([seed % 2**64], np.uint64)
        self.kinds = np.zeros((2, 3), np.int64)
        for piece, number in enumerate(puzzle.numbers):
            self.kinds[int(piece in start), kind(number, puzzle.colour)] += 1
        self.table = np.empty((self.filling.width**2, walks.ALLOWED + 6), np.int64)
        self.table[:] = [0, 0, 1, 1] + [_mask(TURNS)] * 6
        self.known = 0

    def find(self, effort: int) -> Layout | None:
        """Try random outlines and drop each after a while, now and then with more patience.

        A round that drops nothing has been through every outline, and so proves that there is no loop.
        """
        if not self._mark_laid_tiles():
            return None
        call = 10 * self.length  # what a return to Python costs, in steps
        for attempt in count(1):
            patience = 4 * call * (attempt & -attempt)  # 1, 2, 1, 4, 1, 2, 1, 8…
            dropped = False
            for heading, turns in self._beginnings():
                walk, unused = self._begin(heading, turns)
                left, status = patience, walks.PAUSED
                while left > 0 and status != walks.EXHAUSTED:
                    status, taken = self._next_outline(walk, unused, min(left, _BREATH))
                    left -= taken + call
                    if status == walks.FOUND:
                        tries = min(patience // 2, _BREATH)
                        layout, spare = self.filling.find(walk, tries)
                        if layout:
                            return layout
                        dropped |= spare == 0
                        left -= tries - spare
                dropped |= status != walks.EXHAUSTED
                effort -= patience - left
            if not dropped or (attempt == _DOUBT and self._plainly_none()):
                break
            if effort <= 0:
                raise LimitError("tiles.gave-up")
        return None

    def count(self, job: Job) -> int:
        total = 0
        for loops in self._loops_by_outline():
            total += loops
            job.report(total)
        return total

    def _plainly_none(self) -> bool:
        """Asks a search of its own, which leaves our dice alone: a seed keeps its loop."""
        if self.filling.start or not self.filling.small:
            return False
        return not any(LoopSearch(self.puzzle, {}, 0)._loops_by_outline())

    def _loops_by_outline(self) -> Iterator[int]:
        walk, unused = self._begin(*self._beginnings()[0])
        while (status := self._next_outline(walk, unused, _BREATH)[0]) != walks.EXHAUSTED:
            if status == walks.FOUND:
                # The walk meets an outline once from each of its corners: keep the greatest reading.
                turns = walk[: self.length, walks.TURN].tolist()
                readings = [turns[i:] + turns[:i] for i in range(self.length)]
                if turns == max(readings):
                    yield self.filling.count(walk, self.length // readings.count(turns))

    def _mark_laid_tiles(self) -> bool:
        """Note in the table what they ask of the loop. False if they plainly rule one out."""
        board, (x, y) = self.filling.board, self.filling.origin
        if any(max(abs(a - x), abs(b - y)) > self.length // 2 for a, b in board):
            return False
        for cell, tile in board.items():
            row = self.table[self.filling.index(cell)]
            row[walks.UNKNOWN :] = 0
            for heading, turn in product(range(6), TURNS):
                if tile.colour((heading + 3) % 6 + 1) == tile.colour((heading + turn) % 6 + 1) == self.colour:
                    row[walks.ALLOWED + heading] = _mask([turn])
        for cell in board.spaces:
            row = self.table[self.filling.index(cell)]
            colours = [board.facing(cell, side) for side in range(1, 7)]
            row[walks.UNKNOWN] = self.colour not in colours
            row[walks.ALLOWED :] = [_mask(self.filling.possible_turns(colours, h)) for h in range(6)]
            if not row[walks.ALLOWED :].any():
                if self.colour in colours:
                    return False
                row[walks.UNKNOWN] = self.length  # no tile fits here, so the walk cannot afford to owe it
        self.known = int((self.table[:, walks.UNKNOWN] == 0).sum())
        return self.known <= self.length

    def _beginnings(self) -> list[tuple[int, int]]:
        """The headings and turns with which a walk may start: either way through a tile, or at a corner."""
        if not self.filling.board:
            return [(0, _mask([2]))]
        allowed = self.table[self.filling.index(self.filling.origin), walks.ALLOWED :].tolist()
        return [(heading, turns) for heading, turns in enumerate(allowed) if turns]

    def _begin(self, heading: int, turns: int) -> tuple[Numbers, Numbers]:
        """A walk that has come to its first cell and owes the one it came from, and the tiles it may use."""
        first = self.filling.index(self.filling.origin)
        last = first - self.filling.steps[heading]
        self.table[:, walks.CLAIMED] = 0
        self.table[first, walks.CLAIMED] = self.table[last, walks.CLAIMED] = 1
        self.table[last, walks.UNDER] = first
        spare = self.length - self.known - self.table[first, walks.UNKNOWN] - self.table[last, walks.UNKNOWN]
        self.table[first, walks.ALLOWED + heading] = turns
        walk = np.zeros((self.length + 1, 8), np.int64)
        walk[0] = first, heading, 0, walks.NEW, walks.BACK, spare, 1, 0
        return walk, self.kinds.copy()

    def _next_outline(self, walk: Numbers, unused: Numbers, effort: int) -> tuple[int, int]:
        run = soonest(walks.next_outline, small=self.filling.small)
        return run(walk, self.table, self.filling.steps, unused, self.dice, effort)


def _mask(turns: Iterable[int]) -> int:
    return sum(1 << turn + 2 for turn in turns)
