"""The last resort under a variant's rules: assume a candidate, and take plain steps to a dead end."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from kletka.sudoku.logic.planning import pruned
from kletka.sudoku.logic.techniques.singles import hidden_singles, naked_singles
from kletka.sudoku.logic.techniques.technique import Technique, facts_about
from kletka.sudoku.logic.techniques.variants.clues import Sweep
from kletka.sudoku.logic.techniques.variants.replay import as_it_is, carry, is_dead
from kletka.sudoku.logic.techniques.variants.tiers import TIERS, next_steps, rungs_named
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.step import Basis, Fact, Mark, Step, Trial

#: How many rounds of deduction one explanation, hint or list may spend under its assumptions.
MAX_TRIAL_ROUNDS = 60_000
#: After the first contradiction, so many more assumptions are tried in the hope of a shorter one.
_SECOND_THOUGHTS = 20
#: The techniques that an assumption is followed with, at first and if that is not enough.
_STRENGTHS = (
    (*TIERS["easy"], "rule-of-45"),
    (*TIERS["easy"], *TIERS["medium"], "common-peers", "dot-digit", "leftovers", "innies-and-outies"),
)


class Refuter:
    """A finder that remembers which assumptions led nowhere, and tries those later the next time.

    It calls `report` before each assumption, and finds nothing more once it has spent its rounds.
    """

    def __init__(self, report: Callable[[], None] = lambda: None) -> None:
        self.report = report
        self.rounds = 0
        self.vain: Counter[tuple[Candidate, int]] = Counter()

    def __call__(self, position: Position) -> Iterator[Step]:
        rungs = [rungs_named(position.shape, names) for names in _STRENGTHS]
        live = position.within(position.masks.all_cells, position.masks.all_digits)
        attempts = sorted(
            ((candidate, strength) for strength in range(len(rungs)) for candidate in live),
            key=lambda it: position.candidates[it[0].cell].bit_count() + 3 * it[1] + 2 * self.vain[it],
        )
        settled: set[tuple[Candidate, int]] = set()
        refuted: list[tuple[int, Candidate, int]] = []
        patience = _SECOND_THOUGHTS
        for attempt in attempts:
            candidate, strength = attempt
            if attempt not in settled and self.rounds < MAX_TRIAL_ROUNDS:
                self.report()
                start = position.changed([candidate])
                end = self._followed(start, rungs[strength])
                if isinstance(end, Position):
                    # Whatever an assumption forces leads to no more than it does itself.
                    idle = [(each, strength) for each in live if end.digits[each.cell] == each.digit]
                    settled.update(idle)
                    self.vain.update(idle)
                else:
                    settled.update((candidate, other) for other in range(len(rungs)))
                    refuted.append((end + 5 * len(position.options(candidate.cell)), candidate, strength))
                patience -= bool(refuted)
            if patience <= 0 or attempt == attempts[-1]:
                for _, candidate, strength in sorted(refuted):
                    yield from _proved(position, candidate, rungs[strength])
                refuted, patience = [], _SECOND_THOUGHTS

    def refutes(self, position: Position, candidate: Candidate) -> bool:
        ways = (rungs_named(position.shape, names) for names in _STRENGTHS)
        return any(isinstance(self._followed(position.changed([candidate]), rungs), int) for rungs in ways)

    def _followed(self, position: Position, rungs: Sequence[Technique]) -> Position | int:
        """As far as `rungs` go or, if that is a dead end, roughly how long the way to it is."""
        length = 0
        while True:
            self.rounds += 1
            place, remove = _singles(position), list[Candidate]()
            if isinstance(place, Fact) or (not place and _broken(position, rungs)):
                return length
            if not place:
                steps = next_steps(position, rungs)
                if not steps:
                    return position
                place = [candidate for step in steps for candidate in step.place]
                remove = [candidate for step in steps for candidate in step.remove]
                length += 2
            length += 1
            position = _written(position.changed(remove=remove), place)


def contradictions(position: Position) -> Iterator[Step]:
    return Refuter()(position)


def _singles(position: Position) -> list[Candidate] | Fact:
    """Every single, or a cell or a unit that is left with nothing."""
    written = [0] * len(position.places)
    singles = []
    for cell, (digit, own) in enumerate(zip(position.digits, position.candidates, strict=True)):
        written[digit] |= 1 << cell
        if not digit and not own & own - 1:
            if not own:
                return Fact((cell,), ())
            singles.append(Candidate(cell, own.bit_length() - 1))
    for digit in position.shape.digits:
        places, done = position.places[digit], written[digit]
        for unit, cells in position.masks.units:
            if not done & cells and not (spots := places & cells) & spots - 1:
                if not spots:
                    return Fact((), (digit,), unit)
                singles.append(Candidate(spots.bit_length() - 1, digit))
    return singles


def _written(position: Position, place: Sequence[Candidate]) -> Position:
    """Of digits that clash only the first is written. The next round then meets the dead end."""
    barred, filled, taken = [0] * len(position.places), 0, []
    for cell, digit in place:
        if not (barred[digit] | filled) >> cell & 1 and position.has(cell, digit):
            taken.append(Candidate(cell, digit))
            barred[digit] |= position.masks.peers[cell]
            filled |= 1 << cell
    return position.changed(taken)


def _broken(position: Position, rungs: Sequence[Technique]) -> Basis | None:
    for rung in rungs:
        if isinstance(rung.find, Sweep) and rung.family != "needed":
            for clue in rung.find.clues(position):
                if not all(clue.narrow(clue.read(position))):
                    return clue.basis
    return None


def _dead_end(position: Position, rungs: Sequence[Technique]) -> Fact | Basis | None:
    found = _singles(position)
    return found if isinstance(found, Fact) else _broken(position, rungs)


def _proved(position: Position, assumed: Candidate, rungs: Sequence[Technique]) -> Iterator[Step]:
    """Follows an assumption again, one step at a time, and keeps the steps that the dead end needs."""
    reached, steps, waiting = position.changed([assumed]), list[Step](), list[Step]()
    end = _dead_end(reached, rungs)
    while not end:
        waiting = (
            waiting or [*chain(naked_singles(reached), hidden_singles(reached))] or next_steps(reached, rungs)
        )
        if not waiting:
            return
        if step := carry(waiting.pop(0), reached):
            steps.append(step)
            reached = step.after
            end = _dead_end(reached, rungs)
    trial = Trial(assumed, tuple(pruned(steps, lambda last: is_dead(last, end), carry, as_it_is)), end)
    yield Step(
        position,
        "rule-contradiction",
        remove=(assumed,),
        facts=facts_about(position, [assumed.cell]),
        marks=(Mark("pivot", (assumed.cell,), (assumed.digit,)),),
        trial=trial,
    )
