"""Counting the grids that a symmetry leaves as they were, but for the names of the digits.

A *template* is the cells that one digit takes. A grid whose digits have no names is a division of the cells
into templates, and a symmetry fixes it if it only permutes them. Call the cells of a cycle of templates
that do not overlap a *piece*: the fixed grids are the ways to cover all cells with pieces.
"""

from itertools import permutations

import numpy as np

from kletka.kernels import Numbers
from kletka.sudoku.counting.cover_kernel import WORD, covers
from kletka.sudoku.counting.orbits import leaders
from kletka.sudoku.counting.symmetries import Symmetry, SymmetryClass
from kletka.sudoku.model.shape import Shape


class Templates:
    def __init__(self, shape: Shape) -> None:
        self.size = shape.size
        orders = np.array(list(permutations(range(shape.size))), np.int8)
        stacks = np.sort((orders // shape.box_columns).reshape(len(orders), -1, shape.box_rows))
        #: For each template, its column in each row. They are in dictionary order.
        self.columns = orders[(stacks == np.arange(shape.box_rows)).all(axis=(1, 2))].astype(np.int64)
        self._place_values = shape.size ** np.arange(shape.size)[::-1]
        self._keys = self.columns @ self._place_values
        self._moves: dict[Symmetry, Numbers] = {}
        word, bit = np.divmod(self.columns + shape.size * np.arange(shape.size), WORD)
        self.masks = np.stack([((word == half) << bit).sum(axis=1) for half in (0, 1)], axis=1)
        self.everything = np.bitwise_or.reduce(self.masks)

    def fixed_by(self, symmetries: SymmetryClass) -> int:
        move = self._move(symmetries.example)
        usable, pieces = self._pieces(move)
        if not np.array_equal(np.bitwise_or.reduce(pieces), self.everything):
            return 0
        distinct, templates = np.unique(pieces, axis=0, return_counts=True)
        ways = templates * self.size // np.bitwise_count(distinct).sum(axis=1, dtype=np.int64)
        # A symmetry that commutes with this one takes a template to another that is in as many fixed grids,
        # so one template of each kind is enough. The sum over all templates meets a grid once per digit.
        position = np.zeros_like(move)
        position[usable] = range(len(usable))
        moves = [position[each[usable]] for each in (move, *map(self._move, symmetries.commuting))]
        kinds, sizes = np.unique(leaders(moves), return_counts=True)
        grids = (covers(self.everything ^ pieces[kind], distinct, ways, self.size) for kind in kinds)
        return sum(int(size) * count for size, count in zip(sizes, grids, strict=True)) // self.size

    def _pieces(self, move: Numbers) -> tuple[Numbers, Numbers]:
        """The templates whose cycles do not overlap, and the piece of each."""
        start, now, covered = np.arange(len(move)), move, self.masks
        templates, pieces = [], []
        while len(start):
            home = now == start
            templates.append(start[home])
            pieces.append(covered[home])
            clear = ~(covered & self.masks[now]).any(axis=1)
            start, now = start[clear], now[clear]
            now, covered = move[now], covered[clear] | self.masks[now]
        return np.concatenate(templates), np.concatenate(pieces)

    def _move(self, symmetry: Symmetry) -> Numbers:
        """Where the symmetry takes each template."""
        rows, columns, transposed = symmetry
        same = tuple(range(self.size))
        move = self._simple_move(Symmetry(rows, same))[self._simple_move(Symmetry(same, columns))]
        return move[self._simple_move(Symmetry(same, same, True))] if transposed else move

    def _simple_move(self, symmetry: Symmetry) -> Numbers:
        """The same, remembered: many symmetries share what they do to the rows, or to the columns."""
        if symmetry not in self._moves:
            columns = np.argsort(self.columns) if symmetry.transposed else self.columns
            keys = np.array(symmetry.columns)[columns] @ self._place_values[list(symmetry.rows)]
            self._moves[symmetry] = np.searchsorted(self._keys, keys)
        return self._moves[symmetry]
