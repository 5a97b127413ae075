import re

import pytest
from playwright.sync_api import expect

from tests.support import PHONE, accessibility_faults


def square(scope, bite):
    return scope.locator(f'[data-bite="{bite}"][role=button]')


def outline(page):
    return page.locator("chomp-board .bite path").first


def test_the_api_solves_bars_boxes_and_numbers(client):
    def solve(**question):
        return client.post("/api/chomp/solve", json=question).json()

    assert solve(board="8x10")["winning"] == [[4, 9], [5, 6]]
    assert solve(board="3x5", bites=["3,4"])["verdict"].startswith("The player to move loses")
    assert solve(number="720")["verdict"].endswith("15 and 20.")
    assert solve(board="30x31")["solved"] is False
    assert "no square" in solve(bites=["9,9"])["error"]


@pytest.mark.parametrize(
    ("clicked", "board"), [("2,2", "3,1"), ("3,1", "3,3,1"), ("1,5", "5,3"), ("1,1", "2x3")]
)
def test_a_click_takes_chocolate_away_or_adds_it(client, clicked, board):
    assert client.post("/api/chomp/edit", json={"board": "2x3", "square": clicked}).json()["board"] == board


def test_a_board_too_large_to_draw_is_still_solved(client):
    answer = client.post("/api/chomp/edit", json={"board": "2x9000", "solve": True}).json()
    assert (answer["winning"], answer["picture"]) == ([[2, 9000]], "")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_square_in_the_lesson_can_break_across_lines(client, language):
    lesson = client.get("/chomp/learn", params={"lang": language}).text
    assert "(1,\xa01)" in lesson
    assert not re.findall(r"\(\d+, \d+\)", lesson)


def test_pictures_and_sheets_download(client):
    game = client.get("/api/chomp/picture", params={"board": "3x5", "show": "perfect-game"})
    assert game.headers["content-type"] == "image/svg+xml"
    assert "1. First: (3, 4)" in game.text
    assert client.post("/api/chomp/sheets", json={"kind": "blank"}).content.startswith(b"%PDF")


def test_set_up_by_clicking_then_lose_and_review(page):
    page.goto("/chomp?board=4x5")
    square(page, "4,1").click()
    expect(page.locator("#source")).to_have_value("3x5")
    page.click("#start")
    page.check("#overlay")
    expect(page.get_by_label("(3, 4), a winning move")).to_be_visible()
    page.uncheck("#overlay")
    square(page, "2,2").hover()
    expect(outline(page)).to_have_attribute("d", square(page, "2,2").get_attribute("data-outline"))
    for bite, left in (("2,2", 5), ("1,2", 1), ("1,1", 0)):
        square(page, bite).click()
        expect(page.locator("chomp-board .square")).to_have_count(left)
    page.click("#review")
    page.locator("#mistakes button").click()
    expect(page.locator("chomp-board .square")).to_have_count(15)
    expect(outline(page)).to_have_attribute(
        "d", page.locator('[data-bite="3,4"]').get_attribute("data-outline")
    )
    assert not accessibility_faults(page)


def test_a_game_is_won_by_keyboard(page):
    page.goto("/chomp?board=2x2&poison=top")
    page.click("#start")
    square(page, "2,2").focus()
    page.keyboard.press("ArrowUp")
    expect(square(page, "1,2")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("chomp-board .square[role=button]")).to_have_count(2)
    expect(page.locator(".square:not(.poison)")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text("You have won!")
    page.press("#undo", "Enter")
    expect(page.locator("#match")).to_have_attribute("data-state", "yours")
    page.on("dialog", lambda dialog: dialog.accept())
    page.press("#resign", "Enter")
    expect(page.locator("#review")).to_be_focused()


def test_a_touch_is_confirmed_in_the_divisor_game(new_page):
    page = new_page(locale="ru-RU", **PHONE)
    page.goto("/chomp/divisors?number=360")
    expect(page.locator("#bar svg")).to_be_visible()
    expect(page.get_by_role("button", name="Играть").first).to_be_in_viewport()
    page.check("#solve")
    expect(page.locator("#verdict")).to_contain_text("только ходом 6")
    page.select_option("#opponent", "human")
    page.tap("#start")
    square(page, "2,2,1").tap()
    expect(page.locator("chomp-board .square")).to_have_count(24)
    page.get_by_role("button", name="Взять 6").tap()
    expect(page.locator("chomp-board .square")).to_have_count(12)


def test_the_robot_may_start_and_says_when_it_is_not_perfect(page):
    page.goto("/chomp?board=19x22")
    page.check("#second")
    page.click("#start")
    expect(page.locator("chomp-board .square")).to_have_count(19 * 22 - 1)
    expect(page.locator("#unsolved")).to_contain_text("not yet playing perfectly")


def test_the_solver_names_a_command_only_if_that_takes_the_board(client):
    def command(board):
        return client.post("/api/chomp/edit", json={"board": board, "solve": True}).json()["command"]

    assert [command(board) for board in ("4x7", "10x42", "20x25")] == ["", "kletka chomp solve 10x42", ""]


def test_the_solver_follows_typing_and_clicks(page):
    page.goto("/chomp/solver?board=3,5")
    expect(page.locator("#fault")).to_contain_text("Row 2 is longer")
    page.fill("#source", "3 x 5")
    expect(page.locator("#verdict")).to_contain_text("only by (3, 4)")
    square(page, "3,4").click()
    expect(page.locator("#verdict")).to_contain_text("loses")
    expect(page.locator("#answers .square")).to_have_count(13)
    assert "board=5%2C5%2C3" in page.url


def test_the_lesson_lets_one_try_a_strategy_and_watch_stealing(page):
    page.goto("/chomp/learn")
    card = page.locator("#square")
    square(card, "3,3").click()
    expect(card.get_by_role("status")).to_contain_text("slipped away")
    card.get_by_role("button", name="Undo").click()
    expect(card.locator(".square")).to_have_count(25)
    card.get_by_role("button", name="Hint").click()
    expect(card.get_by_role("status")).to_contain_text("leave an L")
    square(card, "2,2").click()
    expect(card.get_by_role("status")).to_contain_text("Right!")
    page.get_by_role("button", name="1 × 1").click()
    expect(page.get_by_text("here the corner is the poison")).to_be_visible()


@pytest.mark.parametrize("board", ["3x5", "3x800", "3x1000", "30x31", "50x50", "2x3x4"])
def test_the_solver_offers_only_the_pictures_that_can_be_had(client, board):
    answer = client.post("/api/chomp/edit", json={"board": board, "solve": True}).json()
    assert bool(answer["exports"]) == bool(answer["picture"]) != bool(answer["undrawn"])
    for show in answer["exports"]:
        assert client.get("/api/chomp/picture", params={"board": board, "show": show}).is_success


def test_the_solver_says_why_a_long_bar_cannot_be_played(page):
    page.goto("/chomp/solver?board=3x5")
    offers = page.locator("#setup a:visible")
    expect(offers).to_have_count(4)
    page.get_by_role("button", name="3×1000").click()
    expect(page.locator("#undrawn")).to_contain_text("played or drawn")
    expect(offers).to_have_count(0)


def test_names_and_a_clock_keeps_the_opponent_and_who_starts(page):
    page.goto("/chomp?board=3x4")
    page.select_option("[name=poison]", "top")
    expect(page.locator(".lead:visible")).to_contain_text("below it")
    page.select_option("#opponent", "random")
    page.check("#second")
    page.click("#more")
    for name, value in {"player-1": "random", "player-2": "human", "board": "3x4", "poison": "top"}.items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)


def test_a_board_typed_after_a_divisor_game_is_played(page):
    page.goto("/play/new/chomp?board=4x7&number=360&poison=bottom")
    expect(page.locator("[name=board]")).to_have_value("")
    page.fill("[name=board]", "5x5")
    page.reload()
    page.click("#new-match .primary")
    expect(page.locator("chomp-board .square")).to_have_count(25)


def test_the_lesson_keeps_its_games_through_a_change_of_language(page):
    page.goto("/chomp/learn?two-rows-bites=9,9")
    expect(page.locator("#two-rows .square")).to_have_count(14)
    page.select_option("#square select", "3x3")
    expect(page.locator("#square .square")).to_have_count(9)
    square(page, "2,2").first.click()
    expect(page.locator("#square").get_by_role("status")).to_contain_text("Right!")
    left = page.locator("#square .square").count()
    page.get_by_role("button", name="1 × 1").click()
    page.click("[data-language=ru]")
    expect(page.locator("#square").get_by_role("status")).to_have_text("Ваш ход.")
    expect(page.locator("#square .square")).to_have_count(left)
    expect(page.locator("#stealing [aria-pressed=true]")).to_have_text("1 × 1")


def test_choices_go_on_into_the_game_and_from_it_to_the_next(page):
    page.goto("/chomp/divisors?solve=on&opponent=human")
    page.click("#start")
    expect(page.locator("#overlay")).to_be_checked()
    page.goto("/play/new/chomp?player-2=human&name-2=Vera&clock=5")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("link", name="New game").last.click()
    expect(page.locator("[name=name-2]")).to_have_value("Vera")
    expect(page.locator("#clock")).to_have_value("5")


def test_a_touch_outlasts_a_late_drawing_of_the_same_bar(new_page):
    page, held = new_page(**PHONE), []
    page.goto("/chomp/divisors?number=360")
    page.select_option("#opponent", "human")
    page.tap("#start")
    expect(page.locator("chomp-board .square")).to_have_count(24)
    page.route("**/api/chomp/solve", lambda route: held.append(route))
    page.check("#overlay")
    square(page, "2,2,1").tap()
    confirm = page.locator("chomp-board .action button")
    expect(confirm).to_be_enabled()
    for route in held:
        route.continue_()
    page.unroute("**/api/chomp/solve")
    expect(page.locator("#verdict")).to_contain_text("6")
    expect(confirm).to_be_enabled()


def test_a_hint_takes_the_place_of_a_touch_that_waits(new_page):
    page = new_page(**PHONE)
    page.goto("/chomp")
    page.tap("#start")
    page.wait_for_selector("[data-state=yours]")
    square(page, "2,2").tap()
    confirm = page.locator("chomp-board .action button")
    expect(confirm).to_be_enabled()
    page.tap("#hint")
    expect(outline(page)).to_have_attribute("d", square(page, "3,4").get_attribute("data-outline"))
    expect(confirm).to_be_disabled()
