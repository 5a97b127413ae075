"""A learner's way through the courses, with no server."""

import json
import time
from random import Random

import pytest

from kletka.app import carrying, my_games
from kletka.app.coach import path, progress
from kletka.app.matches import playing as matches
from kletka.app.matches.setup import Setup
from kletka.app.rounds import playing as rounds
from kletka.app.sudoku import playing, reviewing
from kletka.app.sudoku.entry import Entry
from kletka.app.tiles import puzzles
from kletka.app.workbench import Visit
from kletka.errors import IllegalMoveError, NotFoundError
from kletka.sudoku import Grid, explain, solve
from kletka.sudoku.logic.levels import OVERSHADOWED
from kletka.sudoku.making import practice
from kletka.sudoku.making.course import known_by
from kletka.sudoku.making.setting import canonical
from kletka.sudoku.teaching.spotting import moves_of


def right_answer(task):
    if task.way == "cells":
        (cell, digit), shape = moves_of(task.step)[0], task.position.shape
        return "r{}c{}={}".format(*shape.place(cell), digit)
    if task.way == "choice":
        return str(task.choices.index(task.tile) + 1)
    return str(task.winning[0] if task.way == "bite" else task.answer)


@pytest.fixture
def drill(visit, wait):
    """Go through a round, taking a hint at the tasks that are `hinted`."""

    def drill(hinted=(), **choice):
        frame = wait(rounds.open_round(visit, rounds.RoundChoice(**choice)))
        play = visit.bench.rounds.load(frame.id, visit.visitor).play
        for at in range(1, len(play.work) + 1):
            for move in ["hint"] * (at in hinted) + [f"answer {right_answer(play.task(at - 1))}"]:
                frame = rounds.attempt(visit, frame.id, rounds.Attempt(task=at, move=move))
        return frame, play

    return drill


@pytest.fixture
def collected(wait):
    async def collect(opening):
        return [line async for line in await opening]

    return lambda opening: wait(collect(opening))


def finish(visit, game, *first):
    puzzle = Grid.parse(game.puzzle)
    moves = [
        "put r{}c{}={}".format(*puzzle.shape.place(c), d) for step in explain(puzzle) for c, d in step.place
    ]
    return playing.move(visit, game.id, playing.Moves(moves=[*first, *moves]))


def standing(visit, name):
    return next(each for each in progress.progress(visit).stages if each.stage.name == name)


def next_up(visit, family="sudoku"):
    found = progress.progress(visit).courses[family].next
    return found.stage.name, found.part


def test_a_stage_is_a_drill_and_then_a_whole_puzzle(visit, drill, opened):
    assert next_up(visit) == ("4x4", "drill")
    frame, _ = drill(skill="4x4")
    assert frame.ending.links[0].address == "/sudoku/play?technique=hidden-single&whole=true&size=4"
    game = opened(technique="hidden-single", whole=True, size=4)
    assert (next_up(visit), standing(visit, "4x4").unfinished) == (("4x4", "game"), game.id)
    finish(visit, game)
    assert (next_up(visit), standing(visit, "4x4").state) == (("6x6", "drill"), "mastered")


def test_what_needed_hints_comes_back_after_some_days_until_it_goes_well(visit, drill, monkeypatch):
    drill(skill="write-hexagon", hinted=(1, 2))
    assert (standing(visit, "write-hexagon").state, progress.progress(visit).due) == ("helped", [])
    later = time.time() + progress.RETURN_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert [each.stage.name for each in progress.progress(visit).due] == ["write-hexagon"]
    drill(skill="write-hexagon", hinted=(1,))
    assert (standing(visit, "write-hexagon").state, progress.progress(visit).due) == ("mastered", [])


def test_the_test_skips_just_the_chapters_that_were_solved_clean(visit, drill):
    drill(test=True, hinted=[path.TESTED.index("naked-triple") + 1, path.TESTED.index("x-chain") + 1])
    chapters = progress.progress(visit).courses["sudoku"].chapters
    assert [name for name, stages in chapters.items() if not stages[0].skipped] == ["fish", "chains"]
    assert next_up(visit) == ("x-wing", "drill")
    assert {"hidden-pair", "w-wing"} <= progress.techniques_shown(visit) - {"x-wing"}


def test_drills_and_puzzles_repeat_nothing_until_they_say_so(visit, drill, opened):
    size, seen = len(practice.shelf("naked-quad")), []
    _, play = drill(skill="naked-quad")
    seen += [play.task(index).position.grid for index in range(10)]
    games = [opened(technique="naked-quad") for _ in range(size - 9)]
    seen += [Grid.parse("".join(map(str, game.frame.digits))) for game in games]
    assert len(set(map(canonical, seen[:-1]))) == size
    assert ["come again" in game.task for game in games] == [False] * (size - 10) + [True]


def test_an_unfinished_drill_is_continued_and_is_its_owners_alone(visit, wait):
    first, second = (wait(rounds.open_round(visit, rounds.RoundChoice(skill="two-rows"))) for _ in range(2))
    assert first.id == second.id
    for move in ("answer 1,1", "show", "answer 1,1"):
        frame = rounds.attempt(visit, first.id, rounds.Attempt(task=1, move=move))
    assert (frame.number, frame.marks[0], frame.said.kind) == (2, "shown", "show")
    assert wait(rounds.open_round(visit, rounds.RoundChoice(skill="two-rows"))).at == 2
    with pytest.raises(NotFoundError):
        wait(rounds.open_round(Visit(visit.bench, "boris"), rounds.RoundChoice(round=first.id)))


def test_progress_is_carried_with_the_games(visit, drill, wait):
    drill(skill="read-hexagon")
    other = Visit(visit.bench, "her new phone")

    async def carry():
        return [line async for line in carrying.take_in(other, carrying.export(visit).encode())][-1]

    assert wait(carry())["added"] == 1
    assert next_up(other, "tiles") == ("write-hexagon", "drill")
    assert "5 of 5" in wait(my_games.listed(other)).rows[0].words.status


@pytest.mark.parametrize("technique", [*OVERSHADOWED, "x-wing"])
def test_a_practice_hint_shows_its_technique_and_owns_up_to_an_easier_way(
    visit, opened, collected, technique
):
    game = opened(technique=technique)
    *_, advice = collected(playing.hint(visit, game.id, playing.HintRequest()))
    assert advice.technique == technique
    assert ("easier way" in game.task) == (technique in OVERSHADOWED)


@pytest.mark.parametrize("technique", ["hidden-single", "w-wing", "xy-chain"])
def test_hints_in_a_courses_puzzle_use_only_what_has_been_taught(visit, opened, collected, technique):
    game, used = opened(technique=technique, whole=True), set()
    while not game.frame.solved:
        *_, advice = collected(playing.hint(visit, game.id, playing.HintRequest()))
        used.add(advice.technique)
        game.frame = playing.move(visit, game.id, playing.Moves(moves=advice.moves))
    assert technique in used <= set(known_by(technique))


def test_a_review_tells_of_wrong_digits_that_came_from_the_solver_page(visit, opened, collected):
    puzzle = Grid.parse(opened(size=6).puzzle)
    (first, second, *rest), digits = puzzle.differences(solve(puzzle)), solve(puzzle).digits
    begun = puzzle.with_digit(first, digits[first])
    game = opened(entry=Entry.typed(puzzle, begun.with_digit(second, digits[second] % 6 + 1), None))
    finish(visit, game)
    brought, *moments, ending = collected(reviewing.review(visit, game.id))
    assert brought.kind == "mistake"
    assert brought.heading.endswith("from the start.")
    assert brought.text.startswith("This digit was already on the grid when the game began.")
    assert len(moments) == 1 + len(rest)
    assert "The game began with 1 wrong digit on the grid." in ending.summary
    assert not any("mistake" in line for line in ending.summary)
    resumed = opened(game=reviewing.play_on(visit, game.id, reviewing.Resuming(number=brought.number)).id)
    assert resumed.frame.digits == list(begun.digits)


def test_a_sudoku_is_reviewed_and_played_on_from_its_mistake(visit, opened, collected):
    game = opened(size=6)
    with pytest.raises(IllegalMoveError):
        collected(reviewing.review(visit, game.id))
    puzzle = Grid.parse(game.puzzle)
    (first, second, *_), digits = puzzle.differences(solve(puzzle)), solve(puzzle).digits
    marks = [(first, digits[first]), (second, digits[second] % 6 + 1)]
    finish(visit, game, *("put r{}c{}={}".format(*puzzle.shape.place(cell), digit) for cell, digit in marks))
    *moments, ending = collected(reviewing.review(visit, game.id))
    (mistake,) = [moment for moment in moments if moment.kind == "mistake"]
    assert ending.practise == f"/tasks?skill={ending.technique}"
    resumed = opened(game=reviewing.play_on(visit, game.id, reviewing.Resuming(number=mistake.number)).id)
    assert resumed.frame.digits == list(puzzle.with_digit(*marks[0]).digits)
    assert opened(game=game.id).frame.solved


@pytest.fixture
def resigned(visit, wait):
    def resigned(game, players, moves=0, **options):
        setup = Setup(game=game, options=options, seats=[{"player": player} for player in players])
        live = wait(matches.find(visit, wait(matches.start(visit, setup)).id))
        for _ in range(moves):
            robot = live.match.game.robots["random"]
            actions = robot(live.match.state.view(live.match.turn), None, Random(1))
            wait(live.move(visit.visitor, list(map(str, actions)), len(live.events_for("anna")), None, None))
        wait(matches.resign(visit, live.saved.id))
        return live

    return resigned


@pytest.mark.parametrize("game", ["chomp", "tsuro", "tantrix"])
def test_any_match_is_played_on_from_a_moment_of_its_replay(visit, wait, resigned, game):
    live = resigned(game, ["human", "human"], moves=2, **({"board": "9x9"} if game == "chomp" else {}))
    step = live.record.stops[1]
    again = wait(
        matches.find(visit, wait(matches.play_on(visit, live.saved.id, matches.Resuming(step=step))).id)
    )
    assert again.match.turn is not None
    assert again.match.actions == live.match.actions[:step]


@pytest.mark.parametrize(
    ("players", "board", "warned"),
    [
        (["human", "strong"], "4x7", True),
        (["human", "greedy"], "4x7", False),
        (["human", "strong"], "3,2", False),
        (["human", "strong"], "40x50", False),
    ],
)
def test_a_rematch_that_the_robot_cannot_lose_is_announced(visit, wait, resigned, players, board, warned):
    live = resigned("chomp", players, board=board)
    assert bool(wait(matches.rematch_outlook(visit, live.saved.id)).warning) == warned
    again = wait(matches.rematch(visit, live.saved.id, matches.Rematching(swap=False)))
    assert [seat.player for seat in wait(matches.find(visit, again.id)).setup.seats] == players


def test_a_loop_built_from_hints_is_not_mastered_until_it_is_built_alone(visit, wait):
    game = wait(puzzles.start(visit, puzzles.PuzzleChoice(kind="discovery", tiles="3"))).id
    moves = []
    for number in range(3):
        _, hint = (wait(puzzles.hint(visit, game)) for _ in range(2))
        puzzles.move(visit, game, puzzles.PuzzleMove(move=hint.move, number=number))
        moves.append(hint.move)
    assert (standing(visit, "discovery-3").state, standing(visit, "discovery-3").game.hints) == ("helped", 3)
    for move in "restart", *moves:
        puzzles.move(visit, game, puzzles.PuzzleMove(move=move))
    assert standing(visit, "discovery-3").state == "mastered"


def test_a_robot_beaten_by_a_hint_needed_help(visit, wait):
    seats = [{"player": "human"}, {"player": "strong"}]
    match = wait(matches.start(visit, Setup(game="chomp", options={"board": "1x2"}, seats=seats))).id
    advice = wait(matches.hint(visit, match))
    wait(matches.move(visit, match, matches.Moves(number=0, actions=advice.actions)))
    live = wait(matches.find(visit, match))
    assert live.game.play.hints == 1
    if live.match.turn is not None:
        wait(live._forfeit(1, "resign"))
    assert not progress._result(visit.bench.matches.find(match, visit.visitor)).unaided


def test_a_hint_is_not_among_the_events_that_a_sender_counts(visit, wait):
    match = wait(matches.start(visit, Setup(game="chomp", seats=[{"player": "human"}] * 2))).id
    for number in range(3):
        advice = wait(matches.hint(visit, match))
        frame = wait(matches.move(visit, match, matches.Moves(number=number, actions=advice.actions)))
    assert json.loads(frame)["number"] == 3
    assert json.loads(wait(matches.undo(visit, match, matches.Seen(number=3))))["number"] == 4


def test_a_small_drills_hint_shows_its_place_and_leads_to_its_own_lesson(visit, wait):
    first = wait(rounds.open_round(visit, rounds.RoundChoice(skill=path.COURSES["sudoku"]["small"][0].name)))
    hinted = rounds.attempt(visit, first.id, rounds.Attempt(task=1, move="hint"))
    assert (hinted.picture != first.picture, hinted.lesson) == (True, "/sudoku/learn/small")
