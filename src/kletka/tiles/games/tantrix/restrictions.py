"""The three restrictions, which keep every forced space fillable while there are tiles in the bag."""

from kletka.tiles.board import Board
from kletka.tiles.games.actions import Lay
from kletka.tiles.games.common import ANY, demand
from kletka.tiles.lattice import HEXAGON_STEPS, HEXAGONS, Cell


def makes_one_colour_space(board: Board, lay: Lay) -> bool:
    """Whether the tile is the third to send the same colour into an empty cell."""
    return any(
        near not in board and board.touching(near) == 2 and demand(board, near).replace(ANY, "") == letter * 2
        for near, letter in zip(HEXAGONS.neighbours(lay.cell), lay.tile.ring, strict=True)
    )


def makes_four_sided_space(board: Board, cell: Cell) -> bool:
    return any(near in board.forced_spaces for near in HEXAGONS.neighbours(cell))


def controlled_cells(board: Board) -> frozenset[Cell]:
    """The cells along the outline from each forced space, up to and including the next corner."""
    controlled = set()
    for space in board.forced_spaces:
        filled = [near in board for near in HEXAGONS.neighbours(space)]
        for side, (dx, dy) in enumerate(HEXAGON_STEPS):
            if filled[side] or not (filled[side - 1] or filled[side - 5]):
                continue
            # Beside cells that touch two tiles, the outline runs straight.
            cell = space[0] + dx, space[1] + dy
            while (touching := board.touching(cell)) <= 2:
                controlled.add(cell)
                if touching == 1:
                    break
                cell = cell[0] + dx, cell[1] + dy
    return frozenset(controlled)
