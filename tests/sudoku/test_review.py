"""The review of games whose every move is scripted, so that what it should say is known."""

import pytest

from kletka.jobs import Job
from kletka.sudoku import explain, solve
from kletka.sudoku.logic.levels import impasse
from kletka.sudoku.making import practice, stock
from kletka.sudoku.model.position import Candidate
from kletka.sudoku.playing.game import Move
from kletka.sudoku.teaching.review import Review

EASY = stock.puzzle(9, "easy", seed=1)
CRUX = practice.shelf("x-wing")[0]


def logical(puzzle, strikes=False):
    """A digit every five seconds, in the order of the explanation."""
    moves = []
    for step in explain(puzzle):
        if step.place:
            moves.append(Move("put", step.place[:1]))
        elif strikes:
            moves += [Move("fill-notes"), *(Move("cross-note", (each,)) for each in step.remove)]
    return moves


def reviewed(puzzle, moves, shown=(), waits=None, prepared=0):
    seconds, timed = 0, []
    for number, move in enumerate(moves):
        seconds += (waits or {}).get(number, 5 * (move.action == "put"))
        timed.append(move._replace(seconds=seconds))
    review = Review(puzzle, solve(puzzle), shown, Job())
    return list(review.of(timed, prepared)), review


def test_singles_in_order_all_follow_and_the_next_technique_is_offered():
    moments, review = reviewed(EASY, logical(EASY))
    assert len(moments) == EASY.digits.count(0)
    assert {(moment.kind, moment.pause, moment.ahead) for moment in moments} == {("follows", False, 0)}
    assert all(moment.written in moment.step.place for moment in moments)
    assert review.to_practise() == "pointing"


def test_a_hard_step_is_a_leap_until_notes_or_drills_have_shown_it():
    moments, review = reviewed(CRUX, logical(CRUX), shown=["hidden-pair"])
    leaps = [moment for moment in moments if moment.kind == "leap"]
    assert leaps[0].step.technique == "x-wing"
    assert review.to_practise().technique == "x-wing"
    for moments, _ in (
        reviewed(CRUX, logical(CRUX), ["x-wing"]),
        reviewed(CRUX, logical(CRUX, strikes=True)),
    ):
        assert {moment.kind for moment in moments} == {"follows"}


def test_only_wrong_digits_that_the_set_up_leaves_are_brought():
    moves = logical(EASY)
    kept, mended = (Candidate(cell, digit % 9 + 1) for move in moves[-2:] for cell, digit in move.marks)
    set_up = [Move("put", (mended,)), Move("put", (kept,)), Move("rub", (mended,))]
    moments, review = reviewed(EASY, set_up + moves, prepared=3)
    assert [(m.number, m.written, m.brought) for m in moments if m.kind == "mistake"] == [(1, kept, True)]
    assert review.to_practise() == "pointing"


def test_striking_out_by_guess_shows_nothing():
    puzzle = practice.shelf("aic")[0]
    solution, stuck = solve(puzzle), impasse(puzzle, "aic")
    moves = [Move("put", (Candidate(c, stuck.digits[c]),)) for c in puzzle.differences(stuck.grid)]
    cell = max(range(81), key=lambda cell: len(stuck.options(cell)))
    false = [Candidate(cell, digit) for digit in stuck.options(cell) if digit != solution.digits[cell]]
    moves += [
        Move("fill-notes"),
        Move("cross-note", tuple(false)),
        Move("put", (Candidate(cell, solution.digits[cell]),)),
    ]
    assert reviewed(puzzle, moves)[0][-1].kind == "leap"


def test_the_last_digit_of_a_long_run_written_first_is_a_leap():
    puzzle = stock.shelf("naked-single")[0]
    *_, last = moves = logical(puzzle)
    first, *_ = reviewed(puzzle, [last, *moves])[0]
    assert (first.kind, first.easiest.technique) == ("leap", "hidden-single")


def test_a_mistake_a_hint_and_a_pause_are_each_told_once():
    moves = logical(EASY)
    ((cell, digit),) = moves[3].marks
    wrong = Move("put", (Candidate(cell, digit % 9 + 1),))
    again = [Move("rub", moves[0].marks), moves[0]]
    script = [*moves[:3], wrong, Move("undo"), moves[3], *again, Move("hint"), *moves[4:]]
    moments, _ = reviewed(EASY, script, waits={12: 200})
    assert len(moments) == len(moves) + 1
    assert [(m.number, m.kind) for m in moments if m.kind != "follows"] == [(3, "mistake"), (9, "hint")]
    (pause,) = [moment for moment in moments if moment.pause]
    assert (pause.number, pause.spent, pause.easiest.position.grid) == (12, 200, pause.sheet.grid)


def test_what_set_the_game_up_is_not_the_players():
    moves = logical(EASY)
    assert [moment.number for moment in reviewed(EASY, moves, prepared=40)[0]] == [*range(40, len(moves))]


@pytest.mark.parametrize("kind", ["killer", "jigsaw", "thermo"])
def test_a_variants_own_rules_are_taken_as_known(kind):
    puzzle = stock.puzzle(6, "easy", 1, kind)
    moves = [Move("put", (mark,)) for step in explain(puzzle) for mark in step.place]
    assert {moment.kind for moment in reviewed(puzzle, moves)[0]} == {"follows"}


def test_writing_notes_is_no_pause_and_a_strong_player_is_not_sent_back_to_singles():
    moves = logical(EASY)
    notes = [Move("note", moves[-1].marks)] * 40
    moments, _ = reviewed(EASY, [*moves[:5], *notes, *moves[5:]], waits=dict.fromkeys(range(5, 45), 4))
    assert moments[5].spent > 160
    assert not any(moment.pause for moment in moments)
    assert reviewed(EASY, moves, waits={5: 200})[1].to_practise().technique == "hidden-single"
    assert reviewed(EASY, moves, ["x-wing"], waits={5: 200})[1].to_practise() not in (
        "hidden-single",
        "x-wing",
    )


def test_a_variants_own_technique_can_be_the_one_to_practise():
    killer = stock.puzzle(9, "medium", 1, "killer")
    first = next(step for step in explain(killer) if step.place)
    _, review = reviewed(killer, [Move("hint"), Move("put", first.place[:1])])
    assert review.to_practise().technique == first.technique == "cage-combinations"
