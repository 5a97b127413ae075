from dataclasses import replace

import pytest

from kletka.sudoku.logic.explanation import MAX_CHAINS_LISTED, available_steps, explain
from kletka.sudoku.logic.verifier import UnsoundStepError, verify
from kletka.sudoku.making import practice, stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.solving.solver import ClashError, ImproperPuzzleError, solve
from tests.sudoku.chain_samples import FORCED, NESTED


def checked(puzzle, **options):
    """The explanation, once each step has been verified in the position that the earlier ones leave."""
    explanation = explain(puzzle, **options)
    position = puzzle if isinstance(puzzle, Position) else Position.of(puzzle)
    for step in explanation:
        assert step.position == position
        verify(step)
        position = step.after
    assert position.grid == explanation.solution
    assert position.solved
    assert not list(position.grid.clashes())
    return explanation


def beyond_singles(explanation):
    return [step for step in explanation if step.rung.family != "singles"]


def is_used(steps, index):
    """Whether some later step stops following once this one is left out."""
    position = steps[index].position
    try:
        for step in steps[index + 1 :]:
            verify(replace(step, position=position))
            position = position.changed(step.place, step.remove)
    except UnsoundStepError:
        return True
    return False


@pytest.mark.parametrize(
    ("size", "level"),
    [
        (size, level)
        for size in (4, 6, 8, 9, 12, 16)
        for level in stock.levels(size)
        if size < 16 or level != "expert"
    ],
)
def test_every_shape_and_level_is_explained_to_the_end(size, level):
    puzzle = stock.puzzle(size, level, 1)
    explanation = checked(puzzle)
    assert (explanation.puzzle, explanation.solution, explanation.level) == (puzzle, solve(puzzle), level)


@pytest.mark.parametrize(("level", "counts"), [("easy", {0}), ("medium", {1, 2})])
def test_a_level_is_shown_with_the_steps_it_promises(level, counts):
    assert {len(beyond_singles(checked(puzzle))) for puzzle in stock.shelf(f"9/{level}")[:80]} == counts


@pytest.mark.parametrize(
    "puzzle", [*stock.shelf("9/hard")[:15], *stock.shelf("9/expert")[:15], FORCED], ids=str
)
def test_every_step_is_used_by_a_later_one(puzzle):
    steps = checked(puzzle).steps
    assert all(is_used(steps, index) for index, step in enumerate(steps) if not step.place)


def test_the_hardest_kind_of_puzzle_is_explained_too():
    assert "nested-contradiction" in {step.technique for step in checked(NESTED)}


def test_the_level_of_a_position_counts_what_is_already_struck_out():
    puzzle = stock.puzzle(9, "hard", 1)
    assert explain(beyond_singles(explain(puzzle))[-1].after).level == "easy"


def test_uniqueness_can_be_switched_off():
    puzzle = practice.lesson("unique-rectangle-1").puzzle
    assert any(step.rung.uniqueness for step in checked(puzzle))
    assert not any(step.rung.uniqueness for step in checked(puzzle, uniqueness=False))


def test_candidates_that_are_part_of_the_puzzle_are_used_but_uniqueness_is_not():
    position = practice.lesson("unique-rectangle-1").position
    allowed = [
        marks | mask_of([digit]) for marks, digit in zip(position.candidates, position.digits, strict=True)
    ]
    bare = Position.of(Grid.empty(position.shape), allowed)
    assert not any(step.rung.uniqueness for step in [*checked(bare), *available_steps(bare)])
    assert any(step.rung.uniqueness for step in available_steps(position))
    assert not any(step.rung.uniqueness for step in available_steps(position, uniqueness=False))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1" + "." * 15, ImproperPuzzleError),
        ("12....3....4..4.", ClashError),
        ("12....3.......4.", ImproperPuzzleError),
    ],
)
def test_an_improper_puzzle_is_refused(text, error):
    with pytest.raises(error):
        explain(Grid.parse(text))


def test_progress_is_reported_and_can_cancel():
    reports = []
    explain(FORCED, progress=lambda filled, total: reports.append((filled, total)))
    assert reports == sorted(reports)
    assert reports[0] < reports[-1] == (81, 81)

    def cancel(filled, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        explain(FORCED, progress=cancel)


def test_chains_are_listed_only_on_request():
    position = practice.lesson("aic").position
    patterns, everything = available_steps(position), available_steps(position, chains=True)
    assert patterns == [step for step in everything if not step.rung.chain]
    assert 0 < sum(step.technique == "aic" for step in everything) <= MAX_CHAINS_LISTED
    assert len({(step.technique, step.place, step.remove) for step in everything}) == len(everything)
    for step in everything:
        verify(step)


def test_an_empty_grid_offers_no_step():
    assert available_steps(Position.of(Grid.empty(Shape.of(9))), chains=True) == []


def rated(shared):
    lines = (shared / "sudoku" / "rated.txt").read_text().splitlines()
    return [(puzzle, float(rating)) for puzzle, rating in map(str.split, lines)]


@pytest.mark.parametrize("stride", [75, pytest.param(1, marks=pytest.mark.slow)])
def test_no_puzzle_rated_under_seven_needs_a_forcing_chain(shared, stride):
    for puzzle in [puzzle for puzzle, rating in rated(shared) if rating < 7][::stride]:
        assert all(step.rung.family != "forcing" for step in checked(Grid.parse(puzzle))), puzzle


@pytest.mark.slow
@pytest.mark.parametrize("part", range(15))
def test_the_hardest_known_puzzles_are_explained_and_verified(shared, part):
    puzzles = (shared / "sudoku" / "hardest-1106.txt").read_text().split()
    assert len(puzzles) == 375
    for puzzle in puzzles[part::15]:
        checked(Grid.parse(puzzle))
