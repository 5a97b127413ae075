from playwright.sync_api import expect

from tests.support import PHONE, accessibility_faults

NAME = "<img src=x onerror=boom()>"


def play_on(page):
    """Make the first legal move, as the board would."""
    match = page.locator("#match")
    frame = page.request.get(f"/api/matches/{match.get_attribute('data-id')}").json()
    send = (
        "(board, actions) => board.dispatchEvent(new CustomEvent('move', {bubbles: true, detail: {actions}}))"
    )
    page.locator("#board").evaluate(send, frame["actions"][:1])
    expect(match).not_to_have_attribute("data-number", str(frame["number"]))
    return match.get_attribute("data-number")


def test_two_browsers_play_tsuro_to_its_end(new_page):
    host, friend = new_page(), new_page(locale="ru-RU", **PHONE)
    host.goto("/play/new/tsuro")
    host.get_by_label("Player 2").select_option("friend")
    expect(host.get_by_text("--host 0.0.0.0")).to_be_visible()
    host.get_by_role("button", name="Start").click()
    friend.goto(host.locator("#room-link").inner_text())
    assert accessibility_faults(host) == []
    friend.get_by_label("Ваше имя").fill(NAME)
    friend.get_by_role("button", name="Войти").click()
    expect(host.locator("#players")).to_contain_text(NAME)
    expect(host.locator("#room")).to_be_hidden()
    friend.wait_for_url(host.url)
    friend.reload()
    expect(friend.locator("#match")).to_have_attribute(
        "data-number", host.get_attribute("#match", "data-number")
    )

    while (state := host.get_attribute("#match", "data-state")) != "over":
        mover, watcher = (host, friend) if state == "yours" else (friend, host)
        expect(watcher.locator("#match")).to_have_attribute("data-number", play_on(mover))
    expect(friend.locator("#match")).to_have_attribute("data-state", "over")
    assert accessibility_faults(friend) == []

    host.get_by_role("button", name="One move back").click()
    expect(host.locator("#status")).to_contain_text("Replay")
    host.get_by_role("button", name="Rematch").click()
    friend.get_by_role("button", name="Перейти к реваншу").click()
    expect(friend.locator("#status")).to_have_text("Ваш ход.")


def test_hands_are_veiled_between_players_at_one_screen(page):
    seats = [{"player": "human", "name": name} for name in ("Ada", "Bo")]
    page.goto(
        f"/play/{page.request.post('/api/matches', data={'game': 'tsuro', 'seats': seats}).json()['id']}"
    )
    for name in ("Ada", "Bo"):
        expect(page.locator("#curtain")).to_contain_text(f"{name} is next")
        expect(page.locator("#board")).to_be_hidden()
        page.keyboard.press("Enter")
        expect(page.locator("#board")).to_be_visible()
        play_on(page)


def test_a_written_game_opens_and_is_reviewed(page):
    page.goto("/play")
    page.get_by_role("textbox").fill("game chomp\nplayer Ada\nplayer strong\noption board 3x3\n1 1,1")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator("#status")).to_have_text("Strong robot wins.")
    page.get_by_role("button", name="Review").click()
    page.get_by_role("button", name="Move 1, Ada: a won game was thrown away").click()
    expect(page.locator("#status")).to_contain_text("position 1 of 2")
