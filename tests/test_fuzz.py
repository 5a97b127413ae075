"""Whatever a parser is given, it reads it or refuses it with a sentence that exists in every language."""

from functools import cache, partial
from itertools import product
from random import Random
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kletka import games
from kletka.chomp import box, divisors
from kletka.drawing.paper import Paper
from kletka.errors import KletkaError
from kletka.messages import LANGUAGES
from kletka.play import transcript
from kletka.play.game import CHANCE
from kletka.play.match import Match
from kletka.squares.latin import LatinSquare
from kletka.squares.magic import MagicSquare
from kletka.sudoku import formats
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.playing import game as playing
from kletka.tiles import census
from kletka.tiles.puzzles import saved, tantrix
from kletka.tiles.puzzles.serpent import Serpent
from kletka.tiles.tile import Tile

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ROWS = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
CARD = "N12 N14 / D13 S13 / D25 S12"

# Digits that `int` rejects or reads surprisingly, letters that change length with case, unseen marks.
ODDITIES = [
    *"²٣①½０ßİſK\0\t\r\n\ufeff\u2028\xa0 ,;.:-–+*^x×/|\\=#\"'<>[]{}()?_%",
    *["0", "00", "1", "2", "7", "17", "-1", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "", "", ""],
]


@st.composite
def spoilt(draw, samples):
    """A sample with a few stretches replaced, repeated or dropped."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 1, 2, 5, 40]))
        patch = draw(st.sampled_from([text[start:end] * 2, *ODDITIES]))
        text = text[:start] + patch + text[end:]
    return text


def read_sudokus(source):
    for found in formats.read(source):
        if isinstance(found, formats.Mistake):
            raise found.error
        assert Grid.parse(str(found.grid)) == found.grid


def play_sudoku(text):
    puzzle = Grid.parse(PUZZLE)
    move = playing.Move.parse(text, puzzle.shape)
    assert playing.Move.parse(move.text(puzzle.shape), puzzle.shape) == move


def play_tile_puzzle(text):
    saved.PuzzlePlay(Serpent.parse(CARD)).apply(text.split(";"))


def spelt_back(parse):
    def read(text):
        value = parse(text)
        assert parse(str(value)) == value

    return read


def in_bytes(read, encoding):
    return lambda text: read(text.encode(encoding, "replace"))


SUDOKUS = [
    PUZZLE,
    "\n".join(ROWS),
    "\r\n".join(";".join(row).replace(".", "") for row in ROWS),
    "\n".join(" ".join(f"{row[:3]}|{row[3:6]}|{row[6:]}") for row in ROWS),
    f"puzzle,rating\n{PUZZLE},2.3\n",
    f":0000:x:{PUZZLE.replace('53', '5+3')}:113 214::",
    "[[1, 0, 0, 4], [0, 4, 1, 0], [0, 1, 4, 0], [4, 0, 0, 1]]",
    "<table>" + "".join(f"<tr><td>{n}</td><td></td><td></td><td></td></tr>" for n in "1234") + "</table>",
    "1 23 23 4\n23 4 1 23\n23 1 4 23\n4 23 23 1",
]
LATIN = ["1 2 3\n2 . 1\n3 1 2", "[[1, 2], [2, None]]", ";A;B\n;B;A", "1221"]
MAGIC = ["2,7,6/9,5,1/4,3,8", "| 2 | 7 | . |\n| 9 | 5 | 1 |\n| 4 | 3 | 8 |"]

PARSERS = {
    "sudoku": (read_sudokus, SUDOKUS),
    "sudoku in UTF-16": (in_bytes(read_sudokus, "utf-16"), SUDOKUS),
    "sudoku in CP1251": (in_bytes(read_sudokus, "cp1251"), SUDOKUS),
    "sudoku move": (play_sudoku, ["95 write r1c3=4", "7 note r1c3=1 r1c4=2", "0 erase r1c3", "3 undo"]),
    "chomp board": (spelt_back(box.parse_board), ["4x7", "5,3,2", "2x3x4", "5 5 3"]),
    "chomp number": (divisors.parse_number, ["144", "2^4*3^2", "10 080", "2⁴·3²"]),
    "tile": (spelt_back(Tile.parse), ["12-35-46", "12R-35B-46Y", "1,10-2,3-4,5-6,7-8,9"]),
    "tile names": (census.look_up_all, ["003 021", "12-35-46, 14-25-36", "21; 0121"]),
    "tile numbers": (tantrix.parse_numbers, ["1-10", "3,7,8,14", "1-5, 9 12"]),
    "serpent card": (spelt_back(Serpent.parse), [CARD]),
    "tile puzzle moves": (play_tile_puzzle, ["lay 0 0,0 1;lay 2 1,0 0;lift 0;undo;restart"]),
    "paper": (Paper.parse, ["A4", "6x9in", "170x240 мм", "21,5x30cm"]),
    "latin square": (LatinSquare.parse, LATIN),
    "magic square": (MagicSquare.parse, MAGIC),
    "square in UTF-16": (in_bytes(MagicSquare.parse, "utf-16"), MAGIC),
}


def survives(read, samples, data):
    text = data.draw(st.one_of(st.text(max_size=100), *[spoilt(samples)] * 4))
    try:
        read(text)
    except KletkaError as error:
        assert all(map(error.describe, LANGUAGES))  # noqa: PT017


@pytest.mark.parametrize("name", PARSERS)
def test_the_samples_are_valid(name):
    read, samples = PARSERS[name]
    for sample in samples:
        read(sample)


@pytest.mark.parametrize("name", PARSERS)
@given(data=st.data())
def test_parser(name, data):
    survives(*PARSERS[name], data)


@cache
def opening(name):
    """A match after its first action, and the spelling of one that could come next."""
    game, rng = games.load(name), Random(1)
    match = Match.start(game, 2, {}, rng)
    match = match.play([match.state.legal_actions()[-1]], rng)
    assert match.turn not in (None, CHANCE)
    return match, str(match.state.legal_actions()[0])


@pytest.mark.parametrize("name", games.GAMES)
@given(data=st.data())
def test_game_action(name, data):
    match, action = opening(name)
    samples = [action, *map(str, match.actions[-3:])]
    survives(lambda text: match.state.apply(match.game.parse(text)), samples, data)


@pytest.mark.parametrize("name", games.GAMES)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_written_match(name, data):
    written = transcript.write(opening(name)[0], ["Anna", "strong"])
    survives(partial(transcript.read, load=games.load, rng=Random(1)), [written], data)


#: Pages are outside the API's schema. Each address has the parameters that its page reads, well filled.
PAGES = [
    "/?lang=ru",
    "/play?skip=0",
    "/play/new/chomp?board=3x4&number=12&poison=top&friends=1",
    "/play/new/psyche-paths?strict=yes",
    "/join?code=12345678",
    "/chomp?board=3x4",
    "/chomp/solver?board=3x4",
    "/chomp/divisors?number=12",
    "/sudoku/daily?month=2026-02-01&level=easy",
    f"/sudoku/print?puzzle={PUZZLE}&preset=class",
    "/tiles/gallery?sides=4&entries=1&page=1&reflections=true&set=",
    "/tiles/gallery?tile=12-34&sides=4&clockwise=true",
    "/tiles/learn?sides=4&entries=1",
    "/tiles/patterns?tiling=truchet&columns=2&rows=2&tiles=12-34&repeat=2&colouring=loops&paper=A4&seed=1",
    "/tiles/patterns/picture.svg?columns=2&rule=01/10&landscape=true&grid=true",
    "/tiles/print?set=4x1&side=20&copies=1&paper=A4",
    "/tiles/print/tiles.pdf?own=12-34&side=20&copies=1",
]
ODD_VALUES = [
    *["", " ", "0", "-1", "3", "²", "٣", "\0", "\ufffd", "nan", "inf", "1e308", "1e-300", "0x0", "/", "<b>"],
    *["9" * 30, "9" * 400, "9" * 5000, "0001-01-01", "9999-12-31"],
]


@pytest.mark.slow
@pytest.mark.parametrize("address", PAGES)
def test_a_page_answers_whatever_its_address_holds(address, client):
    path, _, query = address.partition("?")
    usual = dict(parse_qsl(query, keep_blank_values=True))
    assert client.get(address).status_code == 200
    broken = [
        (name, value[:40])
        for name, value in product(usual, ODD_VALUES)
        if client.get(path, params=usual | {name: value}, headers={"connection": "close"}).is_server_error
    ]
    assert not broken
