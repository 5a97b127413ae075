"""Filling a magic square with any different numbers from 1 up, where its line sum may be unknown too.

The lines are linear equations. Elimination leaves some unknowns free and makes each other one a formula
in earlier free ones, so the search chooses only the free ones, and checks a formula as soon as it can.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import lcm
from random import Random
from typing import NamedTuple

#: The keys of a formula are cells, and these two, which sort before them.
_CONSTANT, _TOTAL = -2, -1
_RESTARTS = 40

Formula = dict[int, Fraction]


class Fillings(NamedTuple):
    """Up to two ways to fill a square, and whether there are surely no more than these."""

    found: list[tuple[int, ...]]
    finished: bool


def fillings(cells: Sequence[int], lines: Sequence[range], effort: int) -> Fillings:
    """`effort` bounds the terms that are added up. With none, only what the sums force is found."""
    formulas = _eliminate(cells, lines)
    if formulas is None:
        return Fillings([], True)
    search = _Search(cells, lines, formulas)
    result = search.run(effort // 2)
    # An early choice can doom all the later ones, so a fresh start does better than going on.
    for attempt in range(1, _RESTARTS + 1):
        if result.found or result.finished:
            break
        result = search.run(effort // 2 // _RESTARTS, Random(attempt), spread=attempt)
    return result


def _eliminate(cells: Sequence[int], lines: Sequence[range]) -> dict[int, Formula] | None:
    """A formula for each unknown that is not free, or None if the sums contradict each other."""
    formulas: dict[int, Formula] = {}
    for line in lines:
        zero = {_CONSTANT: Fraction(sum(cells[cell] for cell in line)), _TOTAL: Fraction(-1)}
        zero |= {cell: Fraction(1) for cell in line if not cells[cell]}
        for unknown, formula in formulas.items():
            _substitute(zero, unknown, formula)
        last = max((key for key, factor in zero.items() if factor), default=None)
        if last == _CONSTANT:
            return None
        if last is not None:
            solved = {key: -factor / zero[last] for key, factor in zero.items() if factor and key != last}
            for formula in formulas.values():
                _substitute(formula, last, solved)
            formulas[last] = solved
    return formulas


def _substitute(into: Formula, unknown: int, formula: Formula) -> None:
    if times := into.pop(unknown, 0):
        for key, factor in formula.items():
            into[key] = into.get(key, 0) + times * factor
            if not into[key]:
                del into[key]


class _Search:
    def __init__(self, cells: Sequence[int], lines: Sequence[range], formulas: dict[int, Formula]) -> None:
        self.cells, self.order = cells, len(lines[0])
        unknowns = [_TOTAL, *(cell for cell, value in enumerate(cells) if not value)]
        self.free = [_CONSTANT, *(unknown for unknown in unknowns if unknown not in formulas)]
        #: By the last free unknown that it needs: an unknown, and its formula over a common denominator.
        self.due: dict[int, list[tuple[int, dict[int, int], int]]] = {unknown: [] for unknown in self.free}
        for unknown, formula in formulas.items():
            below = lcm(*(factor.denominator for factor in formula.values()))
            above = {key: int(factor * below) for key, factor in formula.items()}
            self.due[max(formula, default=_CONSTANT)].append((unknown, above, below))

    def run(self, effort: int, rng: Random | None = None, spread: int = 0) -> Fillings:
        found: list[tuple[int, ...]] = []
        values: dict[int, int] = {}
        clues = set(self.cells) - {0}
        pending = [(iter([1]), clues)]
        while pending and len(found) < 2:
            choices, used = pending[-1]
            unknown = self.free[len(pending) - 1]
            if (choice := next(choices, None)) is None:
                pending.pop()
                continue
            if unknown != _CONSTANT:
                effort -= 1 + sum(len(above) for _, above, _ in self.due[unknown])
                if effort < 0:
                    return Fillings(found, False)
            values[unknown] = choice
            if (used_now := self._follow(unknown, values, used)) is None:
                continue
            if len(pending) == len(self.free):
                found.append(tuple(value or values[cell] for cell, value in enumerate(self.cells)))
            else:
                shift = rng.randint(-spread, spread) if rng else 0
                pending.append((self._choices(self.free[len(pending)], values, shift), used_now))
        return Fillings(found, not pending)

    def _follow(self, chosen: int, values: dict[int, int], used: set[int]) -> set[int] | None:
        """Work out what a choice settles. Gives the numbers then in the square, or None if they cannot be."""
        placed = [values[chosen]] if chosen >= 0 else []
        for unknown, above, below in self.due[chosen]:
            values[unknown], rest = divmod(sum(values[key] * times for key, times in above.items()), below)
            if rest or values[unknown] < 1:
                return None
            placed += [values[unknown]] if unknown >= 0 else []
        return used.union(placed) if len(set(placed) - used) == len(placed) else None

    def _choices(self, unknown: int, values: dict[int, int], shift: int) -> Iterator[int]:
        """Every value that might do, the nearest to an even share first."""
        if unknown == _TOTAL:
            roomy = self.order * (max(*self.cells, len(self.cells)) + abs(shift))
            return _outwards(roomy, None)
        start = unknown - unknown % self.order
        before = [self.cells[cell] or values[cell] for cell in range(start, unknown)]
        after = self.cells[unknown : start + self.order]
        rest = values[_TOTAL] - sum(before) - sum(after)
        return _outwards(max(1, min(rest, rest // after.count(0) + shift)), rest)


def _outwards(middle: int, most: int | None) -> Iterator[int]:
    for step in count():
        near = [n for n in (middle + step, middle - step - 1) if n >= 1 and (most is None or n <= most)]
        if not near:
            return
        yield from near
