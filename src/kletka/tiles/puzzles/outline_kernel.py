"""Finds the *outlines* of a loop: the closed walks without a hole that given tiles could make.

Seen only in the loop's colour, a tile is a straight, a bend or a corner: its *kind* is 0, 1 or 2, the
number of sixths of a circle by which it turns the walk. Walk anticlockwise. Since there is no hole,
every cell on the left belongs to the loop too, and these are reached last seen, first visited. So the
walk keeps a stack of *owed* cells, whose top is always a neighbour. A step either goes to that cell, or
turns further right and so comes to owe every cell that it sweeps past. Such a walk cannot fail to close.

Cells are indices into a square table. The search is resumable: its whole state is in its arguments.
"""

import numpy as np
from numpy.typing import NDArray

from kletka.kernels import Numbers, kernel
from kletka.kernels.bits import WORD

FOUND, EXHAUSTED, PAUSED = range(3)
# A row of `walk`: the step's cell, heading on arrival and turn, the turns not yet tried (bit 2 + turn),
# the greatest turn, which goes straight to the owed cell, and the cells and turning so far.
CELL, HEADING, TURN, UNTRIED, SHARPEST, SPARE, OWING, TURNED = range(8)
# A row of `table`: whether the cell is visited or owed, the cell under it on the stack, 1 if it is not
# yet known to be part of the loop, 1 if no tile lies there, and for each heading the turns it allows.
CLAIMED, UNDER, UNKNOWN, EMPTY, ALLOWED = range(5)
NEW, BACK = -1, 3


@kernel
def next_outline(
    walk: Numbers, table: Numbers, steps: Numbers, kinds: Numbers, dice: NDArray[np.uint64], effort: int
) -> tuple[int, int]:
    """Go on to the next outline, for at most `effort` steps. Returns what happened and the steps taken.

    `kinds` has the unused tiles of each kind: those in hand, then those on the table. The last row of
    `walk` keeps the depth between calls.
    """
    length = len(walk) - 1
    depth = walk[-1, 0]
    for taken in range(effort):
        cell, heading, sharpest = walk[depth, CELL], walk[depth, HEADING], walk[depth, SHARPEST]
        hand = 1 - table[cell, EMPTY]
        owed = cell + steps[(heading + sharpest) % 6]
        turn = walk[depth, TURN]

        if walk[depth, UNTRIED] == NEW:
            untried, spare = 0, walk[depth, SPARE]
            for turn in range(sharpest, -3, -1):
                if turn < sharpest:
                    swept = cell + steps[(heading + turn) % 6]
                    spare -= table[swept, UNKNOWN]
                    # A new branch of the outline has to end in a corner.
                    if table[swept, CLAIMED] or spare < 0 or kinds[0, 2] + kinds[1, 2] == 0:
                        break
                if turn < BACK and kinds[hand, abs(turn)]:
                    untried |= 1 << (turn + 2)
            walk[depth, UNTRIED] = untried & table[cell, ALLOWED + heading]
        else:  # take back the turn tried last
            kinds[hand, abs(turn)] += 1
            for past in range(turn, sharpest):
                table[cell + steps[(heading + past) % 6], CLAIMED] = 0

        if walk[depth, UNTRIED] == 0:
            depth -= 1
            if depth < 0:
                return EXHAUSTED, taken + 1
            continue

        # Draw a turn as one would draw a tile, leaning left as the owed cells outnumber the spare ones.
        lean = (0.5 + walk[depth, OWING]) / (1.0 + np.sqrt(1.0 * walk[depth, SPARE]))
        lean = min(max(lean, 0.8), 2.0)
        # Not `lean**choice`, which Python and compiled code round differently. A straight goes two ways.
        leanings = 1 / (lean * lean), 1 / lean, 2.0, lean, lean * lean
        total = 0.0
        for choice in range(-2, 3):
            if walk[depth, UNTRIED] >> (choice + 2) & 1:
                weight = kinds[hand, abs(choice)] * leanings[choice + 2]
                total += weight
                # Not `dice.draw`, which gives other numbers: a seed keeps its loop.
                dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407) & WORD
                if (dice[0] >> np.uint64(40)) * total <= weight * (1 << 24):
                    turn = choice
        walk[depth, TURN] = turn
        walk[depth, UNTRIED] ^= 1 << (turn + 2)
        kinds[hand, abs(turn)] -= 1
        spare = walk[depth, SPARE]
        for past in range(sharpest - 1, turn - 1, -1):
            swept = cell + steps[(heading + past) % 6]
            table[swept, CLAIMED], table[swept, UNDER] = 1, owed
            spare -= table[swept, UNKNOWN]
            owed = swept

        heading = (heading + turn) % 6
        turned = walk[depth, TURNED] + turn
        if owed == walk[0, CELL]:
            if depth == length - 1 and _is_solid(walk, table, steps):
                walk[-1, 0] = depth
                return FOUND, taken + 1
        elif 6 - turned <= kinds[0, 1] + kinds[1, 1] + 2 * (kinds[0, 2] + kinds[1, 2]):
            owing = walk[depth, OWING] + sharpest - turn - 1
            sharpest = 2
            while owed + steps[(heading + sharpest) % 6] != table[owed, UNDER]:
                sharpest -= 1
            depth += 1
            walk[depth, CELL], walk[depth, HEADING], walk[depth, UNTRIED] = owed, heading, NEW
            walk[depth, SHARPEST], walk[depth, SPARE] = sharpest, spare
            walk[depth, OWING], walk[depth, TURNED] = owing, turned
    walk[-1, 0] = depth
    return PAUSED, effort


@kernel
def _is_solid(walk: Numbers, table: Numbers, steps: Numbers) -> bool:
    """Euler's formula: cells - touching pairs + touching triples is 1 less the number of holes."""
    sixfold = 0
    for depth in range(len(walk) - 1):
        cell = walk[depth, CELL]
        sixfold += 6
        for side in range(6):
            sixfold += table[cell + steps[side], CLAIMED] * (2 * table[cell + steps[side - 1], CLAIMED] - 3)
    return sixfold == 6
