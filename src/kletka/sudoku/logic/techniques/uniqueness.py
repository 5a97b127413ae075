"""What follows when a deadly pattern must be avoided. Rectangles, loops and the BUG share types 1 to 4."""

from collections.abc import Callable, Iterator
from itertools import permutations

from kletka.messages import Message, listing
from kletka.sudoku.logic.techniques import deadly
from kletka.sudoku.logic.techniques.deadly import Pattern
from kletka.sudoku.logic.techniques.technique import somewhere, worded
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.masks import mask_of, members, small_unions
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Unit
from kletka.sudoku.model.step import Fact, Step

#: The most cells that join the roof in a type 3 subset.
MAX_SUBSET_CELLS = 6

#: What a rule removes, which may be nothing, and the further facts that it needs.
Outcome = tuple[tuple[Candidate, ...], tuple[Fact, ...]]


def rectangles(kind: int, position: Position) -> Iterator[Step]:
    """Types 1 to 6. Type 5 is type 2 with a roof that is not one side of the rectangle."""
    patterns = deadly.rectangles(position)
    if kind in (2, 5):
        patterns = [
            one for one in patterns if one.roof and bool(position.masks.holding(one.roof)) == (kind == 2)
        ]
    return _steps(position, f"unique-rectangle-{kind}", patterns, "2" if kind == 5 else str(kind))


def hidden_rectangles(position: Position) -> Iterator[Step]:
    return _steps(position, "hidden-rectangle", deadly.rectangles(position), "hidden")


def loops(position: Position) -> Iterator[Step]:
    for pattern in deadly.loops(position):
        for variant in "1234":
            yield from _steps(position, "unique-loop", [pattern], variant)


def bug(kind: int, position: Position) -> Iterator[Step]:
    return _steps(position, f"bug-{kind}", deadly.graves(position), str(kind))


def _steps(position: Position, technique: str, patterns: list[Pattern], variant: str) -> Iterator[Step]:
    for pattern in patterns:
        for remove, facts in _RULES[variant](position, pattern):
            if remove:
                escapes = pattern.deadly(position)
                yield Step(position, technique, remove=remove, facts=facts, deadly=escapes, variant=variant)


def _one_cell(position: Position, pattern: Pattern) -> Iterator[Outcome]:
    if pattern.roof.bit_count() == 1:
        yield position.within(pattern.roof, ~pattern.extra), ()


def _one_digit(position: Position, pattern: Pattern) -> Iterator[Outcome]:
    if pattern.extra.bit_count() == 1 and pattern.roof.bit_count() > 1:
        yield position.within(position.masks.seeing(pattern.roof), pattern.extra), ()


def _subset(position: Position, pattern: Pattern) -> Iterator[Outcome]:
    """The roof acts as one cell that has the extra digits, and forms a naked subset with other cells."""
    masks, candidates = position.masks, position.candidates
    if pattern.roof.bit_count() < 2 or pattern.extra.bit_count() < 2:
        return
    for unit in masks.holding(pattern.roof):
        others = [cell for cell in members(masks.unit[unit] & ~pattern.roof) if candidates[cell]]
        widened = [candidates[cell] | pattern.extra for cell in others]
        for size in range(pattern.extra.bit_count() - 1, min(len(others), MAX_SUBSET_CELLS + 1)):
            for indices, digits in small_unions(widened, size, size + 1):
                cells = mask_of(others[index] for index in indices)
                cleared = mask_of(
                    cell for shared in masks.holding(cells | pattern.roof) for cell in shared.cells
                )
                remove = position.within(cleared & ~cells & ~pattern.roof, digits)
                yield remove, (Fact(members(cells), members(digits)),)


def _locked_digit(position: Position, pattern: Pattern) -> Iterator[Outcome]:
    """One roof cell takes a digit of the pair, so the other must take an extra."""
    if pattern.roof.bit_count() != 2:
        return
    first, second = members(pattern.roof)
    for unit in position.masks.holding(pattern.roof):
        for digit in members(pattern.pairs[first] & pattern.pairs[second]):
            if facts := _confined(position, digit, pattern.roof, unit):
                yield (
                    position.within(1 << first, pattern.pairs[first] ^ 1 << digit)
                    + position.within(1 << second, pattern.pairs[second] ^ 1 << digit),
                    facts,
                )


def _diagonal(position: Position, pattern: Pattern) -> Iterator[Outcome]:
    """A digit that two sides keep to the corners would take the whole roof, or none of it."""
    if pattern.roof.bit_count() != 2 or position.masks.holding(pattern.roof):
        return
    first, second = members(pattern.roof)
    units_of = position.shape.units_of
    for digit in members(pattern.pairs[first]):
        for line in 0, 1:
            sides = units_of[first][line], units_of[second][line]
            if facts := _confined(position, digit, mask_of(pattern.pairs), *sides):
                yield position.within(pattern.roof, 1 << digit), facts


def _hidden(position: Position, pattern: Pattern) -> Iterator[Outcome]:
    """The corner opposite one that has just the pair, if both its sides keep one digit to the corners."""
    corners = sorted(pattern.pairs)
    for corner, opposite in zip(corners, reversed(corners), strict=True):
        if pattern.roof.bit_count() > 1 and not pattern.roof >> opposite & 1:
            for kept, lost in permutations(members(pattern.pairs[corner])):
                if facts := _confined(position, kept, mask_of(corners), *position.shape.units_of[corner][:2]):
                    yield position.within(1 << corner, 1 << lost), facts


def _confined(position: Position, digit: int, cells: int, *units: Unit) -> tuple[Fact, ...]:
    """The facts that in each unit the digit can only go in `cells`, or none if that is not so."""
    spots = [position.places[digit] & position.masks.unit[unit] for unit in units]
    if any(found & ~cells for found in spots):
        return ()
    return tuple(Fact(members(cells & position.masks.unit[unit]), (digit,), unit) for unit in units)


_RULES: dict[str, Callable[[Position, Pattern], Iterator[Outcome]]] = {
    "1": _one_cell,
    "2": _one_digit,
    "3": _subset,
    "4": _locked_digit,
    "6": _diagonal,
    "hidden": _hidden,
}


def sentence(step: Step) -> Message:
    assert step.deadly
    words = Words(step.position)
    cells, pairs, escapes = step.deadly
    roof = sorted({cell for cell, _ in escapes})
    extra = sorted({digit for _, digit in escapes})
    values = {"in_roof": words.in_one_of(roof), "roof": words.cells(roof), "extra": words.digits(extra, "or")}
    if step.variant == "2":
        values["so"] = somewhere(words, extra[0], roof)
    elif step.variant == "3":
        ((others, digits, _),) = step.facts
        units = step.position.masks.holding(mask_of([*others, *roof]))
        values |= {
            "others": words.the_cells(others),
            "digits": words.digits(digits),
            "in_units": words.in_units(units),
        }
    elif step.facts:
        values |= {
            "in_units": words.in_units(step.units),
            "kept": words.digits(step.facts[0].digits),
            "lost": words.digits([step.remove[0].digit]),
            "corner": words.cells([step.remove[0].cell]),
        }
    then = Message(f"sudoku-steps.deadly.type-{step.variant}", **values)
    if step.technique.startswith("bug"):
        return worded(step, "deadly.grave", extras=listing(words.struck(escapes)), then=then)
    return worded(step, "deadly.loop", cells=words.cells(cells), pair=words.digits(pairs[0]), then=then)
