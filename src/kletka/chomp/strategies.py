"""Strategies that a person can learn. They need no table, so they work on a bar of any size."""

from typing import Literal, NamedTuple

from kletka.chomp.position import Bite, Position

Idea = Literal["leave-poison", "leave-l", "mirror", "two-rows", "two-columns"]


class Advice(NamedTuple):
    bite: Bite
    idea: Idea


def square_strategy(position: Position) -> Advice | None:
    """Leave an L with equal arms, then copy on one arm whatever is done to the other."""
    height, width = position.sides
    if (2, 2) in position:
        return Advice(Bite((2, 2)), "leave-l") if height == width else None
    if height == width:
        return None
    bite = Bite((1, height + 1) if width > height else (width + 1, 1))
    return Advice(bite, "leave-poison" if min(height, width) == 1 else "mirror")


def two_row_strategy(position: Position) -> Advice | None:
    """Keep the poison's row one square longer than the other; on two columns, likewise."""
    if position.height == 2:
        first, second = position.rows
        if first == second + 1:
            return None
        return Advice(Bite((2, second) if first == second else (1, second + 2)), "two-rows")
    if position.width == 2 and (turned := two_row_strategy(position.transposed())):
        return Advice(Bite(reversed(turned.bite)), "two-columns")
    return None


def advice(position: Position) -> Advice | None:
    """A winning bite from either strategy, if one of them applies."""
    return square_strategy(position) or two_row_strategy(position)


def is_settled(position: Position) -> bool:
    """Whether the strategies find every winning bite: in an L, two rows, two columns or a square."""
    height, width = position.sides
    return (2, 2) not in position or min(height, width) == 2 or position.size == height**2 == width**2


def settled_bites(position: Position) -> list[Bite]:
    """The winning bites of a settled position, which never has more than one."""
    found = advice(position)
    return [found.bite] if found else []
