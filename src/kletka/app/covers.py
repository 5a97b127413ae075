"""The pictures that stand for the families."""

from functools import cache
from random import Random

from kletka.chomp import Bite, Position
from kletka.chomp.picture import picture as bar_picture
from kletka.sudoku.making import stock
from kletka.sudoku.views.picture import picture as grid_picture
from kletka.tiles.board import Board
from kletka.tiles.lattice import HEXAGONS
from kletka.tiles.picture import board_svg
from kletka.tiles.sets import TANTRIX


@cache
def covers(language: str) -> dict[str, str]:
    """A picture for each family; `language` is that of their labels."""
    rng = Random(4)
    flower = Board({})
    for cell in [(0, 0), *HEXAGONS.neighbours((0, 0))]:
        turns = [turn for tile in TANTRIX.values() for turn in tile.turns if flower.fits(cell, turn)]
        flower = flower.place(cell, rng.choice(turns))
    return {
        "sudoku": str(grid_picture(stock.puzzle(6, "easy", seed=4))),
        "chomp": str(
            bar_picture(
                Position([5, 5, 4, 2]), frame=Position.rectangle(4, 5), bite=Bite.parse("2,4"), rulers=False
            )
        ),
        "tiles": str(board_svg(flower)),
    }
