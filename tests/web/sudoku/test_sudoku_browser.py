import re

from playwright.sync_api import expect

from kletka.sudoku.logic.explanation import explain
from kletka.sudoku.making import practice, stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import solve
from tests.support import PHONE, accessibility_faults

PUZZLE = stock.puzzle(9, "medium", seed=1)
SOLUTION = solve(PUZZLE)
BLANKS = PUZZLE.differences(SOLUTION)


def cell(page, number):
    return page.get_by_role("gridcell").nth(number)


def key(page, digit):
    return page.locator("#keys button").nth(digit - 1)


def holds(page, number, content):
    expect(cell(page, number)).to_have_attribute("aria-label", re.compile(f": {content}$"))


def state(page, name):
    expect(page.locator("#game")).to_have_attribute("data-state", name)


def start(page, puzzle=PUZZLE):
    page.goto(f"/sudoku/play?puzzle={puzzle}")
    state(page, "playing")


def quietly_wrong():
    """A cell and a wrong digit for it that clashes with nothing."""
    return next(
        (blank, digit)
        for blank in reversed(BLANKS)
        for digit in range(1, 10)
        if digit != SOLUTION.digits[blank] and not any(PUZZLE.with_digit(blank, digit).clashes())
    )


def test_a_whole_game_on_hints_alone(page):
    puzzle = stock.puzzle(6, "medium", seed=1)
    start(page, puzzle)
    said = []
    while page.locator("#game").get_attribute("data-state") == "playing":
        page.keyboard.press("h")
        expect(page.locator("#advice")).to_be_visible()
        for _ in range(3):
            said.append(page.locator("#advice-text").inner_text())
            page.keyboard.press("h")
        page.locator(f"[data-number='{2 * len(said) // 3}'], [data-state=solved]").wait_for()
    expect(page.locator("#verdict")).to_contain_text(f"with {len(said) // 3} hints")
    assert all(len(set(said[first : first + 3])) == 3 for first in range(0, len(said), 3))
    assert any("Remove" in sentence for sentence in said)
    for number, digit in enumerate(solve(puzzle).digits):
        holds(page, number, f"{digit}(, given)?")


def test_recovery_from_a_mistake_and_a_restart_of_the_server(new_page, own_server):
    page = new_page(base_url=own_server.url)
    start(page)
    right, noted, late = BLANKS[:3]
    wrong, digit = quietly_wrong()
    for number, press in ((right, SOLUTION.digits[right]), (noted, "Shift+Digit7"), (wrong, digit)):
        cell(page, number).click()
        page.keyboard.press(str(press))
    holds(page, wrong, digit)

    own_server.kill()
    cell(page, late).click()
    key(page, SOLUTION.digits[late]).click()
    expect(page.locator("#offline")).to_be_visible()
    context = page.context
    page.close()
    own_server.start()
    page = context.new_page()
    page.goto("/sudoku/play")
    holds(page, late, f"{SOLUTION.digits[late]}(, check this cell)?")
    holds(page, noted, "notes 7")

    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("mistake")
    page.click("#advice-onward")
    expect(page.locator("#advice")).to_contain_text("({}, {})".format(*PUZZLE.shape.place(wrong)))
    assert not accessibility_faults(page)
    page.get_by_role("button", name="Go back 2 moves").click()
    holds(page, wrong, "empty")
    holds(page, noted, "notes 7")
    page.keyboard.press("Control+z")
    holds(page, noted, "empty")
    holds(page, right, SOLUTION.digits[right])


def test_mouse_and_keyboard(page):
    start(page, Grid.parse("1.....2..3.....4"))
    key(page, 4).click()  # digit first
    cell(page, 2).click()
    holds(page, 2, "4")
    expect(key(page, 4)).to_have_accessible_name("4, 2 to go")
    expect(page.locator(".cells .same")).to_have_count(2)
    key(page, 4).click()

    cell(page, 4).hover()
    page.mouse.down()
    cell(page, 5).hover()
    page.mouse.up()
    page.keyboard.press("Shift+ArrowUp")
    page.keyboard.press("3")
    for number in (1, 4, 5):
        holds(page, number, "notes 3")

    page.keyboard.press("ArrowDown")
    expect(page.locator(".cells .peer")).to_have_count(7)
    # Shift and the number pad's 4, as Windows reports them.
    cell(page, 5).dispatch_event("keydown", {"key": "ArrowLeft", "code": "Numpad4", "modifierNumLock": True})
    page.keyboard.press("Shift+Numpad1")
    holds(page, 5, "notes 1, 3, 4")
    page.keyboard.press("2")
    holds(page, 5, "2, check this cell")

    page.get_by_role("button", name="Settings").click()
    page.uncheck("[name=clashes]")
    holds(page, 5, "2")
    page.check("[value=letters]")
    holds(page, 5, "B")
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    holds(page, 5, "D")

    page.click("#pause")
    expect(page.locator("svg .given").first).to_be_hidden()
    page.reload()
    holds(page, 5, "D")


def test_the_clock_stops_in_a_pause_and_a_new_game_starts_it_afresh(page):
    page.clock.install()
    start(page)
    page.clock.fast_forward("10:00")
    page.click("#pause")
    expect(page.locator("#game")).to_have_attribute("data-number", "1")
    page.clock.fast_forward("30:00")
    page.click("#resume")
    page.clock.fast_forward("10:00")
    expect(page.locator("#clock")).to_have_text(re.compile(r"^2\d:"))
    page.reload()
    expect(page.locator("#clock")).to_have_text(re.compile(r"^2\d:"))

    page.get_by_role("button", name="New game").click()
    page.select_option("#new-size", "8")
    assert not accessibility_faults(page)
    page.get_by_role("button", name="Hard").click()
    expect(page.locator("h1")).to_have_text("8×8, hard")
    expect(page.locator("#clock")).to_have_text(re.compile(r"^\d:"))


def test_a_child_plays_with_pictures_on_a_phone(new_page):
    page = new_page(locale="ru-RU", color_scheme="dark", **PHONE)
    page.goto("/sudoku/kids")
    state(page, "playing")
    page.check("[value=pictures]")
    expect(key(page, 2)).to_have_accessible_name(re.compile("рыбка"))
    puzzle = Grid.parse(page.url.partition("=")[2])
    solution = solve(puzzle)
    for blank in puzzle.differences(solution):
        cell(page, blank).tap()
        key(page, solution.digits[blank]).tap()
    expect(page.locator("#verdict")).to_contain_text("без подсказок")
    assert not accessibility_faults(page)
    page.tap("#another")
    state(page, "playing")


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
    expect(page.locator("#facts")).to_contain_text(re.compile(r"средний.*Рейтинг \d,\d"))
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
    page.get_by_role("button", name="Go back 1 move").tap()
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
    holds(page, 0, "1, given")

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


def test_a_bad_link_is_named_until_another_game_is_chosen(page):
    start(page, "123")
    expect(page.locator("#game > .complaint")).to_contain_text("3 cells")
    page.get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Medium").click()
    expect(page.locator("#game > .complaint")).to_be_empty()


def test_a_lesson_walks_its_chain_and_leads_to_practice(page):
    links = practice.lesson("xy-chain").step.arrows
    page.goto("/sudoku/learn/xy-chain")
    page.get_by_role("button", name="Follow it link by link").click()
    for read in range(2, len(links) + 2):
        page.get_by_role("button", name="Next link").click()
        expect(page.locator(".stop:visible")).to_have_count(read)
    assert not accessibility_faults(page)
    page.get_by_role("link", name="Practise this technique").click()
    expect(page.locator("h1")).to_have_text("Practice: XY-chain")
    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("XY-chain")
