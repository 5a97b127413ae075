"""The chocolate on a terminal."""

from collections.abc import Collection
from itertools import product

import click

from kletka.chomp.box import Board
from kletka.chomp.divisors import Divisors
from kletka.chomp.position import Bite

#: A wider board would wrap, so its drawing is left out of an answer.
MAX_SHOWN_SIDE = 30


def drawn(
    board: Board, *, divisors: Divisors | None = None, poison: str = "bottom", winning: Collection[Bite] = ()
) -> str:
    """Rows of squares, a layer at a time. The poison is `X` and a winning bite `*`, so colour is optional."""

    def name(square: Bite) -> str:
        if divisors:
            return divisors.spell(square) + "*" * (square in winning)
        return "X" if square.is_poison else "*" if square in winning else "#"

    names = {square: name(square) for square in board.bites()}
    rows, columns, *depths = board.sides
    width = max(len(str(columns)), *map(len, names.values()))
    layers = []
    for layer in sorted(product(*(range(1, depth + 1) for depth in depths)), key=lambda layer: layer[::-1]):
        lines = [] if divisors else ["    " + " ".join(f"{c:^{width + 2}}" for c in range(1, columns + 1))]
        for row in range(1, rows + 1):
            squares = [Bite((row, column, *layer)) for column in range(1, columns + 1)]
            cells = [_cell(f" {names[at]:^{width}} ", at, winning) for at in squares if at in names]
            if cells:
                lines.append(("" if divisors else f"{row:>3} ") + " ".join(cells))
        if (1, 1, *layer) in names:
            title = [f"(·, ·, {', '.join(map(str, layer))})"] if layer and not divisors else []
            layers.append("\n".join(title + (lines[::-1] if poison == "bottom" else lines)))
    return "\n\n".join(layers)


def _cell(text: str, square: Bite, winning: Collection[Bite]) -> str:
    background = 160 if square.is_poison else 28 if square in winning else 94
    return click.style(text, fg=230, bg=background, bold=square in winning)
