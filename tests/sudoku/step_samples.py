"""Positions and steps for every technique that is not a chain, from the generator's practice puzzles."""

from functools import cache
from itertools import islice

from kletka.sudoku.logic.techniques.ladder import LADDER, TECHNIQUES
from kletka.sudoku.making import practice

PATTERNS = [technique.name for technique in LADDER if not technique.chain]


@cache
def positions():
    return [practice.lesson(name).position for name in PATTERNS]


@cache
def samples(name):
    """A few steps of each variant of a technique."""
    by_variant = {}
    for position in positions():
        for step in islice(TECHNIQUES[name].find(position), 5):
            by_variant.setdefault(step.variant, []).append(step)
    assert by_variant
    return [step for steps in by_variant.values() for step in steps[:6]]
