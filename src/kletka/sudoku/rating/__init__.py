"""How hard a puzzle is, on the Sudoku Explainer scale: the price of the dearest step that it needs."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, overload

from kletka.errors import LimitError
from kletka.messages import Message
from kletka.sudoku.grid import Grid
from kletka.sudoku.planning import Progress
from kletka.sudoku.position import Position
from kletka.sudoku.rating.scale import NAKED_SINGLE, SCALE, Offer
from kletka.sudoku.solver import solve
from kletka.sudoku.techniques.ladder import TECHNIQUES
from kletka.sudoku.techniques.singles import fill_singles

__all__ = ["Rating", "rate"]


class Rating(NamedTuple):
    """`hardest` names the technique of the dearest step. A grid that is already full has 0.0 and None."""

    value: float
    hardest: str | None

    @property
    def title(self) -> Message:
        """The hardest technique's name for a reader."""
        if self.hardest in TECHNIQUES:
            return TECHNIQUES[self.hardest].title
        return Message(f"sudoku-rating.hardest.{self.hardest or 'none'}")


@overload
def rate(puzzle: Grid, *, progress: Progress | None = None) -> Rating: ...
@overload
def rate(puzzle: Grid, *, ceiling: float | None, progress: Progress | None = None) -> Rating | None: ...
def rate(puzzle: Grid, *, ceiling: float | None = None, progress: Progress | None = None) -> Rating | None:
    """Solve the puzzle by the first technique of the scale that works, again and again.

    With a `ceiling`, give up and return None as soon as a step costs more. `progress(filled, total)` is
    called often, and cancels the work by raising. A puzzle that has no solution or several raises the
    error that `solve` does.
    """
    solve(puzzle)
    position = Position.of(puzzle)
    dearest, hardest = 0, None
    while not position.solved:
        if progress:
            progress(len(position.digits) - position.digits.count(0), len(position.digits))
        offers = list(_next_offers(position, dearest))
        if offers[0].price > dearest:
            dearest, hardest = offers[0].price, offers[0].step.technique
            if ceiling is not None and dearest / 10 > ceiling:
                return None
        position = position.changed(
            {candidate for _, step in offers for candidate in step.place},
            [candidate for _, step in offers for candidate in step.remove],
        )
        if dearest >= NAKED_SINGLE:
            position = fill_singles(position)
    return Rating(dearest / 10, hardest)


def _next_offers(position: Position, dearest: int) -> Iterator[Offer]:
    """The cheapest step of the first rung that has any, and the rung's other steps that cost no extra."""
    for rung in SCALE:
        if dearest < rung.until:
            offers = iter(rung.offers(position))
            if first := next(offers, None):
                yield first
                if not rung.singly:
                    paid = max(dearest, first.price)
                    yield from takewhile(lambda offer: offer.price <= paid, offers)  # noqa: B023
                return
    raise LimitError("sudoku-steps.stuck")
