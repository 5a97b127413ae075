"""Everything that follows from one assumption, with the reason for each consequence.

A *statement* is a candidate's number `c` for "c is true", or `~c` for "c is false".
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from kletka.sudoku.logic.techniques.chains.numbering import Numbering
from kletka.sudoku.model.bits import bits
from kletka.sudoku.model.chain import Chain, Link, Node

#: Why some candidates are false: a true rival, a refutation of their own, or None if that is assumed.
Cause = int | Callable[[], "Trail"] | None


class Forced(NamedTuple):
    """`candidate` is all that is left of `slot` now that `last` is false."""

    candidate: int
    slot: int
    last: int


class Trail:
    """The consequences of the statement `start` among the candidates `live`."""

    def __init__(self, numbering: Numbering, live: int, start: int) -> None:
        self.numbering = numbering
        self.live = live
        self.start = start
        self.true = self.false = 0
        #: A false candidate that is also the last one of a slot: the contradiction.
        self.clash: Forced | None = None
        self._forced: dict[int, Forced] = {}
        self._struck: list[tuple[int, Cause]] = []
        self._followed = 0
        self._unseen = live
        self._ancestors: dict[int, int] = {start: 0}
        if start < 0:
            self.strike(1 << ~start, None)
        else:
            self.true = 1 << start
            self.strike(numbering.rivals[start] & live, start)

    @property
    def open(self) -> int:
        """The candidates not yet decided."""
        return self.live & ~(self.true | self.false)

    def strike(self, candidates: int, cause: Cause) -> None:
        self.false |= candidates
        self._struck.append((candidates, cause))

    def follow_pairs(self, pairs: Mapping[int, Sequence[Forced]], paired: int) -> "Trail":
        """Use only slots that had two candidates from the outset: `pairs`, for the candidates `paired`."""
        for struck, _ in self._struck:
            for last in bits(struck & paired):
                for forced in pairs[last]:
                    if not self.true >> forced.candidate & 1 and not self._force(forced):
                        return self
        return self

    def follow_singles(self, slots_of: Sequence[Sequence[int]]) -> "Trail":
        """Use every slot that the consequences so far bring down to one candidate."""
        unseen = self._unseen
        while self._followed < len(self._struck):
            for last in bits(self._struck[self._followed][0]):
                unseen ^= 1 << last
                for slot in slots_of[last]:
                    rest = slot & unseen
                    single = rest.bit_count() == 1 and not rest & self.true
                    if single and not self._force(Forced(rest.bit_length() - 1, slot, last)):
                        return self
            self._followed += 1
        self._unseen = unseen
        return self

    def _force(self, forced: Forced) -> bool:
        candidate = forced.candidate
        if self.false >> candidate & 1:
            self.clash = forced
            return False
        self._forced[candidate] = forced
        self.true |= 1 << candidate
        self.strike(self.numbering.rivals[candidate] & self.live & ~self.false, candidate)
        return True

    def _cause(self, candidate: int) -> Cause:
        bit = 1 << candidate
        for struck, cause in self._struck:
            if struck & bit:
                return cause
        raise LookupError(candidate)

    def size(self, statement: int) -> int:
        """How many statements the way to `statement` has, both ends included."""
        return self._ancestry(statement).bit_count() + 1

    def clash_size(self) -> int:
        """The sizes of the ways to the two sides of the contradiction, added up."""
        assert self.clash
        return self._premises(self.clash).bit_count() + 2 + self.size(~self.clash.candidate)

    def _ancestry(self, statement: int) -> int:
        """A bit for each statement, but the start, that leads to this one or is this one."""
        found = self._ancestors.get(statement)
        if found is None:
            if statement >= 0:
                found = self._premises(self._forced[statement]) | 1 << 2 * statement
            else:
                cause = self._cause(~statement)
                assert isinstance(cause, int)
                found = self._ancestry(cause) | 2 << 2 * ~statement
            self._ancestors[statement] = found
        return found

    def _premises(self, forced: Forced) -> int:
        found = 0
        for other in bits(forced.slot & self.live ^ 1 << forced.candidate):
            found |= self._ancestry(~other)
        return found

    def chain_to(self, statement: int) -> Chain:
        proof = _Proof(self, self.live)
        proof.derive(statement)
        return proof.chain

    def refutation(self) -> Chain:
        return _Proof(self, self.live).refuted().chain


class _Proof:
    """The links of a trail that one conclusion needs, each branch followed to its end before the next.

    `everything` is the candidates of the position. A nested trail has fewer, and `borrowed` collects
    those whose absence it relies on.
    """

    def __init__(self, trail: Trail, everything: int) -> None:
        self.trail = trail
        self.everything = everything
        self.links: list[Link] = []
        self.shown = {trail.start}
        self.borrowed = 0

    @property
    def chain(self) -> Chain:
        return Chain(self.node(self.trail.start), tuple(self.links))

    def node(self, statement: int) -> Node:
        cell, digit = self.trail.numbering.candidates[max(statement, ~statement)]
        return Node((cell,), digit, statement >= 0)

    def refuted(self) -> "_Proof":
        assert self.trail.clash
        self.derive(~self.trail.clash.candidate)
        self._force(self.trail.clash)
        return self

    def derive(self, statement: int) -> None:
        if statement in self.shown:
            return
        self.shown.add(statement)
        if statement >= 0:
            self._force(self.trail._forced[statement])
        elif not self.trail.live >> ~statement & 1:
            self.borrowed |= 1 << ~statement
        elif isinstance(cause := self.trail._cause(~statement), int):
            self.derive(cause)
            source, target = self.node(cause), self.node(statement)
            self.links.append(Link(source, target, False, self.trail.numbering.meeting(source, target)))
        else:
            assert cause
            inner = _Proof(cause(), self.everything).refuted()
            source, *also = self._premises(inner.borrowed) or [self.node(self.trail.start)]
            self.links.append(Link(source, self.node(statement), False, None, tuple(also), (inner.chain,)))

    def _force(self, forced: Forced) -> None:
        candidate, slot, last = forced
        also = self._premises(slot & self.everything ^ 1 << candidate ^ 1 << last)
        (source,) = self._premises(1 << last)
        self.links.append(
            Link(source, self.node(candidate), True, self.trail.numbering.slots[slot], tuple(also))
        )

    def _premises(self, false: int) -> list[Node]:
        for candidate in bits(false):
            self.derive(~candidate)
        return [self.node(~candidate) for candidate in bits(false)]
