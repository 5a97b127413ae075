"""Looking back over a game: what each digit needed, and what there was to find during each long pause.

A log shows moves and not thoughts. So a right digit gets the kindest explanation that there is, and is a
*leap* only if even that needs more than the player has shown: in drills, or by what they struck from notes.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from statistics import median
from typing import Literal, NamedTuple

from kletka.errors import LimitError
from kletka.jobs import Job
from kletka.sudoku.logic.hints import useful_step
from kletka.sudoku.logic.levels import HARD_STEPS, SINGLES
from kletka.sudoku.logic.planning import plan
from kletka.sudoku.logic.techniques.singles import all_singles, fill_singles
from kletka.sudoku.logic.techniques.technique import Technique
from kletka.sudoku.logic.techniques.variants import planning as variants
from kletka.sudoku.logic.techniques.variants.ladder import ladder_for
from kletka.sudoku.logic.techniques.variants.tiers import TIERS
from kletka.sudoku.making.course import COURSE
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.step import Step
from kletka.sudoku.playing.game import Game, Move
from kletka.sudoku.playing.sheet import Sheet

#: A pause has no move at all for so many seconds, and for so many times as long as the usual digit takes.
PAUSE_SECONDS, PAUSE_TIMES = 30, 4
#: So many rounds of singles may be held in the head.
IN_THE_HEAD = 2
#: In choosing what to practise, a leap, a hint or a mistake weighs as much as a pause of so many seconds.
_TROUBLE_SECONDS = 60
_CONTRADICTIONS = 2
_STEPS_OF_A_RUNG = 200
_TAKEN_FOR_GRANTED = frozenset((*SINGLES, *TIERS["easy"]))
_WRITING = ("put", "put-only", "write", "write-only")

Kind = Literal["follows", "leap", "hint", "mistake"]


@dataclass(frozen=True)
class Moment:
    """The move `number` wrote a digit on `sheet`, `spent` seconds after the digit before.

    `step` is the hardest that a right digit needs, and `ahead` the rounds of other singles that come between.
    `easiest` is the move that was there to be made, at a `pause` and wherever the digit did not follow.
    A mistake was `brought` if it stood on the grid when the game began.
    """

    number: int
    seconds: int
    spent: int
    sheet: Sheet
    written: Candidate
    kind: Kind = "follows"
    step: Step | None = None
    ahead: int = 0
    pause: bool = False
    easiest: Step | None = None
    brought: bool = False


class _Reasoning(NamedTuple):
    steps: Sequence[Step]
    ahead: int = 0


class Review:
    """`shown` is the techniques that the player has shown elsewhere, and grows with what this game shows."""

    def __init__(self, puzzle: Grid, solution: Grid, shown: Collection[str], job: Job) -> None:
        self.puzzle, self.solution, self.job = puzzle, solution, job
        self.shown = {*_TAKEN_FOR_GRANTED, *shown}
        self.moments: list[Moment] = []
        self._ladder = ladder_for(puzzle.shape)
        self._rank = {rung.name: rank for rank, rung in enumerate(self._ladder)}
        #: Removals that were reasoned out or given. They stay known even if the notes are cleared.
        self._removed: set[Candidate] = set()

    def of(self, moves: Sequence[Move], prepared: int = 0) -> Iterator[Moment]:
        """The first `prepared` moves set the game up, and only the wrong digits that they leave are told."""
        times = [move.seconds for move in moves[prepared:] if move.action in _WRITING]
        usual = median([later - earlier for earlier, later in zip([0, *times], times, strict=False)] or [0])
        game, judged, helped, last = Game(self.puzzle, solution=self.solution), set(), False, 0
        waiting, idle, changed_by = self._position(game.sheet), 0, dict[int, int]()
        for number, move in enumerate(moves):
            self.job.report(number, len(moves))
            if game.solved:
                return
            sheet, idle = game.sheet, max(idle, move.seconds - game.seconds)
            game.play(move)
            helped |= move.action == "hint"
            self._note(game.sheet, sheet, given=number < prepared or move.action == "strike")
            if number < prepared:
                helped, last, idle, waiting = False, game.seconds, 0, self._position(game.sheet)
                changed_by |= dict.fromkeys(game.sheet.grid.differences(sheet.grid), number)
                yield from self._brought(game, changed_by) if number == prepared - 1 else ()
                continue
            for mark in move.marks if move.action in _WRITING else ():
                if sheet.grid.digits[mark.cell] == game.sheet.grid.digits[mark.cell] or mark in judged:
                    continue
                spent = game.seconds - last
                pause = idle >= max(PAUSE_SECONDS, PAUSE_TIMES * usual)
                moment = self._judged(Moment(number, game.seconds, spent, sheet, mark, pause=pause), helped)
                if pause or moment.kind != "follows":
                    moment = replace(moment, easiest=self._easiest(waiting))
                self.moments.append(moment)
                yield moment
                judged.update([mark] if game.sheet.grid.digits[mark.cell] == self._true(mark.cell) else [])
                sheet = replace(sheet, grid=sheet.grid.with_digit(*mark))
                helped, last, idle, waiting = False, game.seconds, 0, self._position(sheet)

    def to_practise(self) -> Step | str:
        """A step of the technique that gave most trouble or, if none did, the next technique of the course.

        One that was not shown comes first. Singles are advised only to a player who has shown nothing else.
        """
        new, known, steps = Counter[str](), Counter[str](), dict[str, Step]()
        beginner = self.shown <= _TAKEN_FOR_GRANTED
        for moment in self.moments:
            # To one who guessed, the next step is of more use than the hardest.
            needed = [step for step in (moment.easiest, moment.kind == "leap" and moment.step) if step]
            unshown = [step for step in needed if not self._is_shown(step.technique)]
            for step in (unshown or needed)[:1]:
                if beginner or step.technique not in SINGLES:
                    weight = moment.spent * moment.pause + _TROUBLE_SECONDS * (moment.kind != "follows")
                    (new if unshown else known)[steps.setdefault(step.technique, step).technique] += weight
        if trouble := new or known:
            return steps[max(trouble, key=lambda name: (trouble[name], -self._rank[name]))]
        reached = max(index for index, name in enumerate(COURSE) if name in self.shown)
        return COURSE[min(reached + 1, len(COURSE) - 1)]

    def _brought(self, game: Game, changed_by: dict[int, int]) -> Iterator[Moment]:
        """What there was to find when they were written is not known, so they point to no technique."""
        grid = game.sheet.grid
        for cell in sorted(grid.wrong_cells(self.solution), key=changed_by.__getitem__):
            sheet = replace(game.sheet, grid=grid.with_digit(cell, 0))
            written = Candidate(cell, grid.digits[cell])
            self.moments.append(
                Moment(changed_by[cell], game.seconds, 0, sheet, written, "mistake", brought=True)
            )
            yield self.moments[-1]

    def _true(self, cell: int) -> int:
        return self.solution.digits[cell]

    def _position(self, sheet: Sheet) -> Position:
        """Without the wrong digits, from which nothing follows."""
        right = (digit * (digit == self._true(cell)) for cell, digit in enumerate(sheet.grid.digits))
        return Position.of(replace(sheet.grid, digits=tuple(right))).changed(remove=self._removed)

    def _note(self, sheet: Sheet, before: Sheet, given: bool) -> None:
        """A candidate that was struck out shows the technique that removes it."""
        for struck in sorted(sheet.struck - before.struck - self._removed):
            if struck.digit == self._true(struck.cell):
                continue
            if given:
                self._removed.add(struck)
            elif (position := self._position(sheet)).has(*struck):
                # Where singles would do it, only a simple pattern is a likely reason.
                plain = self._is_plain if not fill_singles(position).has(*struck) else _is_findable
                if step := next(
                    (s for s in self._steps(position, filter(plain, self._ladder)) if struck in s.remove),
                    None,
                ):
                    self.shown.add(step.technique)
                    self._removed.update(step.remove)

    def _is_plain(self, rung: Technique) -> bool:
        return rung.name in (*HARD_STEPS, *TIERS["easy"], *TIERS["medium"])

    def _steps(self, position: Position, rungs: Iterable[Technique]) -> Iterator[Step]:
        return (step for rung in rungs for step in islice(rung.find(position), _STEPS_OF_A_RUNG))

    def _is_shown(self, technique: str) -> bool:
        return any(self._rank.get(name, -1) >= self._rank[technique] for name in self.shown)

    def _judged(self, moment: Moment, helped: bool) -> Moment:
        if moment.written.digit != self._true(moment.written.cell):
            return replace(moment, kind="mistake")
        steps, ahead = self._reasoning(self._position(moment.sheet), moment.written)
        hardest = max(steps, key=lambda step: self._rank[step.technique], default=None)
        # No drill shows a variant's technique, and one that writes the digit leaves no notes to show it.
        direct = hardest and hardest.technique in TIERS["medium"] and moment.written in hardest.place
        follows = hardest and (direct or self._is_shown(hardest.technique)) and ahead <= IN_THE_HEAD
        if follows:
            self._removed.update(candidate for step in steps for candidate in step.remove)
        return replace(
            moment, kind="hint" if helped else "follows" if follows else "leap", step=hardest, ahead=ahead
        )

    def _reasoning(self, position: Position, written: Candidate) -> _Reasoning:
        """No steps if none were found within the limits."""
        if single := _single(position, written):
            return _Reasoning([single])
        known = [rung for rung in self._ladder if not rung.chain and self._is_shown(rung.name)]
        if step := self._uncovering(position, written, known):
            return _Reasoning([step])
        by_singles = _by_singles(position, written)
        if by_singles.steps and by_singles.ahead <= IN_THE_HEAD:
            return by_singles
        if step := self._uncovering(position, written, filter(self._is_plain, self._ladder)):
            return _Reasoning([step])
        return by_singles if by_singles.steps else self._planned(position, written)

    def _uncovering(self, position: Position, written: Candidate, rungs: Iterable[Technique]) -> Step | None:
        others = (rung for rung in rungs if rung.family != "singles")
        return next(
            (s for s in self._steps(position, others) if written in s.place or _single(s.after, written)),
            None,
        )

    def _planned(self, position: Position, written: Candidate) -> _Reasoning:
        def is_filled(reached: Position) -> bool:
            return bool(reached.digits[written.cell])

        with suppress(LimitError):
            if position.shape.classic:
                steps = plan(position, is_filled, progress=self.job)
            else:
                steps = variants.plan(position, is_filled, self.job, _CONTRADICTIONS)
            if steps and is_filled(fill_singles(steps[-1].after)):
                cleared = position.changed(remove=[each for step in steps for each in step.remove])
                return _Reasoning(steps, _by_singles(cleared, written).ahead)
        return _Reasoning(())

    def _easiest(self, position: Position) -> Step | None:
        with suppress(LimitError):
            return next(all_singles(position), None) or useful_step(position, progress=self.job)
        return None


def _is_findable(rung: Technique) -> bool:
    return rung.family not in ("singles", "forcing")


def _single(position: Position, written: Candidate) -> Step | None:
    return next((step for step in all_singles(position) if written in step.place), None)


def _by_singles(position: Position, written: Candidate) -> _Reasoning:
    """Each round writes in all the singles that there are, so a person needs at least as many digits."""
    ahead = 0
    while not (single := _single(position, written)):
        if not (found := {step.place[0] for step in all_singles(position)}):
            return _Reasoning(())
        position, ahead = position.changed(found), ahead + 1
    return _Reasoning([single], ahead)
