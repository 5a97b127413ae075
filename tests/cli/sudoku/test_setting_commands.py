import pytest

from kletka.cli.sudoku import fewest
from kletka.sudoku.making.setting import canonical, redundant_clues
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import solve
from tests.sudoku.plain import ANSWER, EASY, IMPOSSIBLE, TWO_ANSWERS

SIX = "1......5...3....6..35.......1..4...."


@pytest.mark.parametrize("name", ["canonical", "dedupe", "disguise", "minimise", "redundant", "solutions"])
def test_bad_puzzles_keep_their_place(run, name):
    text = "\n".join([EASY, EASY[1:], "55" + EASY[2:], SIX])
    ran = run("sudoku", name, "-", stdin=text)
    assert (ran.status, [line == "error" for line in ran.lines]) == (2, [False, True, True, False])
    records = run("sudoku", name, "-", "--json", stdin=text).json
    assert [records[0]["puzzle"], records[1]["line"], records[2]["line"]] == [EASY, 2, 3]


def test_disguise_and_canonical(run):
    disguised = run("sudoku", "disguise", EASY, EASY, "--seed", 1)
    assert disguised == run("sudoku", "disguise", EASY, EASY, "--seed", 1)
    assert len({EASY, *disguised.lines}) == 3
    assert run("sudoku", "canonical", *disguised.lines).lines == [str(canonical(Grid.parse(EASY)))] * 2


def test_dedupe(run, tmp_path):
    (published := tmp_path / "published.txt").write_text(run("sudoku", "disguise", IMPOSSIBLE, SIX).out)
    mine = f"{EASY}\n{SIX}\n{run('sudoku', 'disguise', EASY).out}{ANSWER}"
    assert run("sudoku", "dedupe", stdin=mine).lines == [EASY, SIX, ANSWER]
    ran = run("sudoku", "dedupe", "--against", published, stdin=mine)
    assert ran == (0, f"{EASY}\n{ANSWER}\n", "Kept: 2. Left out as duplicates: 2.\n")
    records = run("sudoku", "dedupe", "--against", published, "--json", stdin=mine).json
    twins = [None, {"file": str(published), "line": 2}, {"file": "-", "line": 1}, None]
    assert [record["duplicate_of"] for record in records] == twins


def test_redundant_and_minimise(run):
    puzzle = Grid.parse(EASY)
    places = [puzzle.shape.place(cell) for cell in redundant_clues(puzzle)]
    assert (
        run("sudoku", "redundant", EASY).out.split() == [f"r{row}c{column}" for row, column in places] != []
    )
    (minimal,) = run("sudoku", "minimise", EASY, "--seed", 3).lines
    assert run("sudoku", "redundant", minimal, TWO_ANSWERS)[:2] == (1, "minimal\nmultiple\n")
    assert str(solve(Grid.parse(minimal))) == ANSWER


def test_solutions(run):
    assert run("sudoku", "solutions", IMPOSSIBLE, TWO_ANSWERS, "." * 16) == (0, "0\n2\n288\n", "")
    capped = run("sudoku", "solutions", "." * 81, "--limit", 50)
    assert capped.lines == ["50"]
    assert "limit of 50" in capped.err


def test_fewest(run):
    assert run("sudoku", "fewest", "--size", 4).lines == ["4"]
    assert Grid.parse(run("sudoku", "fewest", "--size", 4, "--json").json[0]["example"]).clues == 4
    found = run("sudoku", "fewest", SIX, "--clues", 8)
    assert (found.status, found.err, SIX in found.lines) == (0, "", True)
    none = run("sudoku", "fewest", SIX, "--clues", 7)
    assert (none.status, none.out, "holds no puzzle" in none.err) == (0, "", True)
    assert run("sudoku", "fewest", TWO_ANSWERS, "--clues", 7)[:2] == (1, "multiple\n")
    assert run("sudoku", "fewest", SIX).status == run("sudoku", "fewest", "--size", 9).status == 2


def test_fewest_resumes(run, tmp_path, monkeypatch):
    command = "sudoku", "fewest", SIX, "--clues", 9, "--workers", 1
    search, searched = fewest._search, []

    def interrupted(*arguments):
        searched.append(arguments)
        if len(searched) == 3:
            raise KeyboardInterrupt
        return search(*arguments)

    whole = run(*command).out
    monkeypatch.setattr(fewest, "_search", interrupted)
    assert run(*command, "-o", tmp_path / "out").status == 130
    assert 0 < len((tmp_path / "out").read_text()) < len(whole)
    assert "Carrying on" in run(*command, "-o", tmp_path / "out").err
    assert (tmp_path / "out").read_text() == whole
