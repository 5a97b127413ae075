"""Path tiles: their notation, census, patterns and puzzles."""

from kletka.tiles.board import Board
from kletka.tiles.census import count, every, with_code
from kletka.tiles.cutouts import cutout_pdf
from kletka.tiles.lattice import HEXAGONS, OCTAGONS, SQUARES, TRIANGLES
from kletka.tiles.patterns import Pattern
from kletka.tiles.puzzles.cards import serpent_cards
from kletka.tiles.puzzles.puzzle import Placement
from kletka.tiles.puzzles.serpent import Serpent
from kletka.tiles.puzzles.solitaire import Solitaire
from kletka.tiles.puzzles.tantrix import RAINBOW, Loop, Pyramid
from kletka.tiles.sets import KALIKO, TANTRIX, TSURO
from kletka.tiles.tile import Tile

__all__ = [
    "HEXAGONS",
    "KALIKO",
    "OCTAGONS",
    "RAINBOW",
    "SQUARES",
    "TANTRIX",
    "TRIANGLES",
    "TSURO",
    "Board",
    "Loop",
    "Pattern",
    "Placement",
    "Pyramid",
    "Serpent",
    "Solitaire",
    "Tile",
    "count",
    "cutout_pdf",
    "every",
    "serpent_cards",
    "with_code",
]
