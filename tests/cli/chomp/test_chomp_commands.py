from collections import deque
from types import SimpleNamespace
from xml.etree.ElementTree import fromstring

import psutil
import pytest
from pypdf import PdfReader

from kletka.chomp import solver, table


def test_solve_prints_one_object_for_each_position(run):
    assert run("chomp", "solve", "8х10", "5,3,2", "2x3x4", "--json").json == [
        {"position": "8x10", "winning": True, "bites": [[4, 9], [5, 6]]},
        {"position": "5,3,2", "winning": False, "bites": []},
        {"position": "2x3x4", "winning": True, "bites": [[1, 2, 2]]},
    ]


def test_arguments_typed_without_quotes_are_put_together(run):
    assert run("chomp", "solve", "5,", "3,", "2", "3", "x", "5", "2x4,", "2x5").lines == [
        "none",
        "3,4",
        "2,4",
        "2,5",
    ]
    assert run("chomp", "divisors", "144,", "360").lines == ["72", "6"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_bad_line_keeps_its_place_and_costs_no_other_result(run, tmp_path, encoding):
    file = tmp_path / "bars.txt"
    file.write_bytes("Позиции\r\n3x5  # the lesson's\r\n\r\n3,5\r\n5;3;2;;\r\n".encode(encoding))
    ran = run("chomp", "solve", file)
    assert (ran.status, ran.lines) == (2, ["3,4", "error", "none"])
    assert "Line 4: Row 2 is longer" in ran.err
    assert run("chomp", "solve", file, "--json").json[1]["line"] == 4


def test_a_spreadsheets_titles_are_skipped_but_not_its_errors(run):
    sheet = 'sep=,\nLosing positions\n"row1","row2"\n#REF!,2\n"3","2"\n'
    assert run("chomp", "solve", stdin=sheet).lines == ["error", "none"]


@pytest.mark.parametrize(
    "question",
    ["solve 3x100000", "solve 40000x3", "solve 50000,9,5", "solve 4x1400", "table 3x100000", "losing 20x21"],
)
def test_a_bar_that_would_take_many_minutes_is_refused(run, monkeypatch, question):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**12))
    ran = run("chomp", *question.split())
    assert (ran.status, "too long" in ran.err, "--unlimited" in ran.err) == (2, True, True)


@pytest.mark.parametrize("question", ["solve 3x200", "divisors 2^199*3^2", "table 3x200", "losing 3x200"])
def test_the_limit_can_be_lifted(run, monkeypatch, question):
    expected = run("chomp", *question.split())
    monkeypatch.setattr(solver, "_recent", deque())
    monkeypatch.setattr(table, "MAX_THREE_ROWS", 199)
    assert (expected.status, run("chomp", *question.split()).status) == (0, 2)
    assert run("chomp", *question.split(), "--unlimited") == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "25x26"], "GB of memory"),
        (["solve", "missing.txt"], "no such file"),
        (["solve", "-"], "input is empty"),
        (["table", "5,3"], "size of a whole bar"),
        (["grundy", "20x20"], "Grundy values"),
        (["divisors", "720720"], "too large to solve"),
        (["picture", "-o", "bar.gif"], ".svg"),
        (["picture", "--moves", "9,9"], "no square (9, 9)"),
        (["play", "60x60"], "2,500 squares"),
    ],
)
def test_a_refusal_names_its_cause(run, arguments, cause):
    ran = run("chomp", *arguments)
    assert ran.status == 2
    assert cause in ran.err


def test_the_table_marks_bars_with_several_openings(run):
    found = run("chomp", "table", "8x13", "--json").json
    assert len(found) == 8 * 13
    assert [bar["position"] for bar in found if bar["several"]] == ["6x13", "8x10"]
    assert run("chomp", "table", "8x10").lines[-2:] == ["8x9\t6,7", "8x10\t4,9 5,6\t*"]


def test_a_terminal_gets_boards(run, monkeypatch):
    for name in ("solve", "table", "divisors"):
        monkeypatch.setattr(f"kletka.cli.chomp.{name}.on_terminal", lambda: True)
    assert run("chomp", "solve", "2x3").out.split()[:8] == ["2", "#", "#", "*", "1", "X", "#", "#"]
    assert run("chomp", "divisors", "12").out.split()[:6] == ["3", "6", "12*", "1", "2", "4"]
    assert "More than one winning opening: 8x10." in run("chomp", "table", "8x10").out


def test_losing_positions_are_csv_that_solve_reads_back(run, tmp_path):
    file = tmp_path / "losing.csv"
    run("chomp", "losing", "6x6", "--header", "-o", file)
    assert file.read_text().splitlines()[:3] == [
        "row1,row2,row3,row4,row5,row6",
        "1,0,0,0,0,0",
        "2,1,0,0,0,0",
    ]
    assert run("chomp", "solve", file).lines == ["none"] * 48
    assert run("chomp", "losing", "6x6", "--count").lines == ["48"]
    assert run("chomp", "losing", "2x2", "--json").json == [{"rows": [1, 0]}, {"rows": [2, 1]}]


def test_grundy_and_divisors(run):
    assert run("chomp", "grundy", "4x7", "--json").json == [{"position": "4x7", "grundy": 19}]
    assert run("chomp", "divisors", "--json", stdin="720\n1\n").json == [
        {"number": 720, "winning": True, "moves": [15, 20]},
        {"number": 1, "winning": False, "moves": []},
    ]


def test_a_position_and_a_strip_export_as_svg(run, tmp_path):
    assert run("chomp", "picture", "8x10", "--winning").out.count('class="star"') == 2
    run("chomp", "picture", "3x5", "--moves", "(3, 3), (2,4); 1,4", "--strip", "-o", tmp_path / "game.svg")
    captions = list(fromstring((tmp_path / "game.svg").read_text(encoding="utf-8")).itertext())
    assert captions == ["1. First: (3, 3)", "2. Second: (2, 4)", "3. First: (1, 4)"]


def test_blank_bars_are_printed(run, tmp_path):
    run(
        "chomp",
        "print",
        "--blank",
        "4x7",
        "--count",
        8,
        "--per-page",
        4,
        "-o",
        tmp_path / "bars.pdf",
        "--lang",
        "ru",
    )
    pages = PdfReader(tmp_path / "bars.pdf").pages
    assert len(pages) == 2
    assert "закрашивайте" in pages[0].extract_text()


def test_a_game_has_hints_undo_and_a_review(run):
    out = run("chomp", "play", "3x5", stdin="hint\nwinning\n9 9\n3 3\nundo\n2,2\n1,2\n1,1\n").out
    for words in ("(3, 4) wins.", "and only by (3, 4)", "no square (9, 9)", "Strong robot wins."):
        assert words in out
    assert "Move 1: Player 1 threw away a win with (2, 2). The winning move was (3, 4)." in out


def test_help_gives_the_rules_and_no_move_away(run):
    out = run("chomp", "play", "--poison", "top", stdin="\nhelp\n?\nпомощь\n").out
    assert out.count("everything below it and to its right") == 4
    assert "(3, 4)" not in out
    assert "“”" not in out


def test_a_narrow_terminal_gets_whole_words_and_a_table_in_bands(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    for name in ("play", "table"):
        monkeypatch.setattr(f"kletka.cli.chomp.{name}.on_terminal", lambda: True)
    game = run("chomp", "play", stdin="hint\n").out.replace("Player 1> ", "")
    assert "(4,\xa03)\xa0→\xa0(2,\xa06)" in game
    grid = run("chomp", "table", "2x12").lines[:-1]
    assert max(map(len, game.splitlines() + grid)) <= 50
    assert [cell for line in grid if line.startswith("2") for cell in line.split()[1:]] == [
        f"2,{column}" for column in range(1, 13)
    ]


def test_a_saved_game_carries_on(run, tmp_path):
    file = tmp_path / "game.txt"
    run("chomp", "play", "--number", 12, "--opponent", "human", "--save", file, stdin="2\nвыход\n")
    out = run("chomp", "play", "--save", file, stdin="6\n3\n1\n").out
    assert "6 is a multiple" in out
    assert "Player 2 wins." in out


def test_saving_does_not_overwrite_another_file(run, tmp_path):
    (file := tmp_path / "notes.txt").write_text("milk")
    assert run("chomp", "play", "--save", file).status == 2
    assert file.read_text() == "milk"


def test_the_robot_says_when_it_is_not_yet_perfect(run):
    assert "not yet playing perfectly" in run("chomp", "play", "20x30", "--second").out
