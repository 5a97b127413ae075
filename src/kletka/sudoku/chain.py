"""Chains of inference, as data."""

from typing import NamedTuple

from kletka.sudoku.shape import Unit


class Node(NamedTuple):
    """The statement that `digit` is in one of `cells` or, if `holds` is false, in none of them."""

    cells: tuple[int, ...]
    digit: int
    holds: bool = True


class Link(NamedTuple):
    """One inference, drawn as an arrow: `source`, together with `also`, forces `target`.

    A strong link runs from a false statement to a true one, and a weak link from a true one to a false
    one. `unit` is where the link acts, or None inside one cell. A link that needs an argument of its own
    has it in `nested`.
    """

    source: Node
    target: Node
    strong: bool
    unit: Unit | None = None
    also: tuple[Node, ...] = ()
    nested: tuple["Chain", ...] = ()


class Chain(NamedTuple):
    """What follows from `start`. Each link rests on `start` or on the targets of earlier links."""

    start: Node
    links: tuple[Link, ...]
