"""Checking, completing, making and printing Latin and magic squares."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from kletka.app.paper import PREVIEW_ITEMS, PaperForm
from kletka.drawing.sheets import Chapter
from kletka.messages import say
from kletka.squares.kinds import KINDS, Kind, filled, outcome
from kletka.squares.latin import MAX_RANDOM_ORDER
from kletka.squares.printing import chapter, puzzles, rules
from kletka.squares.square import Square, check_order

MAX_SHOWN_ORDER = MAX_RANDOM_ORDER
MAX_TYPED = 50_000
MAX_PRINTED_ONLINE = 120
_FAULTS_SHOWN = 6


class TypedSquare(BaseModel):
    kind: Kind
    text: str = Field(max_length=MAX_TYPED)
    as_puzzle: bool = Field(default=False, description="A check that finds no fault states the rules")


class WantedSquare(BaseModel):
    kind: Kind
    order: int = Field(ge=1, le=MAX_SHOWN_ORDER)
    blanks: Literal["none", "easy", "hard"] = "none"
    seed: int | None = Field(default=None, ge=0, lt=2**63)


class ShownSquare(BaseModel):
    text: str
    picture: str = Field(description="SVG")
    sound: bool
    notes: list[str]


class SquareSheets(PaperForm):
    kind: Kind = "magic"
    order: int = Field(4, ge=1, le=MAX_SHOWN_ORDER)
    count: int = Field(6, ge=1, le=MAX_PRINTED_ONLINE)
    hard: bool = False

    def chapters(self, sample: bool) -> Sequence[Chapter]:
        count = min(self.count, PREVIEW_ITEMS) if sample else self.count
        made = list(puzzles(KINDS[self.kind], self.order, count, self.hard, self.seed))
        return [chapter(made + made[-1:] * (self.count - count))]

    def usual_title(self) -> str:
        return say(f"squares.{self.kind}.title")


def checked(typed: TypedSquare) -> ShownSquare:
    square = _read(typed)
    return _shown(square, rules(square) if typed.as_puzzle and square.blanks else str(square.verdict()))


def completed(typed: TypedSquare) -> ShownSquare:
    square = _read(typed)
    completion = square.complete()
    shown = _shown(completion.square or square, str(outcome(completion, square)), givens=square)
    return shown.model_copy(update={"sound": completion.square is not None})


def made(wanted: WantedSquare) -> ShownSquare:
    if wanted.blanks == "none":
        square = filled(wanted.kind, wanted.order, wanted.seed)
        return _shown(square, str(square.verdict()))
    puzzle = KINDS[wanted.kind].puzzle(wanted.order, hard=wanted.blanks == "hard", seed=wanted.seed)
    return _shown(puzzle, rules(puzzle))


def _read(typed: TypedSquare) -> Square:
    square = KINDS[typed.kind].parse(typed.text)
    check_order(square.order, range(1, MAX_SHOWN_ORDER + 1))
    return square


def _shown(square: Square, note: str, givens: Square | None = None) -> ShownSquare:
    """The square with its first faults or, if it has none, the note."""
    faults = [fault.describe() for fault in square.faults()[:_FAULTS_SHOWN]]
    picture = str(square.picture(givens))
    return ShownSquare(text=square.table(), picture=picture, sound=not faults, notes=faults or [note])
