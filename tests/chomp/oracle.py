"""Chomp by its definition, sharing no code with the package."""

from functools import cache
from itertools import combinations_with_replacement


def within(rows, columns):
    """Every position that fits, as row lengths padded with zeros."""
    return combinations_with_replacement(range(columns, -1, -1), rows)


def _moves(position):
    for row, length in enumerate(position):
        for column in range(length):
            yield (row + 1, column + 1), position[:row] + tuple(min(each, column) for each in position[row:])


@cache
def is_lost(position):
    return position[0] > 0 and not any(is_lost(left) for _, left in _moves(position))


def winning_bites(position):
    return [bite for bite, left in _moves(position) if is_lost(left)]


@cache
def box_is_lost(cubes):
    return bool(cubes) and not any(box_is_lost(_without(cubes, bite)) for bite in cubes)


def box_winning_bites(cubes):
    return sorted(bite for bite in cubes if box_is_lost(_without(cubes, bite)))


def _without(cubes, bite):
    return frozenset(cube for cube in cubes if any(a < b for a, b in zip(cube, bite, strict=True)))
