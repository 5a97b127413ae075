"""Chains of inference, as data."""

from typing import NamedTuple

from kletka.sudoku.model.shape import Unit


class Node(NamedTuple):
    """The statement that `digit` is in one of `cells` or, if `holds` is false, in none of them."""

    cells: tuple[int, ...]
    digit: int
    holds: bool = True

    @property
    def opposite(self) -> "Node":
        return Node(self.cells, self.digit, not self.holds)


class Link(NamedTuple):
    """One inference, drawn as an arrow: `source`, together with `also`, forces `target`.

    A strong link runs from a false statement to a true one, and a weak link from a true one to a false
    one. `unit` is where the link acts, or None inside one cell. A strong link through an almost locked
    set has the set's cells in `among`, and no unit if those include a cell outside the set that it fixes.
    A link that needs an argument of its own has it in `nested`: a chain that assumes the opposite of
    `target` and ends in a contradiction.
    """

    source: Node
    target: Node
    strong: bool
    unit: Unit | None = None
    also: tuple[Node, ...] = ()
    nested: tuple["Chain", ...] = ()
    among: tuple[int, ...] = ()


class Chain(NamedTuple):
    """What follows from `start`. Each link rests on `start` or on the targets of earlier links.

    A chain ends in a contradiction when its last link forces a digit into a cell where it was ruled out.
    """

    start: Node
    links: tuple[Link, ...]
