import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("address", "status", "shown"),
    [
        ("gallery?sides=4&entries=2", 200, "35 tiles"),
        ("gallery?sides=10&entries=1&page=3", 200, "Previous"),
        ("gallery?sides=3&entries=1", 200, "must be even"),
        ("gallery?sides=0&entries=0", 200, "1 tile"),
        ("gallery?sides=2&entries=3", 200, "11 tiles"),
        ("gallery?sides=6&entries=4", 200, "52,706,295,033"),
        ("gallery?sides=100&entries=100", 200, "too large to draw"),
        ("gallery?tile=0121&sides=&entries=", 200, "12-38-46-57"),
        ("gallery?set=kaliko", 200, "85 tiles"),
        ("gallery?set=tantrix&reflections=on", 200, "40 tiles"),
        ("gallery?tile=12-33", 422, "Entry 3 is repeated"),
        ("gallery?tile=<b>", 422, "&lt;b&gt;"),
        ("patterns?columns=6&rows=6&rule=01/10", 200, "Loops: 13"),
        ("patterns?paper=huge", 422, "not a size of paper"),
        ("patterns/poster.pdf?tiling=triangles&rows=&repeat=", 200, "%PDF"),
        ("print?set=kaliko&side=20", 200, "The first of 3 pages"),
        ("print?set=own", 422, "Type your tiles"),
        ("print?side=400", 422, "do not fit"),
        ("print/tiles.pdf?own=3x2&side=", 200, "%PDF"),
        ("learn?sides=4&entries=2", 200, "<strong>35</strong>"),
    ],
)
def test_pages_answer(client, address, status, shown):
    response = client.get(f"/tiles/{address}")
    assert response.status_code == status
    assert shown in response.text


def test_serpent_cards_are_printed(client):
    assert client.post("/api/tiles/cards", json={"level": "easy", "count": 2}).content.startswith(b"%PDF")


def test_the_gallery_follows_the_form_and_turns_a_tile(page):
    page.goto("/tiles/gallery?sides=4&entries=2")
    page.fill("[name=tile]", "64-21-53")
    expect(page.locator(".live-tile")).to_have_count(1)
    page.click(".turner")
    expect(page.locator(".positions [aria-current=true]")).to_have_text("15-23-46")
    expect(page.locator(".tile")).to_have_attribute("style", "transform: rotate(-60deg);")
    page.fill("[name=tile]", "12-35-45")
    expect(page.locator("#fault")).to_contain_text("Entry 5 is repeated")


def test_the_lesson_is_live(page):
    page.goto("/tiles/learn")
    demonstration = page.locator(".demonstration").first
    demonstration.locator(".turner").press("Enter")
    expect(demonstration.locator("[aria-current=true]")).to_contain_text("Now: 15-23-46")
    page.fill("[name=sides]", "8")
    expect(page.locator("#result strong")).to_have_text("18")


def test_a_truchet_poster_is_one_click_away(page):
    page.goto("/tiles/patterns")
    page.fill("[name=columns]", "5")
    page.press("[name=columns]", "Enter")
    expect(page.locator("figcaption")).to_contain_text("Tiles: 35.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_checkbox_keeps_the_gallery_on_its_set_and_page(page):
    page.goto("/tiles/gallery?set=tantrix&page=2")
    first = page.locator(".positions").first
    before = first.text_content()
    page.check("[name=clockwise]")
    expect(first).not_to_have_text(before)
    expect(page.locator(".live-tile")).to_have_count(56 - 36)
    page.fill("[name=sides]", "4")
    expect(page.locator(".live-tile")).to_have_count(2)
    expect(page.locator("[name=set]")).to_have_value("")


def test_the_chosen_set_is_printed_and_typed_tiles_are_put_aside(page):
    page.goto("/tiles/print?own=3x2&side=20")
    expect(page.locator("[name=set]")).to_have_value("own")
    page.select_option("[name=set]", "kaliko")
    expect(page.locator("figcaption")).to_have_text("The first of 3 pages")
    page.select_option("[name=set]", "own")
    expect(page.locator("[name=own]")).to_have_value("3x2")
    expect(page.locator("figcaption")).to_have_text("1 page")


def test_a_refused_download_leaves_the_form_on_view(page):
    page.goto("/tiles/print?side=400")
    with page.expect_response("**/tiles.pdf?*"):
        page.get_by_role("button", name="Download PDF").click()
    expect(page.locator("#fault")).to_contain_text("do not fit")
    expect(page.locator("[name=side]")).to_have_value("400")
