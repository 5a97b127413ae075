"""Slow, obvious versions of the census and the puzzle solvers."""

from itertools import product

from kletka.tiles import HEXAGONS, TANTRIX, Board, Placement, Tile
from kletka.tiles.sets import pairings


def all_tiles(sides, entries, reflections=False, colours=()):
    tiles = [Tile(pairs, sides) for pairs in pairings(tuple(range(1, sides * entries + 1)))]
    if colours:
        tiles = [tile.coloured(*each) for tile in tiles for each in product(colours, repeat=len(tile.pairs))]
    if reflections:
        return sorted({min(tile.canonical, tile.reflected().canonical) for tile in tiles})
    return sorted({tile.canonical for tile in tiles})


def turned(board):
    return Board({(-y, x + y): tile.rotated() for (x, y), tile in board.items()})


def shape(board):
    """What is left of a board when shifts and turns of the table are forgotten."""
    views = []
    for _ in range(6):
        board = turned(board)
        a, b = min(board)
        views.append(tuple(sorted(((x - a, y - b), tile) for (x, y), tile in board.items())))
    return min(views)


def loops(numbers, colour):
    """Every loop with the first tile unturned at the origin, laid tile by tile along the path."""

    def extend(board, hand, cell, entry):
        if not hand:
            if cell == origin and not board.holes:
                yield board
            return
        for number in set(hand):
            rest = list(hand)
            rest.remove(number)
            for tile in TANTRIX[number].turns:
                if tile.colour(entry) == colour and board.fits(cell, tile):
                    yield from extend(board.place(cell, tile), rest, *HEXAGONS.across(cell, tile.exit(entry)))

    origin, first = (0, 0), TANTRIX[numbers[0]]
    side = first.pairs[first.colours.index(colour)][0]
    return list(extend(Board({origin: first}), numbers[1:], *HEXAGONS.across(origin, side)))


def is_loop(board, numbers, colour):
    return (
        sorted(tile.canonical for tile in board.values()) == sorted(TANTRIX[n].canonical for n in numbers)
        and not any(board.clashes(cell, tile) for cell, tile in board.items())
        and [path.closed for path in board.paths if path.colour == colour] == [True]
        and not board.holes
    )


def serpents(card):
    """The solutions of a card: at the first open end, try every piece in every way nearby."""

    def extend(layout):
        ends = {port for piece, at in layout.items() for port in card.kit[piece].ends(at)}
        open_ends = sorted(port.facing() for port in ends if port.facing() not in ends)
        if not open_ends:
            if len(layout) == len(card.kit):
                yield frozenset((p, frozenset(card.kit[p].ends(at))) for p, at in layout.items())
            return
        x, y = open_ends[0].cell
        for piece, dx, dy, turn in product(card.hand(layout), (-1, 0, 1), (-1, 0, 1), range(4)):
            at = Placement((x + dx, y + dy), turn)
            if open_ends[0] in card.kit[piece].ends(at) and not card.clashes(layout | {piece: at}):
                yield from extend(layout | {piece: at})

    return set(extend({0: Placement((0, 0), 0)}))
