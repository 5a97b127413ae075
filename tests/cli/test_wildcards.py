"""The shells of Windows hand a pattern over as it was typed."""

from pathlib import Path

import pytest

from kletka.cli._wildcards import expanded


@pytest.fixture(autouse=True)
def among_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("5 [б].txt").mkdir()
    for name, text in {"b.txt": "2x3", "a.txt": "2x2", "5 [б].txt/c.txt": "2x4", "8 to 10": ""}.items():
        Path(name).write_text(text)


def test_a_pattern_is_its_files_in_order(run):
    assert run("chomp", "solve", "*.txt", "5 [б].txt/?.txt").lines == ["2,2", "2,3", "2,4"]


def test_a_pattern_that_matches_nothing_is_a_missing_file(run):
    ran = run("chomp", "solve", "*.csv")
    assert (ran.status, "no such file or folder: *.csv" in ran.err) == (2, True)


@pytest.mark.parametrize("words", [("8*10",), ("8", "*", "10"), ("*" * 16,), ("?????", "1*3*")])
def test_stars_in_a_product_or_a_puzzle_are_not_a_pattern(words):
    assert expanded(words) == words


def test_the_files_to_check_against_may_be_a_pattern(run):
    Path("known.sdk").write_text(".....2.34.3.....\n")
    ran = run("sudoku", "dedupe", ".....2.34.3.....", "--against", "*.sdk")
    assert (ran.status, ran.out) == (0, "")
