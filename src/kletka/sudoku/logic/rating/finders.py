"""Steps as the scale sees them, where that differs from the techniques that explain a puzzle."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from kletka.sudoku.logic.techniques.chains.alternating import nice_loops
from kletka.sudoku.model.masks import mask_of, members
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.step import Finder, Step


def direct(find: Finder, position: Position) -> Iterator[Step]:
    """Patterns whose removals leave a hidden single in a unit of the pattern's own kind.

    These can be seen without pencil marks, so the step writes in the single and forgets the removals.
    """
    for step in find(position):
        (base,) = step.units
        struck: dict[tuple[int, int], int] = defaultdict(int)
        for cell, digit in step.remove:
            for unit, unit_cells in position.masks.units_of[cell]:
                if unit.kind == base.kind:
                    struck[digit, unit_cells] |= 1 << cell
        for (digit, unit_cells), cells in struck.items():
            left = position.places[digit] & unit_cells & ~cells
            if left.bit_count() == 1:
                yield replace(step, place=(Candidate(left.bit_length() - 1, digit),), remove=())


def intact(find: Finder, position: Position) -> Iterator[Step]:
    """Unique rectangles and loops in which no cell has lost a digit of the pair."""
    for step in find(position):
        assert step.deadly
        if all(position.has(cell, digit) for cell in step.deadly.cells for digit in step.deadly.pairs[0]):
            yield step


def outward_loops(position: Position) -> Iterator[Step]:
    """Nice loops with only their removals from cells outside the loop."""
    for step in nice_loops(position):
        inside = step.cells
        if remove := tuple(candidate for candidate in step.remove if candidate.cell not in inside):
            yield replace(step, remove=remove)


def aligned_triples(position: Position) -> Iterator[Step]:
    """Three cells cannot take digits that would empty a cell that sees them all.

    As on the scale, two such cells must be in sight, and one of the three is a small peer of another.
    """
    candidates, peers = position.candidates, position.masks.peers
    small = mask_of(position.cells_with(2) + position.cells_with(3))
    blanks = mask_of(cell for cell, digits in enumerate(candidates) if digits)
    triples = {
        triple
        for one, other in combinations(members(small), 2)
        for triple in combinations(members(blanks & peers[one] & peers[other]), 3)
    }
    for triple in sorted(triples):
        a, b, c = triple
        lacking = ~(candidates[a] | candidates[b] | candidates[c])
        in_sight = members(small & peers[a] & peers[b] & peers[c])
        excluders = [candidates[cell] for cell in in_sight if not candidates[cell] & lacking]
        if len(excluders) < 2 or not small & (1 << a | 1 << b | 1 << c) & (peers[a] | peers[b] | peers[c]):
            continue
        if remove := _never_possible(position, triple, excluders):
            yield Step(position, "aligned-triple-exclusion", remove=remove)


def _never_possible(
    position: Position, cells: tuple[int, ...], excluders: list[int]
) -> tuple[Candidate, ...]:
    a, b, c = cells
    peers = position.shape.peers
    ab, ac, bc = b in peers[a], c in peers[a], c in peers[b]
    in_a = in_b = in_c = 0
    for x, y, z in product(*([1 << digit for digit in position.options(cell)] for cell in cells)):
        if (x & in_a and y & in_b and z & in_c) or (ab and x == y) or (ac and x == z) or (bc and y == z):
            continue
        spared = ~(x | y | z)
        if all(digits & spared for digits in excluders):
            in_a, in_b, in_c = in_a | x, in_b | y, in_c | z
    return position.within(1 << a, ~in_a) + position.within(1 << b, ~in_b) + position.within(1 << c, ~in_c)
