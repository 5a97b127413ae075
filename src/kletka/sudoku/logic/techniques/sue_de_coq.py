"""Sue de Coq: where a box and a line cross, and a little of each, there are as many digits as cells."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from kletka.messages import Message
from kletka.sudoku.logic.techniques.almost_locked import MAX_SET_CELLS, Blanks, blanks_in, cell_facts, choices
from kletka.sudoku.logic.techniques.als import the_set
from kletka.sudoku.logic.techniques.technique import worded
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.masks import mask_of, members
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.shape import Unit
from kletka.sudoku.model.step import Mark, Step


def sue_de_coq(position: Position) -> Iterator[Step]:
    masks = position.masks
    blanks = position.places_of(masks.all_digits)
    steps: list[Step] = []
    for (box, box_cells), (line, line_cells) in product(masks.boxes, masks.lines):
        crossing = members(box_cells & line_cells & blanks)
        for size in range(2, len(crossing) + 1):
            for core in combinations(crossing, size):
                steps += _around(position, mask_of(core), line, box)
    return iter(sorted(steps, key=lambda step: len(step.facts)))


def _around(position: Position, core: int, line: Unit, box: Unit) -> Iterator[Step]:
    """Cells of the line and cells of the box must take, between them, all the digits the core can spare."""
    digits = position.digits_of(core)
    spare = digits.bit_count() - core.bit_count()
    if spare < 2:
        return
    rest_of_line, rest_of_box = (position.masks.unit[unit] & ~core for unit in (line, box))
    in_line = _takers(blanks_in(position, rest_of_line), digits, spare)
    in_box = _takers(blanks_in(position, rest_of_box), digits, spare) if in_line else []
    for (first, first_digits, some), (second, second_digits, more) in product(in_line, in_box):
        if some + more != spare or first & second or first_digits & second_digits & digits:
            continue
        remove = {
            *position.within(rest_of_line & ~first, first_digits | digits & ~second_digits),
            *position.within(rest_of_box & ~second, second_digits | digits & ~first_digits),
        }
        if remove:
            yield Step(
                position,
                "sue-de-coq",
                remove=tuple(sorted(remove)),
                facts=cell_facts(position, core | first | second),
                covers=(line, box),
                marks=(
                    Mark("pivot", members(core), members(digits)),
                    Mark("first", members(first), members(first_digits)),
                    Mark("second", members(second), members(second_digits)),
                ),
            )


@lru_cache(maxsize=1024)
def _takers(among: Blanks, wanted: int, spare: int) -> list[tuple[int, int, int]]:
    """Cells that must take some of the `wanted` digits, with their candidates and how many they take."""
    return [
        (cells, digits, taken)
        for cells, digits in choices(among, MAX_SET_CELLS + 1)
        if 0 < (taken := cells.bit_count() - (digits & ~wanted).bit_count()) < spare
        and (digits & wanted).bit_count() <= wanted.bit_count() - 2
    ]


def sentence(step: Step) -> Message:
    words = Words(step.position)
    core, first, second = step.marks
    line, box = step.covers
    return worded(
        step,
        "sue-de-coq.text",
        core=words.cells(core.cells),
        digits=words.digits(core.digits),
        first=the_set(words, first),
        second=the_set(words, second),
        in_line=words.in_unit(line),
        in_box=words.in_unit(box),
        line_digits=words.digits(sorted({*first.digits, *set(core.digits) - set(second.digits)})),
        box_digits=words.digits(sorted({*second.digits, *set(core.digits) - set(first.digits)})),
    )
