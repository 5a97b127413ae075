import re

from playwright.sync_api import expect

from kletka.sudoku.logic.explanation import explain
from tests.support import PHONE, accessibility_faults
from tests.web.screens import SMALL_PHONE, go_back
from tests.web.sudoku.pages import (
    BLANKS,
    PUZZLE,
    SOLUTION,
    cell,
    holds,
    key,
    quietly_wrong,
    state,
    write,
)


def test_a_pasted_puzzle_is_stepped_through(new_page):
    page = new_page(locale="ru-RU")
    steps = explain(PUZZLE)
    page.goto("/sudoku/solver")
    page.fill("#pasted", "11" + "." * 79)
    expect(page.locator("#entry-problem")).to_contain_text("(1, 2)")
    expect(page.locator("sudoku-board .flag")).to_have_count(2)
    page.fill("#pasted", "\n".join(re.findall(".{9}", str(PUZZLE))))
    page.click("#explain")
    expect(page.locator("#step-text")).to_have_text(steps[0].describe("ru"))
    expect(page.locator("#facts")).to_contain_text(re.compile(r"средний.*Оценка \d,\d"))
    page.click("#next-hard")
    at = next(index for index, step in enumerate(steps) if step.remove)
    expect(page.locator("#step-text")).to_have_text(steps[at].describe("ru"))
    expect(page.locator("#diagram polyline.outcome")).to_have_count(len(steps[at].remove))
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#step-text")).to_have_text(steps[at - 1].describe("ru"))

    page.click("#all-steps > summary")
    page.locator("#offers summary").last.click()
    page.locator("#offers button").last.click()
    expect(page.locator("#take")).to_be_visible()
    assert not accessibility_faults(page)
    page.click("#take")
    expect(page.locator("#step-heading")).to_contain_text("Шаг 1 из")
    page.click("#last")
    expect(page.locator("#diagram :is(.given, .entry)")).to_have_text(list(str(SOLUTION)))


def test_a_small_phone_has_the_hint_on_its_first_screen_and_the_experts_pens_folded(new_page):
    page = new_page(**SMALL_PHONE)
    page.goto("/sudoku/solver")
    holds(page, 0, "пусто")
    for control in ("#use-file", "sudoku-board", "#keys", "#get-hint"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)
    expect(page.locator("[name=pen]:visible")).to_have_count(2)
    page.tap("#more-pens")
    page.check("[name=pen][value=notes]")
    key(page, 5).tap()
    page.reload()
    expect(page.locator("[name=pen]:visible")).to_have_count(4)


def test_getting_unstuck_on_a_newspaper_puzzle(new_page):
    page = new_page(**PHONE)
    page.goto("/sudoku/solver")
    holds(page, 0, "empty")
    page.keyboard.type(str(PUZZLE))
    page.check("[name=pen][value=digits]")
    wrong, digit = quietly_wrong()
    for number, written in ((wrong, digit), (BLANKS[0], SOLUTION.digits[BLANKS[0]])):
        cell(page, number).tap()
        key(page, written).tap()
    page.tap("#get-hint")
    page.get_by_role("button", name="Remove the mistake").tap()
    holds(page, wrong, "empty")
    holds(page, BLANKS[0], SOLUTION.digits[BLANKS[0]])
    page.tap("#hint")
    for part in ("sudoku-board", "#advice"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)


def test_the_editor_keeps_clues_apart_from_the_players_digits(page):
    page.goto("/sudoku/solver")
    holds(page, 0, "empty")
    page.keyboard.type("12")
    page.check("[name=pen][value=digits]")
    page.keyboard.type("3")
    holds(page, 2, "3")
    for number, digit in ((0, "9"), (1, "2")):
        cell(page, number).click()
        page.keyboard.type(digit)
    holds(page, 1, "2")
    holds(page, 0, "1, clue")

    page.fill("#pasted", "oops")
    expect(page.locator("#entry-problem")).not_to_be_empty()
    page.fill("#pasted", "")
    expect(page.locator("#entry-problem")).to_be_empty()
    page.click("#clear")
    expect(page.locator("[name=pen][value=givens]")).to_be_checked()


def test_long_work_can_be_cancelled(page):
    page.route("**/api/sudoku/explain", lambda route: None)  # never answered
    page.goto(f"/sudoku/solver?puzzle={PUZZLE}")
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#explain")).to_be_visible()


def typed(page, text):
    page.goto("/sudoku/solver")
    holds(page, 0, "empty")
    page.keyboard.type(text)


def test_play_pressed_again_continues_the_game(page):
    for first in (True, False):
        page.goto(f"/sudoku/solver?puzzle={PUZZLE}")
        page.click("#edit")
        page.click("#play")
        state(page, "playing")
        if first:
            write(page, BLANKS[0], SOLUTION.digits[BLANKS[0]])
        holds(page, BLANKS[0], SOLUTION.digits[BLANKS[0]])


def test_the_step_outlasts_back_and_a_change_of_language(page):
    page.goto(f"/sudoku/solver?puzzle={PUZZLE}")
    page.click("#next-hard")
    page.click("#all-steps > summary")
    page.locator("#offers summary").last.click()
    page.locator("#offers button").last.click()
    page.click("#take")
    for _ in range(2):
        page.click("#next")
    heading, cells = page.locator("#step-heading"), page.locator("#diagram :is(.entry, .note)")
    place, marks = heading.inner_text(), cells.all_text_contents()
    assert place.startswith("Step 3 of")
    assert page.url[-1].isalnum()
    page.click("#step-lesson")
    go_back(page)
    expect(heading).to_have_text(place)
    page.click("[data-language=ru]")
    expect(heading).to_have_text(f"Шаг 3 из {place.split()[-1]}")
    assert cells.all_text_contents() == marks


def test_nothing_writes_over_a_typed_grid(page):
    typed(page, "123")
    page.goto("/sudoku/learn/x-wing")
    page.click("a[href*='solver?puzzle']")
    expect(page.locator("#step-heading")).to_contain_text("Step 1")
    page.goto("/sudoku/solver")
    holds(page, 2, "3, clue")
    page.click("#example")
    expect(page.locator(".picture .given")).not_to_have_count(3)
    page.click("#clear")
    expect(page.locator(".picture .given")).to_have_count(0)
    page.click("#previous")
    expect(page.locator(".picture .given")).not_to_have_count(0)
    page.click("#previous")
    expect(page.locator(".picture .given")).to_have_text(list("123"))


def test_a_linked_puzzle_fits_a_phone_and_outlasts_a_reload_in_the_editor(new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(f"/sudoku/solver?puzzle={PUZZLE}")
    expect(page.locator("#step-heading")).to_be_in_viewport()
    expect(page.locator("#diagram")).to_be_in_viewport(ratio=0.99)
    page.click("#edit")
    page.reload()
    expect(page.locator("#editor")).to_have_attribute("data-puzzle", str(PUZZLE))


def test_clues_typed_while_the_server_is_away_are_shown_and_kept(page):
    typed(page, "1")
    holds(page, 0, "1, clue")
    page.route("**/api/sudoku/draw", lambda route: route.fulfill(status=502))
    page.keyboard.type("23")
    holds(page, 2, "3, not yet saved")
    page.reload()
    expect(page.locator("#entry-problem")).to_contain_text("server")
    page.unroute("**/api/sudoku/draw")
    holds(page, 2, "3, clue")
