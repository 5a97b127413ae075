"""A whole solution in steps, and all the steps that a position offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any, overload

from kletka.jobs import Job, Watcher
from kletka.sudoku.formats import position_of
from kletka.sudoku.logic import levels
from kletka.sudoku.logic.planning import plan, settle, solutions_of
from kletka.sudoku.logic.techniques.singles import all_singles
from kletka.sudoku.logic.techniques.variants import planning as variants
from kletka.sudoku.logic.techniques.variants.ladder import CONTRADICTION, ladder_for
from kletka.sudoku.logic.techniques.variants.trials import Refuter
from kletka.sudoku.model.grid import Grid, GridLike
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step
from kletka.sudoku.solving.solver import improper, solutions

#: How many chains of each kind `available_steps` lists, the shortest first.
MAX_CHAINS_LISTED = 50


@dataclass(frozen=True)
class Explanation(Sequence[Step]):
    """The steps from a puzzle to its solution."""

    puzzle: Grid
    solution: Grid
    steps: tuple[Step, ...]

    @cached_property
    def level(self) -> str:
        if self.puzzle.shape.classic:
            return levels.of_plan([step.technique for step in self.steps])
        return levels.level(self.steps[0].position if self.steps else self.puzzle)

    def to_json(self, language: str | None = None) -> dict[str, Any]:
        return {
            "puzzle": self.puzzle.notation(),
            "solution": str(self.solution),
            "level": self.level,
            "steps": [step.to_json(language) for step in self.steps],
        }

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, index: int | slice) -> Step | tuple[Step, ...]:
        return self.steps[index]

    def __len__(self) -> int:
        return len(self.steps)


def explain(puzzle: GridLike, *, uniqueness: bool = True, progress: Watcher = None) -> Explanation:
    """Solve a puzzle as a person would, with no step that the rest could do without.

    `uniqueness` allows the techniques that rely on there being one solution. `progress(filled, total)`
    is called often, and cancels the work by raising. A puzzle that has no solution or several raises
    the error that `solve` does. A variant that is too hard raises `UnfinishedError`, with the `steps` found.
    """
    start = position_of(puzzle)
    solution, unique = settle(start)
    hard: Sequence[Step]
    if start.shape.classic:
        hard = plan(start, lambda position: position.solved, uniqueness and unique, progress)
        if len(hard) > 1 and all(step.technique in levels.MEDIUM_STEPS for step in hard):
            hard = levels.shortcut(start) or hard
    else:
        hard = variants.plan(start, lambda position: position.solved, progress)
    steps = list(_singles(start))
    for step in hard:
        steps += [step, *_singles(step.after)]
    if not (steps[-1].after if steps else start).solved:
        raise variants.UnfinishedError.after(steps)
    return Explanation(start.grid, solution, tuple(steps))


def _singles(position: Position) -> Iterator[Step]:
    while step := next(all_singles(position), None):
        yield step
        position = step.after


def available_steps(
    position: GridLike, *, chains: bool = False, uniqueness: bool = True, progress: Watcher = None
) -> list[Step]:
    """Every step in a position, in the ladder's order. Of one technique's steps with one result, the first.

    The techniques that rely on uniqueness are used only if the filled digits do have one solution.
    A position with no solution raises the error that `solve` does.
    """
    position = position_of(position)
    found = solutions_of(position)
    if not found:
        raise improper(found)
    uniqueness = uniqueness and position.shape.classic and len(solutions(position.grid)) == 1
    steps: dict[object, Step] = {}
    job, ladder = Job.of(progress), ladder_for(position.shape)
    for done, technique in enumerate(ladder):
        if (technique.chain and not chains) or (technique.uniqueness and not uniqueness):
            continue
        # With several solutions a forcing chain may search long and find nothing.
        if technique.family == "forcing" and len(found) > 1:
            break
        job.report(done, len(ladder))
        find = (
            Refuter(partial(job.report, done, len(ladder))) if technique is CONTRADICTION else technique.find
        )
        for step in islice(find(position), MAX_CHAINS_LISTED if technique.chain else None):
            steps.setdefault((step.technique, step.place, step.remove), step)
    return list(steps.values())
