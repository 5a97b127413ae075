"""Which steps to take between the singles: climb the ladder, then drop whatever turned out not to matter.

A *plan* lists the steps that are not singles. Every single is played before each of them.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from kletka.errors import LimitError
from kletka.jobs import Job, Watcher
from kletka.sudoku.logic.hurry import shortlist
from kletka.sudoku.logic.techniques.ladder import LADDER
from kletka.sudoku.logic.techniques.singles import fill_singles
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step
from kletka.sudoku.solving.solver import check_givens, improper, solutions

Goal = Callable[[Position], bool]
#: A step as it goes in another position, if it still does.
Carry = Callable[[Step, Position], Step | None]
#: What is done for free after each step.
Settle = Callable[[Position], Position]


def solutions_of(position: Position) -> list[Grid]:
    """Up to two solutions that keep to the position's candidates. Digits that clash raise `ClashError`."""
    check_givens(position.grid)
    return solutions(position.grid, candidates=[position.options(cell) for cell in position.shape.cells])


def settle(position: Position) -> tuple[Grid, bool]:
    """The position's one solution, and whether its filled digits have no other even without the candidates.

    Only then may a step rely on uniqueness. Raises as `solve` does.
    """
    return _settled(position, position.symbols)


@lru_cache(maxsize=1)  # a puzzle is often explained and then rated
def _settled(position: Position, symbols: str) -> tuple[Grid, bool]:
    found = solutions_of(position)
    if len(found) != 1:
        raise improper(found)
    if not position.shape.classic:
        return found[0], False
    return found[0], position == Position.of(position.grid) or len(solutions(position.grid)) == 1


def simplest_step(
    position: Position, uniqueness: bool = True, progress: Watcher = None, known: Collection[str] = ()
) -> Step:
    """The `known` techniques are tried before the rest."""
    job = Job.of(progress)
    ladder = sorted(LADDER, key=lambda rung: rung.name not in known) if known else LADDER
    for technique in shortlist(position, ladder, job):
        if uniqueness or not technique.uniqueness:
            report_filled(job, position)
            for step in technique.find(position):
                return step
    raise LimitError("sudoku-steps.stuck")


def plan(
    start: Position,
    goal: Goal,
    uniqueness: bool = True,
    progress: Watcher = None,
    known: Collection[str] = (),
) -> list[Step]:
    """Steps that reach `goal`, none of which can be left out. `start` must have exactly one solution."""
    steps, job = [], Job.of(progress)
    position = fill_singles(start)
    while not goal(position):
        steps.append(simplest_step(position, uniqueness, job, known))
        position = fill_singles(steps[-1].after)
    count = 0
    while count != len(steps):
        count = len(steps)
        steps = pruned(steps, goal, _carry, fill_singles, lambda: report_filled(job, position))
    return steps


def pruned(
    steps: Sequence[Step], goal: Goal, carry: Carry, settle: Settle, report: Callable[[], None] = lambda: None
) -> list[Step]:
    """Each of `steps`, from the last, is left out if the rest still reach `goal`."""
    steps = list(steps)
    for index in reversed(range(len(steps))):
        report()
        rest = replay(steps[index].position, steps[index + 1 :], goal, carry, settle)
        if rest is not None:
            steps[index:] = rest
    return steps


def report_filled(job: Job, position: Position) -> None:
    job.report(len(position.digits) - position.digits.count(0), len(position.digits))


def replay(
    position: Position, steps: Sequence[Step], goal: Goal, carry: Carry, settle: Settle
) -> list[Step] | None:
    """`steps` as they go from a position that knows less than theirs did, if they still reach the goal."""
    replayed: list[Step] = []
    for index, step in enumerate(steps):
        if position == step.position:
            return [*replayed, *steps[index:]]
        if (carried := carry(step, position)) is None:
            return None
        replayed.append(carried)
        position = settle(carried.after)
    return replayed if goal(position) else None


def _carry(step: Step, position: Position) -> Step | None:
    """The same deduction in a position with more candidates, where it may have more to remove."""
    if step.rung.chain or step.rung.family == "als":  # Too slow to find again.
        return replace(step, position=position) if facts_hold(step, position) else None
    # Going no further than the first time leaves the later steps their patterns.
    known, wanted = step.after, set(step.remove)
    for found in step.rung.find(position):
        if wanted <= set(found.remove) and not any(known.has(*candidate) for candidate in found.remove):
            return found
    return None


def facts_hold(step: Step, position: Position) -> bool:
    for cells, digits, unit in step.facts:
        if unit:
            if position.within(position.masks.unit[unit] & ~mask_of(cells), mask_of(digits)):
                return False
        elif position.within(mask_of(cells), ~mask_of(digits)):
            return False
    return True
