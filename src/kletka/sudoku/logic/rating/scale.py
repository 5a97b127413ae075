"""The order in which the scale tries its techniques, and their prices in tenths."""

from collections.abc import Callable, Iterable
from functools import partial
from heapq import merge
from math import inf
from operator import attrgetter
from typing import NamedTuple

from kletka.sudoku.logic.rating import prices
from kletka.sudoku.logic.rating.finders import aligned_triples, direct, intact, outward_loops
from kletka.sudoku.logic.techniques.chains.alternating import xy_chains
from kletka.sudoku.logic.techniques.chains.forcing import dynamic_forcing_chains, one_digit_contradictions
from kletka.sudoku.logic.techniques.chains.nested import nested_contradictions
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.logic.techniques.strong_links import strong_links
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Finder, Step

NAKED_SINGLE = 23


class Offer(NamedTuple):
    price: int
    step: Step


Offers = Callable[[Position], Iterable[Offer]]


class Rung(NamedTuple):
    #: The rung's steps, the cheapest first.
    offers: Offers
    #: From this rating on, later rungs do all that this one does at no extra cost.
    until: float = inf
    #: Sound only if the filled digits have one solution. One such step may spoil the next one's pattern.
    uniqueness: bool = False


def _finder(find: Finder | str) -> Finder:
    return TECHNIQUES[find].find if isinstance(find, str) else find


def _at(price: int | Callable[[Step], int], find: Finder | str) -> Offers:
    steps = _finder(find)
    return lambda position: (
        Offer(price if isinstance(price, int) else price(step), step) for step in steps(position)
    )


def _sorted(*sources: Offers) -> Offers:
    return lambda position: sorted(
        (offer for offers in sources for offer in offers(position)), key=attrgetter("price")
    )


def _merged(*sources: Offers) -> Offers:
    """For sources that are each in order already, and too long to exhaust."""
    return lambda position: merge(*(offers(position) for offers in sources), key=attrgetter("price"))


_UNIQUE = (*(f"unique-rectangle-{kind}" for kind in (1, 2, 5, 3, 4)), "unique-loop")
_one_kind_of_link = partial(prices.alternating, 65, 66)
_both_kinds_of_link = partial(prices.alternating, 70, 70)

SCALE = (
    Rung(_sorted(_at(prices.hidden_single, "hidden-single")), until=NAKED_SINGLE),
    Rung(_at(17, partial(direct, _finder("pointing"))), until=26),
    Rung(_at(19, partial(direct, _finder("box-line"))), until=28),
    Rung(_at(20, partial(direct, _finder("hidden-pair"))), until=34),
    Rung(_at(NAKED_SINGLE, "naked-single")),
    Rung(_at(25, partial(direct, _finder("hidden-triple"))), until=40),
    Rung(_at(26, "pointing")),
    Rung(_at(28, "box-line")),
    Rung(_at(30, "naked-pair")),
    Rung(_at(32, "x-wing")),
    Rung(_at(34, "hidden-pair")),
    Rung(_at(36, "naked-triple")),
    Rung(_at(38, "swordfish")),
    Rung(_at(40, "hidden-triple")),
    Rung(_sorted(_at(partial(prices.strong_links, 40), partial(strong_links, 2)))),
    Rung(_at(42, "xy-wing")),
    Rung(_at(44, "xyz-wing")),
    Rung(
        _sorted(*(_at(prices.unique_loop, partial(intact, _finder(name))) for name in _UNIQUE)),
        uniqueness=True,
    ),
    Rung(_at(50, "naked-quad")),
    Rung(_at(52, "jellyfish")),
    Rung(_at(54, "hidden-quad")),
    Rung(_sorted(_at(partial(prices.strong_links, 54), "three-strong-links"))),
    Rung(_sorted(_at(partial(prices.set_wing, 56), "wxyz-wing"))),
    Rung(_at(56, "bug-1"), uniqueness=True),
    Rung(_at(57, "bug-2"), uniqueness=True),
    Rung(_at(57, "bug-4"), uniqueness=True),
    Rung(_sorted(_at(prices.bug_subset, "bug-3")), uniqueness=True),
    Rung(_sorted(_at(partial(prices.set_wing, 64), "vwxyz-wing"))),
    Rung(_at(62, "aligned-pair-exclusion")),
    Rung(
        _merged(
            _sorted(
                _at(_one_kind_of_link, "x-chain"), _at(_one_kind_of_link, partial(xy_chains, loops_only=True))
            ),
            _at(_both_kinds_of_link, outward_loops),
            _at(_both_kinds_of_link, "aic"),
        )
    ),
    Rung(_at(75, aligned_triples)),
    Rung(_at(partial(prices.contradiction, 75), one_digit_contradictions)),
    Rung(
        _merged(
            _at(partial(prices.cases, 80), "cell-forcing-chain"),
            _at(partial(prices.cases, 80), "unit-forcing-chain"),
        )
    ),
    Rung(
        _merged(
            _at(partial(prices.contradiction, 85), "contradiction"),
            _at(partial(prices.cases, 85), dynamic_forcing_chains),
        )
    ),
    # Inner contradictions two singles deep stand in for the scale's pairs and X-wings inside a chain.
    Rung(_at(partial(prices.contradiction, 90), partial(nested_contradictions, rounds=2)), until=105),
    Rung(_at(partial(prices.nested, 95), "nested-contradiction")),
)
