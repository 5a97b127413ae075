"""A lesson through the pages, and thirty pupils through a server that is killed."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from kletka.tasks import parse
from kletka.tasks.sets import TaskSet
from tests.support import accessibility_faults
from tests.web.screens import SMALL_PHONE


def test_thirty_pupils_at_one_address_lose_nothing_to_a_restart(own_server):
    teacher = own_server.visitor()
    group = teacher.post("/api/classes", json={"tasks": "write-hexagon x4", "seed": 1}).json()["id"]
    code = teacher.get(f"/teach/classes/{group}").text.partition('id="code">')[2][:9]
    phones = [own_server.visitor() for _ in range(30)]

    def join(number):
        return phones[number].post("/api/rooms/join", json={"code": code, "name": f"P{number}"}).json()["id"]

    def answer(number, task):
        shown = phones[number].post("/api/rounds", json={"round": rounds[number], "task": task}).json()
        tile = next(tile for tile in tiles if str(tile.picture()) == shown["picture"])
        move = {"task": task, "move": f"answer {tile}", "token": f"t{task}"}
        return phones[number].post(f"/api/rounds/{rounds[number]}/moves", json=move).json()["number"]

    def answer_through_trouble(number):
        try:
            return answer(number, 2)
        except httpx.TransportError:
            return None

    tiles = list(map(parse, TaskSet.read("write-hexagon x15").deal(0)))
    with ThreadPoolExecutor(30) as pupils:
        rounds = list(pupils.map(join, range(30)))
        assert list(pupils.map(answer, range(30), [1] * 30)) == [1] * 30
        sent = pupils.map(answer_through_trouble, range(30))
        own_server.kill()
        list(sent)
        own_server.start()
        assert list(pupils.map(join, range(30))) == rounds
        for task in 2, 3:
            assert list(pupils.map(answer, range(30), [task] * 30)) == [task] * 30
    rows = teacher.get(f"/api/classes/{group}/table").text.splitlines()[1:]
    sheets = [int(row.split(",")[2]) for row in rows]
    assert sorted(sheets) == list(range(1, 31))
    assert rows == [f"P{n},in class,{sheets[n]},3,3,0,solved,solved,solved,not begun" for n in range(30)]


def test_a_lesson_from_the_builder_to_the_table(new_page):
    teacher, pupil, spare = new_page(), new_page(**SMALL_PHONE), new_page(**SMALL_PHONE)
    teacher.goto("/teach?tasks=magic+8+1+6+/+3+5+7+/+4+9+.%0Aragged")
    teacher.click("#parts li:nth-child(2) .remove")
    teacher.click("#add")
    teacher.locator("#parts select").last.select_option("sudoku")
    teacher.locator("#parts .own input").last.fill("1234 3412 2143 432.")
    teacher.click("#open-class")
    for phone in pupil, spare:
        phone.goto(f"/join?code={teacher.inner_text('#code')}&name=<b>Ann")
        phone.tap("#join button")
        phone.wait_for_selector(".numbers input, #pin:visible")
    pupil.context.set_offline(True)
    pupil.fill(".numbers input", "2")
    pupil.tap("#check")
    expect(pupil.locator("#offline")).not_to_be_empty()
    pupil.context.set_offline(False)
    pupil.tap("#next")
    pupil.press("#solve", "Enter")
    pupil.get_by_role("gridcell").last.tap()
    pupil.route("**/moves", lambda route: route.abort())
    pupil.locator("#keys button").first.tap()
    expect(pupil.locator("#offline")).not_to_be_empty()
    pupil.go_back()  # with the digit unsent
    pupil.wait_for_selector("#marks")
    pupil.unroute_all()
    pupil.reload()
    expect(pupil.locator("#marks .clean")).to_have_count(2)

    expect(teacher.locator("#results .clean")).to_have_count(2)
    expect(teacher.locator("#results tbody th bdi")).to_have_text("<b>Ann")
    assert accessibility_faults(teacher) == []
    teacher.locator("#results button").last.click()
    expect(teacher.locator("#moment")).to_contain_text("Empty cells: 0")
    teacher.press("#step", "Home")
    expect(teacher.locator("#moment")).to_contain_text("as it was given")
    teacher.click("#coming-back summary")
    spare.fill("#pin", teacher.inner_text("#pin")[-7:-1])
    spare.tap("#join button")
    expect(spare.locator("#marks .clean")).to_have_count(2)


def test_homework_goes_out_as_a_link_and_comes_back_as_a_file(place, page, tmp_path):
    """The teacher is on a server, and the pupil wherever `place` is."""
    group = page.request.post(
        "/api/classes",
        data={"tasks": "sudoku-4-easy\nmagic-3\nserpent-easy\ndivisors\nx-wing\nkiller-6-easy"},
    )
    page.goto(f"/teach/classes/{group.json()['id']}")
    page.click("#at-home summary")
    pupil = place.new_page(viewport={"width": 360, "height": 640})
    place.go(pupil, "/")
    page.fill("#site", pupil.url)
    pupil.goto(page.input_value("#link"))
    pupil.fill("#name", "Вера")
    pupil.click("#start")
    pupil.locator("#marks button").nth(1).click()
    pupil.click("#hint")
    expect(pupil.locator("#said")).to_contain_text("Hint")
    pupil.click("#hand-in")
    with pupil.expect_download() as saved:
        pupil.click("#file")
    saved.value.save_as(tmp_path / "work.txt")
    page.set_input_files("#files", tmp_path / "work.txt")
    expect(page.locator("#results tbody tr")).to_contain_text("Вераat home, unsupervised")
    expect(page.locator("#results sup")).to_have_text("1")
    chat = "chatter\r\n" * 60_000 + (tmp_path / "work.txt").read_text()
    for name, content, told in (
        ("notepad.txt", chat.encode("utf-16"), "Вера: this is in the table already"),
        ("too-long.txt", (chat * 10).encode(), re.compile("too-long.txt: .*limit")),
    ):
        page.set_input_files("#files", {"name": name, "mimeType": "text/plain", "buffer": content})
        expect(page.locator("#fates")).to_contain_text(told)
        expect(page.locator("body.starting")).to_have_count(0)


def test_a_class_gives_a_link_to_its_own_site_and_is_deleted(place):
    place.go(page := place.new_page(), "/teach")
    page.click("#open-class")
    page.wait_for_selector("#delete")
    place.settle(page)
    expect(page.locator("#link")).to_have_value(re.compile(r"^http://[^/]+(/school/3b)?/homework/#set="))
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#delete")
    expect(page.locator("main")).to_contain_text("no classes")


def test_a_board_shows_each_question_before_its_answer(page):
    page.goto("/teach/lessons/chomp/board")
    reason = page.locator(".slide:visible .notice")
    expect(reason).to_be_hidden()
    for _ in range(3):
        page.keyboard.press("PageDown")
    page.reload()
    expect(reason).to_contain_text("leaves two rows")


def join_and_begin(teacher, pupil, task):
    pupil.goto(f"/join?code={teacher.inner_text('#code')}&name=Ann")
    pupil.tap("#join button")
    if task != "two-rows":
        pupil.tap("#solve")
        pupil.wait_for_url(re.compile("/sudoku/|/tiles/"))


@pytest.mark.parametrize("task", ["two-rows", "sudoku-4-easy", "discovery-3"])
def test_a_pupil_at_work_is_told_that_the_class_is_gone(new_page, task):
    teacher, pupil = new_page(), new_page(**SMALL_PHONE)
    group = teacher.request.post("/api/classes", data={"tasks": task}).json()["id"]
    teacher.goto(f"/teach/classes/{group}")
    join_and_begin(teacher, pupil, task)
    pupil.wait_for_load_state("networkidle")
    expect(pupil.locator("#hint")).to_be_enabled()
    teacher.request.delete(f"/api/classes/{group}")
    pupil.tap("#hint")
    expect(pupil.locator("h1")).to_have_text("Эти задания закрыты")
    expect(pupil.locator("main")).to_contain_text("Класс или эти задания удалены")
    assert accessibility_faults(pupil) == []
    pupil.tap("main a.primary")
    pupil.wait_for_selector("#join")


@pytest.mark.parametrize("task", ["two-rows", "sudoku-4-easy", "discovery-3"])
def test_a_pupil_who_makes_no_move_sees_hints_come_back(new_page, task):
    teacher, pupil = new_page(), new_page(**SMALL_PHONE)
    group = teacher.request.post("/api/classes", data={"tasks": task}).json()["id"]
    teacher.request.post(f"/api/classes/{group}/hints", data={"allowed": False})
    teacher.goto(f"/teach/classes/{group}")
    pupil.clock.install()
    join_and_begin(teacher, pupil, task)
    expect(pupil.locator("#hint")).to_have_attribute("aria-disabled", "true")
    teacher.request.post(f"/api/classes/{group}/hints", data={"allowed": True})
    pupil.clock.fast_forward(10_000)
    expect(pupil.locator("#hint")).to_have_attribute("aria-disabled", "false")
    teacher.request.delete(f"/api/classes/{group}")
    pupil.reload()
    expect(pupil.locator("main")).to_contain_text(
        "нет такой" if task == "discovery-3" else "Эти задания закрыты"
    )


def test_a_class_is_named_on_its_page_and_listed_so(place):
    place.go(page := place.new_page(), "/teach")
    page.click("#open-class")
    page.wait_for_selector("#naming")
    place.settle(page)
    page.click("#naming summary")
    page.fill("#class-name", "<b>5Б")
    page.press("#class-name", "Enter")
    expect(page.locator("h1")).to_have_text("<b>5Б · Tasks")
    expect(page.locator("#class-name")).to_be_hidden()
    place.go(page, "/teach/classes")
    expect(page.locator("main [data-fresh] a")).to_have_text("<b>5Б · Tasks")
