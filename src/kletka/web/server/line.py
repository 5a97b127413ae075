"""A fair queue: addresses take turns, and so do the visitors at each."""

from collections import deque
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

#: An address, and a visitor at it.
Place = tuple[str, str]


class Line(Generic[T]):
    def __init__(self) -> None:
        self._waiting: dict[str, dict[str, deque[T]]] = {}

    def __iter__(self) -> Iterator[T]:
        """The first of each visitor's, whoever is next first."""
        return (theirs[0] for visitors in self._waiting.values() for theirs in visitors.values())

    def count(self, place: Place) -> tuple[int, int]:
        """How many wait at the address, and how many of them are the visitor's."""
        visitors = self._waiting.get(place[0], {})
        return sum(map(len, visitors.values())), len(visitors.get(place[1], ()))

    def __len__(self) -> int:
        return sum(len(theirs) for visitors in self._waiting.values() for theirs in visitors.values())

    def add(self, place: Place, one: T) -> None:
        address, visitor = place
        self._waiting.setdefault(address, {}).setdefault(visitor, deque()).append(one)

    def remove(self, place: Place, one: T) -> None:
        """That was the turn of its visitor and of their address, which both go to the back."""
        address, visitor = place
        visitors = self._waiting.pop(address)
        theirs = visitors.pop(visitor)
        theirs.remove(one)
        if theirs:
            visitors[visitor] = theirs
        if visitors:
            self._waiting[address] = visitors
