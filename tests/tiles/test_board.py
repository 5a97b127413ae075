from itertools import pairwise, product
from random import Random

import pytest

from kletka.tiles import HEXAGONS, SQUARES, TANTRIX, Board, Pattern, Tile
from kletka.tiles.geometry import segment_curve
from kletka.tiles.patterns import TILINGS
from kletka.tiles.sets import BLANK


def test_sides_meet_in_reverse_order():
    assert [SQUARES.across((0, 0), entry, 2)[1] for entry in (1, 2, 3, 4)] == [6, 5, 8, 7]
    assert HEXAGONS.across((0, 0), 1) == ((1, -1), 4)


@pytest.mark.parametrize("tiling", TILINGS)
def test_paths_use_every_segment_once_and_join_without_a_kink(tiling):
    board = Pattern(tiling, 6, 5, seed=3).board
    segments = [(s.cell, frozenset(s[1:])) for path in board.paths for s in path.segments]
    assert len(set(segments)) == len(segments) == sum(len(tile.pairs) for tile in board.values())
    for path in board.paths:
        curves = [segment_curve(board, segment) for segment in path.segments]
        for one, following in pairwise(curves + curves[:1] * path.closed):
            leaving, arriving = following.leaving - following.start, one.end - one.arriving
            assert one.end == pytest.approx(following.start)
            assert leaving / abs(leaving) == pytest.approx(arriving / abs(arriving))


def test_holes_agree_with_eulers_formula():
    random, seen = Random(1), set()
    for _ in range(60):
        cells = {cell for cell in product(range(6), repeat=2) if random.random() < 0.7}
        rings = [HEXAGONS.neighbours(cell) for cell in cells]
        pairs = sum(near in cells for ring in rings for near in ring) // 2
        triples = sum(ring[i] in cells and ring[i - 1] in cells for ring in rings for i in range(6)) // 3
        islands, left = 0, set(cells)
        while left:
            islands, island = islands + 1, [left.pop()]
            for cell in island:
                island += left.intersection(HEXAGONS.neighbours(cell))
                left.difference_update(island)
        holes = len(Board(dict.fromkeys(cells, BLANK)).holes)
        assert holes == islands - (len(cells) - pairs + triples)
        seen.add(holes)
    assert seen >= {0, 1, 2}


def test_matching_blanks_and_forced_spaces():
    board = Board({(0, 0): TANTRIX[3]})  # blue, blue, red, red, yellow, yellow
    assert board.clashes((1, 0), TANTRIX[3]) == [5]
    assert board.fits((1, 0), TANTRIX[3].rotated(3))
    assert board.fits((1, 0), BLANK)
    assert not board.fits((0, 0), BLANK)
    assert len(board.place((1, 0), TANTRIX[3]).path((0, 0), 2)) == 1
    assert Board(dict.fromkeys([(1, -1), (1, 0), (0, 1)], BLANK)).forced_spaces == ((0, 0),)


def test_a_path_counts_its_own_crossings():
    arcs = Tile.parse("12-34")
    board = Board({(0, 0): Tile.parse("13-24"), (1, 0): arcs, (1, 1): arcs.rotated(), (0, 1): arcs}, SQUARES)
    path = board.path((0, 0), 1)
    assert (len(path), path.crossings, path.closed) == (5, 1, False)
