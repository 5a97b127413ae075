"""Taking the same steps from another position, to find out which of them matter."""

from collections.abc import Iterable
from dataclasses import replace

from kletka.sudoku.logic.planning import facts_hold, replay
from kletka.sudoku.logic.techniques.technique import facts_about
from kletka.sudoku.logic.techniques.variants.clues import Sweep, clue_for
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Basis, Fact, Step


def as_it_is(position: Position) -> Position:
    return position


def carry(step: Step, position: Position) -> Step | None:
    """The same reasoning in another position, where it may do more or less."""
    technique = step.rung
    found: Iterable[Step]
    if step.basis and isinstance(technique.find, Sweep):
        found = technique.find.use(position, step.technique, clue_for(position.shape, step.basis))
        if technique.family != "needed":
            return next(iter(found), None)
    elif technique.family in ("intersections", "subsets", "leftovers"):
        found = technique.find(position)
    elif not all(position.has(*candidate) for candidate in step.place + step.remove):
        return None
    elif step.trial:
        assumed, steps, end = step.trial
        start = position.changed([assumed])
        taken = replay(start, steps, lambda reached: is_dead(reached, end), carry, as_it_is)
        if taken is None:
            return None
        trial = step.trial._replace(steps=tuple(taken))
        return replace(step, position=position, facts=facts_about(position, [assumed.cell]), trial=trial)
    else:
        still = facts_hold(step, position) and all(position.candidates[cell] for cell in step.cells)
        return replace(step, position=position) if still else None
    wanted = {*step.place, *step.remove}
    return next((other for other in found if not wanted.isdisjoint(other.place + other.remove)), None)


def is_dead(position: Position, end: Fact | Basis) -> bool:
    """Whether this cell has no digit, this digit no place, or this clue no filling."""
    if isinstance(end, Basis):
        clue = clue_for(position.shape, end)
        return not all(clue.narrow(clue.read(position)))
    if end.unit is None:
        return not (position.digits[end.cells[0]] or position.candidates[end.cells[0]])
    (digit,) = end.digits
    return not any(position.digits[cell] == digit or position.has(cell, digit) for cell in end.unit.cells)
