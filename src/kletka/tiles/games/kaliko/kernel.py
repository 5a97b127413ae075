"""The search for Kaliko's plays, on a `paths.Survey`.

A play is grown along its main path: from an open end of an old path, lay each tile that matches at the
path's head; once the path has joined another old end, its tail may be extended too.

An *option* is a tile of the hand in one position: bit 6 * slot + position of a mask. A *play* is a row: its
MERIT, POINTS, COUNT of tiles and the mask of the slots USED, then from LAYS a cell and a face for each tile.
Merit is tenths of a point, plus a `bonus` that is looked up by that mask.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import Numbers, bits, inlined, int64, kernel, kernel_with
from kletka.tiles.games.kaliko.paths import (
    ACROSS,
    CLOSED,
    COLOUR,
    COLOURS,
    DONE,
    FACE_NUMBERS,
    FACES,
    FLAGS,
    HEAD,
    JOINED,
    NEW,
    OLD,
    ONE_SIDE,
    OTHER_SIDE,
    PORTS,
    RECORD,
    TAIL,
    TILE,
    Survey,
    is_whole,
    lay,
    lay_slowly,
    lift,
)
from kletka.tiles.games.kaliko.scoring import HAND

MERIT, POINTS, COUNT, USED, LAYS = range(5)
PLAY = LAYS + 2 * HAND
# The search's frame for one tile: what was true before it was laid, where it goes and what is left to try.
AT, OTHER_END, SCORED, SCORES, TAKEN, SPARE, LOOSE, AT_TAIL, OPTIONS, FACE = range(10)
FRAME = 10
# A hand's table: each option's face; the options with a colour, or any, at a side; those that join two sides.
FITTING, LEADING, HAND_TABLE = 42, 66, 102

POSITIONS = np.array([([FACE_NUMBERS[p] for p in face.positions] + [0] * 6)[:6] for face in FACES]).ravel()
FOUND = -1
UNLIMITED = 1 << 60


class Reach(NamedTuple):
    """How far a search goes: plays of up to `most` tiles, until `effort` tiles have been tried.

    A tile is *loose* if it is laid touching only one other. Nearly anything fits there, so such tiles are
    most of the work, though seldom of the points. A play may have `loose` of them.
    """

    most: int
    loose: int
    effort: int


class Best(NamedTuple):
    """`plays` is a hash table that keeps the play of most merit for each main path and set of tiles."""

    plays: Numbers
    bonus: Numbers


@kernel
def options_of(hand: Numbers) -> Numbers:
    options = np.zeros(HAND_TABLE, np.int64)
    for option in range(6 * len(hand)):
        options[option] = face = POSITIONS[6 * hand[option // 6] + option % 6]
        for segment in range(3 * face, 3 * face + 3 if face else 0):
            for way in range(2):
                side = ONE_SIDE[segment] if way else OTHER_SIDE[segment]
                options[FITTING + 4 * side] |= 1 << option
                options[FITTING + 4 * side + COLOURS[segment]] |= 1 << option
                options[LEADING + 5 * side + ONE_SIDE[segment] + OTHER_SIDE[segment]] |= 1 << option
    return options


@inlined
def _arrivals(table: Survey, cell: int) -> int:
    colours = 0
    for side in range(6):
        colours |= 1 << table.paths[table.arriving[8 * cell + side] + COLOUR]
    return colours


@inlined
def _open(table: Survey, options: Numbers, frames: Numbers, n: int, reach: Reach, hasty: bool) -> None:
    """Find the options worth trying for tile `n`. If `hasty`, one stands for all that would score alike."""
    arriving, paths = table.arriving, table.paths
    frame = FRAME * n
    at, fitting, touching, colours, pairs = frames[frame + AT], frames[frame + SPARE], 0, 0, 0
    for side in range(6):
        colour = paths[arriving[at & ~7 | side] + COLOUR]
        fitting &= options[FITTING + 4 * side + colour]
        touching += colour > 0
        pairs |= colours & 1 << colour
        colours |= 1 << colour
    frames[frame + FRAME + LOOSE] = frames[frame + LOOSE] + (touching == 1)
    colour, left = paths[arriving[at] + COLOUR], reach.most - n
    if frames[frame + FRAME + LOOSE] > reach.loose:
        fitting = 0
    elif frames[frame + SCORES]:
        if hasty and left == 1 and pairs < 2:
            fitting &= -fitting
    elif fitting and not pairs >> colour & 1 and (left <= 2 or frames[frame + FRAME + LOOSE] == reach.loose):
        # The path cannot be joined here, so the next cell has to join it, or at least not be loose.
        wanted, leading = 1 << colour if left == 2 else 14, 0
        for side in range(6 if left > 1 else 0):
            onward = fitting & options[LEADING + 6 * (at & 7) + side]
            if onward and _arrivals(table, ((at & ~7) + ACROSS[side] & PORTS) >> 3) & wanted:
                leading |= onward
        fitting = leading
    frames[frame + OPTIONS] = fitting


@kernel_with(_nrt=False)
def grow(table: Survey, options: Numbers, frames: Numbers, laid: int, reach: Reach, best: Best) -> int:
    """Try every play that goes on from frame `laid`, and return how many tiles were tried.

    If `best` has no rows, the search returns FOUND at the first play instead.
    """
    (plays, bonus), n, tried = best, laid, 0
    rows, fresh = len(plays) // PLAY, True
    while True:
        frame = FRAME * n
        if fresh:
            _open(table, options, frames, n, reach, rows <= 1)
        untried = 0 if tried == FOUND or tried > reach.effort else frames[frame + OPTIONS]
        if not untried:
            fresh = frames[frame + SCORES] > frames[frame + AT_TAIL]
            if fresh:
                frames[frame + AT], frames[frame + OTHER_END] = frames[frame + OTHER_END], frames[frame + AT]
                frames[frame + AT_TAIL] = 1
            elif n == laid:
                return tried
            else:
                n -= 1
                lift(table, n, frames[FRAME * n + AT] >> 3, frames[FRAME * n + FACE])
            continue

        option, cell = bits.lowest(untried), frames[frame + AT] >> 3
        frames[frame + OPTIONS], frames[frame + FACE] = untried & untried - 1, options[option]
        gain, flags, head, tail = lay(
            table, n, cell, options[option], frames[frame + AT], frames[frame + OTHER_END]
        )
        points, taken = frames[frame + SCORED] + gain, frames[frame + TAKEN] | 1 << option // 6
        tried += 1
        if flags & (JOINED | DONE) == JOINED:
            row = PLAY * (
                ((head + tail) * 40503 + head * tail + points * 977 * (head < 0) >> 3) + taken * 7919
                & rows - 1
            )
            if not rows:
                tried = FOUND
            elif 10 * points + bonus[taken] > plays[row + MERIT]:
                plays[row + MERIT], plays[row + POINTS] = 10 * points + bonus[taken], points
                plays[row + COUNT], plays[row + USED] = n + 1, taken
                for i in range(n + 1):
                    plays[row + LAYS + 2 * i] = frames[FRAME * i + AT] >> 3
                    plays[row + LAYS + 2 * i + 1] = frames[FRAME * i + FACE]
        fresh = head != CLOSED and n + 1 < reach.most and not flags & DONE
        if fresh:
            n, then = n + 1, frame + FRAME
            frames[then + AT], frames[then + OTHER_END], frames[then + AT_TAIL] = (
                head,
                tail,
                frames[frame + AT_TAIL],
            )
            frames[then + SCORED], frames[then + SCORES], frames[then + TAKEN] = points, flags >> 1 & 1, taken
            frames[then + SPARE] = frames[frame + SPARE] & ~(63 << option // 6 * 6)
        else:
            lift(table, n, cell, options[option])


@kernel
def explore(table: Survey, hand: Numbers, reach: Reach, best: Best) -> int:
    """Fill `best`, growing from the richest old path first. Returns the effort left, negative if none.

    A play is found from the richest old path on its main path, so the others need not meet that one again.
    """
    paths, options, effort = table.paths, options_of(hand), reach.effort
    frames, most = np.zeros(FRAME * (HAND + 1), np.int64), min(reach.most, len(hand))
    for path in table.richest:
        for way in range(2 if effort >= 0 else 0):
            frames[AT], frames[OTHER_END], frames[SPARE] = (
                paths[path + HEAD + way],
                paths[path + TAIL - way],
                -1,
            )
            effort -= grow(table, options, frames, int64(0), Reach(most, reach.loose, effort), best)
        paths[path + FLAGS] = OLD | DONE
    for path in table.richest:
        paths[path + FLAGS] = OLD
    return effort


@kernel
def completable(table: Survey, new: Numbers, hand: Numbers, lays: Numbers, effort: int) -> NDArray[np.bool_]:
    """Whether each of `lays`, with the `new` tiles, lies on an old path that scores or can be made to.

    A row of `lays` is a cell, a face, and the tile's place in the hand. A lay that takes more than its share
    of `effort` to refute passes. The new tiles are left on `table`.
    """
    paths, options, laid = table.paths, options_of(hand), len(new) + 1
    frames, found = np.zeros(FRAME * (HAND + 1), np.int64), np.zeros(len(lays), np.bool_)
    first_only = Best(np.zeros(0, np.int64), np.zeros(0, np.int64))
    for i in range(len(new)):
        lay_slowly(table, i, new[i, 0], new[i, 1])
    frame, records, wanted = FRAME * laid, table.top + TILE * len(new), (NEW << laid) - NEW | OLD
    for k in range(len(lays)):
        lay_slowly(table, len(new), lays[k, 0], lays[k, 1])
        frames[frame + SPARE] = ~(63 << 6 * lays[k, 2])
        share = left = effort // (len(lays) - k)
        for most in range(laid, laid + len(hand)):  # short ways first, since most joins are near
            for i in range(6):
                path, way = records + RECORD * (i >> 1), i & 1
                if (
                    found[k]
                    or paths[path + FLAGS] & wanted != wanted
                    or not is_whole(table, path, lays[k, 0])
                ):
                    continue
                if most == laid:
                    found[k] = paths[path + FLAGS] & JOINED > 0
                else:
                    frames[frame + AT], frames[frame + OTHER_END] = (
                        paths[path + HEAD + way],
                        paths[path + TAIL - way],
                    )
                    tried = grow(table, options, frames, laid, Reach(most, HAND, left), first_only)
                    left -= tried
                    found[k] = tried == FOUND or left < 0
        effort -= share - max(left, 0)
        lift(table, len(new), lays[k, 0], lays[k, 1])
    return found
