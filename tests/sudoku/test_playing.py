from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kletka.errors import BadInputError, IllegalMoveError
from kletka.sudoku.logic.hints import Hint, Mistake
from kletka.sudoku.logic.levels import LEVELS, level
from kletka.sudoku.making import practice, stock
from kletka.sudoku.making.daily import FIRST_DAY, daily_puzzle
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate
from kletka.sudoku.playing.game import Game, Move, moves_to
from kletka.sudoku.solving.solver import solve

PUZZLE = Grid.parse("1... ..2. .3.. ...4".replace(" ", ""))
SOLUTION = "1243 3421 4312 2134".replace(" ", "")


def game(*moves):
    return Game(PUZZLE, [f"0 {move}" for move in moves])


def solving(puzzle=PUZZLE, seconds=0):
    solution = solve(puzzle)
    return Move(
        "write", tuple(Candidate(c, solution.digits[c]) for c in puzzle.differences(solution)), seconds
    )


def test_the_puzzle_of_these_tests():
    assert str(solve(PUZZLE)) == SOLUTION


def test_givens_never_change():
    assert game("write r1c1=2 r1c2=2", "erase r1c1", "note r1c1=3").sheet == game("write r1c2=2").sheet


def test_writing_a_digit_again_takes_it_out_and_uncovers_the_notes():
    played = game("note r1c2=2 r1c2=4", "write r1c2=2")
    assert played.sheet.pencilled()[1] == ()
    assert played.remaining() == [3, 2, 3, 3]
    assert game("note r1c2=2 r1c2=4", "write r1c2=2", "write r1c2=2").sheet.pencilled()[1] == (2, 4)


@pytest.mark.parametrize(("action", "left"), [("write", (3,)), ("write-only", (3, 4))])
def test_tidying_is_a_choice(action, left):
    assert game("fill-notes", f"{action} r1c2=4").sheet.pencilled()[2] == left


def test_a_note_in_several_cells_is_added_to_all_before_it_is_taken_from_any():
    assert game("note r1c2=4", "note r1c2=4 r1c3=4").sheet.pencilled()[1:3] == [(4,), (4,)]
    assert game("note r1c2=4", *["note r1c2=4 r1c3=4"] * 2).sheet.pencilled()[1:3] == [(), ()]


@pytest.mark.parametrize(
    "moves",
    [
        ["note r1c2=4"],  # the true 2 is not noted yet
        ["note r1c2=4", "note r1c2=2", "note r1c2=2"],  # a slip of the finger
        ["note r1c2=2", "note r1c3=3", "note r1c2=2"],  # the cell is left empty
        ["fill-notes", "write r1c4=2", "erase r1c4"],  # tidied away by a digit since erased
        ["fill-notes", "write-only r1c4=2", "note r1c2=2", "erase r1c4"],  # the same, by hand
        ["fill-notes", "note r1c2=2", "erase r1c2"],
        ["fill-notes", "note r1c2=2", "note r3c1=1", "note r1c2=2"],
        ["fill-notes", "note r1c2=2", "clear-notes"],
    ],
)
def test_notes_that_are_only_partly_filled_in_are_no_mistake(moves):
    assert isinstance(game(*moves).hint(), Hint)


def mended(played):
    if found := played.mistakes():
        played.play(Move("mend", tuple(Candidate(cell, 0) for cell in found.cells)))
    return played


def test_every_mistake_is_named_and_mending_keeps_the_moves_between_them():
    sound = ["put r4c1=2", "put r3c4=2"]
    played = game("fill-notes", "cross-note r1c2=2", *sound, "put r4c3=1")
    found = played.hint()
    assert isinstance(found, Mistake)
    assert found.details.describe("en") == (
        "Wrong: 1 in cell (4, 3). The true digit is struck out in cell (1, 2)."
    )
    left, wanted = mended(played).sheet, game("fill-notes", *sound).sheet
    assert (left.grid, left.pencilled()) == (wanted.grid, wanted.pencilled())


def test_a_hint_does_not_blame_a_note_in_a_cell_that_shows_none():
    played = game("add-note r1c2=2 r1c2=4", "add-note r3c1=4", "cross-note r1c2=2")
    assert isinstance(played.hint(), Mistake)
    played.play(Move.parse("0 put r2c2=4", PUZZLE.shape))  # tidies away the cell's last note
    assert isinstance(played.hint(), Hint)


@pytest.mark.parametrize(
    "move",
    ["put r1c2=2", "put-only r1c2=4", "rub r2c1=3", "rub r1c2", "add-note r1c2=1", "cross-note r1c2=4"],
)
def test_a_move_that_another_tab_has_made_already_changes_nothing(move):
    start = ["fill-notes", "put r2c1=3"]
    assert game(*start).sheet != game(*start, move).sheet
    assert vars(game(*start, move, move)) == vars(game(*start, move))


def test_rubbing_out_spares_a_digit_that_the_player_had_not_seen():
    assert game("put r1c2=2", "rub r1c2=4", "rub r1c2").sheet == game("put r1c2=2").sheet


@pytest.mark.parametrize(
    ("moves", "same_as"),
    [
        (["put r1c2=2", "put r2c1=3", "undo put r1c2=2"], ["put r2c1=3"]),
        (["put r1c2=2", "put r2c1=3", "undo put r1c2=2", "redo"], ["put r1c2=2", "put r2c1=3"]),
        (["put r1c2=2", "put r2c1=3", "undo put r2c1=3", "undo put r2c1=3"], ["put r1c2=2"]),
        (["put r1c2=2", "restart", "undo fill-notes"], []),
        (["put r1c2=2", "undo", "put r2c1=3", "redo put r1c2=2"], ["put r1c2=2", "put r2c1=3"]),
    ],
)
def test_undo_and_redo_act_on_the_move_that_they_name(moves, same_as):
    assert game(*moves).sheet == game(*same_as).sheet


cells = st.lists(st.builds(Candidate, st.integers(0, 15), st.integers(1, 4)), min_size=1, max_size=2).map(
    tuple
)
actions = ["write", "write-only", "note", "strike", "put", "put-only", "rub", "add-note", "cross-note"]
on_cells = st.builds(Move, st.sampled_from(actions), cells, st.integers(0, 99), st.none())
named = st.builds(Move, st.sampled_from(["undo", "redo"]), cells, st.just(0), st.sampled_from(actions))
bare = st.sampled_from(["fill-notes", "clear-notes", "restart", "undo", "redo", "hint"]).map(Move)
edits = on_cells | named | bare


@given(st.lists(edits, max_size=10))
def test_any_game_replays_from_its_text_undoes_to_the_start_and_ends_on_hints(moves):
    played = Game(PUZZLE)
    for move in moves:
        played.play(move)
    replayed = Game(PUZZLE, [move.text(PUZZLE.shape) for move in moves])
    assert vars(replayed) == vars(played)

    depth = len(played.past)
    for _ in range(depth):
        replayed.play(Move("undo"))
    assert replayed.sheet == game().sheet
    for _ in range(depth):
        replayed.play(Move("redo"))
    assert replayed.sheet == played.sheet

    right = [d if str(d) == true else 0 for d, true in zip(played.sheet.grid.digits, SOLUTION, strict=True)]
    assert list(mended(played).sheet.grid.digits) == right
    assert not played.mistakes()
    for _ in range(12):
        if not played.solved:
            played.play(Move.of(played.hint().step))
    assert str(played.sheet.grid) == SOLUTION


@pytest.mark.parametrize("start", [[], ["0 fill-notes"]])
@pytest.mark.parametrize("grade", LEVELS)
def test_hints_alone_finish_a_puzzle_and_never_repeat_a_removal(grade, start):
    played, removed = Game(stock.puzzle(9, grade, seed=3), start), set()
    while not played.solved:
        step = played.hint().step
        assert step.place or (step.remove and removed.isdisjoint(step.remove))
        removed.update(step.remove)
        played.play(Move.of(step))
    assert bool(removed) == (grade != "easy")
    with pytest.raises(IllegalMoveError, match="already solved"):
        played.play(Move("undo"))


@pytest.mark.parametrize("technique", ["naked-single", "hidden-pair", "x-wing", "xy-wing"])
def test_a_practice_position_is_set_up_exactly(technique):
    exercise = practice.exercise(technique, seed=1)
    played = Game(exercise.puzzle)
    for move in moves_to(exercise.position, exercise.puzzle, notes=True):
        played.play(move)
    assert (played.sheet.grid, played.sheet.notes) == (exercise.position.grid, exercise.position.candidates)


@pytest.mark.parametrize(
    "text", ["", "write", "5 fly", "5 write r0c1=1", "5 write r1c5=1", "5 write 11", "-1 undo", "5 undo undo"]
)
def test_a_malformed_move_is_refused(text):
    with pytest.raises(BadInputError, match="not a move"):
        Move.parse(text, PUZZLE.shape)


@pytest.mark.parametrize("move", ["write r1c2=5", "note r1c2", "erase r1c2=1", "redo put r1c2=5"])
def test_a_digit_that_the_grid_lacks_is_refused(move):
    with pytest.raises(IllegalMoveError):
        game(move)


def test_each_day_has_its_own_puzzle_at_each_level():
    days = [FIRST_DAY, FIRST_DAY + timedelta(1)]
    puzzles = {(day, grade): daily_puzzle(day, grade) for day in days for grade in LEVELS}
    assert len(set(puzzles.values())) == len(puzzles)
    assert all(level(puzzle) == key[1] and daily_puzzle(*key) == puzzle for key, puzzle in puzzles.items())
    for day in (FIRST_DAY - timedelta(1), date.today() + timedelta(2)):
        with pytest.raises(BadInputError):
            daily_puzzle(day, "easy")
