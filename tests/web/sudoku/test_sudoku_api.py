import json
import re
from datetime import date
from functools import partial

import pytest

from kletka.app.sudoku.lessons import example
from kletka.app.sudoku.opening import for_practice
from kletka.errors import NotFoundError
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.making import practice, stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.solving.solver import solve

PUZZLE = stock.puzzle(9, "medium", seed=1)


def post(client, path, **body):
    response = client.post(f"/api/sudoku/{path}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def lines(client, path, **body):
    items = map(json.loads, client.post(f"/api/sudoku/{path}", json=body).text.splitlines())
    return [item for item in items if "progress" not in item]


def entry_of(client, text):
    return post(client, "read", text=str(text))["entry"]


def test_a_link_continues_its_game_for_its_owner_and_starts_afresh_for_a_friend(server, client):
    opened = post(client, "games", puzzle=str(PUZZLE))
    assert opened["level"] == "medium"
    post(client, f"games/{opened['id']}/moves", number=0, moves=["fill-notes"])
    for choice in ({"puzzle": str(PUZZLE).replace(".", "0")}, {}):
        assert post(client, "games", **choice)["id"] == opened["id"]
    assert post(client, "games", children=True)["board"]["size"] == 4
    with server.visitor() as friend:
        assert post(friend, "games", puzzle=str(PUZZLE))["frame"]["number"] == 0
        assert friend.post("/api/sudoku/games", json={"game": opened["id"]}).status_code == 404
        assert friend.delete(f"/api/sudoku/games/{opened['id']}").status_code == 404
    assert client.delete(f"/api/sudoku/games/{opened['id']}").status_code == 204
    assert post(client, "games")["id"] != opened["id"]


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"puzzle": "123"}, "3"),
        ({"puzzle": "11" + "." * 79}, "(1, 2)"),
        ({"puzzle": "1" + "." * 80}, "solution"),
        ({"puzzle": str(solve(PUZZLE))}, "nothing left"),
        ({"technique": "guessing"}, "no technique"),
        ({"day": "2999-01-01"}, "until today"),
        ({"size": 4, "level": "hard"}, "4×4"),
        ({"entry": {"givens": [1], "digits": [1], "notes": []}}, "9×9"),
    ],
)
def test_a_game_that_cannot_be_is_refused_with_the_reason(client, choice, words):
    response = client.post("/api/sudoku/games", json=choice)
    assert response.status_code in (404, 422)
    assert words in response.json()["error"]


def test_moves_are_recorded_all_or_none_and_once(client):
    game = post(client, "games", size=4)["id"]
    path = f"/api/sudoku/games/{game}/moves"
    assert client.post(path, json={"number": 0, "moves": ["fill-notes", "write r1c1=9"]}).status_code == 422
    assert client.post(path, json={"number": 0, "moves": ["fill-notes"]}).json()["number"] == 1
    assert client.post(path, json={"number": 0, "moves": ["fill-notes"]}).json()["number"] == 1
    assert client.post(path, json={"number": 0, "moves": ["clear-notes"]}).status_code == 409


def test_a_solved_daily_puzzle_shows_in_the_archive_and_among_the_best_times(client):
    opened = post(client, "games", day=str(date.today()), level="hard")
    solution = solve(Grid.parse(opened["puzzle"]))
    marks = " ".join(f"r{c // 9 + 1}c{c % 9 + 1}={digit}" for c, digit in enumerate(solution.digits))
    frame = post(client, f"games/{opened['id']}/moves", number=0, seconds=3725, moves=[f"write {marks}"])
    assert frame["verdict"] == "Solved in 1:02:05, without hints!"
    assert client.get("/sudoku/daily?level=hard").text.count("button solved") == 1
    assert "button solved" not in client.get("/sudoku/daily?level=hard&month=2025-02-01").text
    assert "<b>1:02:05</b>" in client.get("/sudoku/play/games").text
    assert client.post(f"/api/sudoku/games/{opened['id']}/hint", json={}).status_code == 422


@pytest.mark.parametrize("symbols", ["letters", "pictures"])
def test_a_hint_speaks_in_the_players_symbols(client, symbols):
    game = post(client, "games", size=6)["id"]
    (advice,) = lines(client, f"games/{game}/hint", look={"symbols": symbols})
    where, why, move = (stage["html"] for stage in advice["stages"])
    assert "digit" not in where + why + move
    assert re.search("<svg" if symbols == "pictures" else r"\b[A-F]\b", move)


@pytest.mark.parametrize(
    ("language", "symbols", "unwanted", "wanted"),
    [("en", "pictures", "digit", "the picture <svg"), ("ru", "letters", "цифр", "буква ")],
)
def test_a_harder_hint_does_not_speak_of_digits_either(client, language, symbols, unwanted, wanted):
    game = post(client, "games", technique="x-wing")["id"]
    (advice,) = lines(client, f"games/{game}/hint?lang={language}", look={"symbols": symbols})
    said = " ".join(stage["html"] for stage in advice["stages"])
    assert wanted in said
    assert unwanted not in said.lower()


def test_a_technique_with_no_puzzle_in_stock_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(stock, "shelf", lambda name: ())
    for opening in (example, partial(for_practice, whole=True), partial(for_practice, whole=False)):
        with pytest.raises(NotFoundError, match="X-wing"):
            opening("x-wing")


def test_two_solutions_are_shown_and_a_players_wrong_digit_is_named(client):
    (answer,) = lines(client, "explain", entry=entry_of(client, "12343412........"))
    assert len(set(answer["pictures"])) == 2

    entry, solution = entry_of(client, PUZZLE), solve(PUZZLE).digits
    cell, digit = next(
        (cell, digit)
        for cell in PUZZLE.differences(solve(PUZZLE))
        for digit in range(1, 10)
        if digit != solution[cell] and not any(PUZZLE.with_digit(cell, digit).clashes())
    )
    entry["digits"][cell] = digit
    (answer,) = lines(client, "explain", entry=entry)
    assert "{} in cell ({},\xa0{})".format(digit, *PUZZLE.shape.place(cell)) in answer["problem"]
    entry["givens"][cell] = digit
    (answer,) = lines(client, "explain", entry=entry)
    assert "no solution" in answer["problem"]


def test_pencil_marks_may_be_all_that_makes_a_puzzle_proper(client):
    entry = entry_of(client, "12343412........")
    entry["notes"][8:10] = [2], [1]
    first, *steps = lines(client, "explain", entry=entry)
    assert first["steps"] == len(steps) == 8


def test_long_work_reports_its_progress_and_the_server_goes_on_when_it_is_dropped(client):
    question = {"entry": entry_of(client, practice.puzzle("nested-contradiction", seed=1))}
    with client.stream("POST", "/api/sudoku/explain", json=question) as response:
        assert json.loads(next(response.iter_lines())) == {"done": 0, "total": None, "progress": 0}
    assert lines(client, "steps", entry=entry_of(client, PUZZLE))


def test_the_uniqueness_switch(client):
    entry = entry_of(client, practice.lesson("unique-rectangle-1").puzzle)
    for allowed in (True, False):
        used = {item.get("technique") for item in lines(client, "explain", entry=entry, uniqueness=allowed)}
        assert any(TECHNIQUES[name].uniqueness for name in used - {None}) == allowed


def test_a_listed_step_is_drawn_on_request_and_an_invented_one_is_not(client):
    entry = entry_of(client, PUZZLE)
    step = lines(client, "steps", entry=entry)[-1]
    after = post(client, "step", entry=entry, step=step)["after"]
    assert all(digit not in after["notes"][cell] for cell, digit in step["remove"])
    invented = {**step, "remove": [[900, -1]]}
    assert client.post("/api/sudoku/step", json={"entry": entry, "step": invented}).status_code == 404


def test_every_format_can_be_pasted(client, shared):
    folder = shared / "sudoku" / "formats"
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        if len(expected["puzzles"]) == 1:
            drawn = post(client, "read", text=(folder / name).read_text(encoding="utf-8"))
            assert drawn["puzzle"] == expected["puzzles"][0], name
            assert post(client, "draw", **drawn["entry"]) == drawn


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_every_technique_has_a_lesson(client, technique):
    response = client.get(f"/sudoku/learn/{technique}?lang=ru")
    assert response.status_code == 200
    assert TECHNIQUES[technique].title.describe("ru") in response.text
    assert f"/sudoku/play?technique={technique}" in response.text
