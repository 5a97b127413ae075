from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from kletka.drawing.grid import number_square
from kletka.drawing.sheets import Chapter, Item, Layout, Paper, preview, sheets
from kletka.errors import BadInputError, LimitError

MM = 72 / 25.4


def chapter(count, title="", **options):
    items = [
        Item(number_square([[f"Q{title}{i}"]]), "task", number_square([[f"A{title}{i}"]]), **options)
        for i in range(count)
    ]
    return Chapter(items, title)


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("A4", (210, 297)),
        (" а5 ", (148, 210)),
        ("Letter", (215.9, 279.4)),
        ("6x9in", (152.4, 228.6)),
        ('6" × 9"', (152.4, 228.6)),
        ("170х240 мм", (170, 240)),
        ("14,5*20 cm", (145, 200)),
        ("297x210", (297, 210)),
    ],
)
def test_paper_as_people_write_it(text, size):
    assert Paper.parse(text) == pytest.approx(size)


@pytest.mark.parametrize("text", ["", "a44", "6x9", "100x", "9999x100", "1e9x1e9", "9" * 400 + "x100"])
def test_paper_that_cannot_be(text):
    with pytest.raises(BadInputError):
        Paper.parse(text)


@pytest.mark.parametrize(("per_page", "columns"), [(1, 1), (2, 1), (4, 2), (6, 2), (12, 3), (None, 2)])
def test_items_fill_pages_in_order_with_answers_last(per_page, columns):
    layout = Layout(per_page=per_page)
    per_page = per_page or 6
    assert layout.arrange(72) == (per_page, columns)
    *tasks, answers = texts(sheets([chapter(13)], layout))
    assert len(tasks) == -(-13 // per_page)
    for i in range(13):
        assert f"Q{i}" in tasks[i // per_page].split()
        assert f"A{i}" in answers.split()


def test_answers_can_be_left_out_or_alone():
    (tasks,) = texts(sheets([chapter(2, answer_text="because")], Layout(answers="none")))
    (answers,) = texts(sheets([chapter(2, answer_text="because")], Layout(answers="only")))
    assert ("Q1" in tasks, "A1" in tasks, "because" in tasks) == (True, False, False)
    assert ("Q1" in answers, "A1" in answers, "because" in answers) == (False, True, True)


def test_a_book_knows_its_own_pages():
    layout = Layout("Mine", Paper.parse("6x9in"), book=True)
    pdf = sheets([chapter(3, "One"), chapter(4, "Two")], layout)
    pages = texts(pdf)
    assert PdfReader(BytesIO(pdf)).pages[0].mediabox[2:] == pytest.approx([6 * 72, 9 * 72])
    assert pages[0] == "Mine"
    assert pages[2].replace(".", "").split() == ["Contents", "One", "5", "Two", "7", "Answers", "9"]
    assert [page.split()[-1] for page in pages[4:]] == [str(n) for n in range(5, len(pages) + 1)]
    answers = " ".join(pages[8:])
    for number, name in enumerate(["One0", "One1", "One2", "Two0", "Two1", "Two2", "Two3"], 1):
        (page,) = [n for n, text in enumerate(pages, 1) if f"Q{name}" in text]
        assert f"{number} p. {page} A{name}" in answers


def test_a_book_mirrors_its_margins():
    def left_edge(page):
        found = []
        page.extract_text(
            visitor_text=lambda text, cm, tm, *_: "task" in text and found.append(cm[4] + tm[4])
        )
        return found[0]

    right_hand, left_hand = PdfReader(BytesIO(sheets([chapter(4)], Layout(book=True)))).pages[4:6]
    assert left_edge(right_hand) - left_edge(left_hand) == pytest.approx(6 * MM, abs=0.1)


def test_a_title_stays_text_and_the_bytes_repeat():
    title = '#panic("x") $x$ *Класс* <b> ]'
    layout = Layout(title, name_line=True)
    pdf = sheets([chapter(1, link="https://example.org/?a=1&b")], layout)
    assert texts(pdf)[0].startswith(f"{title} Name Date")
    assert (
        pdf == sheets([chapter(1, link="https://example.org/?a=1&b")], layout) != sheets([chapter(1)], layout)
    )


def test_a_preview_has_a_page_of_each_part():
    pages = preview([chapter(40, "One"), chapter(40, "Two")], Layout(book=True))
    assert len(set(pages)) == 5
    assert all(page.startswith(b"\x89PNG") for page in pages)


def test_the_smallest_page_bears_the_longest_title():
    layout = Layout("Ш" * 200, Paper(70, 70), name_line=True)
    assert "Q0" in texts(sheets([chapter(1, link="https://example.org/" + "1" * 400)], layout))[0]


def test_refusals():
    with pytest.raises(BadInputError, match="too small"):
        sheets([chapter(1)], Layout(paper=Paper(80, 80), per_page=20))
    with pytest.raises(BadInputError, match="nothing"):
        sheets([chapter(0)], Layout())
    with pytest.raises(LimitError):
        Layout(per_page=0)
    with pytest.raises(LimitError):
        Layout("x" * 201)


def test_a_long_book_is_made_in_batches_that_do_not_show(monkeypatch):
    chapters, layout = [chapter(7, "One"), chapter(30, "Two")], Layout("Mine", book=True)
    whole, told = sheets(chapters, layout), []
    monkeypatch.setattr("kletka.drawing.sheets._PICTURES_AT_ONCE", 5)
    joined = sheets(chapters, layout, lambda done, total: told.append(done / total))
    assert texts(joined) == texts(whole)
    assert [entry.title for entry in PdfReader(BytesIO(joined)).outline] == [
        "Contents",
        "One",
        "Two",
        "Answers",
    ]
    assert joined == sheets(chapters, layout)
    assert len(told) > 5
    assert told[-1] == 1


@pytest.mark.parametrize("paper", ["a4", "a5", "letter", "6x9in", "297x210"])
@pytest.mark.parametrize("text", ["", "Bite the third square of the second row, and then copy every move."])
def test_answers_never_run_over_their_planned_pages(paper, text):
    chapters = [chapter(17, title, answer_text=text) for title in ("One", "Two")]
    pages = texts(sheets(chapters, Layout("Mine", Paper.parse(paper), answers="only", book=True)))
    assert [page.split()[-1] for page in pages] == [str(n + 1) for n in range(len(pages))]


def test_plates_have_a_page_each_and_no_number():
    plates = Chapter([Item(number_square([["P"]]), "cut")] * 2, plates=True)
    assert texts(sheets([plates, chapter(1)], Layout(per_page=6, answers="none"))) == [
        "cut P",
        "cut P",
        "1 task Q0",
    ]


@pytest.mark.parametrize("link", ["", "https://example.org/"])
@pytest.mark.parametrize("words", [30, 1000])
def test_a_long_label_leaves_the_grids_of_its_page_one_size(link, words):
    first, *others = chapter(6, link=link).items
    pdf = sheets([Chapter([replace(first, caption="long " * words), *others])], Layout(answers="none"))
    scales = []
    PdfReader(BytesIO(pdf)).pages[0].extract_text(
        visitor_text=lambda text, cm, *_: "Q" in text and scales.append(round(cm[0], 3))
    )
    assert scales == [scales[0]] * 6
    assert scales[0] > 0


@pytest.mark.parametrize("label", ["longer " * 21 + "Z", "w" * 150 + "Z"], ids=["words", "one word"])
@pytest.mark.parametrize("link", ["", "https://example.org/?puzzle=" + "1" * 81], ids=["", "QR"])
def test_a_long_label_ends_on_the_paper_and_above_its_grid(link, label):
    first, second = chapter(2, link=link).items
    layout = Layout(paper=Paper.parse("A5"), per_page=2, answers="none", title="A title", book=True)
    pdf, found = sheets([Chapter([first, replace(second, caption=label)])], layout), []
    for page in PdfReader(BytesIO(pdf)).pages:
        page.extract_text(visitor_text=lambda text, cm, *_: found.append((text, cm)))
    *_, (last_line, at_end) = (each for each in found if "Z" in each[0])
    *_, (scale, *_, baseline) = (cm for text, cm in found if "Q" in text)
    assert len(last_line.replace("\u200b", "")) < 80
    assert at_end[5] > baseline + 0.655 * scale * second.picture.height  # so far above it is the grid's top
