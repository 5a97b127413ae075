"""Wings: whichever digit one cell takes, another digit lands in one of a few cells."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from kletka.messages import Message
from kletka.sudoku.logic.techniques import als
from kletka.sudoku.logic.techniques.almost_locked import all_sets, cell_facts
from kletka.sudoku.logic.techniques.technique import somewhere, worded
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.chain import Link, Node
from kletka.sudoku.model.masks import mask_of, members
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Fact, Mark, Step


def xy_wings(position: Position) -> Iterator[Step]:
    return _hinged(position, "xy-wing", 2)


def xyz_wings(position: Position) -> Iterator[Step]:
    return _hinged(position, "xyz-wing", 3)


def _hinged(position: Position, technique: str, pivot_size: int) -> Iterator[Step]:
    candidates, masks = position.candidates, position.masks
    pairs = mask_of(position.cells_with(2))
    for pivot in position.cells_with(pivot_size):
        own = candidates[pivot]
        wings = [
            cell for cell in members(pairs & masks.peers[pivot]) if (candidates[cell] | own).bit_count() == 3
        ]
        for first, second in combinations(wings, 2):
            shared = candidates[first] & candidates[second]
            if shared.bit_count() != 1 or candidates[first] | candidates[second] != own | shared:
                continue
            z = shared.bit_length() - 1
            cells = 1 << pivot | 1 << first | 1 << second
            targets = position.places[z] & masks.seeing(cells & position.places[z])
            # Three cells of one unit are simply a naked triple.
            if targets and not masks.holding(cells):
                links: list[Link] = []
                for wing in first, second:
                    (digit,) = members(candidates[wing] ^ shared)
                    links.append(Link(Node((pivot,), digit), Node((wing,), digit, holds=False), strong=False))
                yield Step(
                    position,
                    technique,
                    remove=position.within(targets, shared),
                    facts=cell_facts(position, cells),
                    marks=(Mark("pivot", (pivot,), members(own)),),
                    links=tuple(links),
                )


def w_wings(position: Position) -> Iterator[Step]:
    """Two cells with the same two candidates, which together see both places of one of those in a unit."""
    candidates, masks = position.candidates, position.masks
    for first, second in combinations(position.cells_with(2), 2):
        if candidates[first] != candidates[second] or masks.peers[first] >> second & 1:
            continue
        for x, z in position.options(first), position.options(first)[::-1]:
            targets = position.places[z] & masks.peers[first] & masks.peers[second]
            for unit, unit_cells in masks.units if targets else ():
                spots = position.places[x] & unit_cells
                near, far = spots & masks.peers[first], spots & masks.peers[second]
                if spots.bit_count() == 2 and near and far and near ^ far == spots:
                    path = first, *members(near), *members(far), second
                    nodes = [Node((cell,), x, holds=index % 2 == 0) for index, cell in enumerate(path)]
                    yield Step(
                        position,
                        "w-wing",
                        remove=position.within(targets, 1 << z),
                        facts=(
                            *cell_facts(position, 1 << first | 1 << second),
                            Fact(members(spots), (x,), unit),
                        ),
                        marks=(Mark("pivot", (first, second), (x, z)),),
                        links=tuple(Link(source, target, target.holds) for source, target in pairwise(nodes)),
                    )


def set_wings(size: int, position: Position) -> Iterator[Step]:
    """A cell with two candidates and an almost locked set of `size` cells: 3 for a WXYZ-wing, 4 for VWXYZ."""
    cells = all_sets(position, 1)
    pairs = (
        (cell, found, joining)
        for found in all_sets(position, size)
        for cell in cells
        if not cell.digits & ~found.digits and not cell.cells & found.cells
        if (joining := mask_of(digit for digit in cell.places if found.sight[digit] & cell.cells))
    )
    return als.joined_pairs(position, "tuvwxyz"[-size - 1 :] + "-wing", pairs)


def hinged_sentence(step: Step) -> Message:
    words = Words(step.position)
    first, second = step.links
    z = step.remove[0].digit
    return worded(
        step,
        f"{step.technique}.text",
        pivot=words.cell(first.source.cells[0]),
        first=words.cell(first.target.cells[0]),
        second=words.cell(second.target.cells[0]),
        x=words.digit(first.source.digit),
        y=words.digit(second.source.digit),
        z=words.digit(z),
        options=words.digits(step.marks[0].digits, "or"),
        so=somewhere(words, z, step.position.spots(mask_of(step.cells), z)),
    )


def w_sentence(step: Step) -> Message:
    words = Words(step.position)
    start, bridge, end = step.links
    z = step.remove[0].digit
    return worded(
        step,
        "w-wing.text",
        first=words.cell(start.source.cells[0]),
        near=words.cell(bridge.source.cells[0]),
        far=words.cell(bridge.target.cells[0]),
        second=words.cell(end.target.cells[0]),
        in_unit=words.in_units(step.units),
        x=words.digit(bridge.source.digit),
        options=words.digits(step.facts[0].digits, "or"),
        so=somewhere(words, z, start.source.cells + end.target.cells),
    )


def set_sentence(step: Step) -> Message:
    if step.variant == "double":
        return als.sentence(step)
    words = Words(step.position)
    cell, others = step.marks
    x, z = step.links[0].source.digit, step.remove[0].digit
    return worded(
        step,
        "set-wing",
        cell=words.cells(cell.cells),
        cells=words.cells(others.cells),
        x=words.digit(x),
        z=words.digit(z),
        options=words.digits(cell.digits, "or"),
        rest=words.digits(digit for digit in others.digits if digit != x),
        so=als.in_the_wings(step),
    )
