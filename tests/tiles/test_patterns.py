import io
import re
from xml.etree.ElementTree import fromstring

import pytest
from pypdf import PdfReader

from kletka.drawing.paper import Paper
from kletka.errors import BadInputError, LimitError
from kletka.tiles import Pattern, Tile, cutout_pdf
from kletka.tiles.cutouts import cutout_pages
from kletka.tiles.geometry import SIDE
from kletka.tiles.patterns import COLOURINGS, TILINGS
from kletka.tiles.picture import tile_svg

MM = 72 / 25.4


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_plotter_gets_one_unbroken_stroke_for_each_path(tiling):
    pattern = Pattern(tiling, 8, seed=2)
    strokes = [path.get("d") for path in fromstring(str(pattern.svg())).findall(".//{*}path")]
    assert [stroke.count("M") for stroke in strokes] == [1] * (pattern.loops + pattern.lines)
    assert sum(stroke.endswith("Z") for stroke in strokes) == pattern.loops
    assert (str(pattern.svg(woven=True)) == str(pattern.svg())) == (tiling == "truchet")
    assert not pattern.board.holes


def test_a_chequered_rule_makes_circles():
    assert Pattern(columns=6, rows=6, rule="01/10").loops == 13  # round every other inner corner
    assert Pattern(columns=6, rows=6, rule="1, 0; 0 1").loops == 12
    assert Pattern(columns=6, rows=6, rule="0").loops == 0


def test_a_block_repeats_and_a_seed_repeats():
    board = Pattern("squares", 9, 9, repeat=3, seed=1).board
    assert all(tile == board[x % 3, -(-y % 3)] for (x, y), tile in board.items())
    assert len(set(board.values())) > 5
    assert Pattern(seed=1).board == Pattern(seed=1).board != Pattern(seed=2).board


@pytest.mark.parametrize("names", ["003 300", "003, 14-25-36", "16-23-45;300", "003,300"])
def test_only_the_chosen_tiles_are_used(names):
    assert {tile.code for tile in Pattern("hexagons", tiles=names).board.values()} == {"003", "300"}


def test_colourings_differ():
    pens = [len(set(re.findall('stroke="(#.*?)"', str(Pattern(colouring=c).svg())))) for c in COLOURINGS]
    assert pens[0] == 6
    assert pens[-1] == 1 < min(pens[:-1])


@pytest.mark.parametrize(
    ("design", "said"),
    [
        ({"tiling": "hexagons", "tiles": "12-34"}, "does not fit"),
        ({"rule": "02"}, "positions 0 to 1"),
        ({"rule": "ab"}, "not a rule"),
        ({"columns": 0}, "at least 1"),
        ({"columns": 10**400}, "at most"),
        ({"columns": 200, "rows": 200}, "at most"),
        ({"tiling": "pentagons"}, "truchet"),
    ],
)
def test_a_bad_design_is_explained(design, said):
    with pytest.raises((BadInputError, LimitError), match=said):
        Pattern(**design).svg()


def test_a_poster_is_one_page_of_the_paper_asked_for():
    (page,) = PdfReader(io.BytesIO(Pattern(paper=Paper(500, 700)).pdf())).pages
    assert [float(side) for side in page.mediabox[2:]] == pytest.approx([500 * MM, 700 * MM], abs=0.1)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("Tantrix", 56),
        ("tantrix 1-10", 10),
        ("kaliko", 85),
        ("psyche-paths", 91),
        ("serpent", 19),
        ("8х1", 18),
    ],
)
def test_every_tile_of_a_set_is_printed_at_its_true_size(name, count):
    pages = cutout_pages(name, side=27.5)
    scales = [float(scale) for page in pages for scale in re.findall(r"scale\((.*?)\)", str(page))]
    assert scales == [pytest.approx(27.5 / SIDE)] * count
    assert {(page.root.get("width"), page.root.get("viewBox")) for page in pages} == {
        ("210mm", "0 0 210 297")
    }


def test_cutouts_make_a_page_for_each_sheet():
    pages = PdfReader(io.BytesIO(cutout_pdf("tsuro", side=60))).pages
    assert len(pages) == 3
    assert "a side 60 mm" in pages[0].extract_text()


@pytest.mark.parametrize("side", [1, 500, float("nan"), float("inf")])
def test_a_size_that_cannot_be_printed_is_refused(side):
    with pytest.raises(BadInputError):
        cutout_pages("tsuro", side)


def test_colours_are_told_apart_without_their_hues():
    drawings = {re.sub("#[0-9a-f]{6}", "", str(tile_svg(Tile.parse(f"12{c}"), label=""))) for c in "RYBG"}
    assert len(drawings) == 4
