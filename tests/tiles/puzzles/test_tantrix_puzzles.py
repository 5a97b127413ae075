import json
from functools import reduce
from random import Random
from types import SimpleNamespace

import pytest

from kletka.errors import BadInputError, IllegalMoveError, LimitError
from kletka.tiles import RAINBOW, TANTRIX, Loop, Placement, Pyramid, Solitaire
from kletka.tiles.puzzles.saved import PuzzlePlay, move_of, puzzle_of, setup_of
from kletka.tiles.puzzles.tantrix import parse_colour, parse_numbers
from kletka.tiles.tile import COLOURS
from tests.tiles import oracle

RED = [number for number, tile in TANTRIX.items() if "red" in tile.colours]


def follow_hints(puzzle, layout=()):
    play, moves = PuzzlePlay(puzzle, dict(layout)), 0
    while hint := puzzle.hint(play.layout):
        assert hint.describe("ru") != hint.describe("en")
        play, moves = play.apply([move_of(hint)]).play, moves + 1
        assert moves <= 3 * len(puzzle.pieces)
    return SimpleNamespace(layout=play.layout, moves=moves)


def scattered(puzzle, random, tiles):
    """A matching layout that a player might make without a plan."""
    layout = {}
    for piece in range(tiles):
        board, turns = puzzle.board(layout), TANTRIX[puzzle.numbers[piece]].turns
        ways = [Placement(c, t) for c in puzzle.spaces(layout) for t in range(6) if board.fits(c, turns[t])]
        if ways:
            layout[piece] = random.choice(ways)
    return layout


def test_ten_tiles_have_the_published_counts():
    assert [Loop(range(1, 11), colour).count() for colour in ("red", "blue", "yellow")] == [1280, 952, 388]


def test_counts_agree_with_the_reference(shared):
    reference = json.loads((shared / "reference" / "tiles.json").read_text())
    for tiles, counts in reference["discovery"]["solutions"].items():
        assert {c: Loop(range(1, int(tiles) + 1), COLOURS[c]).count() for c in counts} == counts
    for tiles, letter in reference["discovery"]["colour"].items():
        assert Loop.discovery(int(tiles)).colour == COLOURS[letter]
    for tiles, rows in reference["discovery"]["examples"].items():
        assert Loop.discovery(int(tiles)).is_solved(
            {n - 1: Placement((q, r), turn) for n, q, r, turn in rows}
        )
    for colour, known in reference["rainbow"].items():
        assert list(RAINBOW[colour].numbers) == known["tiles"]


def test_the_rainbow_puzzles_are_solved_and_counted():
    counts = {colour: puzzle.count() for colour, puzzle in RAINBOW.items()}
    assert counts == {"green": 12, "yellow": 105, "white": 364, "blue": 5, "red": 27}
    for puzzle in RAINBOW.values():
        assert puzzle.is_solved(puzzle.solve())
    assert set(RAINBOW["red"].board(RAINBOW["red"].solve())) == set(RAINBOW["red"].cells)


def test_any_tiles_agree_with_laying_them_one_by_one():
    random, outcomes = Random(1), set()
    symmetric = [[3, 3, 3], [3, 3, 3, 14], [4, 3, 4, 3], [5, 3, 1] * 2, [1, 3] * 3, [3, 5, 3, 5, 3, 5]]
    drawn = [random.choices(RED[: random.choice([4, 14, 42])], k=random.randint(3, 6)) for _ in range(120)]
    for numbers in symmetric + drawn:
        puzzle = Loop(numbers, "red")
        expected = len({oracle.shape(board) for board in oracle.loops(numbers, "red")})
        assert puzzle.count() == expected, numbers
        assert (puzzle.solve() is not None) == (expected > 0), numbers
        outcomes.add((expected > 0, puzzle.obstacle() is None))
    assert outcomes == {(True, True), (False, True), (False, False)}


@pytest.mark.parametrize("tiles", range(3, 31))
def test_every_discovery_puzzle_is_solved(tiles):
    puzzle = Loop.discovery(tiles)
    assert oracle.is_loop(puzzle.board(puzzle.solve(tiles)), puzzle.numbers, puzzle.colour)


@pytest.mark.parametrize("numbers", [[*range(1, 31)] * 3 + [*range(1, 11)], RED * 4])
def test_long_loops_from_several_sets(numbers):
    puzzle = Loop(numbers, "red")
    assert oracle.is_loop(puzzle.board(puzzle.solve()), numbers, "red")
    assert puzzle.solve(1) == puzzle.solve(1) != puzzle.solve(2)


@pytest.mark.parametrize(
    ("numbers", "colour", "said"),
    [
        (range(1, 17), "blue", "no blue path: 15,16"),
        ([3, 14], "red", "at least three"),
        ([4, 6, 9, 3], "red", "two sharp corners"),
        ([3, 5, 8, 12], "red", "yellow crosses the loop once"),
    ],
)
def test_a_plain_reason_is_given_for_no_layout(numbers, colour, said):
    assert said in str(Loop(numbers, colour).obstacle())


def test_a_search_that_gives_up_does_not_claim_that_there_is_none(monkeypatch):
    monkeypatch.setattr("kletka.tiles.puzzles.solver.MAX_LOOP_EFFORT", 1)
    with pytest.raises(LimitError, match="could not prove"):
        Loop([3, 14] * 10 + [5] * 20, "red").solve()


def test_a_layout_is_finished_exactly_when_some_solution_contains_it():
    random, puzzle, verdicts = Random(2), Loop.discovery(7), set()
    solutions = oracle.loops(list(puzzle.numbers), "blue")
    for _ in range(80):
        solution = random.choice(solutions)
        layout = {0: Placement((0, 0), 0)}
        for piece in random.sample(range(1, 7), random.randint(1, 3)):
            turns = TANTRIX[piece + 1].turns
            cell = next(cell for cell, tile in solution.items() if tile in turns)
            layout[piece] = Placement(cell, turns.index(solution[cell]) if random.random() < 0.7 else 1)
        possible = any(puzzle.board(layout).items() <= each.items() for each in solutions)
        finished = puzzle.finish(layout)
        assert (finished is not None) == possible
        assert not possible or (puzzle.is_solved(finished) and layout.items() <= finished.items())
        verdicts.add(possible)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "puzzle", [Loop.discovery(10), Loop.discovery(30), RAINBOW["green"], RAINBOW["blue"]]
)
def test_hints_lead_from_any_layout_to_a_solution(puzzle):
    assert follow_hints(puzzle).moves == len(puzzle.pieces)
    assert puzzle.is_solved(follow_hints(puzzle, scattered(puzzle, Random(3), 6)).layout)


def test_a_hint_names_the_one_tile_that_is_wrong():
    puzzle = Loop.discovery(10)
    layout = dict(puzzle.solve())
    wrong = next(iter(layout))
    layout[wrong] = Placement(layout[wrong].cell, (layout[wrong].turn + 1) % 6)
    hint = puzzle.hint(layout)
    assert (hint.piece, hint.placement) == (wrong, None)
    assert "do not match" in str(puzzle.status(layout))


def test_a_loop_round_a_hole_is_no_solution():
    puzzle = Loop([1] * 6, "red")
    rings = [
        {i: Placement(cell, (i + turn) % 6) for i, cell in enumerate(puzzle.lattice.neighbours((0, 0)))}
        for turn in range(6)
    ]
    (ring,) = (layout for layout in rings if puzzle.best_path(layout).closed)
    assert "hole" in str(puzzle.status(ring))
    assert not puzzle.is_solved(ring)


@pytest.mark.parametrize("colour", ["red", "yellow", "blue"])
def test_solitaire_keeps_its_rules_to_the_end(colour):
    game, layout, forced = Solitaire.shuffled(colour, seed=4), {}, 0
    while hint := game.hint(layout):
        assert game.hand(layout) == [len(layout)] == [hint.piece]
        board, tile = game.board(layout), TANTRIX[game.numbers[hint.piece]]
        fitting = [Placement(c, t) for c in board.spaces for t in range(6) if board.fits(c, tile.rotated(t))]
        if elsewhere := set(fitting) - set(game.placements(layout)):
            forced += 1
            assert hint.placement.cell in board.forced_spaces
            with pytest.raises(IllegalMoveError, match="forced space"):
                game.lay(layout, hint.piece, min(elsewhere))
        layout = game.lay(layout, hint.piece, hint.placement)
    assert forced
    assert len(layout) == 14
    assert not game.clashes(layout)
    assert f"{game.score(layout)} points out of 28" in str(game.status(layout))
    with pytest.raises(IllegalMoveError):
        game.lift(layout, 13)


def test_a_solitaire_hint_does_not_depend_on_the_hidden_order():
    games = [
        Solitaire([5, 9, 2, *Random(seed).sample([1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 14], 11)], "red")
        for seed in range(4)
    ]
    layout = scattered(games[0], Random(1), 2)
    assert len({game.hint(layout) for game in games}) == 1


def test_a_full_loop_scores_28_in_solitaire():
    game = Solitaire(range(1, 15), "blue")
    layout = Loop.discovery(14).solve()
    assert (game.score(layout), game.is_solved(layout)) == (28, True)


@pytest.mark.parametrize("text", ["1-3,5", "1 – 3; 5", "1..3 5", "1,2,3,5,", "3-1, 5"])
def test_tile_numbers_as_people_type_them(text):
    assert parse_numbers(text) == (1, 2, 3, 5)


@pytest.mark.parametrize("text", ["", "0-3", "1-57", "1-", "one", "1-999999999", "1-56," * 9])
def test_bad_tile_numbers(text):
    with pytest.raises((BadInputError, LimitError)):
        parse_numbers(text)


def test_colours_in_either_language():
    assert {parse_colour(text) for text in ("Yellow", "y", "жёлтый", "Желтый ")} == {"yellow"}
    with pytest.raises(BadInputError):
        Loop([1, 2, 3], "white")
    with pytest.raises(BadInputError):
        Pyramid([1, 2, 3, 4], "red")


def test_saved_moves_replay_and_undo():
    for puzzle in (*RAINBOW.values(), Solitaire.shuffled("red", 1)):
        assert puzzle_of(setup_of(puzzle)) == puzzle
    moves = ["lay 0 0,0 1", "lay 2 1,0 5", "lay 2 1,0 4", "lift 0", "restart", "undo", "undo"]
    start = PuzzlePlay(Loop.discovery(3))
    checked, replayed = start.apply(moves).play, reduce(PuzzlePlay.after, moves, start)
    assert checked.layout == replayed.layout == {0: ((0, 0), 1), 2: ((1, 0), 4)}
    for move in "lay 1 0,0 0", "lay 1 9,9 0", "lay 3 0,1 0", "lay 1 0,1 6", "lift 1":
        with pytest.raises(IllegalMoveError):
            checked.apply([move])
