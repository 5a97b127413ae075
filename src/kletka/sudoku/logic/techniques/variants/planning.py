"""Which steps to take in a variant: the lightest that its level allows, less those that prove idle."""

from collections.abc import Sequence
from functools import partial
from operator import eq

from kletka.errors import LimitError
from kletka.jobs import Job, Watcher
from kletka.sudoku.logic.planning import Goal, pruned, report_filled
from kletka.sudoku.logic.techniques.singles import fill_singles
from kletka.sudoku.logic.techniques.technique import Technique
from kletka.sudoku.logic.techniques.variants import tiers
from kletka.sudoku.logic.techniques.variants.clues import Sweep
from kletka.sudoku.logic.techniques.variants.ladder import CONTRADICTION, ladder_for
from kletka.sudoku.logic.techniques.variants.replay import carry
from kletka.sudoku.logic.techniques.variants.trials import Refuter
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step

#: How many steps of one explanation may assume a candidate under a variant's rules.
MAX_CONTRADICTIONS = 80


class UnfinishedError(LimitError):
    """The explanation stopped at a limit. `steps` are those that it had found."""

    steps: tuple[Step, ...]

    @staticmethod
    def after(steps: Sequence[Step]) -> "UnfinishedError":
        error = (
            UnfinishedError("sudoku-clues.too-hard", count=len(steps))
            if steps
            else UnfinishedError("sudoku-clues.no-step")
        )
        error.steps = tuple(steps)
        return error


def plan(start: Position, goal: Goal, progress: Watcher = None, most: int | None = None) -> list[Step]:
    """The steps but the singles to `goal`, or up to `most` contradictions. `start` has one solution."""
    most = MAX_CONTRADICTIONS if most is None else most
    job, position = Job.of(progress), fill_singles(start)
    steps: list[Step] = []
    refuter = Refuter(lambda: report_filled(job, position))
    shelves = [] if goal(position) else _shelves(position, refuter)
    while not goal(position):
        step = _lightest(position, shelves, job)
        if not step or (step.trial and sum(bool(taken.trial) for taken in steps) >= most):
            # Any candidate that was removed may matter later.
            goal = partial(eq, position)
            break
        steps.append(step)
        position = fill_singles(step.after)
    return pruned(steps, goal, carry, fill_singles, lambda: report_filled(job, position))


def _shelves(position: Position, refuter: Refuter) -> list[Sequence[Technique]]:
    """Techniques on one shelf compete, and a shelf is tried only when those before it are of no use."""
    easy, medium, hard = (tiers.tier(position.shape, name) for name in tiers.TIERS)
    # A person takes an innie before a cage of many combinations, but an easy puzzle needs none.
    if tiers.closure(position, easy).solved:
        return [easy]
    rest = [
        rung._replace(find=refuter) if rung is CONTRADICTION else rung
        for rung in ladder_for(position.shape)
        if rung not in easy + medium + hard and rung.family != "singles"
    ]
    return [easy + medium, hard, *([rung] for rung in rest)]


def _lightest(position: Position, shelves: Sequence[Sequence[Technique]], job: Job) -> Step | None:
    for shelf in shelves:
        report_filled(job, position)
        if len(shelf) == 1 and not isinstance(shelf[0].find, Sweep):  # It yields the simplest first.
            step = next(shelf[0].find(position), None)
        else:
            step = min((step for rung in shelf for step in rung.find(position)), key=_weight, default=None)
        if step:
            return step
    return None


def _weight(step: Step) -> float:
    """Roughly how much a person has to keep in mind for a step, less a little for what it gains."""
    position, basis = step.position, step.basis
    if step.technique in ("parity", "given-candidates"):
        return -10
    if not basis:
        return 4 + len(step.cells)
    masks = {cell: position.candidates[cell] for fact in step.facts for cell in fact.cells}
    for cell, digit in step.remove:
        if cell in masks:
            masks[cell] &= ~(1 << digit)
    for cell, _ in step.place:
        masks[cell] = 0
    left = 0
    for mask in masks.values():
        left |= mask
    counting = 2 * len(basis.area) + (len(basis.cells) - len(masks)) / 2 * bool(basis.area)
    gain = 2 * bool(step.place) + min(len(step.remove), 12) / 4
    return len(masks) + left.bit_count() + counting - gain
