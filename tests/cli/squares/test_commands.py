import pytest
from pypdf import PdfReader


def test_count(run):
    assert run("squares", "count", "latin", 5).out == "161280\n"
    assert run("squares", "count", "latin", 5, "--reduced").out == "56\n"
    assert run("squares", "count", "magic", 3, "--json").json[0]["count"] == 1


def test_check_gives_a_line_for_each_square(run):
    ran = run("squares", "check", "latin", stdin="12/21\n1./..\n11/..\n17/..\n")
    assert (ran.status, ran.lines) == (2, ["valid", "incomplete", "invalid", "error"])
    assert "Row 1 holds 1 more than once" in ran.err


@pytest.mark.parametrize("typed", ["8 1 6 3 5 7 4 9 2", "816 357 492", "8 1 6 / 3 5 7 / 4 9 2"])
def test_a_square_typed_without_quotes(run, typed):
    assert run("squares", "check", "magic", *typed.split()).lines == ["valid"]


@pytest.mark.parametrize(
    ("typed", "status", "unique"),
    [("81./.../...", 0, True), ("8../.../...", 1, False), ("1../.../...", 1, False)],
)
def test_complete(run, typed, status, unique):
    ran = run("squares", "complete", "magic", typed, "--json")
    assert (ran.status, ran.json[0]["unique"]) == (status, unique)
    assert ran.json[0]["solution"].startswith("none" if typed[0] == "1" else "8 ")


@pytest.mark.parametrize("kind", ["latin", "magic"])
def test_generated_puzzles_are_read_back_and_solved(run, kind):
    command = ("squares", "generate", kind, 5, "--puzzle", "--count", 3, "--seed", 1)
    solved = run("squares", "complete", kind, stdin=run(*command).out)
    assert (solved.status, solved.lines) == (0, [made["solution"] for made in run(*command, "--json").json])
    assert run("squares", "check", kind, stdin=solved.out).lines == ["valid"] * 3


def test_print(run, tmp_path):
    assert run("squares", "print", "magic", 4, "--lang", "ru", "-o", tmp_path / "m.pdf").status == 0
    puzzles, answers = (page.extract_text() for page in PdfReader(tmp_path / "m.pdf").pages)
    assert "равна 34" in " ".join(puzzles.split())
    assert "Ответы" in answers


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("count latin 8", "up to order 7"),
        ("count magic 5", "up to order 4"),
        ("count magic 0", "at least 1"),
        ("generate magic 2", "at least 3"),
        ("generate magic 1001", "at most 1000"),
        ("generate latin 13 --puzzle", "at most 12"),
        ("generate magic 3 --count 2", "--puzzle"),
        ("check latin missing.csv", "no such file"),
        ("check latin abc/bca/cab", "No square was found"),
    ],
)
def test_refusals(run, words, reason):
    ran = run("squares", *words.split())
    assert ran.status == 2
    assert reason in ran.err
