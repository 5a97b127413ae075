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


def test_a_teacher_prints_for_a_class(page):
    page.goto("/sudoku/print")
    expect(page.locator("#pages img")).to_have_count(2)
    page.get_by_role("button", name="30 sheets for a class").click()
    page.get_by_label("Title").fill("<b>3B</b>")
    page.get_by_label("On each page").select_option("1")
    page.locator("[name=answers]").select_option("separate")
    expect(page.locator("#pages img")).to_have_count(1)
    files = []
    for name in ("Download PDF", "Download answers", "SVG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        files.append(download.value)
    assert [file.suggested_filename for file in files] == ["sudoku.pdf", "sudoku-answers.pdf", "sudoku.svg"]
    handouts = PdfReader(BytesIO(files[0].path().read_bytes())).pages
    assert len(handouts) == 30
    assert handouts[29].extract_text().startswith("<b>3B</b>")

    page.locator("#paper-choice").select_option("")
    page.locator("[name=paper]").fill("5x5")
    expect(page.locator("#fault")).to_contain_text("from 70")
    assert not accessibility_faults(page)
