"""Tsuro playouts: deal the unseen tiles, and let everybody survive and knock others out when they can.

A *face* is 4 * tile + turn. A *port* is 8 * cell + entry, both from 0, and a marker is the port that it
faces, or OUT. The whole game is one small array, with its parts at the offsets named below.
"""

import numpy as np

from kletka.kernels import Numbers, kernel
from kletka.kernels.dice import Dice, roll, shuffle
from kletka.tiles.games.tsuro.rules import CELLS, HAND
from kletka.tiles.lattice import SQUARES, Cell
from kletka.tiles.sets import TSURO

TILE_COUNT = len(TSURO)
OUT = EMPTY = NOBODY = -1
# The faces of the cells come first.
MARKERS = len(CELLS)
HELD = MARKERS + 8
HANDS = HELD + 8
PILE = HANDS + 8 * HAND
SEATS, IN_PILE, DRAGON, LAID, SIZE = range(PILE + TILE_COUNT, PILE + TILE_COUNT + 5)


def port(cell: Cell, entry: int) -> int:
    return 8 * CELLS.index(cell) + entry - 1 if cell in CELLS else OUT


FACES = tuple(position for tile in TSURO for position in tile.turns)
EXIT = np.array([[face.exit(entry) - 1 for entry in range(1, 9)] for face in FACES])
ACROSS = np.array([port(*SQUARES.across(cell, entry, 2)) for cell in CELLS for entry in range(1, 9)])
STARTS = np.flatnonzero(ACROSS == OUT)


@kernel
def moved(game: Numbers, marker: int) -> int:
    while marker != OUT and game[marker >> 3] != EMPTY:
        marker = ACROSS[marker & ~7 | EXIT[game[marker >> 3], marker & 7]]
    return marker


@kernel
def choose(game: Numbers, dice: Dice, seat: int) -> int:
    """A random face among those that keep the seat in, put most rivals out, and leave it some room."""
    cell, best, best_merit = game[MARKERS + seat] >> 3, 0, -1
    options = 4 * game[HELD + seat]
    first = roll(dice, options)
    for i in range(first, first + options):
        option = i if i < options else i - options
        face = game[cell] = 4 * game[HANDS + HAND * seat + (option >> 2)] + (option & 3)
        own, merit = moved(game, game[MARKERS + seat]), 0
        if own != OUT:
            merit = 64
            for entry in range(0, 8, 2):
                beyond = ACROSS[own & ~7 | entry]
                merit |= beyond != OUT and game[beyond >> 3] == EMPTY
        for other in range(game[SEATS]):
            if other != seat and game[MARKERS + other] >> 3 == cell:
                merit += 2 * (moved(game, game[MARKERS + other]) == OUT)
        if merit > best_merit:
            best, best_merit = face, merit
    game[cell] = EMPTY
    return best


@kernel
def lay(game: Numbers, dice: Dice, seat: int, face: int) -> int:
    """Lay a tile, move the markers and draw. Returns the winners as a mask, or 0 if the game goes on."""
    seats, hand = game[SEATS], HANDS + HAND * seat
    game[game[MARKERS + seat] >> 3] = face
    game[LAID] += 1
    game[HELD + seat] -= 1
    for place in range(hand, hand + game[HELD + seat]):
        if game[place] == face >> 2:
            game[place] = game[hand + game[HELD + seat]]
    before, after = 0, 0
    for other in range(seats):
        before |= (game[MARKERS + other] != OUT) << other
        game[MARKERS + other] = moved(game, game[MARKERS + other])
        after |= (game[MARKERS + other] != OUT) << other
        while game[MARKERS + other] == OUT and game[HELD + other]:
            game[HELD + other] -= 1
            game[PILE + game[IN_PILE]] = game[HANDS + HAND * other + game[HELD + other]]
            game[IN_PILE] += 1
    if not after & after - 1 or game[LAID] == TILE_COUNT:
        return after if after else before

    drawer, content = seat if game[DRAGON] == NOBODY else game[DRAGON], 0
    game[DRAGON] = NOBODY
    while content < seats:
        content += 1
        if after >> drawer & 1 and game[HELD + drawer] < HAND:
            if not game[IN_PILE]:
                game[DRAGON] = drawer
                break
            place = PILE + roll(dice, game[IN_PILE])
            game[HANDS + HAND * drawer + game[HELD + drawer]] = game[place]
            game[HELD + drawer] += 1
            game[IN_PILE] -= 1
            game[place], content = game[PILE + game[IN_PILE]], 0
        drawer = drawer + 1 if drawer + 1 < seats else 0
    return 0


@kernel
def playouts(start: Numbers, unseen: Numbers, seat: int, face: int, seed: int, count: int) -> float:
    """The wins of `seat`, a shared win in part, in `count` playouts that begin with its laying `face`.

    Before the first tile `face` is EMPTY, and those who hold tiles but are still OUT stand at random.
    """
    game, dice, pile = np.zeros(SIZE, np.int64), np.zeros(1, np.uint64), np.zeros(TILE_COUNT, np.int64)
    total = 0.0
    for playout in range(count):
        for i in range(SIZE):
            game[i] = start[i]
        dice[0] = seed + playout
        shuffle(dice, unseen, pile)
        left = len(unseen)
        for other in range(game[SEATS]):
            for place in range(0 if other == seat else game[HELD + other]):
                left -= 1
                game[HANDS + HAND * other + place] = pile[left]
            while face == EMPTY and game[HELD + other] and game[MARKERS + other] == OUT:
                game[MARKERS + other] = STARTS[roll(dice, len(STARTS))]
                for earlier in range(other):
                    if game[MARKERS + earlier] == game[MARKERS + other]:
                        game[MARKERS + other] = OUT
        for i in range(left):
            game[PILE + i] = pile[i]
        game[IN_PILE] = left

        mover, winners = (NOBODY, 0) if face == EMPTY else (seat, lay(game, dice, seat, face))
        while not winners:
            mover = mover + 1 if mover + 1 < game[SEATS] else 0
            if game[HELD + mover]:
                winners = lay(game, dice, mover, choose(game, dice, mover))
        sharing = 0
        for other in range(game[SEATS]):
            sharing += winners >> other & 1
        total += (winners >> seat & 1) / sharing
    return total
