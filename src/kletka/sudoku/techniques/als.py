"""Two or three almost locked sets, joined by digits that cannot be in both of two sets at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from kletka.messages import Message
from kletka.sudoku.chain import Link, Node
from kletka.sudoku.masks import members
from kletka.sudoku.position import Candidate, Position
from kletka.sudoku.step import Mark, Step
from kletka.sudoku.techniques.almost_locked import AlmostLocked, all_sets, cell_facts
from kletka.sudoku.techniques.technique import somewhere, worded
from kletka.sudoku.words import Words

#: Digits, each with the mask of cells that lose it.
Removals = tuple[tuple[int, int], ...]


def als_xz(position: Position) -> Iterator[Step]:
    sets = all_sets(position)
    pairs = [
        (first, sets[other], digits)
        for index, (first, joins) in enumerate(zip(sets, _joins(position, sets), strict=True))
        for other, digits in joins.items()
        if other > index and not first.cells & sets[other].cells
    ]
    pairs.sort(key=lambda pair: (pair[0].cells | pair[1].cells).bit_count())
    return joined_pairs(position, "als-xz", pairs)


def joined_pairs(
    position: Position, technique: str, pairs: Iterable[tuple[AlmostLocked, AlmostLocked, int]]
) -> Iterator[Step]:
    """The steps of pairs of sets, each with its mask of joining digits, without repeating a result."""
    seen: set[Removals] = {()}
    for first, second, joining in pairs:
        doubly = joining.bit_count() > 1
        removals = (
            _locked(position, first, second, joining) if doubly else _shared(position, first, second, joining)
        )
        if removals not in seen:
            seen.add(removals)
            yield Step(
                position,
                technique,
                remove=_candidates(removals),
                facts=cell_facts(position, first.cells | second.cells),
                marks=(first.mark("first"), second.mark("second")),
                links=tuple(_link(first, second, digit) for digit in members(joining)[:2]),
                variant="double" if doubly else "single",
            )


def als_xy_wing(position: Position) -> Iterator[Step]:
    sets = all_sets(position)
    # What each set would take from the grid, all digits in one mask, so that one AND tests a pair of wings.
    width = len(position.digits)
    reach = [sum((found.sight[d] & position.places[d]) << d * width for d in found.sight) for found in sets]
    digit_cells = [position.masks.all_cells << digit * width for digit in range(position.shape.size + 1)]
    smallest: dict[int, tuple[int, int, int, int, int, int]] = {}
    for pivot, joins in enumerate(_joins(position, sets)):
        wings = [
            (other, digit, reach[other] & ~digit_cells[digit], sets[other].cells.bit_count())
            for other, digits in joins.items()
            for digit in members(digits)
            if not sets[other].cells & sets[pivot].cells
        ]
        for (first, x, first_reach, first_size), (second, y, second_reach, second_size) in combinations(
            wings, 2
        ):
            if (targets := first_reach & second_reach) and x != y:
                both = sets[first].cells | sets[second].cells
                size = first_size + second_size + sets[pivot].cells.bit_count()
                nested = both in (sets[first].cells, sets[second].cells)
                if not nested and (targets not in smallest or size < smallest[targets][0]):
                    smallest[targets] = (size, pivot, first, x, second, y)
    for _, pivot, first, x, second, y in sorted(smallest.values()):
        hinge, left, right = sets[pivot], sets[first], sets[second]
        yield Step(
            position,
            "als-xy-wing",
            remove=_candidates(_shared(position, left, right, 1 << x | 1 << y)),
            facts=cell_facts(position, hinge.cells | left.cells | right.cells),
            marks=(left.mark("first"), right.mark("second"), hinge.mark("pivot")),
            links=(_link(hinge, left, x), _link(hinge, right, y)),
        )


def _joins(position: Position, sets: Sequence[AlmostLocked]) -> list[dict[int, int]]:
    """For each set, the indices of the sets joined to it, each with the mask of digits that join them."""
    by_places: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, found in enumerate(sets):
        for digit_and_places in found.places.items():
            by_places[digit_and_places].append(index)
    joins: list[dict[int, int]] = [defaultdict(int) for _ in sets]
    for digit in position.shape.digits:
        groups = [(places, indices) for (own, places), indices in by_places.items() if own == digit]
        for _, indices in groups:
            unseen = ~sets[indices[0]].sight[digit]
            others = [other for places, group in groups if not places & unseen for other in group]
            for index in indices:
                for other in others:
                    joins[index][other] |= 1 << digit
    return joins


def _shared(position: Position, first: AlmostLocked, second: AlmostLocked, joining: int) -> Removals:
    """One of the two sets is locked, so each other digit that both have is in one of them."""
    return tuple(
        (digit, cells)
        for digit in members(first.digits & second.digits & ~joining)
        if (cells := position.places[digit] & first.sight[digit] & second.sight[digit])
    )


def _locked(position: Position, first: AlmostLocked, second: AlmostLocked, joining: int) -> Removals:
    """Each set gets one of two joining digits and loses the other, so both are locked."""
    removals = []
    for digit in members(first.digits | second.digits):
        one, other = first.sight.get(digit, 0), second.sight.get(digit, 0)
        sight = one & other if joining >> digit & 1 else one | other
        if cells := position.places[digit] & sight & ~first.cells & ~second.cells:
            removals.append((digit, cells))
    return tuple(removals)


def _candidates(removals: Removals) -> tuple[Candidate, ...]:
    return tuple(sorted(Candidate(cell, digit) for digit, cells in removals for cell in members(cells)))


def _link(source: AlmostLocked, target: AlmostLocked, digit: int) -> Link:
    ends = members(source.places[digit]), members(target.places[digit])
    return Link(Node(ends[0], digit), Node(ends[1], digit, holds=False), strong=False)


def sentence(step: Step) -> Message:
    words = Words(step.position)
    values: dict[str, object] = {mark.role: the_set(words, mark) for mark in step.marks}
    values |= {name: words.digit(link.source.digit) for name, link in zip("xy", step.links, strict=False)}
    if step.variant == "double":
        return worded(step, "als-xz.double", **values)
    return worded(step, f"{step.technique}.text", so=in_the_wings(step), **values)


def the_set(words: Words, mark: Mark) -> Message:
    return Message(
        "sudoku-steps.set", the_cells=words.the_cells(mark.cells), digits=words.digits(mark.digits)
    )


def in_the_wings(step: Step) -> Message:
    """Each removed digit is in the first set or in the second."""
    words = Words(step.position)
    digits = sorted({digit for _, digit in step.remove})
    if len(digits) > 1:
        return Message("sudoku-steps.each-in-a-set", digits=words.digits(digits))
    cells = {cell for mark in step.marks[:2] for cell in mark.cells if step.position.has(cell, digits[0])}
    return somewhere(words, digits[0], list(cells))
