"""Kaliko's paths for the kernels: a tile is laid, scored and lifted without walking along any of them.

A *face* is a tile in one position, numbered from 1. A *cell* is x + 128 y modulo 128², which no table of 85
tiles can wrap. Sides count from 0. A *port* is 8 * cell + side, and a path *ends* at the port by which it
would enter an empty cell. `arriving[port]` is the path that ends there, or 0.

A *path* is the place of a record in `paths`. Each segment that is laid joins what arrives at its two sides
into a new record, and leaves theirs untouched, so lifting it only has to point their ends back at them. Each
place where a colour crosses itself has a bit; CROSSED has those that a path passes once, so two paths cross
wherever both have the bit.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import Numbers, bits, inlined, int64, kernel, kernel_with
from kletka.tiles.games.kaliko.scoring import CROSSING, HAND
from kletka.tiles.lattice import HEXAGON_STEPS
from kletka.tiles.sets import BLANK, KALIKO, KALIKO_COLOURS
from kletka.tiles.tile import cross

WIDTH = 128
WRAP = WIDTH * WIDTH - 1
CLOSED = -1
# A path's record. WORTH is its points if it scored and were open, and SCORE what it earns in this turn.
HEAD, TAIL, COLOUR, WORTH, CROSSED, FLAGS, SCORE = range(7)
RECORD = 8
#: The room that a tile's three records take. Before the first tile's comes the empty record, 0.
TILE = 3 * RECORD
# FLAGS: it has an old part; it joins two old ends; a search is done with it; then a bit for each new tile.
OLD, JOINED, DONE, NEW = 1, 2, 4, 8

FACES = (BLANK, *sorted(position for tile in KALIKO for position in tile.positions))
FACE_NUMBERS = {face: number for number, face in enumerate(FACES)}


def _segments() -> Numbers:
    """For each face's three segments: its two sides, its colour from 1, and the bits of its crossings."""
    rows, used = np.zeros((len(FACES), 3, 4), np.int64), Counter[str]()
    for tile in KALIKO:
        for face in tile.positions:
            row, count = rows[FACE_NUMBERS[face]], used.copy()
            for i, ((a, b), colour) in enumerate(zip(face.pairs, face.colours, strict=True)):
                row[i] = a - 1, b - 1, KALIKO_COLOURS.index(colour) + 1, 0
            for i, j in combinations(range(3), 2):
                if face.colours[i] == face.colours[j] and cross(face.pairs[i], face.pairs[j]):
                    row[[i, j], 3] |= 1 << count[face.colours[i]]
                    count[face.colours[i]] += 1
        used = count
    return rows.reshape(-1, 4).T.copy()


ONE_SIDE, OTHER_SIDE, COLOURS, CROSSINGS = _segments()
#: What takes a cell's first port to the port that faces each of its sides.
ACROSS = np.array([8 * (dx + WIDTH * dy) + (side + 3) % 6 for side, (dx, dy) in enumerate(HEXAGON_STEPS)])
PORTS = 8 * WRAP + 7


class Survey(NamedTuple):
    """The old tiles. Their records end at `top`, and `richest` lists their open paths by falling worth."""

    arriving: NDArray[np.int16]
    paths: Numbers
    top: int
    richest: Numbers


@inlined
def far_end(paths: Numbers, path: int, port: int) -> int:
    """Where a segment that leaves its cell by `port` comes out, after following the `path` that is there."""
    return paths[path + HEAD] + paths[path + TAIL] - port if path else (port & ~7) + ACROSS[port & 7] & PORTS  # type: ignore[no-any-return]


@inlined
def lay(table: Survey, n: int, cell: int, face: int, head: int, tail: int) -> tuple[int, int, int, int]:
    """Lay the turn's tile `n`, from 0, and follow the path whose ends were `head` and `tail`.

    Returns the points gained on all paths, and that path's flags and ends; `head` is CLOSED if it closed.
    """
    arriving, paths, top, _ = table
    gain, flags = 0, 0
    for i in range(3):
        new, segment = top + TILE * n + RECORD * i, 3 * face + i
        here, there = 8 * cell + ONE_SIDE[segment], 8 * cell + OTHER_SIDE[segment]
        one, other = int64(arriving[here]), int64(arriving[there])
        first, second = paths[one + FLAGS], paths[other + FLAGS]
        paths[new + FLAGS] = joined = first | second | NEW << n | (first & second & OLD) * JOINED
        if one and one == other:
            worth = paths[one + WORTH] + 1 + CROSSING * bits.count(paths[one + CROSSED] & CROSSINGS[segment])
            paths[new + SCORE] = 2 * worth if joined & JOINED else 0
            gain += paths[new + SCORE] - paths[one + SCORE]
            paths[new + HEAD] = paths[new + TAIL] = start = end = CLOSED
        else:
            first, second = paths[one + CROSSED], paths[other + CROSSED]
            crossings = bits.count(first & second | (first | second) & CROSSINGS[segment])
            paths[new + WORTH] = worth = paths[one + WORTH] + paths[other + WORTH] + 1 + CROSSING * crossings
            paths[new + CROSSED], paths[new + COLOUR] = first ^ second ^ CROSSINGS[segment], COLOURS[segment]
            paths[new + SCORE] = worth if joined & JOINED else 0
            gain += paths[new + SCORE] - paths[one + SCORE] - paths[other + SCORE]
            paths[new + HEAD] = start = far_end(paths, one, here)
            paths[new + TAIL] = end = far_end(paths, other, there)
            arriving[start] = arriving[end] = new
        if head == here or head == there:  # noqa: SIM109 (quicker compiled)
            head, flags = end if head == here else start, joined
        if tail == here or tail == there:  # noqa: SIM109
            tail, flags = end if tail == here else start, joined
    return gain, flags, head, tail


@inlined
def lift(table: Survey, n: int, cell: int, face: int) -> None:
    """Take back the turn's last tile, `n`."""
    arriving, paths, top, _ = table
    for i in range(2, -1, -1):
        new, segment = top + TILE * n + RECORD * i, 3 * face + i
        if paths[new + HEAD] != CLOSED:
            arriving[paths[new + HEAD]] = arriving[8 * cell + ONE_SIDE[segment]]
            arriving[paths[new + TAIL]] = arriving[8 * cell + OTHER_SIDE[segment]]


@kernel_with(_nrt=False)
def lay_slowly(table: Survey, n: int, cell: int, face: int) -> None:
    """`lay` as a call, which is quicker to compile."""
    lay(table, n, cell, face, CLOSED, CLOSED)


@inlined
def is_whole(table: Survey, path: int, cell: int) -> bool:
    """Whether a record made by the tile at `cell` was not then joined into another of that tile's."""
    return table.paths[path + HEAD] >> 3 != cell and table.paths[path + TAIL] >> 3 != cell  # type: ignore[no-any-return]


@kernel
def survey(old: Numbers) -> Survey:
    """`old` has a row of (cell, face) for each tile."""
    arriving, paths = np.zeros(PORTS + 1, np.int16), np.zeros(RECORD + TILE * (len(old) + HAND), np.int64)
    richest, count, top = np.zeros(3 * len(old), np.int64), 0, RECORD + TILE * len(old)
    for i in range(len(old)):
        lay_slowly(Survey(arriving, paths, RECORD + TILE * i, richest), int64(0), old[i, 0], old[i, 1])
    for i in range(6 * len(old)):
        arriving[8 * old[i // 6, 0] + i % 6] = 0
    for path in range(RECORD, top, RECORD):
        head, tail = paths[path + HEAD], paths[path + TAIL]
        paths[path + FLAGS] = OLD
        if head != CLOSED and arriving[head] == path and arriving[tail] == path:
            place = count
            while place and paths[richest[place - 1] + WORTH] < paths[path + WORTH]:
                richest[place], place = richest[place - 1], place - 1
            richest[place], count = path, count + 1
    return Survey(arriving, paths, top, richest[:count])
