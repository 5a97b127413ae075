"""A puzzle's level says what it needs, not what one solver happened to try.

Singles are free, and a step is one pattern with all its removals. So no level changes when a puzzle is
turned or relabelled.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from kletka.sudoku.grid import Grid
from kletka.sudoku.position import Position
from kletka.sudoku.step import Step
from kletka.sudoku.techniques.ladder import LADDER, TECHNIQUES
from kletka.sudoku.techniques.singles import fill_singles

Level = Literal["easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)

SINGLES = ("hidden-single", "naked-single")
MEDIUM_STEPS = ("pointing", "box-line", "naked-pair", "hidden-pair")
HARD_STEPS = (*MEDIUM_STEPS, "x-wing")
CLASSIC = SINGLES + HARD_STEPS


def level(puzzle: Grid) -> Level:
    """The level of a puzzle that has exactly one solution."""
    position = fill_singles(Position.of(puzzle))
    if position.solved:
        return "easy"
    if not _finishes(position, HARD_STEPS):
        return "expert"
    return "hard" if shortcut(position) is None else "medium"


def shortcut(position: Position) -> tuple[Step, ...] | None:
    """The fewest steps of a medium puzzle that finish `position`, or None if no two do.

    Every single is played before each step.
    """
    position = fill_singles(position)
    if position.solved:
        return ()
    stalled: dict[Position, Step] = {}
    for first in _steps(position, MEDIUM_STEPS):
        after = fill_singles(first.after)
        if after.solved:
            return (first,)
        stalled.setdefault(after, first)
    for after, first in stalled.items():
        for second in _steps(after, MEDIUM_STEPS):
            if fill_singles(second.after).solved:
                return first, second
    return None


def needs(puzzle: Grid, technique: str) -> bool:
    """Whether `technique` is the one that a puzzle cannot do without.

    The classic techniques finish it, but not without this one. For any later technique, those before it
    on the ladder stall, and with it they finish.
    """
    position = Position.of(puzzle)
    if technique in SINGLES:
        (other,) = set(SINGLES) - {technique}
        while step := next(TECHNIQUES[other].find(position), None):
            position = step.after
        return not position.solved and fill_singles(position).solved
    names = [rung.name for rung in LADDER if rung.name not in SINGLES]
    allowed = HARD_STEPS if technique in CLASSIC else names[: names.index(technique) + 1]
    position = stall(position, [name for name in allowed if name != technique])
    return not position.solved and any(_steps(position, [technique])) and _finishes(position, allowed)


def stall(position: Position, techniques: Sequence[str]) -> Position:
    """As far as singles and `techniques` go, the earlier ones tried first."""
    position = fill_singles(position)
    while not position.solved and (step := next(iter(_steps(position, techniques)), None)):
        position = fill_singles(step.after)
    return position


def _finishes(position: Position, techniques: Sequence[str]) -> bool:
    return stall(position, techniques).solved


def _steps(position: Position, techniques: Iterable[str]) -> Iterable[Step]:
    return (step for name in techniques for step in TECHNIQUES[name].find(position))
