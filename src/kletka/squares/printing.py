"""Puzzles as a chapter of sheets."""

from collections.abc import Iterable, Iterator

from kletka.bulk import item_seed
from kletka.drawing.sheets import Chapter, Item
from kletka.errors import BadInputError
from kletka.messages import say
from kletka.squares.magic import magic_sum
from kletka.squares.square import Square

MAX_PRINTED = 500
_TRIES = 20  # for each puzzle wanted; the smallest orders have few different ones


def puzzles(kind: type[Square], order: int, count: int, hard: bool, seed: int) -> Iterator[Square]:
    """Different puzzles, always the same ones for a seed."""
    seen = set()
    for index in range(count * _TRIES):
        if (puzzle := kind.puzzle(order, hard=hard, seed=item_seed(seed, index))) not in seen:
            seen.add(puzzle)
            yield puzzle
            if len(seen) == count:
                return
    raise BadInputError("squares.too-few", found=len(seen))


def chapter(squares: Iterable[Square]) -> Chapter:
    """Puzzles of one kind and order, under their rules."""
    first, *_ = squares = list(squares)
    order = first.order
    answers = (square.complete().square for square in squares)
    items = [
        Item(square.picture(), answer=answer.picture(square) if answer else None)
        for square, answer in zip(squares, answers, strict=True)
    ]
    return Chapter(items, intro=rules(first), width=min(100, 32 + 6 * order), answer_width=max(26, 5 * order))


def rules(puzzle: Square) -> str:
    order = puzzle.order
    return say(f"squares.{puzzle.kind}.rules", order=order, most=order**2, total=magic_sum(order))
