"""What every form does, through `shared/form.js`."""

import re

import pytest
from playwright.sync_api import expect

from kletka.web.shared.responses import WEB
from tests.web.screens import go_back

#: For each template with a form, its address and something to put in fields of every kind.
FORMS = {
    "sudoku/print": (
        "/sudoku/print",
        {"[name=sizes][value='9']": False, "[name=sizes][value='4']": True, "[name=title]": "3Б & #1"},
    ),
    "chomp/print": (
        "/chomp/print",
        {"[name=kind]": "blank", "[name=board]": "3x3", "#paper-choice": "", "[name=paper]": "6x9in"},
    ),
    "chomp/new": ("/chomp", {"#source": "3x3", "#opponent": "random", "#second": True}),
    "chomp/divisors": ("/chomp/divisors", {"#source": "36", "#solve": True}),
    "chomp/solver": ("/chomp/solver", {"#source": "4,2,1"}),
    "squares/squares": (
        "/squares",
        {"#make [name=order]": "4", "#sheets [name=order]": "3", "#typed textarea": "1 2\n2 ."},
    ),
    "matches/new": (
        "/play/new/psyche-paths",
        {"#seat-count": "3", "[name=name-1]": "Аня", "#clock": "5", "[name=strict]": True},
    ),
    "teach/set": (
        "/teach",
        {"#parts li:first-child select": "ragged", "[name=same]": True, "[name=pupils]": "7"},
    ),
    "matches/join": ("/join", {"[name=code]": "123", "[name=name]": "Боря"}),
    "my_games/my_games": ("/play", {"textarea": "game chomp\n"}),
    "tiles/cards": (
        "/tiles/print/cards",
        {"[name=level]": "easy", "[name=count]": "2", "[name=pieces]": False},
    ),
    "tiles/gallery": ("/tiles/gallery", {"[name=set]": "tantrix", "[name=clockwise]": True}),
    "tiles/learn": ("/tiles/learn", {"[name=sides]": "5", "[name=entries]": "2"}),
    "tiles/patterns": ("/tiles/patterns", {"[name=columns]": "4", "[name=paper]": "huge"}),
    "tiles/print": ("/tiles/print", {"[name=own]": "12-33", "[name=copies]": "2"}),
    "tiles/puzzles": (
        "/tiles/puzzles",
        {"[name=tiles]": "1-7", "[name=colour]": "blue", "[name=card]": "N12"},
    ),
}

EVERY_FIELD = (
    "[...document.querySelectorAll('form [name]')].map(f => [f.name, f.value, f.checked, f.disabled])"
)


def enter(field, value):
    field.evaluate("field => field.closest('details')?.setAttribute('open', '')")
    if isinstance(value, bool):
        field.set_checked(value)
    elif field.evaluate("field => field.tagName") == "SELECT":
        field.select_option(value)
    else:
        field.clear()  # or Firefox's driver may add to what the field holds
        field.fill(value)


def test_every_form_is_here():
    pages = {path: path.read_text(encoding="utf-8") for path in WEB.rglob("*.html")}
    with_forms = {
        path
        for path, text in pages.items()
        if re.search('<form|extends "shared/paper', text) and "set playing" not in text
    }
    assert with_forms == {WEB / f"{name}.html" for name in (*FORMS, "shared/paper")}


@pytest.mark.parametrize("name", FORMS)
def test_what_is_entered_is_kept_through_a_lost_server_reload_back_and_a_second_tab(place, name):
    address, values = FORMS[name]
    page = place.new_page(viewport={"width": 360, "height": 640})
    place.go(page, address)
    untouched = page.evaluate(EVERY_FIELD)
    with place.failing(page, "away", "**/*"):
        for selector, value in values.items():
            enter(page.locator(selector), value)
    entered = page.evaluate(EVERY_FIELD)
    assert entered != untouched

    page.click("[data-language=ru]")
    page.wait_for_selector("[data-language=en]", state="attached")
    page.wait_for_load_state()
    place.settle(page)
    assert page.evaluate(EVERY_FIELD) == entered
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.reload()
    place.settle(page)
    assert page.evaluate(EVERY_FIELD) == entered
    other = page.context.new_page()
    other.goto(page.url)
    place.settle(other)
    assert other.evaluate(EVERY_FIELD) == entered
    other.close()
    place.go(page, "/")
    go_back(page)
    page.wait_for_function(
        f"entered => JSON.stringify({EVERY_FIELD}) == JSON.stringify(entered)", arg=entered
    )


@pytest.mark.parametrize(
    ("address", "field", "typed", "result", "count"),
    [
        ("/tiles/gallery", "[name=sides]", "4", ".live-tile", 2),
        ("/chomp/solver?board=2x2", "#source", "2x3", "#bar .square", 6),
        ("/chomp/print?kind=blank&count=1", "[name=board]", "2x3", "#preview:not(.stale) img", 1),
    ],
)
def test_a_result_catches_up_when_the_server_is_back(place, address, field, typed, result, count):
    place.go(page := place.new_page(), address)
    with place.failing(page, "502", "**/*"):
        page.fill(field, typed)
        expect(page.locator("#fault")).to_contain_text(re.compile("does not answer|loading or busy"))
    expect(page.locator("#fault")).to_be_empty()
    expect(page.locator(result)).to_have_count(count)


@pytest.mark.parametrize(
    ("address", "button", "asked"),
    [
        ("/chomp/print?count=1", "#download", "/api/chomp/sheets"),
        ("/tiles/print", "form .primary", "/tiles.pdf"),
        ("/teach", "#open-class", "/api/classes"),
        ("/chomp", "#start", "/api/matches"),
        ("/play/new/tsuro", "form .primary", "/api/matches"),
        ("/join?code=123456", "form .primary", "/api/rooms/join"),
    ],
)
def test_a_button_pressed_again_while_it_waits_asks_once(place, address, button, asked):
    place.go(page := place.new_page(), address)
    count = place.hold(page, asked)
    page.press(button, "Enter")
    assert count() == 1
    page.press(button, "Enter")
    assert count() == 1


def test_back_after_a_change_of_language_mixes_no_languages(page):
    page.goto("/sudoku/play")
    page.wait_for_url("**game=*")
    page.reload()  # so that the browser has this very address in its cache
    expect(page.locator("#status")).to_contain_text("to go")
    page.click("[data-language=ru]")
    expect(page.locator("#status")).to_contain_text("Остал")
    page.evaluate("window.left = true")
    go_back(page)
    page.wait_for_function("() => !window.left && document.documentElement.lang == 'ru'")
    expect(page.locator("#hint")).to_have_text("Подсказка")
