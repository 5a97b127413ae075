import json

import pytest
from playwright.sync_api import expect

from tests.support import accessibility_faults


@pytest.mark.parametrize(
    ("computation", "number"),
    [
        ("grids-9", "6670903752021072936960"),
        ("different-6", "49"),
        ("fewest-4", "4"),
        ("latin-7", "16942080"),
        ("magic-3", "1"),
        pytest.param("clues-16", "0", marks=pytest.mark.slow),
    ],
)
def test_each_kind_of_computation(client, computation, number):
    lines = client.post(f"/api/numbers/{computation}").text.splitlines()
    assert json.loads(lines[-1])["number"] == number


def test_a_button_shows_its_number_and_its_working(page):
    page.goto("/numbers")
    page.get_by_role("button", name="Count different 4×4").click()
    expect(page.locator(".number")).to_have_text("2")
    expect(page.locator(".result td").nth(2)).to_have_text("12")
    assert accessibility_faults(page) == []


def test_checking_and_completing_a_square(page):
    page.goto("/squares")
    page.locator("#make [name=kind]").select_option("magic")
    for typed, button, verdict in [
        ("8 1 7\n. . .\n. . .", "Check", "Row 1 adds up to 16, not 15."),
        ("8 1\n. . .\n. . .", "Check", "the length of row 1 is 2"),
        ("8 1 .\n. . .\n. . .", "Complete", "the only way"),
    ]:
        page.locator("#typed textarea").fill(typed)
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator("#verdict")).to_contain_text(verdict)
    expect(page.locator("#square text")).to_have_text(list("816357492"))
    expect(page.locator("#pages img").first).to_be_visible()


def test_a_new_square_asks_before_it_replaces_a_typed_one(page):
    page.goto("/squares")
    text, easy = page.locator("#typed textarea"), page.get_by_role("button", name="Easy puzzle")
    first = text.input_value()
    easy.click()
    expect(text).not_to_have_value(first)
    text.fill("1 2 / 2 .")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Hard puzzle").click()
    assert (asked, text.input_value()) == (["Replace the square that you typed with a new one?"], "1 2 / 2 .")


def test_markup_in_a_square_stays_text(client):
    shown = client.post("/api/squares/check", json={"kind": "latin", "text": "<I> &\n& <I>"}).json()
    assert shown["sound"]
    assert "&lt;I&gt;" in shown["picture"]


def test_a_puzzle_of_too_high_an_order_is_refused(client):
    answer = client.post("/api/squares/make", json={"kind": "magic", "order": 9, "blanks": "easy"})
    assert answer.is_client_error
    assert "at most 8" in answer.json()["error"]


def test_a_number_and_a_square_are_still_shown_after_a_reload(page):
    page.goto("/numbers")
    page.get_by_role("button", name="Count different 4×4").click()
    expect(page.locator(".number")).to_have_text("2")
    page.reload()
    expect(page.locator(".number")).to_have_text("2")

    page.goto("/squares")
    numbers = page.locator("#square text")
    first = numbers.all_text_contents()
    page.reload()
    expect(numbers).to_have_text(first)
    page.locator("#make [name=kind]").select_option("magic")
    page.locator("#typed textarea").fill("3 8 7 / . 6 . / . . .")
    page.get_by_role("button", name="Complete", exact=True).click()
    page.reload()
    expect(numbers).to_have_text(["3", "8", "7", "10", "6", "2", "5", "4", "9"])
