"""Forcing chains: follow every case to one conclusion, or one assumption to a contradiction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import takewhile

from kletka.sudoku.logic.techniques.chains.numbering import Numbering, numbering_of
from kletka.sudoku.logic.techniques.chains.steps import chain_step, slot_fact
from kletka.sudoku.logic.techniques.chains.trail import Forced, Trail
from kletka.sudoku.model.bits import bits
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step


def cell_forcing_chains(position: Position) -> Iterator[Step]:
    slots = [slot for slot, unit in numbering_of(position.shape).slots.items() if not unit]
    return _cases(position, "cell-forcing-chain", _plain_trails(position), slots, 3)


def unit_forcing_chains(position: Position) -> Iterator[Step]:
    slots = [slot for slot, unit in numbering_of(position.shape).slots.items() if unit]
    return _cases(position, "unit-forcing-chain", _plain_trails(position), slots, 3)


def dynamic_forcing_chains(position: Position) -> Iterator[Step]:
    slots = numbering_of(position.shape).slots
    return _cases(position, "dynamic-forcing-chain", _dynamic_trails(position), slots, 2)


def short_dynamic_forcing_chains(position: Position) -> Iterator[Step]:
    """Only those with fewer links than any contradiction, which is otherwise easier to follow."""
    rival = next(contradictions(position), None)
    return takewhile(
        lambda step: not rival or len(step.arrows) < len(rival.arrows), dynamic_forcing_chains(position)
    )


def contradictions(position: Position) -> Iterator[Step]:
    return _refuted(position, _dynamic_trails(position).values())


def one_digit_contradictions(position: Position) -> Iterator[Step]:
    """The contradictions that can be reached by looking at a single digit, known as Nishio."""
    numbering = numbering_of(position.shape)
    planes = [numbering.mask(position.places[digit], digit) for digit in position.shape.digits]
    trails = (
        Trail(numbering, live, statement).follow_singles(numbering.unit_slots_of)
        for live in planes
        for candidate in bits(live)
        for statement in (candidate, ~candidate)
    )
    return _refuted(position, trails)


@lru_cache(maxsize=1)
def _dynamic_trails(position: Position) -> Mapping[int, Trail]:
    """The trail of every statement, with each consequence free to rest on all the earlier ones."""
    numbering = numbering_of(position.shape)
    live = numbering.live(position)
    return {
        statement: assumed(numbering, live, statement)
        for candidate in bits(live)
        for statement in (candidate, ~candidate)
    }


@lru_cache(maxsize=1)
def _plain_trails(position: Position) -> Mapping[int, Trail]:
    """The trail of every candidate, with each consequence resting on just one other."""
    numbering = numbering_of(position.shape)
    live = numbering.live(position)
    pairs = _pairs(numbering, live)
    return {candidate: Trail(numbering, live, candidate).follow_pairs(*pairs) for candidate in bits(live)}


def _pairs(numbering: Numbering, live: int) -> tuple[Mapping[int, list[Forced]], int]:
    """What each candidate's fall forces in the slots of two, and the candidates that are in such slots."""
    pairs, paired = defaultdict(list), 0
    for slot in numbering.slots:
        if (slot & live).bit_count() == 2:
            first, second = bits(slot & live)
            pairs[first].append(Forced(second, slot, first))
            pairs[second].append(Forced(first, slot, second))
            paired |= slot & live
    return pairs, paired


def assumed(numbering: Numbering, live: int, statement: int) -> Trail:
    return Trail(numbering, live, statement).follow_singles(numbering.slots_of)


def argued(position: Position, technique: str, statement: int, slot: int) -> Step:
    """The step of a forcing chain that is known already, from its conclusion and the slot of its cases."""
    numbering = numbering_of(position.shape)
    live = numbering.live(position)
    if technique == "dynamic-forcing-chain":
        trails = {case: assumed(numbering, live, case) for case in bits(slot & live)}
    else:
        pairs = _pairs(numbering, live)
        trails = {case: Trail(numbering, live, case).follow_pairs(*pairs) for case in bits(slot & live)}
    return _cases_step(position, technique, trails, statement, slot)


def _refuted(position: Position, trails: Iterable[Trail]) -> Iterator[Step]:
    for trail in sorted((trail for trail in trails if trail.clash), key=Trail.clash_size):
        yield refutation_step(position, "contradiction", trail)


def refutation_step(position: Position, technique: str, trail: Trail) -> Step:
    chains, candidates = (trail.refutation(),), trail.numbering.candidates
    if trail.start < 0:
        return chain_step(position, technique, chains, place=(candidates[~trail.start],))
    return chain_step(position, technique, chains, remove=(candidates[trail.start],))


def _cases(
    position: Position, technique: str, trails: Mapping[int, Trail], slots: Iterable[int], fewest: int
) -> Iterator[Step]:
    """For each statement that follows from all the candidates of some slot, the smallest such argument."""
    numbering = numbering_of(position.shape)
    live = numbering.live(position)
    best: dict[int, tuple[int, int, int]] = {}
    for slot in slots:
        if (slot & live).bit_count() < fewest:
            continue
        cases = [trails[candidate] for candidate in bits(slot & live)]
        true = false = live
        for trail in cases:
            true &= trail.true
            false &= trail.false
        for statement in bits(true) + [~candidate for candidate in bits(false)] if true or false else ():
            argument = sum([trail.size(statement) for trail in cases]), statement, slot
            best[statement] = min(argument, best.get(statement, argument))
    for _, statement, slot in sorted(best.values()):
        yield _cases_step(position, technique, trails, statement, slot)


def _cases_step(
    position: Position, technique: str, trails: Mapping[int, Trail], statement: int, slot: int
) -> Step:
    numbering = numbering_of(position.shape)
    chains = tuple(trails[case].chain_to(statement) for case in bits(slot & numbering.live(position)))
    fact = slot_fact(position, chains[0].start, numbering.slots[slot])
    if statement < 0:
        return chain_step(position, technique, chains, (), (numbering.candidates[~statement],), (fact,))
    return chain_step(position, technique, chains, (numbering.candidates[statement],), (), (fact,))
