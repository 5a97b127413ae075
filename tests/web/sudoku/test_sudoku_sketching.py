import json

from playwright.sync_api import expect

from kletka.sudoku import Puzzle
from kletka.sudoku.formats.writing import write
from tests.sudoku.variants.from_solo import KILLER
from tests.support import PHONE, accessibility_faults
from tests.web.screens import drag, middle
from tests.web.sudoku.pages import cell, holds


def test_cages_are_drawn_through_a_lost_connection_and_a_reload(new_page):
    page = new_page(**PHONE)
    editor = page.locator("#editor")
    page.goto("/sudoku/solver")
    holds(page, 0, "empty")
    page.click("#more-pens")
    page.check("[name=pen][value=rules]")
    page.route("**/api/sudoku/draw", lambda route: route.abort())
    drag(page, middle(cell(page, 0)), middle(cell(page, 1)))
    page.keyboard.type("3")
    for number in 2, 3, 11, 3:  # the first tap finishes the last cage, and a second takes a cell out
        cell(page, number).tap()
    for digit in "11":
        page.tap(f"#sketch-keys [value='{digit}']")
    page.tap("#sketch-add")
    page.unroute("**/api/sudoku/draw")
    page.reload()
    expect(editor).to_have_attribute("data-puzzle", "." * 81 + "~killer.1112-3.1323-11")
    expect(page.locator("#solutions")).to_have_text("Several solutions. 77 cells are in no cage.")

    page.check("[name=pen][value=rules]")
    drag(page, middle(cell(page, 9)), middle(cell(page, 10)))
    page.keyboard.type("3\n")
    expect(page.locator("#solutions")).to_have_text("No solution.")
    assert not accessibility_faults(page)
    page.tap("#sketch-undo")
    expect(page.locator("#solutions")).to_contain_text("Several")


def draw_cage(page, first, last, total):
    drag(page, middle(cell(page, first)), middle(cell(page, last)))
    page.keyboard.type(f"{total}\n")


def test_a_refused_cage_is_not_forgotten_and_a_sum_can_be_corrected(new_page):
    page = new_page()
    editor, problem = page.locator("#editor"), page.locator("#sketch-problem")
    page.goto("/sudoku/solver")
    holds(page, 0, "empty")
    page.click("#more-pens")
    page.check("[name=pen][value=rules]")
    draw_cage(page, 0, 1, 33)
    expect(problem).to_contain_text("At (1, 1)")
    expect(page.locator("[role=gridcell][aria-selected=true]")).to_have_count(2)
    page.keyboard.press("Escape")
    draw_cage(page, 2, 3, 9)
    expect(editor).to_have_attribute("data-puzzle", "." * 81 + "~killer.1314-9")
    expect(problem).to_contain_text("At (1, 1)")
    draw_cage(page, 0, 1, 3)
    expect(problem).to_be_hidden()

    cell(page, 2).click()
    page.keyboard.type("8\n")
    expect(editor).to_have_attribute("data-puzzle", "." * 81 + "~killer.1112-3.1314-8")
    page.keyboard.press("Control+z")
    expect(editor).to_have_attribute("data-puzzle", "." * 81 + "~killer.1112-3.1314-9")

    draw_cage(page, 9, 10, 3)
    expect(page.locator("#finding")).to_be_visible()


def test_a_pasted_puzzle_says_what_was_left_out_and_its_steps_lead_to_lessons(new_page):
    record = json.loads(write(Puzzle(1, KILLER), "fpuzzles")) | {"ruleset": "Red cells are prime."}
    page = new_page()
    page.goto("/sudoku/solver")
    holds(page, 0, "empty")
    page.fill("#pasted", json.dumps(record))
    expect(page.locator("#editor .left-out")).to_contain_text("further rules")
    page.click("#explain")
    expect(page.locator("#explanation .left-out")).to_be_visible()
    page.click("#step-lesson")
    expect(page.locator("h1")).to_contain_text("Killer")


def test_a_reload_keeps_the_pen_and_an_unfinished_cage_does_not_hide_the_previous_grid(page):
    editor = page.locator("#editor")
    page.goto("/sudoku/solver")
    holds(page, 0, "empty")
    page.keyboard.type("12")
    page.check("[name=pen][value=digits]")
    page.reload()
    expect(page.locator("[name=pen][value=digits]")).to_be_checked()
    page.click("#clear")
    expect(page.locator("[name=pen][value=givens]")).to_be_checked()
    page.click("#more-pens")
    page.check("[name=pen][value=rules]")
    drag(page, middle(cell(page, 0)), middle(cell(page, 1)))
    page.keyboard.type("9")
    page.reload()
    expect(editor).to_have_attribute("data-puzzle", "." * 81 + "~killer.1112-9")
    page.click("#previous")
    expect(editor).to_have_attribute("data-puzzle", "12" + "." * 79)
