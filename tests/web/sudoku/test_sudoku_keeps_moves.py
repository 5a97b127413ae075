"""Nothing entered is lost to a second tab or to a server that is away."""

from random import Random

import pytest
from playwright.sync_api import expect

from kletka.sudoku.model.grid import Grid
from tests.web.sudoku.pages import (
    BLANKS,
    PUZZLE,
    SOLUTION,
    all_answered,
    choose,
    come_back,
    holds,
    puzzle_of,
    start,
    state,
    write,
)

MOVES = "**/api/sudoku/games/*/moves"


def bad_gateway(route):
    route.fulfill(status=502)


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    state(other, "playing")
    return other


def fill(page, number):
    write(page, number, SOLUTION.digits[number])


def filled(page, numbers, ending=""):
    for number in numbers:
        holds(page, number, f"{SOLUTION.digits[number]}{ending}")


def labels(page):
    return page.get_by_role("gridcell").evaluate_all("all => all.map((c) => c.getAttribute('aria-label'))")


def test_a_stale_tab_means_what_it_showed(page):
    start(page)
    other = second_tab(page)
    first, second, third = BLANKS[:3]
    for tab in (page, other):  # the second has not seen the digit, so it does not take it out
        fill(tab, first)
        filled(tab, [first])
    fill(page, second)
    filled(page, [second])
    other.click("#undo")
    holds(other, first, "empty")
    filled(other, [second])
    fill(other, third)
    filled(other, [third])
    come_back(page)
    filled(page, [second, third])


def test_a_hint_in_a_stale_tab_counts(page):
    start(page, Grid.parse("1..3342143122134"))
    other = second_tab(page)
    write(page, 1, 2)
    holds(page, 1, "2")
    other.click("#hint")
    other.click("#advice-accept")
    expect(other.locator("#verdict")).to_contain_text("with 1 hint")
    come_back(page)
    state(page, "solved")


def test_two_tabs_keep_their_moves_through_502_even_if_one_is_closed(page):
    start(page)
    other = second_tab(page)
    page.context.route(MOVES, bad_gateway)
    for tab, numbers in ((page, BLANKS[:3]), (other, BLANKS[3:5])):
        for number in numbers:
            fill(tab, number)
        filled(tab, numbers, ", not yet saved")
        expect(tab.locator("#offline")).to_be_visible()
    page.click("#undo")
    holds(page, BLANKS[2], "empty")
    other.close()
    come_back(page)
    page.context.unroute(MOVES)
    filled(page, BLANKS[:2] + BLANKS[3:5])
    holds(page, BLANKS[2], "empty")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_that_meets_502_opens_its_own_game_in_the_end(page):
    page.route("**/api/sudoku/games", bad_gateway)
    page.goto(f"/sudoku/play?puzzle={PUZZLE}")
    expect(page.locator("#complaint")).to_be_visible()
    page.unroute("**/api/sudoku/games")
    state(page, "playing")
    assert puzzle_of(page) == PUZZLE


@pytest.mark.parametrize("seed", range(2))
def test_what_is_drawn_as_pending_is_what_the_server_then_saves(page, seed):
    random = Random(seed)
    presses = [*"12", "Shift+Digit1", "Shift+Digit2", "Delete", "Control+z", "Control+z", "Control+y"]
    start(page, Grid.parse("1.....2..3.....4"))
    choose(page, "Settings")
    for rule in ("tidy", "clashes"):
        page.uncheck(f"[name={rule}]")
    page.keyboard.press("Escape")
    write(page, 1, "Shift+Digit3")
    holds(page, 1, "notes 3")
    page.route(MOVES, bad_gateway)
    for _ in range(40):
        page.keyboard.press(random.choice([*presses, "ArrowDown", "ArrowDown"]))
    pending = labels(page)
    assert any(label.endswith(", not yet saved") for label in pending)
    page.unroute(MOVES)
    all_answered(page)
    assert labels(page) == [label.removesuffix(", not yet saved") for label in pending]
