"""Checks a step's chains, link by link, against its stated facts and the grid's geometry.

It shares no code with the finders and sees neither the candidates nor the solution.
"""

from itertools import pairwise

from kletka.sudoku.chain import Chain, Link, Node
from kletka.sudoku.step import Fact, Step


def check_chains(step: Step) -> bool:
    """Whether the chains prove all that the step places and removes, given that its facts are true."""
    claims = [Node((cell,), digit, True) for cell, digit in step.place]
    claims += [Node((cell,), digit, False) for cell, digit in step.remove]
    checker = _Checker(step)
    proof = _PROOFS.get(step.technique)
    return bool(
        proof
        and claims
        and step.chains
        and all(checker.sound(chain, set()) for chain in step.chains)
        and checker.allowed(step)
        and all(proof(checker, step.chains, claim) for claim in claims)
    )


class _Checker:
    def __init__(self, step: Step) -> None:
        self.shape = step.position.shape
        self.facts = set(step.facts)
        self.options = {
            cell: set(fact.digits) for fact in step.facts if fact.unit is None for cell in fact.cells
        }

    def sound(self, chain: Chain, given: set[Node]) -> bool:
        known = given | {chain.start}
        for link in chain.links:
            premises = {link.source, *link.also}
            if not (link.target.cells and premises <= known and self._follows(link, premises)):
                return False
            known.add(link.target)
        return bool(chain.start.cells)

    def _follows(self, link: Link, premises: set[Node]) -> bool:
        source, target = link.source, link.target
        if link.strong != target.holds:
            return False
        if link.nested:
            return all(
                inner.start == target.opposite and self.sound(inner, premises) and _clashes(inner, premises)
                for inner in link.nested
            )
        if link.unit is None:
            in_place = len(target.cells) == 1 and source.cells == target.cells
        else:
            cells = set(source.cells + target.cells + link.among)
            in_place = link.unit in self.shape.units and cells <= set(link.unit.cells)
        if not in_place or source.holds == target.holds:
            return False
        if not link.strong:
            return not link.among and self.conflict(source, target)
        false = {(cell, node.digit) for node in premises if not node.holds for cell in node.cells}
        covered = false | {(cell, target.digit) for cell in target.cells}
        return any(alternatives <= covered for alternatives in self._alternatives(link))

    def _alternatives(self, link: Link) -> list[set[tuple[int, int]]]:
        """Sets of candidates, where the link acts, of which at least one is true."""
        if link.among:
            digits = {link.source.digit, link.target.digit}
            if len(digits) == 2 and digits <= self._almost_locked(link):
                return [{(cell, digit) for cell in link.among for digit in self.options[cell] & digits}]
            return []
        if link.unit is None:
            (cell,) = link.target.cells
            return [{(cell, digit) for digit in self.options[cell]}] if cell in self.options else []
        digit = link.target.digit
        facts = [fact for fact in self.facts if fact.unit == link.unit and digit in fact.digits]
        return [{(cell, digit) for cell in fact.cells} for fact in facts]

    def _almost_locked(self, link: Link) -> set[int]:
        """The digits of the link's set if they are one more than its cells, all in one unit; else none."""
        cells = set(link.among)
        if not (link.unit and cells <= self.options.keys()):
            return set()
        digits = set().union(*(self.options[cell] for cell in cells))
        return digits if len(digits) == len(cells) + 1 else set()

    def conflict(self, first: Node, second: Node) -> bool:
        """Whether no candidate of one can be true together with any of the other."""
        if first.digit != second.digit:
            return len(first.cells) == 1 and first.cells == second.cells
        return all(self.shape.peers[cell].issuperset(second.cells) for cell in first.cells)

    def allowed(self, step: Step) -> bool:
        """Whether the chains use only the means that their technique's name admits."""
        name = step.technique
        links = [link for chain in step.chains for link in chain.links]
        strong = [link for link in links if link.strong]
        return (
            (name == "nested-contradiction") == any(link.nested for link in links)
            and (name == "als-aic") == any(link.among for link in links)
            and (name in ("als-aic", "grouped-aic") or all(len(link.target.cells) == 1 for link in links))
            and (
                name.endswith("contradiction") or name.startswith("dynamic") or all(map(_linear, step.chains))
            )
            and (name != "x-chain" or all(link.unit for link in links))
            and (name != "xy-chain" or not any(link.unit for link in strong))
            and (name != "nice-loop" or all(link.target == step.chains[0].start for link in links[-1:]))
            and (name != "cell-forcing-chain" or len({chain.start.cells for chain in step.chains}) == 1)
            and (name != "unit-forcing-chain" or len({chain.start.digit for chain in step.chains}) == 1)
        )

    def by_ends(self, chains: tuple[Chain, ...], claim: Node) -> bool:
        """An alternating chain: its first node or its last is true. In a loop, so is every other node."""
        start, links = chains[0]
        if len(chains) > 1 or start.holds or not links:
            return False
        end = links[-1].target
        if claim.holds:
            return claim == end == start.opposite
        if end != start:
            return end.holds and self.conflict(start, claim) and self.conflict(end, claim)
        if any(self.conflict(link.source, claim) and self.conflict(link.target, claim) for link in links):
            return True
        for link in links:
            if claim.digit in self._almost_locked(link) - {link.source.digit, link.target.digit}:
                holders = tuple(cell for cell in link.among if claim.digit in self.options[cell])
                if self.conflict(Node(holders, claim.digit), claim):
                    return True
        return False

    def by_cases(self, chains: tuple[Chain, ...], claim: Node) -> bool:
        """The assumptions exhaust a cell or the places of a digit, and each gives the claim."""
        starts = {chain.start for chain in chains}
        ends = {chain.links[-1].target if chain.links else chain.start for chain in chains}
        return ends == {claim} and any(_cases_of(fact) == starts for fact in self.facts)

    def by_contradiction(self, chains: tuple[Chain, ...], claim: Node) -> bool:
        return all(chain.start == claim.opposite and _clashes(chain, set()) for chain in chains)


def _cases_of(fact: Fact) -> set[Node]:
    return {Node((cell,), digit) for cell in fact.cells for digit in fact.digits}


def _linear(chain: Chain) -> bool:
    """Whether each link rests on the one before and on nothing else."""
    nodes = [chain.start, *(link.target for link in chain.links)]
    steps = [(link.source, link.target) for link in chain.links if not link.also]
    return steps == list(pairwise(nodes))


def _clashes(chain: Chain, given: set[Node]) -> bool:
    known = given | {chain.start} | {link.target for link in chain.links}
    return bool(chain.links) and chain.links[-1].target.opposite in known


_PROOFS = {
    **dict.fromkeys(("x-chain", "xy-chain", "nice-loop", "aic", "grouped-aic", "als-aic"), _Checker.by_ends),
    **dict.fromkeys(("cell-forcing-chain", "unit-forcing-chain", "dynamic-forcing-chain"), _Checker.by_cases),
    **dict.fromkeys(("contradiction", "nested-contradiction"), _Checker.by_contradiction),
}
