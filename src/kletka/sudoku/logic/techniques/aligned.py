"""Aligned pair exclusion: a candidate of one cell that no candidate of another cell can go with."""

from collections.abc import Iterator
from itertools import combinations

from kletka.messages import Message
from kletka.sudoku.logic.techniques.almost_locked import cell_facts
from kletka.sudoku.logic.techniques.technique import worded
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.masks import mask_of, members
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.step import Mark, Step


def aligned_pairs(position: Position) -> Iterator[Step]:
    """Two digits cannot go together if they would empty a cell that sees both and has only those two."""
    candidates, peers = position.candidates, position.masks.peers
    pairs = mask_of(position.cells_with(2))
    blanks = [
        cell
        for cell, digits in enumerate(candidates)
        if digits.bit_count() > 1 and (pairs & peers[cell]).bit_count() > 1
    ]
    for one, other in combinations(blanks, 2):
        common = pairs & peers[one] & peers[other]
        if common.bit_count() < 2:
            continue
        excluders = {candidates[cell]: cell for cell in members(common)}
        for cell, partner in (one, other), (other, one):
            for digit in position.options(cell):
                rivals = candidates[partner] & ~((peers[cell] >> partner & 1) << digit)
                needed = [1 << digit | 1 << rival for rival in members(rivals)]
                if all(pair in excluders for pair in needed):
                    used = mask_of(excluders[pair] for pair in needed)
                    yield Step(
                        position,
                        "aligned-pair-exclusion",
                        remove=(Candidate(cell, digit),),
                        facts=cell_facts(position, used | 1 << partner),
                        marks=(Mark("pivot", (partner,), position.options(partner)),),
                    )


def sentence(step: Step) -> Message:
    words = Words(step.position)
    ((cell, digit),) = step.remove
    ((_, (partner,), rivals),) = step.marks
    emptied = {fact.digits: fact.cells[0] for fact in step.facts if fact.cells != (partner,)}
    cases = [
        Message(
            "sudoku-steps.aligned-pair-exclusion.case",
            digit=words.digit(rival),
            cell=words.cell(emptied[min(digit, rival), max(digit, rival)]),
        )
        for rival in rivals
        if rival != digit
    ]
    return worded(
        step,
        "aligned-pair-exclusion.text",
        cell=words.cell(cell),
        digit=words.digit(digit),
        partner=words.cell(partner),
        rivals=words.digits((rival for rival in rivals if rival != digit), "or"),
        cases=tuple(cases),
    )
