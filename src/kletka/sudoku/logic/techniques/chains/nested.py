"""The last resort: a contradiction whose links may need contradictions of their own."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from math import inf

from kletka.errors import LimitError
from kletka.sudoku.logic.techniques.chains.forcing import assumed, contradictions, refutation_step
from kletka.sudoku.logic.techniques.chains.numbering import Numbering, numbering_of
from kletka.sudoku.logic.techniques.chains.trail import Trail
from kletka.sudoku.model.bits import bits
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step

#: How many assumptions are tried with one level of nesting before any depth is allowed.
SHALLOW_ATTEMPTS = 80
#: How many inner assumptions one step may refute by further nesting.
MAX_DEEP_ASSUMPTIONS = 300


def nested_contradictions(position: Position, rounds: float = inf) -> Iterator[Step]:
    """One step, where neither a single nor a plain contradiction works and there is one solution.

    With `rounds`, inner contradictions may take only so many rounds of singles, and there may be no step.
    """
    numbering = numbering_of(position.shape)
    live = numbering.live(position)
    if any((slot & live).bit_count() == 1 for slot in numbering.slots) or next(
        contradictions(position), None
    ):
        return
    candidates = _most_promising(numbering, live)
    for candidate in candidates[:SHALLOW_ATTEMPTS]:
        if (trail := probed(assumed(numbering, live, candidate), rounds)).clash:
            yield refutation_step(position, "nested-contradiction", trail)
            return
    solution, made = 0, count(1)
    for candidate in candidates if rounds == inf else ():
        if solution >> candidate & 1:
            continue
        if (trail := _exhausted(assumed(numbering, live, candidate), made)).clash:
            yield refutation_step(position, "nested-contradiction", trail)
            return
        if solution:  # a second one, so there may be nothing to refute
            return
        solution = trail.true


def _most_promising(numbering: Numbering, live: int) -> list[int]:
    """First those that decide most if true, and so are likely to fail, and that decide most if false."""

    def promise(candidate: int) -> int:
        if_true, if_false = assumed(numbering, live, candidate), assumed(numbering, live, ~candidate)
        return if_true.false.bit_count() * if_false.false.bit_count()

    return sorted(bits(live), key=promise, reverse=True)


def probed(trail: Trail, rounds: float = inf) -> Trail:
    """Go on striking out candidates that fail by singles alone, until there is a clash or none fails."""
    numbering = trail.numbering
    while not trail.clash and (failing := _failing(numbering, trail.open, rounds)):
        for candidate in failing:
            if not trail.clash and trail.open >> candidate & 1:
                # Few of these end up in the proof, so their own trails are made only on demand.
                trail.strike(1 << candidate, partial(assumed, numbering, trail.open, candidate))
                trail.follow_singles(numbering.slots_of)
    return trail


def _exhausted(trail: Trail, made: Iterator[int]) -> Trail:
    """Nest as deep as it takes to reach a clash. Failing that, `true` ends up as a whole solution."""
    numbering = trail.numbering
    while not probed(trail).clash and trail.open:
        if next(made) > MAX_DEEP_ASSUMPTIONS:
            raise LimitError("sudoku-chains.too-deep", limit=MAX_DEEP_ASSUMPTIONS)
        candidate = _most_promising(numbering, trail.open)[0]
        inner = _exhausted(assumed(numbering, trail.open, candidate), made)
        if not inner.clash:
            trail.true |= inner.true
            break
        trail.strike(1 << candidate, partial(_itself, inner))
        trail.follow_singles(numbering.slots_of)
    return trail


def _itself(trail: Trail) -> Trail:
    return trail


def _failing(numbering: Numbering, live: int, rounds: float) -> list[int]:
    """The candidates that lead to a contradiction by singles alone, the quickest to fail first.

    All of them are tried at once. World i assumes the i-th candidate, and each candidate has a mask of the
    worlds in which it is still possible, so one pass over the slots finds the singles of every world.
    """
    candidates = bits(live)
    index = {candidate: i for i, candidate in enumerate(candidates)}
    slots = [[index[candidate] for candidate in bits(slot & live)] for slot in numbering.slots if slot & live]
    running = (1 << len(candidates)) - 1
    possible = [running] * len(candidates)
    true = [1 << world for world in range(len(candidates))]
    failing = []
    while running and rounds:
        rounds -= 1
        for slot in slots:
            once = twice = 0
            for i in slot:
                twice |= once & true[i]
                once |= true[i]
            for i in slot:
                possible[i] &= ~once | true[i] & ~twice
        failed = moved = 0
        for slot in slots:
            once = twice = 0
            for i in slot:
                twice |= once & possible[i]
                once |= possible[i]
            failed |= ~once
            single = running & ~twice
            for i in slot:
                if found := possible[i] & single & ~true[i]:
                    true[i] |= found
                    moved |= found
        failing += [candidates[world] for world in bits(failed & running)]
        running &= moved & ~failed
    return failing
