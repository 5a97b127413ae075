"""What the ladder knows about a technique."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from kletka.messages import Message
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.model.step import Fact, Finder, Step


class Technique(NamedTuple):
    """One rung. Its title is under `<catalogue>.<name>` and its lesson under `<lessons>.<name>`."""

    name: str
    family: str
    find: Finder
    sentence: Callable[[Step], Message]
    #: Sound only if the puzzle has one solution.
    uniqueness: bool = False
    #: Too many to list unless they are asked for.
    chain: bool = False
    catalogue: str = "sudoku-steps"
    lessons: str = "sudoku-lessons"
    #: `boxes` is rectangular boxes and no other way for cells to see each other. `only-units` is no rule
    #: but that each unit has every digit once, and `clues` the opposite.
    assumes: Literal["", "boxes", "only-units", "clues"] = ""

    def suits(self, shape: Shape) -> bool:
        """Any rule of a variant can tell two swapped digits apart, so uniqueness is for classic grids."""
        if self.assumes == "boxes":
            return not shape.regions and shape.peers == Shape(shape.box_rows, shape.box_columns).peers
        if self.assumes:
            return bool(shape.demands) == (self.assumes == "clues")
        return shape.classic or not self.uniqueness

    @property
    def title(self) -> Message:
        return title_of(self.name, self.catalogue)

    @property
    def lesson(self) -> dict[str, Message]:
        """The idea, how to spot it and why it works, each in Markdown."""
        return {part: Message(f"{self.lessons}.{self.name}.{part}") for part in ("idea", "spot", "why")}


def title_of(technique: str, catalogue: str = "sudoku-steps") -> Message:
    return Message(f"{catalogue}.{technique}.name")


def worded(step: Step, key: str, /, **values: object) -> Message:
    """The sentence `key` of the steps' catalogue, with the technique's name at hand as `{name}`."""
    return Message(f"sudoku-steps.{key}", name=title_of(step.technique), **values)


def somewhere(words: Words, digit: int, cells: Sequence[int]) -> Message:
    """The usual ending: `digit` is in one of `cells`, so it is in no cell that sees them all."""
    key = "sudoku-steps.in-either" if len(cells) == 2 else "sudoku-steps.in-one-of"
    return Message(key, digit=words.digit(digit), cells=words.cells(sorted(cells)))


def facts_about(position: Position, cells: Iterable[int]) -> tuple[Fact, ...]:
    """What each blank among `cells` can hold, in their order."""
    return tuple(Fact((cell,), position.options(cell)) for cell in cells if not position.digits[cell])
