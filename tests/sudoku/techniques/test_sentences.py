import re

import pytest

from kletka.messages import LANGUAGES
from kletka.sudoku.logic.explanation import explain
from kletka.sudoku.logic.hints import Hint
from kletka.sudoku.logic.techniques.ladder import LADDER
from kletka.sudoku.logic.words import Words
from kletka.sudoku.making import stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.model.step import Fact, Step
from tests.sudoku.step_samples import PATTERNS, samples
from tests.support import ROOT

EMPTY = Position.of(Grid.empty(Shape.of(9)))


def test_the_house_style():
    step = Step(EMPTY, "hidden-single", (Candidate(20, 8),), facts=(Fact((20,), (8,), EMPTY.shape.boxes[0]),))
    assert step.describe("ru") == "Скрытая одиночка: в 1-м блоке цифра 8 может стоять только в клетке (3, 3)."
    assert step.describe("en") == "Hidden single: in box 1, the digit 8 can only go in cell (3, 3)."
    assert "the digit H can" in step.describe("en", symbols="ABCDEFGHI")


def test_russian_takes_vo_before_the_second_unit_only():
    words = Words(Position.of(Grid.empty(Shape.of(12))))
    said = [words.in_unit(words.shape.rows[number - 1]).describe("ru") for number in (1, 2, 12)]
    assert said == ["в 1-й строке", "во 2-й строке", "в 12-й строке"]


@pytest.mark.parametrize(
    ("remove", "text"),
    [
        ([(0, 5)], "Вычёркиваем 5 из клетки (1, 1)."),
        ([(0, 5), (0, 6), (1, 5), (1, 6)], "Вычёркиваем 5 и 6 из клеток (1, 1) и (1, 2)."),
        (
            [(0, 1), (0, 2), (0, 3), (1, 1), (1, 4)],
            "Вычёркиваем 1, 2 и 3 из клетки (1, 1); 1 и 4 из клетки (1, 2).",
        ),
    ],
)
def test_removals_are_gathered_into_few_clauses(remove, text):
    assert Words(EMPTY).move((), remove).describe("ru") == text


@pytest.mark.parametrize("name", PATTERNS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sentence_names_its_technique_and_every_cell_it_changes(name, language):
    for step in samples(name):
        text = step.describe(language)
        assert text.startswith(step.rung.title.describe(language).split()[0])
        assert all(str(step.position.shape.place(cell)) in text for cell, _ in step.place + step.remove)
        hint = Hint(step)
        stages = " ".join(stage.describe(language) for stage in (hint.where, hint.why, hint.move))
        assert not re.search(r"[{}]|None|  " + ("|[a-z]" if language == "ru" else "|[а-я]"), text + stages)


@pytest.mark.parametrize("name", PATTERNS)
def test_digits_are_written_only_through_the_symbols(name):
    for step in samples(name):
        text = step.describe("en", symbols="αβγδεζηθι")
        assert {"αβγδεζηθι"[digit - 1] for _, digit in step.place + step.remove} <= set(text)
        assert not re.search(
            r"\d", re.sub(r"\(\d, \d\)|(row|column|box|type)(e?s)? \d((,| and) \d)*", "", text)
        )


def test_a_large_grid_is_explained_in_its_own_symbols():
    steps = explain(stock.puzzle(16, "easy", 1))
    assert any("digit G" in step.describe("en") for step in steps)


def test_the_manual_gives_the_ladder_in_order():
    page = (ROOT / "docs" / "sudoku-techniques.md").read_text(encoding="utf-8")
    table = page.partition("## The ladder")[2].partition("\n## ")[0]
    names = re.findall(r"`([a-z0-9-]+)`", " ".join(re.findall(r"^\|[^|]*", table, re.MULTILINE)))
    assert names == [technique.name for technique in LADDER]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_technique_has_a_title_and_a_lesson_of_its_own(language):
    titles = [technique.title.describe(language) for technique in LADDER]
    parts = [part.describe(language) for technique in LADDER for part in technique.lesson.values()]
    assert len(set(titles)) == len(LADDER)
    assert len(set(parts)) == 3 * len(LADDER)
