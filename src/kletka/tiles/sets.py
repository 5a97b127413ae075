"""The sets that games are played with, derived from their definitions."""

from collections.abc import Iterable, Iterator
from itertools import permutations, product

from kletka.tiles.tile import COLOURS, Colour, Pair, Tile


def pairings(entries: tuple[int, ...]) -> Iterator[tuple[Pair, ...]]:
    """Every way to join `entries` in pairs, least first."""
    if not entries:
        yield ()
    for i in range(1, len(entries)):
        for rest in pairings(entries[1:i] + entries[i + 1 :]):
            yield ((entries[0], entries[i]), *rest)


def _distinct(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted({tile.canonical for tile in tiles}))


HEXAGON_TILES = _distinct(Tile(pairs, 6) for pairs in pairings((1, 2, 3, 4, 5, 6)))

#: Every square with two entries a side.
TSURO = _distinct(Tile(pairs, 4) for pairs in pairings((1, 2, 3, 4, 5, 6, 7, 8)))

KALIKO_COLOURS: tuple[Colour, ...] = ("red", "white", "blue")
#: Every hexagon in every colouring with three colours. Psyche-Paths adds six blanks.
KALIKO = _distinct(
    tile.coloured(*colours) for tile in HEXAGON_TILES for colours in product(KALIKO_COLOURS, repeat=3)
)
#: A hexagon without paths, which matches everything.
BLANK = Tile((), 6)

TANTRIX_COLOURS: tuple[Colour, ...] = ("red", "yellow", "blue", "green")
# Three different colours out of four, on every hexagon but the one of three straights.
_TANTRIX_BY_RING = {
    position.ring: position
    for tile in HEXAGON_TILES
    if tile.code != "300"
    for colours in permutations(TANTRIX_COLOURS, 3)
    for position in tile.coloured(*colours).turns
}
# What is printed on the backs, from 1 to 56: the face's colours anticlockwise, and the number's colour.
_TANTRIX_BACKS = """
    BRBYYR:Y BRRBYY:Y BBRRYY:Y BRYBYR:R BBRYYR:R BRYRBY:B BBRYRY:B BBYRYR:B BRBYRY:Y BRBRYY:R
    BRRYBY:R BYBYRR:Y BBYRRY:B BBYYRR:B GGRYYR:R GGYRRY:R GRGYYR:Y GRGRYY:R GRRYGY:R GYGYRR:Y
    GGYYRR:Y GRRGYY:Y GGRRYY:Y BGGBRR:R BBRRGG:R BBGRRG:R BGBRRG:R BBGGRR:R BGBGRR:R BBRGGR:R
    GGYRYR:Y GRYGYR:G GGRYRY:G GRGYRY:G GRYRGY:G BRBRGG:G BBRGRG:G BBGRGR:G BGBRGR:B BGRBRG:B
    BGGRBR:B BGRGBR:B BBGGYY:B BGYGBY:Y BBYYGG:G BGGYBY:G BBYGGY:G BGGBYY:W BBGYYG:W BGYBYG:W
    BGBYGY:W BYBYGG:W BGBGYY:W BGBYYG:W BBYGYG:W BBGYGY:W
"""
_BACKS = dict(enumerate((back.split(":") for back in _TANTRIX_BACKS.split()), 1))

#: The Tantrix tiles by their printed numbers.
TANTRIX: dict[int, Tile] = {number: _TANTRIX_BY_RING[ring] for number, (ring, _) in _BACKS.items()}
#: The colour in which each number is printed.
NUMBER_COLOURS: dict[int, Colour] = {number: COLOURS[letter] for number, (_, letter) in _BACKS.items()}
