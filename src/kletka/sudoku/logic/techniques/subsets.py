"""Pairs, triples and quads: as many digits as cells, in one unit."""

from collections.abc import Iterator

from kletka.messages import Message
from kletka.sudoku.logic.techniques.technique import worded
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.masks import mask_of, members, small_unions
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Fact, Step

SIZES = {2: "pair", 3: "triple", 4: "quad"}


def naked_subsets(size: int, position: Position) -> Iterator[Step]:
    """Cells that share both a box and a line clear the two in one step."""
    candidates, masks = position.candidates, position.masks
    few = mask_of(cell for cell, digits in enumerate(candidates) if 2 <= digits.bit_count() <= size)
    seen = set()
    for _, unit_cells in masks.units:
        if (few & unit_cells).bit_count() < size:
            continue
        choice = members(few & unit_cells)
        for indices, digits in small_unions([candidates[cell] for cell in choice], size, size):
            cells = mask_of(choice[index] for index in indices)
            if cells in seen:
                continue
            seen.add(cells)
            targets = position.places_of(digits) & ~cells
            covers = [unit for unit in masks.holding(cells) if masks.unit[unit] & targets]
            if covers:
                cleared = mask_of(cell for unit in covers for cell in unit.cells)
                yield Step(
                    position,
                    f"naked-{SIZES[size]}",
                    remove=position.within(cleared & targets, digits),
                    facts=(Fact(members(cells), members(digits)),),
                    covers=tuple(covers),
                )


def hidden_subsets(size: int, position: Position) -> Iterator[Step]:
    places = [(digit, cells) for digit, cells in enumerate(position.places) if cells]
    for unit, unit_cells in position.masks.units:
        choice = [
            (digit, spots)
            for digit, cells in places
            if 2 <= (spots := cells & unit_cells).bit_count() <= size
        ]
        if len(choice) < size:
            continue
        for indices, cells in small_unions([spots for _, spots in choice], size, size):
            digits = tuple(choice[index][0] for index in indices)
            if remove := position.within(cells, ~mask_of(digits)):
                fact = Fact(members(cells), digits, unit)
                yield Step(position, f"hidden-{SIZES[size]}", remove=remove, facts=(fact,))


def sentence(step: Step) -> Message:
    words = Words(step.position)
    ((cells, digits, unit),) = step.facts
    values = {"cells": words.cells(cells), "digits": words.digits(digits)}
    if unit:
        return worded(step, "hidden-subset", in_unit=words.in_unit(unit), **values)
    return worded(step, "naked-subset", in_units=words.in_units(step.covers), **values)
