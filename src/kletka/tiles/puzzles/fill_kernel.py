"""Fills an outline with tiles so that touching sides match.

An *option* is a tile in one position along the path: a bend or a corner has one, a straight two. A set
of options is a bit mask. Each cell keeps the options left to it, and the cell with the fewest is filled
next. Sides are counted from the heading on which the path arrives, so one table serves every cell.
"""

import numpy as np

from kletka.kernels import Numbers, kernel
from kletka.kernels.bits import count, lowest

_FILLED = 1 << 62


@kernel
def fill(
    outline: Numbers,
    steps: Numbers,
    options: Numbers,
    showing: Numbers,
    tile_of: Numbers,
    stock: Numbers,
    period: int,
    laid: Numbers,
    find_one: bool,
    effort: int,
) -> tuple[int, int]:
    """Count the fillings, or find one and leave its options in `laid`. Returns them and the effort left.

    `outline` has rows of cell, heading and turn, and `options` what each cell may take. `showing[turn + 2,
    side, colour]` is the options with that colour on that side, and `stock` the copies of each tile. If the
    outline repeats after `period` cells, fillings that differ by such a turn of the table count once.
    """
    length = len(options)
    beside = _neighbours(outline[:length], steps)
    stock = stock.copy()
    same_tile = np.zeros(len(stock), np.int64)
    for option in range(len(tile_of)):
        same_tile[tile_of[option]] |= 1 << option
    left = np.empty((length + 1, length), np.int64)
    for cell in range(length):
        left[0, cell] = options[cell]
    order, untried = np.empty(length, np.int64), np.empty(length, np.int64)

    found, depth, deeper = 0, 0, True
    while depth >= 0 and effort > 0:
        if deeper:
            order[depth] = _tightest(left[depth])
            untried[depth] = left[depth, order[depth]]
        else:
            stock[tile_of[laid[order[depth]]]] += 1
        cell, deeper = order[depth], False
        if untried[depth] == 0:
            depth -= 1
            continue
        effort -= 1

        # Plentiful tiles go first, which keeps the widest choice for the last cells.
        rest, option = untried[depth], -1
        while rest:
            candidate = lowest(rest)
            if option < 0 or stock[tile_of[candidate]] > stock[tile_of[option]]:
                option = candidate
            rest &= rest - 1
        untried[depth] ^= 1 << option
        laid[cell], tile = option, tile_of[option]
        stock[tile] -= 1

        if depth == length - 1:
            found += _is_least(laid, period)
            if find_one:
                break
            continue
        kept = -1 if stock[tile] else ~same_tile[tile]
        for other in range(length):
            left[depth + 1, other] = left[depth, other] & kept
        left[depth + 1, cell] = _FILLED
        for side in range(6):
            other = beside[cell, side]
            if other >= 0 and left[depth + 1, other] != _FILLED:
                here = showing[outline[cell, 2] + 2, (side - outline[cell, 1]) % 6]
                colour = 0
                while not here[colour] >> option & 1:
                    colour += 1
                left[depth + 1, other] &= showing[
                    outline[other, 2] + 2, (side + 3 - outline[other, 1]) % 6, colour
                ]
        if _may_go_on(left[depth + 1], stock, same_tile):
            depth, deeper = depth + 1, True
    return found, effort


@kernel
def _neighbours(outline: Numbers, steps: Numbers) -> Numbers:
    beside = np.empty((len(outline), 6), np.int64)
    for cell in range(len(outline)):
        for side in range(6):
            beside[cell, side] = -1
            for other in range(len(outline)):
                if outline[other, 0] == outline[cell, 0] + steps[side]:
                    beside[cell, side] = other
    return beside


@kernel
def _tightest(left: Numbers) -> int:
    best, fewest = 0, 64
    for cell in range(len(left)):
        if left[cell] != _FILLED and count(left[cell]) < fewest:
            best, fewest = cell, count(left[cell])
    return best


@kernel
def _may_go_on(left: Numbers, stock: Numbers, same_tile: Numbers) -> bool:
    """Whether every cell still has a tile, and every tile a cell."""
    anywhere = 0
    for options in left:
        if options == 0:
            return False
        anywhere |= options
    homeless = 0
    for tile in range(len(stock)):
        homeless += stock[tile] > 0 and anywhere & same_tile[tile] == 0
    return homeless == 0


@kernel
def _is_least(laid: Numbers, period: int) -> bool:
    for shift in range(period, len(laid), period):
        for cell in range(len(laid)):
            difference = laid[(cell + shift) % len(laid)] - laid[cell]
            if difference < 0:
                return False
            if difference > 0:
                break
    return True
