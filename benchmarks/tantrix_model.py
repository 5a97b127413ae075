"""A loop puzzle as a CP-SAT model, the peer of the outline search."""

from collections import Counter, defaultdict
from itertools import product

from ortools.sat.python import cp_model

from kletka.tiles import HEXAGONS, TANTRIX, Loop, Placement
from kletka.tiles.puzzles.puzzle import Layout
from kletka.tiles.puzzles.tantrix import kind


def solve(puzzle: Loop, seed: int, radius: int, seconds: float) -> tuple[Layout | None, float]:
    """A layout within a hexagon of cells, or None if time ran out, and the solver's own seconds."""
    model = cp_model.CpModel()
    span = range(-radius, radius + 1)
    cells = {cell: i for i, cell in enumerate(c for c in product(span, span) if abs(sum(c)) <= radius)}
    used = {cell: model.new_bool_var("") for cell in cells}
    lies, on_cell, showing, shaped = {}, defaultdict(list), defaultdict(list), defaultdict(list)
    for piece, number in enumerate(puzzle.numbers):
        # Shifting or turning the whole table changes nothing, so the first tile lies in the middle.
        places = product(cells, range(6)) if piece else [((0, 0), 0)]
        ways = {Placement(*way): model.new_bool_var("") for way in places}
        model.add_exactly_one(ways.values())
        for at, chosen in ways.items():
            lies[piece, at] = chosen
            on_cell[at.cell].append(chosen)
            tile = TANTRIX[number].rotated(at.turn)
            shaped[at.cell, tile.pairs[tile.colours.index(puzzle.colour)]].append(chosen)
            for side in range(1, 7):
                showing[at.cell, side, tile.colour(side)].append(chosen)

    # Redundant, but it lets the solver reason about the outline alone.
    shapes = {key: model.new_bool_var("") for key in shaped}
    for key, shape in shapes.items():
        model.add(shape == sum(shaped[key]))
    kinds = Counter(kind(number, puzzle.colour) for number in puzzle.numbers)
    for sharpness, tiles in kinds.items():
        model.add(sum(shape for (_, (a, b)), shape in shapes.items() if abs(b - a - 3) == sharpness) == tiles)
    for cell, side in product(cells, range(1, 7)):
        showing[cell, side, puzzle.colour] = [
            s for (c, pair), s in shapes.items() if c == cell and side in pair
        ]

    colours = sorted({colour for number in puzzle.numbers for colour in TANTRIX[number].colours})
    shows = {key: model.new_bool_var("") for key in product(cells, range(1, 7), colours)}
    for key, shown in shows.items():
        model.add(shown == sum(showing[key]))

    def all_used(*group: tuple[int, int]) -> cp_model.IntVar:
        together = model.new_bool_var("")
        model.add_min_equality(together, [used[cell] for cell in group])
        return together

    arcs = [(index, index, ~used[cell]) for cell, index in cells.items()]
    pairs, triples = [], []
    for cell in cells:
        model.add(used[cell] == sum(on_cell[cell]))
        ring = HEXAGONS.neighbours(cell)
        for side in range(1, 7):
            beyond, facing = HEXAGONS.across(cell, side)
            if beyond not in cells:
                model.add(shows[cell, side, puzzle.colour] == 0)
                continue
            for colour in colours:
                model.add_bool_or([~shows[cell, side, colour], ~used[beyond], shows[beyond, facing, colour]])
            if cell < beyond:
                there, back = model.new_bool_var(""), model.new_bool_var("")
                arcs += [(cells[cell], cells[beyond], there), (cells[beyond], cells[cell], back)]
                model.add(there + back == shows[cell, side, puzzle.colour])
                model.add(there + back == shows[beyond, facing, puzzle.colour])
                pairs.append(all_used(cell, beyond))
                if (third := ring[side % 6]) in cells and cell < third:
                    triples.append(all_used(cell, beyond, third))
    model.add_circuit(arcs)
    model.add(len(puzzle.numbers) - sum(pairs) + sum(triples) == 1)  # Euler's formula: no hole

    solver = cp_model.CpSolver()
    solver.parameters.random_seed, solver.parameters.max_time_in_seconds = seed, seconds
    solver.parameters.num_workers = 8  # its full portfolio of strategies, however few the cores
    found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return dict(
        key for key, chosen in lies.items() if solver.value(chosen)
    ) if found else None, solver.wall_time
