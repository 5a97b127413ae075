"""Every family reads its input, and saves a picture, in the same way."""

import pytest

READERS = {
    "sudoku solve": ("1.....2..3.....4", "1243342143122134"),
    "sudoku rate": ("1.....2..3.....4", "1.....2..3.....4 "),
    "chomp solve": ("3x5", "3,4"),
    "chomp grundy": ("2x2", "2"),
    "chomp divisors": ("12", "12"),
    "squares check latin": ("1 2 / 2 1", "valid"),
    "squares complete latin": ("1 . / . .", "1 2 / 2 1"),
    "tiles serpent": ("N12 N14 / D13 / D13", "node-N12"),
    "tiles show": ("12-34-56", "12-34-56"),
}
DRAWERS = [
    "chomp picture 3x5",
    "tiles show 12-34-56",
    "tiles pattern --seed 1",
    "sudoku print 1.....2..3.....4",
]


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", READERS)
def test_a_literal_a_file_and_standard_input_give_the_same(run, tmp_path, command):
    entry, answer = READERS[command]
    (tmp_path / "ЗАДАЧИ.TXT").write_text(entry)
    ways = [
        run(*command.split(), entry),
        run(*command.split(), "ЗАДАЧИ.TXT"),
        run(*command.split(), *["-"] * ("serpent" in command), stdin=entry),
    ]
    assert {(each.status, each.out) for each in ways} == {(0, ways[0].out)}
    assert ways[0].out.startswith(answer)


@pytest.mark.parametrize("name", ["MISSING.TXT", "my puzzles.v2.csv", "../класс/задачи.txt"])
@pytest.mark.parametrize("command", READERS)
def test_a_missing_file_is_named_before_anything_is_answered(run, tmp_path, command, name):
    (tmp_path / "there.txt").write_text(READERS[command][0])
    assert run(*command.split(), "there.txt", name) == (
        2,
        "",
        f"Error: There is no such file or folder: {name}\n",
    )


@pytest.mark.parametrize(("ending", "start"), [("svg", b"<svg"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")])
@pytest.mark.parametrize("command", DRAWERS)
def test_a_picture_is_saved_as_its_name_asks(run, tmp_path, command, ending, start):
    assert run(*command.split(), "-o", f"picture.{ending}").status == 0
    assert (tmp_path / f"picture.{ending}").read_bytes().startswith(start)
