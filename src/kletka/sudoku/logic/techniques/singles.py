"""A digit with one place left in a unit, and a cell with one digit left."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain

from kletka.messages import Message
from kletka.sudoku.logic.techniques.technique import worded
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.masks import masks_of, members
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.model.step import Fact, Step


def hidden_singles(position: Position) -> Iterator[Step]:
    """Boxes before lines, and the commonest digit first, which is how people scan a grid."""
    places = position.places
    digits = [digit for digit in position.shape.digits if places[digit]]
    digits.sort(key=position.digits.count, reverse=True)
    for units in position.masks.boxes, position.masks.lines, position.masks.extra:
        for digit in digits:
            open_cells = places[digit]
            for unit, cells in units:
                if (open_cells & cells).bit_count() == 1:
                    cell = (open_cells & cells).bit_length() - 1
                    fact = Fact((cell,), (digit,), unit)
                    yield Step(position, "hidden-single", (Candidate(cell, digit),), facts=(fact,))


def naked_singles(position: Position) -> Iterator[Step]:
    for cell in members(_lone_cells(position)):
        (digit,) = position.options(cell)
        yield Step(position, "naked-single", (Candidate(cell, digit),), facts=(Fact((cell,), (digit,)),))


def all_singles(position: Position) -> Iterator[Step]:
    """The hidden ones first, since they are seen without notes."""
    return chain(hidden_singles(position), naked_singles(position))


def fill_singles(position: Position) -> Position:
    """Write in singles until none is left. The position must have a solution."""
    only_places = _only_places(position.shape)
    while True:
        lone = _lone_cells(position)
        singles = []
        for digit, open_cells in enumerate(position.places):
            if found := open_cells and open_cells & lone | only_places(open_cells):
                singles += [Candidate(cell, digit) for cell in members(found)]
        if not singles:
            return position
        position = position.changed(singles)


@lru_cache(maxsize=8)
def _only_places(shape: Shape) -> Callable[[int], int]:
    """Of a digit's places, those that are alone in a unit. Most are as they were a step ago."""
    units = [cells for _, cells in masks_of(shape).units]

    @lru_cache(maxsize=1024)
    def among(open_cells: int) -> int:
        found = 0
        for cells in units:
            if (open_cells & cells).bit_count() == 1:
                found |= open_cells & cells
        return found

    return among


def _lone_cells(position: Position) -> int:
    once = twice = 0
    for cells in position.places:
        twice |= once & cells
        once |= cells
    return once & ~twice


def sentence(step: Step, form: str = "text") -> Message:
    """The form `clue` keeps the move back."""
    words = Words(step.position)
    ((cell, digit),) = step.place
    in_unit = words.in_units(step.units) if step.units else None
    return worded(
        step, f"{step.technique}.{form}", cell=words.cell(cell), digit=words.digit(digit), in_unit=in_unit
    )
