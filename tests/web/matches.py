"""Playing matches over HTTP."""

import json
import re


def open_match(client, game, *players, **setup):
    answer = client.post(
        "/api/matches", json={"game": game, "seats": [{"player": p} for p in players], **setup}
    )
    return f"/api/matches/{answer.raise_for_status().json()['id']}"


def open_room(client, game, *players):
    path = open_match(client, game, *players)
    return path, re.search(r'id="room-code">(.*?)<', client.get(f"/play/{path[-16:]}").text)[1]


def frames(client, path, patience=10):
    """The frames that the server sends, until `patience` heartbeats have passed."""
    with client.stream("GET", f"{path}/frames") as stream:
        for line in stream.iter_lines():
            if line.startswith("data:"):
                yield json.loads(line[5:])
            patience -= line == ":"
            assert patience
