"""What every form does, through `shared/form.js`."""

import pytest
from playwright.sync_api import expect

#: For each page, something to put in fields of every kind.
FORMS = {
    "/sudoku/print": {
        "[name=sizes][value='9']": False,
        "[name=sizes][value='4']": True,
        "[name=title]": "3Б & #1",
    },
    "/chomp/print": {
        "[name=kind]": "blank",
        "[name=board]": "3x3",
        "#paper-choice": "",
        "[name=paper]": "6x9in",
    },
    "/tiles/print/cards": {"[name=level]": "easy", "[name=count]": "2", "[name=pieces]": False},
    "/squares": {"#make [name=order]": "4", "#sheets [name=order]": "3", "textarea": "1 2\n2 ."},
    "/chomp": {"#source": "3x3", "#opponent": "random", "#second": True},
    "/chomp/divisors": {"#source": "36", "#solve": True},
    "/play/new/psyche-paths": {
        "#seat-count": "3",
        "[name=name-1]": "Аня",
        "#clock": "5",
        "[name=strict]": True,
    },
    "/join": {"[name=code]": "123", "[name=name]": "Боря"},
    "/tiles/gallery": {"[name=set]": "tantrix", "[name=clockwise]": True},
    "/tiles/patterns": {"[name=columns]": "4", "[name=paper]": "huge"},
    "/tiles/print": {"[name=own]": "12-33", "[name=copies]": "2"},
}


def enter(field, value):
    if isinstance(value, bool):
        field.set_checked(value)
    elif field.evaluate("field => field.tagName") == "SELECT":
        field.select_option(value)
    else:
        field.fill(value)


@pytest.mark.parametrize("address", FORMS)
def test_what_is_entered_while_the_server_is_away_is_kept_in_the_address(new_page, address):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(address)
    page.route("**/*", lambda route: route.abort())
    for selector, value in FORMS[address].items():
        enter(page.locator(selector), value)
    page.unroute("**/*")
    everything = (
        "[...document.querySelectorAll('form [name]')].map(f => [f.name, f.value, f.checked, f.disabled])"
    )
    entered = page.evaluate(everything)
    with page.expect_navigation():
        page.click("[data-language=ru]")
    assert page.evaluate(everything) == entered
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("address", "field", "typed", "result", "count"),
    [
        ("/tiles/gallery", "[name=sides]", "4", ".live-tile", 2),
        ("/chomp/solver?board=2x2", "#source", "2x3", "#bar .square", 6),
        ("/chomp/print?kind=blank&count=1", "[name=board]", "2x3", "#preview:not(.stale) img", 1),
    ],
)
def test_a_result_catches_up_when_the_server_is_back(page, address, field, typed, result, count):
    page.goto(address)
    page.route("**/*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    page.fill(field, typed)
    expect(page.locator("#fault")).to_contain_text("does not answer")
    page.unroute("**/*")
    expect(page.locator("#fault")).to_be_empty()
    expect(page.locator(result)).to_have_count(count)


@pytest.mark.parametrize(
    ("address", "button", "asked"),
    [
        ("/chomp/print?count=1", "#download", "**/api/chomp/sheets"),
        ("/tiles/print", "form .primary", "**/tiles.pdf?*"),
        ("/chomp", "#start", "**/api/matches"),
        ("/play/new/tsuro", "form .primary", "**/api/matches"),
        ("/join?code=123456", "form .primary", "**/api/rooms/join"),
    ],
)
def test_a_button_pressed_again_while_it_waits_asks_once(page, address, button, asked):
    page.goto(address)
    held = []
    page.route(asked, lambda route: held.append(route))
    with page.expect_request(asked):
        page.press(button, "Enter")
    page.press(button, "Enter")
    page.evaluate("fetch('/palette.css')")  # a second request would have come before this one
    assert len(held) == 1
    held[0].abort()
