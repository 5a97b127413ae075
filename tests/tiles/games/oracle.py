"""Slow, obvious versions of the hexagon games' rules, on plain dictionaries, and helpers to play them."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from kletka import games
from kletka.errors import IllegalMoveError
from kletka.play.game import Budget
from kletka.play.match import Match
from kletka.tiles.board import Board
from kletka.tiles.games.actions import parse
from kletka.tiles.lattice import HEXAGONS

STEPS = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]


def around(cell):
    return [(cell[0] + q, cell[1] + r) for q, r in STEPS]


def spaces(table):
    return {near for cell in table for near in around(cell)} - set(table)


def arriving(table, cell):
    """{side: colour}, with None from a blank."""
    return {
        side: table[near].colour((side + 2) % 6 + 1)
        for side, near in enumerate(around(cell), 1)
        if near in table
    }


def placements(table, hand):
    for cell in spaces(table):
        colours = arriving(table, cell)
        for tile in {held.rotated(steps) for held in hand for steps in range(6)}:
            if not tile.pairs or all(colour in (None, tile.colour(side)) for side, colour in colours.items()):
                yield tile, cell


def paths(table):
    """Each path as (colour, closed, segments), by flooding across shared edges."""
    edges = {
        (cell, pair): {frozenset([cell, around(cell)[side - 1]]) for side in pair}
        for cell, tile in table.items()
        for pair in tile.pairs
    }
    while edges:
        segment, reached = edges.popitem()
        group = [segment]
        while joined := [other for other in edges if edges[other] & reached]:
            group += joined
            reached = reached.union(*map(edges.pop, joined))
        yield table[segment[0]].colour(segment[1][0]), len(reached) == len(group), group


def kaliko_points(table, new):
    """The points of a play, or None if it is not one."""
    old = {cell: tile for cell, tile in table.items() if cell not in new}
    old_paths = [set(segments) for _, _, segments in paths(old)]
    total, legal = 0, False
    for _, closed, segments in paths(table):
        cells = {cell for cell, _ in segments}
        parts = sum(part <= set(segments) for part in old_paths)
        if cells & set(new) and (parts >= 2 or (closed and parts)):
            pairs = combinations(sorted(segments), 2)
            crossings = sum(one == other and a < c < b < d for (one, (a, b)), (other, (c, d)) in pairs)
            total += (len(segments) + 3 * crossings) * (1 + closed)
            legal |= cells >= set(new)
    return total if legal else None


def kaliko_plays(table, hand):
    """Every play with its points, laying tiles anywhere in any order."""
    found, level = {}, {frozenset()}
    for _ in hand:
        level = {
            laid | {(cell, tile)}
            for laid in level
            for tile, cell in placements(table | dict(laid), set(hand) - {tile.canonical for _, tile in laid})
        }
        found |= {laid: kaliko_points(table | dict(laid), dict(laid)) for laid in level}
    return {laid: points for laid, points in found.items() if points}


def tantrix_controlled(table):
    def outline_neighbours(cell):
        shares_a_tile = lambda near: set(around(near)) & set(around(cell)) & set(table)  # noqa: E731
        return [near for near in around(cell) if near not in table and shares_a_tile(near)]

    controlled = set()
    walking = [cell for cell in spaces(table) if len(arriving(table, cell)) == 3]
    for cell in walking:
        for near in outline_neighbours(cell):
            if near not in controlled and len(arriving(table, near)) < 3:
                controlled.add(near)
                walking += [near] * (len(arriving(table, near)) == 2)
    return controlled


def tantrix_placements(table, hand, restricted):
    """The forced placements, and the free ones."""
    controlled = tantrix_controlled(table) if restricted else set()

    def allowed(tile, cell):
        after = table | {cell: tile}
        rings = [list(arriving(after, near).values()) for near in around(cell) if near not in after]
        broken = any(len(ring) > 3 or (len(ring) == 3 and len(set(ring)) == 1) for ring in rings)
        return not restricted or not (broken or cell in controlled)

    found = {(tile, cell) for tile, cell in placements(table, hand) if allowed(tile, cell)}
    return {(tile, cell) for tile, cell in found if len(arriving(table, cell)) >= 3}, found


def lays(text, sides=6):
    return [parse(f"lay {part}", sides) for part in text.split(";")]


def board(text, lattice=HEXAGONS):
    return Board({lay.cell: lay.tile for lay in lays(text, lattice.sides((0, 0)))}, lattice)


def refusal(state, action):
    with pytest.raises(IllegalMoveError) as caught:
        state.apply(action)
    return caught.value.message.key


@cache
def played(name, seats, seed=0, robot="random"):
    game, rng = games.load(name), Random(seed)
    match = Match.start(game, seats, {}, rng)
    while match.turn is not None:
        match = match.play(game.robots[robot](match.state.view(match.turn), Budget(), rng), rng)
    return match


def decisions(match):
    """Each state in which a seat acted, with its action."""
    return [
        (state, action) for state, action in zip(match.states, match.actions, strict=False) if state.turn >= 0
    ]
