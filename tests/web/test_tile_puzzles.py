import pytest
from playwright.sync_api import expect

from tests.support import PHONE, accessibility_faults
from tests.web.screens import SMALL_PHONE, assert_one_screen, bad_gateway, drag, middle

API = "/api/tiles/puzzles"


def start(client, **choice):
    return f"{API}/{client.post(API, json=choice).json()['id']}"


@pytest.mark.parametrize(
    "choice",
    [
        {"kind": "rainbow", "colour": "blue"},
        {"kind": "loop", "tiles": "3,3,3", "colour": "red"},
        {"kind": "serpent", "level": "medium", "seed": 1},
        {"kind": "solitaire", "colour": "yellow", "seed": 1},
    ],
)
def test_each_kind_is_played_to_its_end_by_hints(client, choice):
    address, number = start(client, **choice), 0
    while move := client.get(f"{address}/hint").json()["move"]:
        frame = client.post(f"{address}/moves", json={"number": number, "move": move}).json()
        number = frame["number"]
    assert not frame["table"]["hand"]
    assert frame["solved"] or "out of 28" in frame["status"]


@pytest.mark.parametrize(
    "choice",
    [
        {"kind": "discovery", "tiles": "31"},
        {"kind": "loop", "tiles": "1-4", "colour": "blue"},
        {"kind": "solitaire", "colour": "green"},
        {"kind": "serpent", "card": "N12 N13 / D13 D25 / D26 S13"},
    ],
)
def test_an_impossible_puzzle_is_not_started(client, choice):
    assert client.post(API, json=choice).status_code == 422


def test_moves_are_checked_kept_and_private(client, server):
    address = start(client, kind="discovery", tiles="4")

    def send(number, move):
        return client.post(f"{address}/moves", json={"number": number, "move": move}).status_code

    assert [send(0, "undo"), send(0, "lay 0 5,5 0"), send(0, "dance")] == [422] * 3
    assert [send(0, "lay 0 0,0 2"), send(0, "lay 0 0,0 2"), send(0, "lay 0 0,0 3")] == [200, 200, 409]
    assert start(client, kind="discovery", tiles="4") == address
    assert client.get(address).json()["table"]["laid"][0]["turn"] == 2
    with server.visitor() as stranger:
        assert {stranger.get(address).status_code, stranger.delete(address).status_code} == {404}
    assert [client.delete(address).status_code, client.get(address).status_code] == [204, 404]


def test_solitaire_shows_only_the_top_tile(client):
    assert len(client.get(start(client, kind="solitaire")).json()["table"]["hand"]) == 1


def expect_moves(page, number):
    expect(page.locator("#puzzle")).to_have_attribute("data-number", str(number))


def test_discovery_by_mouse_with_a_clash_undo_and_saved_progress(page):
    page.emulate_media(reduced_motion="reduce")
    page.goto("/tiles/puzzles")
    page.get_by_role("button", name="Discovery: 3 tiles").click()
    page.locator(".tray [data-piece='0']").drag_to(page.locator("[data-place='0,0']"))
    expect_moves(page, 1)
    page.click(".tray [data-piece='1']")
    page.click("[data-place='1,0']")
    expect(page.locator(".clash")).to_have_count(2)
    assert not accessibility_faults(page)

    page.locator("[data-laid='1']").hover()
    page.mouse.wheel(0, 120)
    expect_moves(page, 3)
    page.keyboard.press("Control+z")
    expect_moves(page, 4)
    page.reload()
    expect(page.locator(".clash")).to_have_count(2)

    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("Lift tile 2")
    page.click("#follow")
    for number in 5, 6:
        expect_moves(page, number)
        page.click("#hint")
        page.click("#follow")
    expect(page.locator("#status")).to_have_text("Solved!")
    page.click("#following")
    expect(page.locator("h1")).to_have_text("Discovery: 4 tiles")
    page.goto("/tiles/puzzles")
    expect(page.locator("button.solved")).to_contain_text("Discovery: 3 tiles")


def test_a_serpent_card_by_keyboard(page):
    page.goto("/tiles/puzzles")
    page.get_by_text("A card from paper").press("Enter")
    page.fill("[name=card]", "N12 N14 / D13 / D13")
    page.keyboard.press("Enter")
    expect_moves(page, 0)
    page.locator(".felt").focus()
    for key in "1", "r", "ArrowRight", "Enter":
        page.keyboard.press(key)
    for number in 1, 2, 3:
        expect_moves(page, number)
        page.keyboard.press("h")
        expect(page.locator("#advice")).to_be_visible()
        page.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text("Solved!")


def test_solitaire_by_touch_in_russian(new_page):
    page = new_page(locale="ru-RU", color_scheme="dark", reduced_motion="reduce", **PHONE)
    page.goto("/tiles/puzzles")
    page.get_by_role("button", name="Синий").tap()
    page.tap("button[name=lay]")
    expect_moves(page, 1)
    page.locator(".place.legal").first.tap()
    page.tap("button[name=lay]")
    expect(page.locator("#status")).to_contain_text("Осталось плиток: 12")
    assert not accessibility_faults(page)


def begin(page, *moves, **choice):
    game = page.request.post(API, data=choice).json()["id"]
    for move in moves:
        assert page.request.post(f"{API}/{game}/moves", data={"move": move}).ok
    page.goto(f"/tiles/puzzles/{game}")
    expect_moves(page, len(moves))
    return f"{API}/{game}"


def saved_layout(page, address):
    return {laid["piece"]["key"]: laid["key"] for laid in page.request.get(address).json()["table"]["laid"]}


@pytest.mark.parametrize(
    "choice", [{"kind": "discovery", "tiles": "30"}, {"kind": "serpent", "level": "medium", "seed": 1}]
)
def test_a_full_tray_is_on_one_screen_and_fits_a_finger(new_page, choice):
    page = new_page(**SMALL_PHONE)
    begin(page, **choice)
    assert_one_screen(page)
    assert page.locator(".tray button").first.bounding_box()["width"] >= 40


def test_the_result_of_a_solitaire_is_on_the_screen(new_page):
    page = new_page(**SMALL_PHONE)
    address = begin(page, kind="solitaire", seed=1)
    while move := page.request.get(f"{address}/hint").json()["move"]:
        page.request.post(f"{address}/moves", data={"move": move})
    page.reload()
    expect(page.locator("#status")).to_contain_text("28")
    assert_one_screen(page)
    expect(page.locator("#following")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("half", "first_cell"), [(-1, "1,1"), (1, "0,1")])
def test_a_domino_lands_with_the_half_that_was_held_under_the_pointer(new_page, half, first_cell):
    page = new_page(reduced_motion="reduce")
    address = begin(page, kind="serpent", card="N12 N14 / D13 / D13")
    domino = page.locator(".tray .long").first
    key, (x, y) = domino.get_attribute("data-piece"), middle(domino)
    drag(page, (x + 25 * half, y), middle(page.locator("[data-place='1,1']")))
    expect_moves(page, 1)
    assert saved_layout(page, address) == {key: first_cell}

    page.wait_for_function("() => !document.getAnimations().length")
    x, y = middle(page.locator(".laid"))
    cell = middle(page.locator("[data-place='1,0']"))[0] - middle(page.locator("[data-place='0,0']"))[0]
    drag(page, (x + half * cell / 2, y), (x + half * cell / 2 + cell, y))
    column = int(first_cell[0]) + 1
    expect(page.locator(".laid:not(.pending)")).to_have_attribute("data-at", f"{column},1")


def test_two_tabs_lay_tiles_while_the_server_is_away(new_page):
    page = new_page(reduced_motion="reduce")
    address = begin(page, "lay 0 0,0 0", kind="discovery", tiles="5")
    other = page.context.new_page()
    other.goto(page.url)
    expect_moves(other, 1)

    def lay(tab, piece, place):
        tab.press(f".tray [data-piece='{piece}']", "Enter")
        tab.click(f"[data-place='{place}']")

    with bad_gateway(page), bad_gateway(other):
        lay(page, 1, "1,0")
        lay(page, 2, "2,0")
        lay(page, 3, "3,0")
        page.keyboard.press("u")
        lay(other, 4, "-1,0")
        expect(page.locator(".laid.pending")).to_have_count(2)
        expect(page.locator("#status")).to_have_text("Your last moves are not checked yet.")
    for tab in (page, other):
        expect(tab.locator("#offline")).to_be_hidden()
        expect(tab.locator(".laid.pending")).to_have_count(0)
    for tab in (page, other):
        tab.evaluate("dispatchEvent(new Event('focus'))")
        expect_moves(tab, 6)
    assert saved_layout(page, address) == {"0": "0,0", "1": "1,0", "2": "2,0", "4": "-1,0"}
