import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kletka.web.server.gate import VISITOR_COOKIE
from tests.web.matches import frames, open_match, open_room


def move(client, path, number, *actions):
    return client.post(f"{path}/moves", json={"number": number, "actions": actions})


def test_a_robot_answers_and_undo_takes_back_both_moves(client):
    path = open_match(client, "chomp", "human", "strong", think=0.01)
    start = client.get(path).json()
    move(client, path, 0, "4,7")
    assert next(frame for frame in frames(client, path) if frame["number"] == 2)["active"]
    assert client.post(f"{path}/undo", json={"number": 2}).json()["board"] == start["board"]


@pytest.mark.parametrize("game", ["psyche-paths", "kaliko", "tantrix", "tsuro"])
def test_a_frame_has_its_pictures_unless_asked_to_leave_them_to_the_page(client, game):
    def pictures(query):
        found = {}
        json.loads(client.get(path + query).text, object_hook=lambda part: note(found, part))
        return found

    def note(found, part):
        if "picture" in part and part["key"] != "marker":
            found[part["key"]] = part["picture"]

    path = open_match(client, game, "human", "human")
    page = client.get(f"/play/{path[-16:]}").text
    on_the_page = json.loads(re.search(r'id="pictures">(.*?)</script>', page, re.DOTALL)[1])
    whole = pictures("")
    assert len(whole) >= 30
    assert all(picture.startswith("<g") and picture == on_the_page[key] for key, picture in whole.items())
    assert pictures("?pictures=no") == dict.fromkeys(whole, "")


def test_an_illegal_move_changes_nothing(client):
    path = open_match(client, "chomp", "human", "human")
    before = client.get(path).json()
    assert move(client, path, 0, "9,9").status_code == 422
    assert move(client, path, 0, "4,7", "4,6").status_code == 422
    assert client.get(path).json() == before


def test_a_move_sent_twice_counts_once(client):
    path = open_match(client, "chomp", "human", "human")
    assert [move(client, path, 0, "4,7").json()["number"] for _ in range(2)] == [1, 1]


def test_of_moves_sent_at_once_one_wins(client):
    path = open_match(client, "chomp", "human", "human")
    with ThreadPoolExecutor(5) as threads:
        answers = list(threads.map(lambda column: move(client, path, 0, f"2,{column}"), range(2, 7)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409, 409]


def test_a_stranger_can_neither_see_nor_change_a_game(client, server):
    path = open_match(client, "chomp", "human", "human")
    with server.visitor() as stranger:
        tries = [stranger.get(path + end) for end in ("", "/frames", "/transcript")]
        tries += [move(stranger, path, 0, "2,2"), stranger.delete(path), stranger.post(f"{path}/resign")]
        assert {answer.status_code for answer in tries} == {404}
        assert path[-16:] not in stranger.get("/play").text
    assert path[-16:] in client.get("/play").text
    assert client.delete(path).status_code == 204
    assert client.get(path).status_code == 404


def test_a_room(client, server):
    path, code = open_room(client, "chomp", "human", "friend")
    assert "--host" in client.get(f"/play/{path[-16:]}").text
    assert "everyone" in move(client, path, 0, "2,2").json()["error"]
    assert "everyone" in client.post(f"{path}/resign").json()["error"]
    with server.visitor() as friend, server.visitor() as latecomer:
        for _ in range(2):
            assert friend.post("/api/rooms/join", json={"code": code, "name": "Ира"}).status_code == 200
        assert "taken" in latecomer.post("/api/rooms/join", json={"code": code}).json()["error"]
        assert "not your turn" in move(friend, path, 0, "2,2").json()["error"]
        assert move(client, path, 0, "2,2").json()["status"] == "Ира to move."
        assert client.post(f"{path}/undo", json={"number": 1}).status_code == 422
        assert latecomer.delete(path).status_code == 404
        assert friend.post(f"{path}/resign").json()["over"]
        again = friend.post(f"{path}/rematch").json()
        assert client.post(f"{path}/rematch").json() == again
        assert friend.get(f"/api/matches/{again['id']}").json()["active"]


@pytest.mark.parametrize("game", ["kaliko", "tsuro"])
def test_a_hidden_hand_is_not_exported_until_the_end(client, game):
    path = open_match(client, game, "human", "human")
    for _ in range(2):
        frame = client.get(path).json()
        move(client, path, frame["number"], frame["actions"][0])
    hidden = client.get(f"{path}/transcript").text
    opened = client.post("/api/transcripts", json={"text": hidden}).json()
    assert client.get(f"/api/matches/{opened['id']}").json()["curtain"]
    client.post(f"{path}/resign")
    assert "?" in hidden
    assert "?" not in client.get(f"{path}/transcript").text


def test_a_flag_falls(client):
    path = open_match(client, "chomp", "human", "human", clock=0.005)
    last = next(frame for frame in frames(client, path) if frame["over"])
    assert last["status"] == "Player 1 has run out of time. Player 2 wins."


def test_a_closed_page_stops_the_clock_where_it_stood(client):
    path = open_match(client, "chomp", "human", "strong", clock=1)
    seen = next(frames(client, path))["players"][0]["seconds"]
    stopped = next(frame for _ in range(1000) if not (frame := client.get(path).json())["ticking"])
    assert next(frames(client, path))["players"][0]["seconds"] < stopped["players"][0]["seconds"] < seen


def test_a_seat_that_is_named_resigns_once(client):
    path = open_match(client, "tsuro", "human", "human", "human")
    answers = [client.post(f"{path}/resign", json={"seat": seat}) for seat in (0, 0, 5)]
    assert [answer.status_code for answer in answers] == [200, 200, 422]
    assert [player["out"] for player in client.get(path).json()["players"]] == [True, False, False]


def test_a_hint_and_a_review(client):
    path = open_match(client, "chomp", "human", "human", options={"board": "3x3"})
    assert client.post(f"{path}/hint").json()["actions"] == ["2,2"]
    move(client, path, 0, "1,1")
    (mistake,) = json.loads(client.post(f"{path}/review").text.splitlines()[-1])["mistakes"]
    assert (mistake["step"], mistake["better"]) == (0, ["2,2"])


def test_seats_and_moves_survive_a_kill(own_server):
    with own_server.visitor() as host, own_server.visitor() as friend:
        path, code = open_room(host, "chomp", "friend", "human")
        friend.post("/api/rooms/join", json={"code": code})
        acknowledged = move(friend, path, 0, "2,2").json()
        own_server.restart()
        assert friend.get(path).json()["board"] == acknowledged["board"]
        with closing(sqlite3.connect(own_server.data / "kletka.sqlite3")) as db:
            assert friend.cookies[VISITOR_COOKIE] not in "".join(db.iterdump())
