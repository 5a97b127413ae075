"""Which custom element draws each game's frames, and what it needs on the page."""

from typing import NamedTuple


class Element(NamedTuple):
    tag: str
    script: str
    styles: tuple[str, ...]
    #: The catalogue tables that the script reads.
    words: tuple[str, ...]
    #: The address of the rules.
    rules: str
    #: A template with a form field for each of the game's options, given `options`, if it has any.
    options_form: str | None = None


def _tile_game(name: str, options_form: str | None = None) -> Element:
    return Element(
        "tile-game",
        "/static/tile_games/board.js",
        ("/static/shared/table/table.css", "/static/tile_games/board.css"),
        ("tile-board.script",),
        f"/tiles/games/{name}",
        options_form,
    )


ELEMENTS = {
    "chomp": Element(
        "chomp-board",
        "/static/chomp/board.js",
        ("/static/chomp/chomp.css", "/static/chomp/board.css"),
        ("chomp-pages.script",),
        "/chomp/learn",
        "chomp/options.html",
    ),
    "psyche-paths": _tile_game("psyche-paths", "tile_games/strict.html"),
    "kaliko": _tile_game("kaliko"),
    "tantrix": _tile_game("tantrix"),
    "tsuro": _tile_game("tsuro"),
}
