import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from kletka.sudoku.making import stock
from tests.support import accessibility_faults

API = "/api/sudoku/sheets"


def test_the_page_makes_the_same_file_as_the_command(client, run, tmp_path):
    form = {"levels": ["easy", "hard"], "amount": 4, "unit": "puzzles", "seed": 7, "book": True}
    run(
        "sudoku",
        "print",
        "--level",
        "easy,hard",
        "--count",
        4,
        "--seed",
        7,
        "--book",
        "-o",
        tmp_path / "a.pdf",
    )
    assert client.post(API, json=form).content == (tmp_path / "a.pdf").read_bytes()


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"sizes": [5]}, "size 5"),
        ({"sizes": [4], "levels": ["hard"]}, "easy"),
        ({"amount": 1000}, "1,000"),
        ({"paper": "huge"}, "size of paper"),
        ({"puzzles": f"{stock.puzzle(seed=1)}\n{'.' * 81}"}, "Line 2"),
        ({"puzzles": "hello"}, "No Sudoku"),
        ({"base_url": "javascript:x"}, "https://"),
    ],
)
def test_refusals(client, form, reason):
    answer = client.post(f"{API}/preview", json=form)
    assert answer.status_code == 422
    assert reason in answer.json()["error"]


def test_the_home_page_opens_a_preset(page):
    page.goto("/")
    page.get_by_role("link", name="Make a book").click()
    expect(page.locator("[name=book]")).to_be_checked()
    expect(page.locator("[name=amount]")).to_have_value("100")
    page.fill("[name=amount]", "8")
    page.reload()
    expect(page.locator("[name=amount]")).to_have_value("8")
    expect(page.locator("[name=levels]:checked")).to_have_count(4)


def test_a_teacher_prints_for_a_class(page):
    page.goto("/sudoku/print")
    expect(page.locator("#pages img")).to_have_count(2)
    page.get_by_role("button", name="30 sheets for a class").click()
    page.get_by_label("Title", exact=True).fill("<b>3B</b>")
    page.get_by_label("On each page").select_option("1")
    page.locator("[name=answers]").select_option("separate")
    expect(page.locator("#pages img")).to_have_count(1)
    files = []
    for name in ("Download PDF", "Download answers", "SVG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        files.append(download.value)
    stem = f"sudoku-{page.input_value('[name=seed]')}"
    assert [file.suggested_filename for file in files] == [
        f"{stem}.pdf",
        f"{stem}-answers.pdf",
        f"{stem}.svg",
    ]
    handouts = PdfReader(BytesIO(files[0].path().read_bytes())).pages
    assert len(handouts) == 30
    assert handouts[29].extract_text().startswith("<b>3B</b>")

    page.locator("#paper-choice").select_option("")
    page.locator("[name=paper]").fill("5x5")
    expect(page.locator("#fault")).to_contain_text("from 70")
    assert not accessibility_faults(page)


def texts(pdf):
    return [sheet.extract_text() for sheet in PdfReader(BytesIO(pdf)).pages]


def test_answers_that_are_downloaded_after_a_reload_fit_the_sheets(page):
    def downloaded(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        return download.value.path().read_bytes()

    page.goto("/sudoku/print?sizes=4&amount=2&answers=separate")
    number = page.input_value("[name=seed]")
    sheets, answers = downloaded("Download PDF"), downloaded("Download answers")
    page.reload()
    assert downloaded("Download answers") == answers
    assert all(f"Set {number}," in text for text in texts(sheets) + texts(answers))
    page.select_option("[name=per_page]", "1")
    assert f"Set {number}, 2 puzzles in all" in texts(downloaded("Download answers"))[0]
    assert f"Set {number}, 2 puzzles" not in texts(sheets)[0]


def test_a_preset_keeps_my_paper_but_not_that_of_another_preset(page):
    page.goto("/sudoku/print?format=letter")
    for preset, paper in (("class", "letter"), ("book", "a5"), ("class", "a4")):
        page.click(f"#preset-{preset}")
        expect(page.locator("[name=format]")).to_have_value(paper)
        page.reload()


def test_my_own_puzzles_outlast_a_preset_and_a_reload(page):
    own = "\n".join([str(stock.puzzle(seed=1))] * 900)  # longer than any query may be
    page.goto("/sudoku/print")
    page.get_by_label("Print my own puzzles").check()
    page.evaluate("text => document.querySelector('textarea').value = text", own)
    page.get_by_role("button", name="30 sheets for a class").click()
    page.get_by_label("Print my own puzzles").uncheck()
    page.get_by_role("link", name="Skip to").press("Enter")
    page.wait_for_url("**#puzzles=*")
    page.reload()
    expect(page.locator("[name=puzzles]")).to_have_value(own)
    expect(page.locator("[name=amount]")).to_have_value("30")


def test_three_levels_share_one_sheet(client):
    form = {"levels": ["easy", "medium", "hard"], "amount": 1, "answers": "none"}
    (sheet,) = texts(client.post(API, json=form).content)
    assert [sheet.lower().count(level) for level in form["levels"]] == [2, 2, 2]


@pytest.mark.parametrize(
    ("form", "field", "warning"),
    [
        ({"base_url": "http://127.0.0.1:8000"}, "base_url", "Phones will not open"),
        ({"base_url": "http://[::1]:8000/"}, "base_url", "::1"),
        ({"base_url": "http://LOCALHOST"}, "base_url", "localhost"),
        ({"title": "Ёж 😀 数独"}, "title", "box: 😀 数 独"),
        ({"sizes": [4, 6]}, "amount", "No room is left for 6×6"),
        ({"levels": []}, "levels", "No level is ticked"),
    ],
)
def test_a_choice_that_cannot_be_obeyed_is_warned_of(client, form, field, warning):
    warnings = client.post(f"{API}/preview", json={"sizes": [4], **form}).json()["warnings"]
    assert list(warnings) == [field]
    assert warning in warnings[field]


def test_a_plain_form_has_no_warnings(client):
    form = {"sizes": [4], "title": "Пятница — 3Б", "base_url": "https://kletka.example"}
    assert client.post(f"{API}/preview", json=form).json()["warnings"] == {}


def test_the_page_warns_beside_the_field(page):
    page.goto("/sudoku/print?sizes=4")
    page.check("#qr")
    expect(page.locator("#address + .warning")).to_contain_text("127.0.0.1")
    page.uncheck("#qr")
    expect(page.locator(".warning")).to_have_count(0)
    page.fill("[name=amount]", "0")
    expect(page.locator("#fault")).to_contain_text("takes a number from 1 to 1000")


def test_the_command_warns_too_and_tells_its_set_number(run, tmp_path):
    command = ("sudoku", "print", "--size", 4, "--title", "数独", "--base-url", "http://127.0.0.1:8000")
    first = run(*command, "-o", tmp_path / "a.pdf")
    assert "Phones will not open" in first.err
    assert "box: 数 独" in first.err
    run(*command, "--seed", re.search(r"--seed (\d+)", first.err)[1], "-o", tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_sizes_and_levels_follow_the_variant_and_the_address_keeps_it(page):
    def offered(name):
        return [box.get_attribute("value") for box in page.locator(f"[name={name}]:enabled").all()]

    page.goto("/sudoku/print?variant=chess&sizes=6&unit=puzzles")
    expect(page.locator("#fault")).to_contain_text("no variant “chess”")
    page.select_option("#variant", "jigsaw")
    assert (offered("sizes"), offered("levels")) == (list("56789"), ["easy", "medium", "hard"])
    page.reload()
    expect(page.locator("#variant")).to_have_value("jigsaw")
    page.goto("/sudoku/print?variant=diagonal,odd-even&sizes=6&unit=puzzles")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert "Diagonal + Odd-even" in texts(download.value.path().read_bytes())[0]


def test_a_preset_keeps_the_text_of_my_book(page):
    page.goto("/sudoku/print?book=on&author=Ann&own=on&puzzles=1234341221434...")
    page.click("#preset-book")
    expect(page.locator("[name=author]")).to_have_value("Ann")
    expect(page.locator("[name=own]")).not_to_be_checked()
