"""A variant's rules as the tables that its kernels read, and the scratch paper that they write on.

A set of cells is two words: the cells below `HALF`, and the rest. Cages change too often to be in the plan:
the desk has each cell's, and their sums follow from the solution beside them.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from kletka.sudoku.model.bits import mask_of
from kletka.sudoku.model.demands import Distinct, OneOf, Pair
from kletka.sudoku.model.masks import line_runs
from kletka.sudoku.model.rules.kropki import Dot
from kletka.sudoku.model.shape import Shape

Record = Any

HALF = 48
CELLS = 81
LARGEST_CAGE = 5
#: A state is each cell's candidates, then a cell that pads short sums, then the set of the empty cells.
PAD, EMPTY, STATE = CELLS, CELLS + 1, CELLS + 3
_MOST_LEFT_OVER = 4
#: Each of the 144 sides has a dot or none, and perhaps a sign or a stretch of thermometer too.
DOT, _NO_DOT, _SIGN = range(3)
_PAIRS = 2 * 144

PLAN = np.dtype(
    [
        ("size", "i8"),
        ("allowed", "i8", CELLS),
        ("unit_count", "i8"),
        ("units", "u1", (33, 9)),  # rows, columns, boxes, and two diagonals and four windows at most
        ("unit_sets", "i8", (33, 2)),
        ("homes", "i8", CELLS),  # the mask of a cell's units
        ("peers", "i8", (CELLS, 2)),
        ("pair_count", "i8"),
        ("pairs", "u1", (_PAIRS, 3)),  # two neighbours, and what is between them
        ("partners", "u2", (_PAIRS, 10)),  # as in `Pair`
        ("area_count", "i8"),
        ("areas", "i8", (97, 2)),  # for the rule of 45: rows, columns and boxes, then runs of lines
        ("leftover_count", "i8"),
        ("leftovers", "i8", (176, 2)),  # sets `i` and `i ^ 1` hold the same digits
    ],
    align=True,
)
DESK = np.dtype(
    [
        ("solution", "u1", CELLS + 1),
        ("cage_of", "u1", CELLS),  # numbered from 0 up
        ("cage_count", "i8"),
        ("cages", "u1", (CELLS, LARGEST_CAGE)),
        ("cage_sizes", "i8", CELLS),
        ("cage_sums", "i8", CELLS),
        ("cage_sets", "i8", (CELLS, 2)),
        ("cage_seen", "i8", CELLS),  # its cells' candidates when it was last narrowed, ten bits each
        ("cage_musts", "i8", CELLS),  # the digits that every filling has
        ("pair_musts", "i8", _PAIRS),
        ("peers", "i8", (CELLS + 1, 2)),  # in cages too
        ("spills", "i8", (2 * 97, 2)),  # each area's innies, then its outies
        ("places", "i8", (10, 2)),
        ("scratch", "i8", 1 << LARGEST_CAGE),
        ("changed", "i8"),
        ("broken", "i8"),
        ("state", "i8", STATE),
        ("stack", "i8", (CELLS, STATE)),
    ],
    align=True,
)


def new_desk() -> Record:
    return np.zeros(1, DESK)[0]


@lru_cache(maxsize=16)
def plan_of(shape: Shape) -> Record:
    """For a shape up to 9×9 with the rules that are generated, less its cages."""
    size, cells = shape.size, len(shape.cells)
    units = [mask_of(unit.cells) for unit in shape.units]
    homes, peers, allowed = [0] * cells, [0] * cells, [mask_of(shape.digits)] * cells
    for number, unit in enumerate(shape.units):
        for cell in unit.cells:
            homes[cell] |= 1 << number
            peers[cell] |= units[number]
    pairs: dict[tuple[int, ...], tuple[int, ...]] = {}
    for rule, demand in shape.demands:
        if isinstance(demand, Pair):
            key = (*demand.cells, DOT if isinstance(rule, Dot) else _SIGN if rule.cells else _NO_DOT)
            pairs[key] = _both(pairs[key], demand.partners) if key in pairs else demand.partners
        elif isinstance(demand, OneOf):
            allowed[demand.cells[0]] &= demand.digits
        else:
            assert type(demand) is Distinct
            for cell in demand.cells:
                peers[cell] |= mask_of(demand.cells)
    runs = [(len(lines), run) for run, lines in line_runs(size).items() if len(lines) < size]
    areas = units[: 3 * size] + [run for count, run in runs if count > 1]
    leftovers = list(_leftovers(runs, units[2 * size : 3 * size], size)) if shape.regions else []

    plan = np.zeros(1, PLAN)[0]
    plan["size"], plan["unit_count"], plan["pair_count"] = size, len(units), len(pairs)
    plan["area_count"], plan["leftover_count"] = len(areas), len(leftovers)
    plan["allowed"][:cells], plan["homes"][:cells] = allowed, homes
    plan["units"][: len(units), :size] = [unit.cells for unit in shape.units]
    others = [mask ^ 1 << cell for cell, mask in enumerate(peers)]
    for name, sets in ("unit_sets", units), ("peers", others), ("areas", areas), ("leftovers", leftovers):
        plan[name][: len(sets), 0] = [mask & (1 << HALF) - 1 for mask in sets]
        plan[name][: len(sets), 1] = [mask >> HALF for mask in sets]
    if pairs:
        plan["pairs"][: len(pairs)] = list(pairs)
        plan["partners"][: len(pairs), : size + 1] = list(pairs.values())
    return plan


@lru_cache(maxsize=8)
def _both(partners: tuple[int, ...], others: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(a & b for a, b in zip(partners, others, strict=True))


def _leftovers(runs: list[tuple[int, int]], regions: list[int], size: int) -> Iterator[int]:
    for count, run in runs:
        inside = [region for region in regions if 2 * (region & run).bit_count() > size]
        if len(inside) == count and 0 < (sum(inside) & ~run).bit_count() <= _MOST_LEFT_OVER:
            yield sum(inside) & ~run
            yield run & ~sum(inside)
