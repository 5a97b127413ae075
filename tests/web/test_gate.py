import pytest

from kletka.errors import BadInputError
from kletka.web.server.address import Address
from kletka.web.server.gate import MAX_BODY_BYTES


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.example"},
        {"host": "["},
        {"origin": "http://elsewhere.example"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
        {"referer": "http://elsewhere.example/page", "accept": "image/*"},
    ],
)
def test_foreign_requests_are_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403


def test_our_own_origin_and_links_from_elsewhere_pass(client, server):
    assert client.get("/", headers={"origin": server.url}).status_code == 200
    assert client.get("/", headers={"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}).is_success
    assert client.get("/", headers={"referer": "http://elsewhere.example/", "accept": "text/html"}).is_success
    ours = client.get("/static/home/home.css", headers={"referer": f"{server.url}/?lang=ru"})
    assert (ours.status_code, ours.headers["cross-origin-resource-policy"]) == (200, "same-origin")


def test_the_visitors_cookie_is_hidden_from_scripts(client):
    assert "HttpOnly; SameSite=Lax" in client.get("/").headers["set-cookie"]


def test_the_language_follows_the_browser_until_it_is_switched(client):
    russian = {"accept-language": "de-DE,ru;q=0.8,en;q=0.5"}
    assert '<html lang="ru"' in client.get("/", headers=russian).text
    client.get("/?lang=en")
    assert '<html lang="en"' in client.get("/", headers=russian).text


@pytest.mark.parametrize(
    ("body", "status"),
    [(b" " * (MAX_BODY_BYTES + 1), 413), (b"{", 422), (b"[" * 100_000, 400), (b'{"code": "\\ud800"}', 422)],
    ids=["large", "cut short", "deep", "half a character"],
)
def test_a_bad_body_gets_a_sentence(client, body, status):
    answer = client.post(
        "/api/rooms/join?lang=ru", content=body, headers={"content-type": "application/json"}
    )
    assert answer.status_code == status
    assert answer.json()["error"][0] in "СЗН"


@pytest.mark.parametrize(
    ("path", "most", "named"),
    [
        ("/api/homework/about", 1_000_000, "1 MB"),
        ("/api/sudoku/open", 5_200_000, "5.2 MB"),
        ("/api/sudoku/scan", 5_200_000, "5.2 MB"),
        ("/api/games", 50_000_000, "50 MB"),
    ],
)
def test_each_route_has_its_own_limit_and_names_it(client, path, most, named):
    fitting, larger = (client.post(path, content=b" " * size) for size in (most, most + 1))
    assert (fitting.status_code, larger.status_code) == (422, 413)
    assert named in larger.json()["error"]


def test_a_bound_that_is_passed_is_named(client):
    answer = client.post("/api/rooms/join", json={"code": "1", "name": "x" * 41})
    assert answer.json() == {"error": "“name” is too long: the limit is 40."}


def test_a_cyrillic_name_is_known_as_a_browser_sends_it(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Класс")
    shared = Address("0.0.0.0", 80, ("Иван-ПК",))
    assert shared.answers_to("xn----7sbfxnqp:80")
    assert shared.answers_to("xn--80atdza.local")
    assert not shared.answers_to("xn--e1afmkfd")


@pytest.mark.parametrize("name", ["192.168.1.9:8381", "http://club.example", "club.example/"])
def test_a_name_that_would_break_the_link_is_refused(name):
    with pytest.raises(BadInputError, match="no port"):
        Address("0.0.0.0", 80, (name,))


def test_which_names_a_server_answers_to():
    local, shared = Address("127.0.0.1", 80), Address("0.0.0.0", 80, ("Club.example",))
    assert (local.public, shared.public, shared.local) == (
        None,
        "http://Club.example:80",
        "http://127.0.0.1:80",
    )
    assert all(map(local.answers_to, ["localhost:80", "127.0.0.1", "[::1]:80"]))
    assert shared.answers_to("club.example:80")
    assert not local.answers_to("club.example:80")


@pytest.mark.parametrize(
    ("path", "status"),
    [("home/home.css", 200), ("home/home.py", 404), ("home/home.html", 404), ("home/home.py/x.js", 404)],
)
def test_scripts_and_styles_are_served_but_not_what_lies_beside_them(client, path, status):
    assert client.get(f"/static/{path}").status_code == status
