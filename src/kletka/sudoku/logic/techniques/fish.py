"""X-wing, swordfish and jellyfish: a digit's places in some lines lie in as many crossing lines.

*Fins* are further places, all in one box. A finned fish is *sashimi* if, without its fins, one of its
lines would be left with a single place.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from kletka.messages import Message
from kletka.sudoku.logic.techniques.technique import worded
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.masks import Masks, mask_of, members, small_unions
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.shape import Unit
from kletka.sudoku.model.step import Fact, Mark, Step

SIZES = {2: "x-wing", 3: "swordfish", 4: "jellyfish"}


class _Fish(NamedTuple):
    prefix: str
    bases: tuple[Unit, ...]
    covers: tuple[Unit, ...]
    fins: int
    targets: int


def fish(size: int, position: Position, prefix: str = "") -> Iterator[Step]:
    """`prefix` is empty, `finned-` or `sashimi-`."""
    masks = position.masks
    for digit, places in enumerate(position.places):
        for found in _shoal(masks, places, size, bool(prefix)):
            if found.prefix == prefix:
                yield Step(
                    position,
                    prefix + SIZES[size],
                    remove=position.within(found.targets, 1 << digit),
                    facts=tuple(
                        Fact(members(places & masks.unit[base]), (digit,), base) for base in found.bases
                    ),
                    covers=found.covers,
                    marks=(Mark("fin", members(found.fins), (digit,)),) if found.fins else (),
                )


# Most steps leave most digits' places alone, so the search is remembered digit by digit.
@lru_cache(maxsize=512)
def _shoal(masks: Masks, places: int, size: int, finned: bool) -> list[_Fish]:
    shoal = []
    for lines, crossing, width in (
        (masks.rows, masks.columns, masks.shape.box_columns),
        (masks.columns, masks.rows, masks.shape.box_rows),
    ):
        choice = [(line, places & cells) for line, cells in lines if (places & cells).bit_count() > 1]
        if len(choice) < size:
            continue
        shadows = [
            mask_of(i for i, (_, cells) in enumerate(crossing) if cells & spots) for _, spots in choice
        ]
        for indices, shadow in small_unions(shadows, size, size + width - 1 if finned else size):
            body = sum(choice[index][1] for index in indices)
            for covers in _finned_covers(shadow, size, width) if finned else [shadow]:
                covered = sum(crossing[index][1] for index in members(covers))
                fins = body & ~covered
                targets = places & covered & ~body & masks.seeing(fins)
                if targets:
                    thin = any((choice[index][1] & covered).bit_count() < 2 for index in indices)
                    prefix = "" if not fins else "sashimi-" if thin else "finned-"
                    bases = tuple(choice[index][0] for index in indices)
                    shoal.append(
                        _Fish(prefix, bases, tuple(crossing[i][0] for i in members(covers)), fins, targets)
                    )
    return shoal


def _finned_covers(shadow: int, size: int, width: int) -> Iterator[int]:
    """Each way to keep `size` of the crossing lines so that the rest run through the same boxes."""
    spare = shadow.bit_count() - size
    for first in range(0, shadow.bit_length(), width) if spare > 0 else ():
        for dropped in combinations(members(shadow & ((1 << width) - 1) << first), spare):
            yield shadow ^ mask_of(dropped)


def sentence(step: Step) -> Message:
    words = Words(step.position)
    values = {
        "digit": words.digit(step.remove[0].digit),
        "in_bases": words.in_units(step.units),
        "in_covers": words.in_units(step.covers),
        "of_covers": words.of_these(step.covers),
    }
    if not step.marks:
        return worded(step, "fish", of_bases=words.of_these(step.units), **values)
    fins = step.marks[0].cells
    box = step.position.shape.units_of[fins[0]][2]
    return worded(step, "finned-fish", in_fins=words.in_cells(fins), in_box=words.in_unit(box), **values)
