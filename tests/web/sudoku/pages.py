"""What the tests of the Sudoku pages share."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from kletka.sudoku.making import stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import solve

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


def address(page):
    return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}


def puzzle_of(page):
    return Grid.parse(address(page)["puzzle"])


def write(page, number, press):
    cell(page, number).click()
    page.keyboard.press(str(press))


def choose(page, name):
    """A button of the More dialog."""
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name=name).click()


def come_back(page):
    """Every page of a headless browser counts as in front, so none is told of a return."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def all_answered(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('outbox'))")
