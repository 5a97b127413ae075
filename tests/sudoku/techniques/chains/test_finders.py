import random
from itertools import count, islice

import pytest

from kletka.errors import LimitError
from kletka.sudoku.logic.techniques.chains import forcing, nested
from kletka.sudoku.logic.techniques.chains.numbering import numbering_of
from kletka.sudoku.logic.techniques.chains.wording import walk
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.logic.techniques.singles import hidden_singles, naked_singles
from kletka.sudoku.logic.verifier import verify
from kletka.sudoku.making import stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.solving.solver import solve
from tests.sudoku.chain_samples import CHAINED, CHAINS, FORCED, NESTED, samples, stalled


def assert_true(step, solution):
    verify(step)
    assert all(solution.digits[cell] == digit for cell, digit in step.place)
    assert all(solution.digits[cell] != digit for cell, digit in step.remove)


def all_candidates(position):
    return [Candidate(cell, digit) for cell in position.shape.cells for digit in position.options(cell)]


@pytest.mark.parametrize("name", CHAINS)
def test_steps_are_verified_and_true(name):
    for step in samples(name):
        assert step.technique == name
        assert_true(step, solve(step.position.grid))


@pytest.mark.parametrize("size", [6, 8, 9, 12, 16])
def test_chains_are_true_in_every_shape(size):
    puzzle = stock.puzzle(size, "expert", seed=size)
    position, solution = stalled(puzzle), solve(puzzle)
    steps = [step for name in CHAINS for step in islice(TECHNIQUES[name].find(position), 10)]
    assert {"als-aic", "contradiction"} <= {step.technique for step in steps}
    for step in steps:
        assert_true(step, solution)


def shortest_chain(position):
    """The fewest strong links, two or more, by which some candidate excludes itself."""
    shape, candidates = position.shape, all_candidates(position)
    slots = [[c for c in candidates if c.cell == cell] for cell in shape.cells]
    slots += [
        [c for c in candidates if c.cell in unit.cells and c.digit == digit]
        for unit in shape.units
        for digit in shape.digits
    ]
    weak = {c: {d for slot in slots if c in slot for d in slot} - {c} for c in candidates}
    strong = {
        c: {d for slot in slots if c in slot and len(slot) == 2 for d in slot} - {c} for c in candidates
    }
    false = dict(weak)
    for length in count(1):
        false = {c: {f for d in ruled for t in strong[d] for f in weak[t]} for c, ruled in false.items()}
        if any(c in ruled for c, ruled in false.items()):
            return length
    raise AssertionError


@pytest.mark.parametrize("seed", range(6))
def test_the_first_chain_is_as_short_as_any(seed):
    position = stalled(stock.puzzle(9, "expert", seed=seed) if seed else CHAINED)
    lengths = [sum(link.strong for link in step.arrows) for step in TECHNIQUES["aic"].find(position)]
    assert lengths == sorted(lengths)
    assert lengths[0] == shortest_chain(position)


def fails_by_singles(position, candidate):
    position = position.changed([candidate])
    while step := next(hidden_singles(position), None) or next(naked_singles(position), None):
        position = step.after
    return any(
        {position.digits[cell] or digit for cell in unit.cells for digit in (0, *position.options(cell))}
        - {0}
        != set(position.shape.digits)
        or any(not position.digits[cell] and not position.options(cell) for cell in unit.cells)
        for unit in position.shape.units
    )


def test_contradictions_are_the_candidates_that_fail_by_singles():
    position = stalled(FORCED)
    failing = {candidate for candidate in all_candidates(position) if fails_by_singles(position, candidate)}
    assert 0 < len(failing) < len(all_candidates(position))
    assert {found for step in forcing.contradictions(position) for found in step.remove} == failing
    numbering = numbering_of(position.shape)
    at_once = nested._failing(numbering, numbering.live(position), rounds=99)
    assert {numbering.candidates[number] for number in at_once} == failing


def test_nesting_is_used_only_where_nothing_less_works():
    assert not list(nested.nested_contradictions(stalled(FORCED)))
    assert not list(nested.nested_contradictions(Position.of(stock.puzzle(9, "easy", seed=1))))


def test_nesting_goes_as_deep_as_it_must(monkeypatch):
    monkeypatch.setattr(nested, "SHALLOW_ATTEMPTS", 0)
    monkeypatch.setattr(nested, "_failing", lambda *_: [])
    (step,) = nested.nested_contradictions(samples("nested-contradiction")[0].position)
    assert max(line.depth for line in walk(step)) > 1
    assert_true(step, solve(NESTED))
    monkeypatch.setattr(nested, "MAX_DEEP_ASSUMPTIONS", 1)
    with pytest.raises(LimitError, match="too hard to explain"):
        list(nested.nested_contradictions(step.position))


@pytest.mark.parametrize("size", [4, 6])
def test_an_empty_grid_has_no_chain(size):
    position = Position.of(Grid.empty(Shape.of(size)))
    assert not [step for name in CHAINS for step in TECHNIQUES[name].find(position)]


def test_random_wrong_marks_never_break_a_finder():
    """Pencil marks that lack a true digit give a position with no solution, whose steps still verify."""
    rng = random.Random(1)
    for _ in range(8):
        position = stalled(CHAINED)
        position = position.changed(remove=rng.sample(all_candidates(position), 40))
        for name in CHAINS:
            for step in islice(TECHNIQUES[name].find(position), 10):
                verify(step)
                assert step.describe("ru")
