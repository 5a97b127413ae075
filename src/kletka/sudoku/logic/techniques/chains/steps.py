"""From chains to a step that states everything they rest on."""

from collections.abc import Iterable, Iterator

from kletka.sudoku.model.chain import Chain, Node
from kletka.sudoku.model.masks import members
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Unit
from kletka.sudoku.model.step import Fact, Mark, Step


def chain_step(
    position: Position,
    technique: str,
    chains: tuple[Chain, ...],
    place: tuple[Candidate, ...] = (),
    remove: tuple[Candidate, ...] = (),
    cases: tuple[Fact, ...] = (),
) -> Step:
    """Candidates that the chains make true are marked `first`, false `second`, and assumed `pivot`.

    `cases` is the fact that shows several chains to cover every possibility. It comes first in the step.
    """
    targets = [link.target for chain in chains for link in chain.links]
    marks = [Mark("first" if holds else "second", cells, (digit,)) for cells, digit, holds in targets]
    marks += [Mark("pivot", chain.start.cells, (chain.start.digit,)) for chain in chains]
    facts = tuple(dict.fromkeys((*cases, *_facts(position, chains))))
    return Step(position, technique, place, remove, facts=facts, marks=tuple(marks), chains=chains)


def slot_fact(position: Position, node: Node, unit: Unit | None) -> Fact:
    """All the places of the node's digit in `unit`, or without one all the digits of the node's cell."""
    if unit is None:
        return Fact(node.cells, position.options(node.cells[0]))
    return Fact(members(position.places[node.digit] & position.masks.unit[unit]), (node.digit,), unit)


def _facts(position: Position, chains: Iterable[Chain]) -> Iterator[Fact]:
    for chain in chains:
        for link in chain.links:
            if link.nested:
                yield from _facts(position, link.nested)
            elif link.among:
                yield from (Fact((cell,), position.options(cell)) for cell in link.among)
            elif link.strong:
                yield slot_fact(position, link.target, link.unit)
