"""Solving one classic puzzle with the standard library alone. Any other is handed to `variants`.

An *option* is one digit in one cell, and a set of options is the bits of one integer. A *demand* is a set
of which a solution has exactly one: the digits of a cell, or the places of a digit in a unit. The search
takes every option that is the last of its demand, then branches on a small demand. Demands that failed
before come first, and the search starts afresh now and then, so a contradiction in one corner of a nearly
empty grid is found there and not under every filling of the other corners.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kletka.errors import BadInputError, KletkaError, LimitError
from kletka.messages import Message, listing
from kletka.sudoku.model.bits import bits
from kletka.sudoku.model.grid import Grid, GridLike, as_grid
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.solving import variants

#: The search gives up after this many dead ends. The hardest known 9×9 puzzles need about a thousand.
MAX_DEAD_ENDS = 30_000
_FIRST_ATTEMPT = 100


class ClashError(BadInputError):
    """Some givens repeat a digit in a unit, or break another rule. `cells` are all of those."""

    cells: frozenset[int]


class ImproperPuzzleError(KletkaError, ValueError):
    """The puzzle has no solution or several. `solutions` is empty, or holds two of them."""

    solutions: tuple[Grid, ...]


def solve(grid: GridLike) -> Grid:
    """The one solution. Raises `ClashError` or `ImproperPuzzleError` if there is not exactly one."""
    grid, found = as_grid(grid), []
    try:
        found = solutions(grid)
    finally:
        if not found:  # looking for a clash takes longer than most searches
            check_givens(grid)
    if len(found) != 1:
        raise improper(found)
    return found[0]


def solutions(
    grid: GridLike, limit: int = 2, candidates: Sequence[Iterable[int]] | None = None
) -> list[Grid]:
    """Up to `limit` solutions; none if givens clash. `candidates` restricts the digits of each blank cell."""
    grid = as_grid(grid)
    if not grid.shape.classic:
        return variants.solutions(grid, limit, candidates)
    return [
        replace(grid, digits=tuple(option % grid.shape.size + 1 for option in bits(solution)))
        for solution in Search(grid.shape, limit).run(_options(grid, candidates))
    ]


def is_overcrowded(grid: Grid) -> bool:
    """Is it plain without search that there is no solution, since some cells share too few digits?"""
    search = Search(grid.shape, 0)
    return search.overcrowded(search.settle(_options(grid, None), 0)[0])


def check_givens(grid: Grid) -> None:
    """Raise `ClashError`, naming the cells, if a digit is repeated in a unit or breaks another rule."""
    if any(grid.clashes()):
        raise clash_error(grid)
    if breaches := list(grid.breaches()):
        rule, cells = breaches[0]
        error = ClashError(rule.broken(grid.shape, cells))
        error.cells = frozenset(cell for rule, cells in breaches for cell in cells or rule.cells)
        raise error


def clash_error(grid: Grid) -> ClashError:
    """The error for a grid whose givens clash."""
    clashes = {clash.cells: clash for clash in reversed(list(grid.clashes()))}
    clashes = dict(sorted(clashes.items()))
    named = [
        Message(
            f"sudoku.clash.{clash.unit.kind}",
            digit=grid.symbols[clash.digit - 1],
            number=clash.unit.number,
            cells=listing(str(grid.shape.place(cell)) for cell in clash.cells),
        )
        for clash in list(clashes.values())[:3]
    ]
    if len(clashes) > len(named):
        named.append(Message("sudoku.clash.more", count=len(clashes) - len(named)))
    while len(named) > 1:
        named[-2:] = [Message("sudoku.two-sentences", first=named[-2], second=named[-1])]
    error = ClashError(named[0])
    error.cells = frozenset(cell for cells in clashes for cell in cells)
    return error


def improper(found: Sequence[Grid]) -> ImproperPuzzleError:
    """The error for a puzzle whose solutions are `found`: none, or at least two."""
    if found:
        cells = found[0].differences(found[1])
        places = listing(str(found[0].shape.place(cell)) for cell in cells)
        error = ImproperPuzzleError("sudoku.many-solutions", count=len(cells), cells=places)
    else:
        error = ImproperPuzzleError("sudoku.no-solution")
    error.solutions = tuple(found[:2])
    return error


def _options(grid: Grid, candidates: Sequence[Iterable[int]] | None) -> int:
    options = 0
    for cell, given in enumerate(grid.digits):
        for digit in [given] if given else grid.shape.digits if candidates is None else candidates[cell]:
            options |= 1 << cell * grid.shape.size + digit - 1
    return options


class _Family(NamedTuple):
    """Demands that are shifted copies of `pattern`, so that a few shifts examine all of them at once."""

    pattern: int
    offsets: tuple[int, ...]  # the members of `pattern`
    starts: int  # the first option of each demand


@lru_cache(maxsize=16)
def tables(shape: Shape) -> tuple[list[_Family], list[int], list[int]]:
    """The families, all the demands, and for each option the options that can go with it."""
    size = shape.size
    demands = [(1 << size) - 1 << cell * size for cell in shape.cells]
    for unit in shape.units:
        places = sum(1 << cell * size for cell in unit.cells)
        demands += [places << digit for digit in range(size)]
    starts: Counter[int] = Counter()
    friends = [(1 << size**3) - 1] * size**3
    for demand in demands:
        first = demand & -demand
        starts[demand >> first.bit_length() - 1] += first
        for option in bits(demand):
            friends[option] &= ~demand | 1 << option
    families = [_Family(pattern, tuple(bits(pattern)), firsts) for pattern, firsts in starts.items()]
    return families, demands, friends


class Search:
    """One search for up to `limit` solutions. `settled` counts the positions that it has examined."""

    def __init__(self, shape: Shape, limit: int) -> None:
        self.families, self.demands, self.friends = tables(shape)
        self.shape = shape
        self.limit = limit
        self.found: dict[int, None] = {}  # a set that keeps its order
        self.blame: Counter[int] = Counter()
        self.patience = 0
        self.settled = 0

    def run(self, options: int, dead_ends: int | None = None) -> list[int]:
        """The solutions among `options`, each as its own options. Past `dead_ends`, raises `LimitError`."""
        most = dead_ends or MAX_DEAD_ENDS
        options, taken = self.settle(options, 0)
        attempt, spent = _FIRST_ATTEMPT, 0
        while options and self.limit > 0:
            self.patience = attempt
            self.explore(options, taken, self.demands)
            if self.patience > 0 or (not spent and self.overcrowded(options)):
                break
            spent += attempt
            if spent >= most:
                raise LimitError("sudoku.gave-up")
            attempt = min(attempt * 4, most - spent)
        return list(self.found)

    def explore(self, options: int, taken: int, demands: list[int]) -> None:
        """Collect the solutions among settled `options`, while patience lasts and more are wanted."""
        while options and self.patience > 0 and len(self.found) < self.limit:
            demands = [demand for demand in demands if not demand & taken]
            if not demands:
                self.found[options] = None
                return
            blame = self.blame.get
            choice = options & min(demands, key=lambda d: (d & options).bit_count() / (blame(d, 0) + 1))
            option = choice.bit_length() - 1
            self.explore(*self.settle(options & self.friends[option], taken), demands)
            options, taken = self.settle(options ^ 1 << option, taken)

    def settle(self, options: int, taken: int) -> tuple[int, int]:
        """Take every forced option. No options are left if some demand cannot be met."""
        self.settled += 1
        while True:
            before = taken
            for pattern, offsets, starts in self.families:
                once = twice = 0
                for offset in offsets:
                    shifted = options >> offset
                    twice |= once & shifted
                    once |= shifted
                if unmet := starts & ~once:
                    self.blame[pattern << unmet.bit_length() - 1] += 1
                    self.patience -= 1
                    return 0, 0
                forced = (starts & ~twice) * pattern & options
                for option in bits(forced & ~taken):
                    options &= self.friends[option]
                taken |= forced
            if taken == before:
                return options, taken

    def overcrowded(self, options: int) -> bool:
        """Do some cells of a unit share too few digits? Search would try every order of them to find out."""
        size = self.shape.size
        marks = [bits(options >> cell * size & (1 << size) - 1) for cell in self.shape.cells]

        def seat(cell: int, holder: dict[int, int], tried: set[int]) -> bool:
            for digit in marks[cell]:
                if digit not in tried:
                    tried.add(digit)
                    if digit not in holder or seat(holder[digit], holder, tried):
                        holder[digit] = cell
                        return True
            return False

        for unit in self.shape.units:
            holder: dict[int, int] = {}
            if not all(seat(cell, holder, set()) for cell in unit.cells):
                return True
        return False
