"""The built site as a phone meets it: a first visit, no network, a full disk, an update."""

import json
import re
import shutil
from base64 import b64encode
from contextlib import closing
from io import BytesIO
from urllib.parse import quote, urlsplit

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from pypdf import PdfReader

from kletka import sudoku
from kletka.app.paper import pdf_of
from kletka.app.sudoku.printing import SudokuSheets
from tests.site.conftest import SUB_PATH
from tests.support import Host, accessibility_faults
from tests.web.places import OnSite
from tests.web.screens import SMALL_PHONE
from tests.web.test_every_screen import SCREENS, Game

SMALL = "1.....2..3.....4"
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
STORED = "() => navigator.serviceWorker.controller"
#: The worker's own account of itself.
STATE = """import(document.querySelector("[data-first-puzzles]").src.replace("page.js", "python.js"))
    .then((python) => python.state)"""


@pytest.fixture
def stranger(browser, pytestconfig):
    """Opens a page in a browser that has never seen the site."""
    contexts = []

    def stranger(script="", **options):
        contexts.append(browser.new_context(**{"locale": "en-GB", "reduced_motion": "reduce", **options}))
        contexts[-1].set_default_timeout(1000 * pytestconfig.getoption("--patience"))
        contexts[-1].add_init_script(script)
        return contexts[-1].new_page()

    yield stranger
    for context in contexts:
        context.close()


def site_of(host):
    return OnSite(f"{host.url}/{SUB_PATH}/", None)


def finish_sudoku(page):
    page.wait_for_selector("[data-number]")
    puzzle = sudoku.Grid.parse(re.search(r"puzzle=(\d+)", page.url)[1])
    for cell, digit in enumerate(sudoku.solve(puzzle).digits):
        if not puzzle.digits[cell]:
            page.get_by_role("gridcell").nth(cell).click()
            page.keyboard.press(str(digit))
    page.wait_for_selector("[data-state=solved]")


def finish_match(page, screen):
    while (
        page.wait_for_selector("[data-state=yours], [data-state=over]").get_attribute("data-state") != "over"
    ):
        number = page.get_attribute("#match", "data-number")
        screen.aim(page).press("Enter") if screen.choice["game"] != "chomp" else screen.aim(page).click()
        page.wait_for_selector(f"#match:not([data-number='{number}'])")


def test_after_one_visit_four_games_are_finished_with_no_network(built, browsers, tmp_path, pytestconfig):
    kind, options = browsers
    faults = []

    def opened():
        context = kind.launch_persistent_context(tmp_path, locale="en-GB", reduced_motion="reduce", **options)
        context.set_default_timeout(1000 * pytestconfig.getoption("--patience"))
        context.on("weberror", lambda event: faults.append(event.error))
        return context.new_page()

    with Host(built) as host:
        site, page = site_of(host), opened()
        site.go(page, "/sudoku/learn/x-wing")
        page.wait_for_function(STORED)
        assert (
            page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
            == []
        )
        page.context.close()
    assert {method for method, _, _ in host.asked} == {"GET"}
    assert [
        path for _, path, status in host.asked if status >= 400 or not path.startswith(f"/{SUB_PATH}/")
    ] == []

    page = opened()
    site.go(page, "/")
    expect(page.locator("#copy")).to_contain_text("works without the internet")
    page.get_by_role("link", name="Play").first.click()
    finish_sudoku(page)

    site.go(page, "/chomp?board=3x4")
    page.click("#start")
    finish_match(page, SCREENS["chomp"])

    site.go(page, "/tiles/puzzles")
    page.locator("button[data-start]").first.click()
    page.wait_for_selector("[data-number='0']")
    for laid in range(1, 4):
        SCREENS["discovery"].aim(page).click()
        page.wait_for_selector(f"[data-number='{laid}']")

    site.go(page, "/play/new/tantrix?player-2=strong&think=0.05")
    page.click("form .primary")
    finish_match(page, SCREENS["tantrix"])
    page.context.close()

    page = opened()
    site.go(page, "/play")
    expect(page.locator(".saved img[src]")).to_have_count(4)
    with site.store(page) as db:
        ends = db.execute(
            "SELECT kind, result FROM games JOIN outcomes ON game = id ORDER BY created"
        ).fetchall()
    assert ends == [
        ("sudoku", "solved"),
        ("chomp", "finished"),
        ("tile-puzzle", "solved"),
        ("tantrix", "finished"),
    ]

    site.go(page, "/chomp/print")
    expect(page.locator("#fault")).to_contain_text("not on this device yet")
    page.context.close()
    assert not faults


def test_a_first_puzzle_takes_digits_before_python_has_come(built, stranger, tmp_path):
    shutil.copytree(built, tmp_path / "host", ignore=shutil.ignore_patterns("printing.pack"))
    (pack,) = (tmp_path / "host").rglob("libraries.pack")
    whole = pack.read_bytes()
    pack.write_text("<h1>Please log in to the Wi-Fi</h1>")
    with Host(tmp_path / "host") as host:
        site, page = site_of(host), stranger(**SMALL_PHONE)
        game = Game(SCREENS["sudoku"], page, site)
        game.screen.aim(page).click()
        expect(page.locator("#loading")).to_contain_text("Ждём интернета")
        address, left = page.url, page.text_content("#status")
        page.reload()
        expect(page.locator("#status")).to_have_text(left)
        assert page.url == address
        page.goto(f"{site.root}play")
        pack.write_bytes(whole)
        expect(page.locator(".saved a")).to_have_count(1)
        assert game.moves == 1
        site.go(page, "/sudoku/play")
        page.wait_for_url(address)
        expect(page.locator("#status")).to_have_text(left)


@pytest.mark.parametrize("script", ["device/python.js", "sudoku/pen.js"])
def test_a_page_starts_though_a_script_was_cut_off(host, stranger, script):
    page = stranger()
    page.route(f"**/{script}", lambda route: route.abort(), times=1)
    away = []  # the page's first look for the host fails too

    def look(route):
        if route.request.is_navigation_request() or away:
            return route.continue_()
        away.append(page.evaluate("performance.getEntriesByType('navigation')[0].type"))
        return route.abort()

    page.route("**/sudoku/play/*", look)
    page.goto(f"{site_of(host).root}sudoku/play/")
    expect(page.locator("#status")).to_contain_text("cells to go")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
    assert away == ["navigate"]


def test_python_comes_though_the_host_was_away_when_its_worker_was_asked_for(built, stranger):
    # The first worker never comes, so that the host can go away at just this moment.
    page = stranger(
        "window.Shared = SharedWorker; SharedWorker = class { port = new MessageChannel().port1 }"
    )
    with Host(built) as host:
        site_of(host).go(page, "/sudoku/solver")
        host.stop()
        page.evaluate("SharedWorker = Shared; dispatchEvent(new Event('pagehide'))")
        expect(page.locator("#loading")).to_contain_text("Waiting for the internet")
        page.wait_for_timeout(7000)  # for as many tries as would give up a worker that dies
        expect(page.locator("#about-device")).to_have_count(0)
        host.start()
        expect(page.get_by_role("gridcell")).to_have_count(81)


def test_python_does_not_start_again_for_another_page(place):
    page = place.new_page()
    keeper = page.context.pages[0]
    keeper.goto("about:blank")
    lives = set()
    for path in ("/play", "/sudoku/learn", "/tiles/gallery?sides=4", "/sudoku/daily"):
        place.go(page, path)
        page.evaluate("fetch('/api/games').then(() => 0)")
        lives.add(page.evaluate(STATE)["name"])
    place.go(keeper, "/")
    assert len(lives) == 1
    assert lives != {""}


@pytest.mark.slow
def test_a_move_waits_while_the_device_is_full(host, stranger):
    page = stranger()
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 1})
    game = Game(SCREENS["sudoku"], page, site_of(host))
    game.screen.aim(page).click()
    expect(page.locator("#about-device")).to_contain_text("Free some space")
    expect(page.locator("#offline")).to_contain_text("no room left")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url})
    page.wait_for_selector("[data-number='1']")
    assert game.moves == 1
    expect(page.locator("#about-device")).to_be_hidden()


def test_a_game_goes_on_when_the_system_ends_the_worker(place, browser):
    page = place.new_page()
    game = Game(SCREENS["chomp"], page, place)
    game.move(page)
    tools = browser.new_browser_cdp_session()
    for target in tools.send("Target.getTargets")["targetInfos"]:
        if target["type"] == "shared_worker":
            tools.send("Target.closeTarget", {"targetId": target["targetId"]})
    game.move(page)
    assert game.moves == 2
    expect(page.locator("#about-device")).to_be_hidden()


@pytest.mark.slow
def test_tabs_with_a_python_each_lose_no_move(host, stranger):
    """As where there are no shared workers, nor any offline copy over plain HTTP."""
    page = stranger("delete window.SharedWorker; delete Navigator.prototype.serviceWorker")
    game = Game(SCREENS["chomp"], page, site_of(host))
    tabs = [page, game.second_tab()]
    for tab in (*tabs, *tabs):
        tab.evaluate("dispatchEvent(new Event('focus'))")
        game.is_current(tab)
        game.move(tab)
    assert game.moves == 4


@pytest.mark.slow
def test_a_browser_that_keeps_nothing_plays_and_says_so(host, browsers, tmp_path, pytestconfig):
    kind, options = browsers
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    with closing(kind.launch_persistent_context(tmp_path, locale="en-GB", **options)) as context:
        context.set_default_timeout(1000 * pytestconfig.getoption("--patience"))
        site_of(host).go(page := context.new_page(), "/chomp")
        page.click("#start")
        page.wait_for_selector("#match[data-state=yours]")
        expect(page.locator("#about-device")).to_contain_text("only as long as this tab")


@pytest.mark.slow
def test_heavy_parts_load_only_when_they_are_used(place):
    page = place.new_page()
    place.go(page, "/squares")
    expect(page.locator("#pages")).to_contain_text("The preview appears when")
    number = {"number": str(1_000_003 * 1_000_000_007)}
    assert place.post(page, "/api/chomp/solve", number)["winning"]
    book, file = Workbook(), BytesIO()
    book.active.append([SMALL])
    book.save(file)
    entry = place.post(page, "/api/sudoku/open", {"file": b64encode(file.getvalue()).decode()})["entry"]
    assert entry["givens"] == list(sudoku.Grid.parse(SMALL).digits)
    expect(page.locator("#pages img")).to_have_count(0)


@pytest.mark.slow
def test_an_update_comes_whole_and_keeps_the_games(built, stranger, tmp_path):
    folder = tmp_path / "host"
    shutil.copytree(built, folder, ignore=shutil.ignore_patterns("printing.pack"))
    script = folder / SUB_PATH / "offline.js"
    old = re.search('"version": "(.*?)"', script.read_text())[1]
    with Host(folder) as host:
        site, page = site_of(host), stranger()
        game = Game(SCREENS["children"], page, site)
        game.move(page)
        page.wait_for_function(STORED)
        new = renumber(folder / SUB_PATH, old)
        (pages := folder / SUB_PATH / "kletka" / new / "pages.pack").rename(tmp_path / "late")
        asked = []
        page.on("request", lambda request: asked.append(urlsplit(request.url).path))
        page.reload()
        page.evaluate("navigator.serviceWorker.ready.then((each) => each.update())")
        game.move(page)
        assert [path for path in asked if new in path] == []

        (tmp_path / "late").rename(pages)
        while not page.get_by_role("button", name="Update").is_visible():
            page.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => 0)")
            page.wait_for_timeout(500)
        asked.clear()
        with page.expect_event("load"):
            page.get_by_role("button", name="Update").click()
        game.is_current(page)
        game.move(page)
        assert game.moves == 3
        assert [path for path in asked if old in path] == []
        assert any(new in path for path in asked)


def renumber(site, old):
    """Make it the next version, which differs only in its name."""
    from kletka.site.packs import packed
    from tests.site.test_build import unpacked

    new = old[::-1]
    own = (site / "kletka" / old).rename(site / "kletka" / new)
    pages = own / "pages.pack"
    before = pages.stat().st_size
    files = unpacked(pages.read_bytes())
    pages.write_bytes(
        packed({n.replace(old, new): f.replace(old.encode(), new.encode()) for n, f in files.items()})
    )
    for path in (site / "offline.js", own / "site.json"):
        text = path.read_text().replace(old, new)
        path.write_text(text.replace(f'"bytes": {before}', f'"bytes": {pages.stat().st_size}'))
    return new


def test_sheets_are_the_servers_and_printing_can_be_cancelled(place):
    page = place.new_page()
    own = "\n".join([SMALL] * 61)  # more than are typeset at once
    place.go(page, f"/sudoku/print?puzzle={quote(own)}")
    with page.expect_download() as saved:
        page.click("#download")
    ours = PdfReader(saved.value.path())
    theirs = PdfReader(BytesIO(pdf_of(SudokuSheets(puzzles=own))))
    assert [each.get_contents().get_data() for each in ours.pages] == [
        each.get_contents().get_data() for each in theirs.pages
    ]

    place.go(page, "/sudoku/print?amount=1000&unit=puzzles")
    page.click("#download")
    game = Game(SCREENS["children"], page.context.new_page(), place)
    game.move(game.page)
    expect(page.locator("#making")).to_be_visible()
    page.click("#making button")
    expect(page.locator("#making")).to_be_hidden()


def test_games_travel_between_a_server_and_the_site(place, client):
    opened = client.post("/api/sudoku/games", json={"puzzle": PUZZLE}).json()
    client.post(f"/api/sudoku/games/{opened['id']}/moves", json={"moves": ["put r1c3=4"]})
    file = {"name": "games.json", "mimeType": "application/json", "buffer": client.get("/api/games").content}
    page = place.new_page(**SMALL_PHONE)
    place.go(page, "/play")
    for said in ("Добавлена 1 игра.", "1 игра уже была здесь."):
        page.set_input_files("#luggage", file)
        expect(page.locator("#carried")).to_have_text(said)
    assert accessibility_faults(page) == []
    page.click(".saved a")
    page.wait_for_selector("[data-number='1']")
    SCREENS["sudoku"].aim(page).click()
    page.wait_for_selector("[data-number='2']")
    place.go(page, "/play")
    with page.expect_download() as saved:
        page.click("#export")
    answer = client.post("/api/games", content=saved.value.path().read_bytes())
    assert json.loads(answer.text.splitlines()[-1])["continued"] == 1
    assert client.post("/api/sudoku/games", json={"game": opened["id"]}).json()["frame"]["number"] == 2


def test_an_old_browser_reads_a_lesson_and_is_told_why_it_cannot_play(host, stranger):
    site, page = site_of(host), stranger("delete window.WebAssembly", locale="ru-RU")
    site.go(page, "/sudoku/learn/x-wing")
    expect(page.locator("main svg").first).to_be_visible()
    site.go(page, "/sudoku/play")
    expect(page.locator("#about-device")).to_contain_text("слишком стар")
    site.go(page, "/tiles/puzzles")
    expect(page.locator("h1")).to_be_visible()


def test_what_needs_a_server_says_so(place):
    page = place.new_page()
    for path in ("/join", "/play/new/tantrix?friends=2", "/numbers"):
        place.go(page, path)
        expect(page.locator("main")).to_contain_text("Kletka server")
    seats = [{"player": "human"}, {"player": "friend"}]
    assert (
        "needs a Kletka server"
        in place.post(page, "/api/matches", {"game": "chomp", "seats": seats})["error"]
    )


def test_the_servers_addresses_lead_to_the_same_pages(place):
    page = place.new_page()
    place.go(page, f"/sudoku/solver?puzzle={PUZZLE}&lang=ru")
    expect(page.locator("main")).to_contain_text("Шаг 1 из")
    assert urlsplit(page.url).path == f"/{SUB_PATH}/sudoku/solver/"
    place.go(page, "/no/such/page?lang=en")
    expect(page.locator("main")).to_contain_text("There is no such page.")
    made = place.post(page, "/api/matches", {"game": "chomp", "seats": [{"player": "human"}] * 2})
    page.goto(f"{place.root}play/{made['id']}")
    with page.expect_download() as saved:
        page.click("#export")
    assert saved.value.path().read_text().startswith("game chomp")
