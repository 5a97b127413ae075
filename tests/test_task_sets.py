"""A teacher's set: as it is typed, as it is dealt, and on paper."""

import re
from itertools import permutations
from pathlib import Path

import pytest
from pypdf import PdfReader

from kletka import tasks
from kletka.errors import BadInputError, LimitError
from kletka.messages import LANGUAGES, say
from kletka.sudoku.logic.levels import level
from kletka.sudoku.making.setting import canonical
from kletka.tasks import lessons
from kletka.tasks.sets import MAX_TASKS, TaskSet
from kletka.tiles import cutouts
from kletka.tiles.sets import NUMBER_COLOURS

CLEAN = "sudoku-6-easy x2\ntwo-rows x3\n4x4 x1\nbite 5,4,2"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.parametrize(
    "typed",
    [
        "Friday's circle\n\nSUDOKU-6-EASY ×2\r\n# a remark\ntwo_rows 3\n4x4\nBite: 5, 4, 2\n",
        'Sudoku and Chomp;;\nsudoku-6-easy;2;\n;;\ntwo-rows;3;\n4x4;1;\nbite;"5,4,2";',
        "Урок 3\n1. Судоку 6×6, лёгкий уровень x2 # first\n2) Две строки ×3\n- 4x4\n• bite 5,4,2",
        "\ufeffsudoku-6-easy\tх2\ntwo-rows*3\n4x4, 1\nbite 5 4 2",
    ],
)
def test_a_set_as_people_type_it(typed):
    assert str(TaskSet.read(typed)) == CLEAN


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("two-row x2\nragged", "Line 1: .* two-rows"),
        ("ragged\nragged x0", "Line 2: Only a count"),
        ("ragged\nbite 3,2", "Line 2: .*no winning move"),
        ("ragged\n" + "." * 16, "Line 2"),
        ("loop 1,2,5", "colour"),
        ("loop 1-4 green", "Line 1"),
        ("magic 1 2 . / . . . / . . .", "can complete"),
        ("chomp 5,4,2\nragged", "Line 1: .*not a task"),
        ("divisors 12", "divisors-of 12"),
        ("bite 4x4\nbite 4,4,4,4", "Line 2: .*already"),
        ("# nothing", "no tasks"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(typed, cause):
    with pytest.raises(BadInputError, match=cause):
        TaskSet.read(typed)


def test_limits():
    with pytest.raises(LimitError):
        TaskSet.read(f"ragged x{MAX_TASKS}\nragged")
    with pytest.raises(BadInputError, match="it has 1"):
        TaskSet.read("discovery-4 x2").deal(0)


@pytest.mark.parametrize("line", [*map(" ".join, tasks.EXAMPLES.items()), *tasks.ASSIGNABLE])
def test_every_kind_can_be_dealt_stored_and_asked(line):
    (dealt,) = TaskSet.read(line).deal(3)
    task = tasks.parse(dealt)
    assert task.line == dealt
    assert all(task.question().describe(language) for language in LANGUAGES)


def test_pupils_get_their_own_tasks_of_one_level_or_all_the_same():
    own = TaskSet.read("sudoku-9-medium x2\nragged\nbite 4x4", seed=7)
    dealt = [own.deal(seat) for seat in range(30)]
    puzzles = [tasks.parse(line).puzzle for lines in dealt for line in lines[:2]]
    assert (len({*map(canonical, puzzles)}), {*map(level, puzzles)}) == (60, {"medium"})
    assert [len({lines[at] for lines in dealt}) for at in (2, 3)] == [30, 1]
    assert (own.shortage(30), "Ragged" in str(own.shortage(100))) == (None, True)
    same = TaskSet.read(str(own), same=True, seed=7)
    assert same.deal(0) == same.deal(29) == dealt[0] != TaskSet.read(str(own), seed=8).deal(0)


def test_no_tile_on_a_sheet_gives_another_away():
    for seed in range(40):
        lines = TaskSet.read("write-hexagon\nread-hexagon\nturn 12-35-46 -1", seed=seed).deal(0)
        assert (len({line.split()[1] for line in lines}), lines[2][-2:]) == (3, "+5")


def test_just_the_magic_completions_are_accepted():
    task = tasks.KINDS["magic"].of_ones_own("8 . . / . 5 . / . . 2")
    lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
    right = 0
    for rest in permutations((1, 3, 4, 6, 7, 9)):
        cells = (8, *rest[:3], 5, *rest[3:], 2)
        magic = all(sum(cells[at] for at in line) == 15 for line in lines)
        assert task.judge(" ".join(map(str, rest))).right == magic
        right += magic
    assert right == 2


def test_each_pupil_has_a_sheet_with_the_whole_mix_and_a_key_with_reasons(run):
    Path("set.txt").write_text(
        "Friday <b>\nsudoku-4-easy\ntwo-rows\nturn-hexagon\ndiscovery-3\nserpent-easy\nmagic-3"
    )
    ran = run(
        "tasks", "print", "set.txt", "--pupils", 12, "--seed", 1, "-o", "a.pdf", "--answers-file", "key.pdf"
    )
    assert (ran.status, "Discovery" in ran.err) == (0, True)
    sheets = pages("a.pdf")
    assert [sheet.partition(" Name")[0] for sheet in sheets] == [
        f"Friday <b> · Sheet {n}" for n in range(1, 13)
    ]
    for sheet in sheets:
        assert re.search(
            "1 Fill the grid.* 2 A bite.* 3 The tile.* 4 Make one.* 5 Join.* 6 Fill the blanks", sheet
        )
    keys = re.split(r"Sheet \d+", " ".join(pages("key.pdf")))[1:]
    assert len(keys) == 12
    assert all(
        re.search("single:.* leaves .* Add \\d.* Along the loop.* Each path.* comes first", key)
        for key in keys
    )


def test_sheets_that_are_alike_share_one_key(run):
    run("tasks", "print", "--task", "ragged x2", "--pupils", 3, "--same", "-o", "a.pdf")
    *sheets, key = pages("a.pdf")
    assert (len(sheets), "Every sheet" in key, len(re.findall(r"\(\d,\s\d\)", key))) == (3, True, 2)


@pytest.mark.parametrize("name", lessons.LESSONS)
def test_a_lesson_has_its_slides_and_fits_one_sheet(run, name):
    assert len(lessons.slides(name)) == 4
    for language in LANGUAGES:
        run("tasks", "print", "--lesson", name, "--answers", "none", "--lang", language, "-o", "a.pdf")
        assert len(pages("a.pdf")) == 1
        spans = re.findall(r"^## (\d+)–(\d+)", say(f"ready-lessons.{name}.notes", language), re.MULTILINE)
        assert ["0", *(end for _, end in spans)] == [*(start for start, _ in spans), "45"]


def test_the_chomp_lessons_notes_name_the_boards_answers():
    answers = [
        re.search(r"\(.*?\)|\d+", slide.reason)[0].replace("\xa0", " ") for slide in lessons.slides("chomp")
    ]
    assert answers == ["(2, 2)", "(2, 5)", "(2, 2)", "12"]


def test_chomp_worksheets_for_a_class_and_of_ones_own(run):
    ran = run("chomp", "print", "--count", 180, "--per-page", 6, "--answers", "none", "-o", "a.pdf")
    assert (len(pages("a.pdf")), "come again" in ran.err) == (30, True)
    run("chomp", "print", "--position", "4x4", "--position", "6,3", "-o", "a.pdf")
    assert re.findall(r"\(\d, \d\)", pages("a.pdf")[1]) == ["(2, 2)", "(1, 5)"]
    assert "“3,2”" in run("chomp", "print", "--position", "3,2", "-o", "a.pdf").err


def test_a_printed_tantrix_tile_says_its_colour_in_a_letter():
    (page,) = cutouts.cutout_pages("tantrix 1-10")
    words = [text.text.rstrip(".") for text in page.root.iter("text")][:20]
    assert dict(zip(words[::2], words[1::2], strict=True)) == {
        str(n): NUMBER_COLOURS[n][0].upper() for n in range(1, 11)
    }


def test_thirty_pupils_keys_share_pages_and_none_is_split(run):
    run(
        "tasks",
        "print",
        "--lesson",
        "sudoku",
        "--pupils",
        30,
        "--seed",
        1,
        "--answers",
        "only",
        "-o",
        "a.pdf",
    )
    keys = [re.split(r"Sheet \d+", page)[1:] for page in pages("a.pdf")]
    assert [len(page) for page in keys] == [4] * 7 + [2]
    assert all(re.findall(r"(\d)\. [A-Z]", key) == list("123456") for page in keys for key in page)
