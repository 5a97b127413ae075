"""Tantrix playouts.

Every player makes the placement that does most for the squared lengths of their own lines, and least for
their rivals'. Paths are kept by union-find, so a placement is judged without walking any.

A *face* is 6 * tile + turn, and a *ring* is six colours, from 1, of 3 bits each. A *cell* is x + 64 y
modulo 64², which no table of 56 tiles can wrap. A *segment* is 4 * (the order in which its tile was laid,
from 1) + its colour - 1. The whole game is one array, so that a playout starts with one copy:

- `game[cell]`: the ring that arrives there; from bit 18 how many tiles touch; from bit 21 its tile's order.
- The rest lies at the offsets named below.
"""

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import Numbers, int64, kernel
from kletka.kernels.dice import Dice, roll, shuffle
from kletka.tiles.games.tantrix.rules import HAND, TILES
from kletka.tiles.lattice import HEXAGON_STEPS
from kletka.tiles.sets import TANTRIX_COLOURS

TILE_COUNT = len(TILES)
WIDTH = 64
WRAP = WIDTH * WIDTH - 1
TOUCH, ORDER = 18, 21
ARRIVING = (1 << TOUCH) - 1

PARENT = WRAP + 1  # of each segment
LENGTH = PARENT + 228  # of each root segment's path
SPACES = LENGTH + 228  # the empty cells that touch a tile
HANDS = SPACES + 232  # HAND places for each seat
HELD = HANDS + 4 * HAND  # how many tiles each seat has
OWNER = HELD + 4  # for each colour from 1, its seat or -1
BEST = OWNER + 5  # for each colour, its score
SEATS, SEAT, MOVED_FREELY, LAID, SPACE_COUNT, IN_BAG, SIZE = range(BEST + 5, BEST + 12)

FACES = tuple(position for tile in TILES for position in tile.turns)
#: For each face, three of (side, side, colour), with sides from 0.
SEGMENTS = np.array(
    [
        [
            (a - 1, b - 1, TANTRIX_COLOURS.index(c) + 1)
            for (a, b), c in zip(face.pairs, face.colours, strict=True)
        ]
        for face in FACES
    ]
)
RING = ((SEGMENTS[..., 2] << 3 * SEGMENTS[..., 0]) + (SEGMENTS[..., 2] << 3 * SEGMENTS[..., 1])).sum(axis=1)
STEP = np.array([dx + WIDTH * dy for dx, dy in HEXAGON_STEPS])
NO_MOVE = -1
#: How many spaces a playout looks at for a free move.
LOOKS = 3
#: A playout won by so many points counts as 73% of a win. Margins say more than bare results.
NARROW_WIN = 2.0

Game = NDArray[np.int32]


@kernel
def path_across(game: Game, cell: int, side: int, colour: int) -> int:
    """The root segment of the path that arrives at a side, or 0, whose length is 0, if none does."""
    order = game[(cell + STEP[side]) & WRAP] >> ORDER
    root = 4 * order + colour - 1 if order else 0
    while game[PARENT + root]:
        root = game[PARENT + root]
    return root


@kernel
def lay(game: Game, cell: int, face: int) -> None:
    game[LAID] += 1
    for k in range(3):
        colour = SEGMENTS[face, k, 2]
        one = path_across(game, cell, SEGMENTS[face, k, 0], colour)
        other = path_across(game, cell, SEGMENTS[face, k, 1], colour)
        a, b = game[LENGTH + one], game[LENGTH + other]
        if one and one == other:
            game[BEST + colour] = max(game[BEST + colour], 2 * (a + 1))
            continue
        segment = 4 * game[LAID] + colour - 1
        root = one if a > b else other if b else segment
        for part in (one, other, segment):
            if part and part != root:
                game[PARENT + part] = root
        game[LENGTH + root] = a + b + 1
        game[BEST + colour] = max(game[BEST + colour], a + b + 1)
    for i in range(game[SPACE_COUNT]):
        if game[SPACES + i] == cell:
            game[SPACE_COUNT] -= 1
            game[SPACES + i] = game[SPACES + game[SPACE_COUNT]]
            break
    game[cell] = game[LAID] << ORDER
    for side in range(6):
        near = (cell + STEP[side]) & WRAP
        if not game[near]:
            game[SPACES + game[SPACE_COUNT]] = near
            game[SPACE_COUNT] += 1
        if not game[near] >> ORDER:
            game[near] += (RING[face] >> 3 * side & 7) << 3 * ((side + 3) % 6) | 1 << TOUCH


@kernel
def barred_colours(game: Game, cell: int) -> int:
    """A ring of the colours that would make one-colour spaces, or -1 if the restrictions close the cell."""
    barred, forced = 0, game[cell] >> TOUCH >= 3
    for side in range(6):
        near = (cell + STEP[side]) & WRAP
        touching = game[near] >> TOUCH
        if touching == 2:
            ring = game[near] & ARRIVING
            while not ring & 7:
                ring >>= 3
            colour = ring & 7
            ring >>= 3
            while not ring & 7:
                ring >>= 3
            if ring == colour:
                barred |= colour << 3 * side
        while touching == 2 and not forced:  # along a straight side, which a forced space would control
            near = (near + STEP[side]) & WRAP
            touching = game[near] >> TOUCH
        if 3 <= touching <= 6:
            return -1
    return barred


@kernel
def gain(game: Game, cell: int, face: int) -> int:
    """How much the seat to act likes a placement."""
    total = 0
    for k in range(3):
        colour = SEGMENTS[face, k, 2]
        if game[OWNER + colour] < 0:
            continue
        one = path_across(game, cell, SEGMENTS[face, k, 0], colour)
        other = path_across(game, cell, SEGMENTS[face, k, 1], colour)
        a, b = game[LENGTH + one], game[LENGTH + other]
        change = (a + b + 1) ** 2 - a * a - b * b
        if one and one == other:  # a loop cannot grow, so a small one only wastes its line
            counts = 2 * (a + 1) > game[BEST + colour] + (TILE_COUNT - game[LAID]) // 4
            change = counts * 4 * (a + 1) ** 2 - a * a
        total += change * (game[SEATS] - 1 if game[OWNER + colour] == game[SEAT] else -1)
    return total


@kernel
def choose(game: Game, dice: Dice, least_touching: int, looks: int) -> int:
    """The best placement, as 512 * cell + face, in `looks` spaces that touch at least so many tiles."""
    best, best_gain, hand = NO_MOVE, -(1 << 30), HANDS + HAND * game[SEAT]
    count = game[SPACE_COUNT]
    first = roll(dice, count)
    for i in range(first, first + count):
        cell = game[SPACES + (i if i < count else i - count)]
        if game[cell] >> TOUCH < least_touching:
            continue
        barred = barred_colours(game, cell) if game[IN_BAG] else 0
        if barred < 0:
            continue
        need = game[cell] & ARRIVING
        mask = ((need | need >> 1 | need >> 2) & 0o111111) * 7
        for place in range(hand, hand + game[HELD + game[SEAT]]):
            for face in range(6 * game[place], 6 * game[place] + 6):
                if RING[face] & mask == need:
                    unlike = RING[face] ^ barred
                    if (unlike | unlike >> 1 | unlike >> 2) & 0o111111 == 0o111111:
                        liking = gain(game, cell, face)
                        if liking > best_gain:
                            best, best_gain = 512 * cell + face, liking
        looks -= 1
        if looks <= 0 and best != NO_MOVE:
            break
    return best


@kernel
def play_out(game: Game, bag: Numbers, dice: Dice, move: int, log: Numbers) -> int:
    """Make `move` and play to the end, drawing from the back of `bag`. Returns how many moves it logged."""
    made = 0
    while move != NO_MOVE:
        cell, face, seat = move >> 9, move & 511, game[SEAT]
        game[MOVED_FREELY] |= game[cell] >> TOUCH < 3
        lay(game, cell, face)
        place = HANDS + HAND * seat
        while game[place] != face // 6:
            place += 1
        if game[IN_BAG]:
            game[IN_BAG] -= 1
            game[place] = bag[game[IN_BAG]]
        else:
            game[HELD + seat] -= 1
            game[place] = game[HANDS + HAND * seat + game[HELD + seat]]
        log[made] = move
        made += 1
        for _ in range(game[SEATS] + 1):
            move = choose(game, dice, int64(3), int64(TILE_COUNT))
            if move == NO_MOVE and not game[MOVED_FREELY]:
                move = choose(game, dice, int64(1), int64(LOOKS))
                if game[IN_BAG]:
                    break
            if move != NO_MOVE:
                break
            game[SEAT], game[MOVED_FREELY] = (game[SEAT] + 1) % game[SEATS], 0
    return made


@kernel
def playouts(start: Game, unseen: Numbers, move: int, seed: int, count: int) -> float:
    """The sum, over `count` playouts, of the chance of winning for the seat that makes `move`."""
    game, dice = np.zeros(SIZE, np.int32), np.zeros(1, np.uint64)
    bag, log = np.zeros(TILE_COUNT, np.int64), np.zeros(TILE_COUNT, np.int64)
    total = 0.0
    for playout in range(count):
        for i in range(SIZE):
            game[i] = start[i]
        dice[0] = seed + playout
        shuffle(dice, unseen, bag)
        play_out(game, bag, dice, move, log)
        own, rival = 0, 0
        for colour in range(1, 5):
            if game[OWNER + colour] == start[SEAT]:
                own = game[BEST + colour]
            elif game[OWNER + colour] >= 0:
                rival = max(rival, game[BEST + colour])
        total += 1 / (1 + np.exp((rival - own) / NARROW_WIN))
    return total
