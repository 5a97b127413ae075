"""The search inside one grid, cut into shares that any worker can do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import Numbers
from kletka.sudoku.counting.fewest.hitting_kernel import descend
from kletka.sudoku.counting.fewest.unavoidable_kernel import LOW_CELLS, unavoidable_sets
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.batch.arrays import solve_array

# Larger sets cost more to carry than they save, until there are so many clues that choices slip through.
_LARGEST_SET = 13
# For each size, the clues left to choose in a share, which keeps it to a fraction of a second.
_CLUES_LEFT = {4: 16, 6: 5, 9: 11}
_BRANCHES_IN_A_SHARE = 16


class Share(NamedTuple):
    """Some branches of the search, with all that a worker needs."""

    grid: Grid
    sets: Numbers
    branches: Numbers

    def puzzles(self) -> list[Grid]:
        ends = np.concatenate([descend(self.sets, branch, 0) for branch in self.branches])
        return list(self._judged(ends))

    def _judged(self, ends: Numbers) -> Iterator[Grid]:
        """The puzzles under branches that hit every known set. A second solution reveals another set."""
        digits = np.array(self.grid.digits, np.uint8)
        while len(ends):
            puzzles = _unpacked(ends[:, :2], len(digits)) * digits
            counts, solutions = solve_array(self.grid.shape, puzzles)
            for i in np.flatnonzero(counts == 1):
                allowed = np.flatnonzero(_unpacked(ends[i : i + 1, 2:4], len(digits)))
                yield from self._with_more_clues(puzzles[i].tolist(), allowed.tolist(), ends[i, 4])
            deeper = [ends[:0]]
            for i in np.flatnonzero((counts != 1) & (ends[:, 4] > 0)):
                other = solutions[i, int((solutions[i, 0] == digits).all())]
                deeper.append(descend(_packed((other != digits)[None]), ends[i], 0))
            ends = np.concatenate(deeper)

    def _with_more_clues(self, puzzle: list[int], allowed: list[int], left: int) -> Iterator[Grid]:
        for count in range(left + 1):
            for cells in combinations(allowed, count):
                digits = puzzle.copy()
                for cell in cells:
                    digits[cell] = self.grid.digits[cell]
                yield replace(self.grid, digits=tuple(digits))


def shares(grid: Grid, clues: int) -> list[Share]:
    beyond = max(clues - 16, 0) if grid.shape.size == 9 else 0
    sets = _sets(grid, _LARGEST_SET + beyond)
    everything = _packed(np.ones((1, len(grid.digits)), np.bool_))[0]
    branches = descend(
        sets, np.array([0, 0, *everything, clues]), min(clues, _CLUES_LEFT[grid.shape.size] - beyond // 2)
    )
    starts = range(0, len(branches), _BRANCHES_IN_A_SHARE)
    return [Share(grid, sets, branches[start : start + _BRANCHES_IN_A_SHARE]) for start in starts]


def small_unavoidable_sets(grid: Grid) -> list[frozenset[int]]:
    return [
        frozenset(np.flatnonzero(row).tolist())
        for row in _unpacked(_sets(grid, _LARGEST_SET), len(grid.digits))
    ]


def _sets(grid: Grid, largest: int) -> Numbers:
    shape, digits = grid.shape, np.array(grid.digits, np.int64)
    units = np.array([[shape.units.index(unit) for unit in three] for three in shape.units_of], np.int64)
    together = (units[:, None] == units[None]).any(axis=2)
    holders = together[:, None] & (digits == np.array(shape.digits)[:, None])
    return unavoidable_sets(digits, units, _packed(holders), largest)


def _packed(flags: NDArray[np.bool_]) -> Numbers:
    """The two integers of each set, from a flag for each cell along the last axis."""
    halves = flags[..., :LOW_CELLS], flags[..., LOW_CELLS:]
    return np.stack([half @ (1 << np.arange(half.shape[-1], dtype=np.int64)) for half in halves], axis=-1)


def _unpacked(sets: Numbers, cells: int) -> NDArray[np.uint8]:
    octets = np.ascontiguousarray(sets, "<i8").view(np.uint8).reshape(-1, 2, 8)[:, :, : LOW_CELLS // 8]
    return np.unpackbits(octets.reshape(-1, LOW_CELLS // 4), axis=1, count=cells, bitorder="little")
