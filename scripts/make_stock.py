"""Fill the short shelves of src/kletka/sudoku/stock.txt: `python scripts/make_stock.py [SHELF…]`.

Run it after a change to the ladder. Puzzles that no longer belong on their shelves are dropped, and the
rest stay, because the puzzles of past days are drawn from the level shelves.

The climb does not reach two shelves, which were grown by changing the clues of published puzzles:
nested-contradiction from the Enjoy Sudoku players' forum's list of the hardest, and unique-rectangle-5 from
Bernhard Hobiger's HoDoKu library.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random

from kletka.sudoku.logic.levels import HARD_STEPS, SINGLES, level, needs, simpler, stall
from kletka.sudoku.logic.rating import rate
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.logic.techniques.singles import fill_singles
from kletka.sudoku.making import stock
from kletka.sudoku.making.generator import generate, generate_different
from kletka.sudoku.making.nudging_kernel import nudge
from kletka.sudoku.making.practice import lesson_in
from kletka.sudoku.making.recipe import CLUES, Recipe
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Position

PUZZLES_OF_LEVEL = {4: 60, 6: 60, 8: 30, 9: 150, 12: 12, 16: 8}
PUZZLES_OF_RATING = 4
PATIENCE = 200  # neighbours that are no closer, before a climb starts afresh
LEVEL_SHELVES = {f"{size}/{name}": (size, name) for size in CLUES for name in CLUES[size]}


def of_level(size: int, name: str) -> Iterator[Grid]:
    """For play: symmetric where that can be had, and with no need of long chains, so hints are quick."""
    symmetry = "none" if (size, name) == (6, "hard") else "half-turn"
    for puzzle in generate_different(Recipe(size, name, symmetry), 1, 10**6):
        if name != "expert" or stall(Position.of(puzzle), simpler("als-xz" if size <= 9 else "bug-1")).solved:
            yield puzzle


def of_technique(technique: str, rng: Random, effort: int) -> Iterator[Grid]:
    """Climb from random expert puzzles, a neighbour at a time, towards one that needs the technique."""
    steps = [name for name in TECHNIQUES if name not in SINGLES]
    while "expert" not in Recipe(technique=technique).levels:
        puzzle = generate(technique=technique, symmetry="half-turn", seed=rng.getrandbits(63))
        if stall(
            Position.of(puzzle), steps[: steps.index(technique) + 1] if technique in steps else []
        ).solved:
            yield puzzle
    goal = (len(simpler(technique)), 0)
    idle: float = PATIENCE
    for _ in range(effort):
        if idle >= PATIENCE:
            puzzle = generate(level="expert", seed=rng.getrandbits(63))
            best, scores, idle = (0, 0), {}, 0
        neighbour, crux = nudge(puzzle, CLUES[9]["expert"], rng.getrandbits(63))
        if crux not in scores:
            scores[crux] = closeness(crux, technique)
        # Far from the goal a fresh start is worth more than patience, and near it less.
        idle = (
            0
            if scores[crux] > best
            else idle + (PATIENCE / 5 if not best[0] else 0.3 if best[0] == goal[0] else 1)
        )
        if scores[crux] >= best:
            puzzle, best = neighbour, scores[crux]
        if best == goal:
            idle = PATIENCE
            if needs(puzzle, technique):
                yield puzzle


def closeness(position: Position, technique: str) -> tuple[int, int]:
    """How many rungs stall with the pattern still there; then how few ways round it, or blanks after it."""
    rungs = [TECHNIQUES[name] for name in (*simpler(technique), technique)]
    best, top = (0, 0), len(HARD_STEPS) - 1
    if not any(rungs[-1].find(position)):
        return best
    while not position.solved:
        found = ((i, step) for i, rung in enumerate(rungs) for step in rung.find(position))
        i, step = next(found, (0, None))
        if not step:
            break
        if i > top:
            if not any(rungs[-1].find(position)):
                return best
            ways = 0 if rungs[i].chain else len(list(islice(rungs[i].find(position), 6)))
            best, top = (i, -ways), i
        position = fill_singles(step.after)
    return (top, -position.digits.count(0)) if top == len(rungs) - 1 else best


def clutter(puzzle: Grid, technique: str) -> int:
    """The candidates that a lesson's reader must take in, and those struck out for reasons not shown."""
    _, position, step = lesson_in(puzzle, technique)
    shown, plain = (sum(map(int.bit_count, p.candidates)) for p in (position, Position.of(position.grid)))
    return shown + 5 * (plain - shown) + 10 * len(step.arrows)


def rating_shelves(puzzles: list[Grid]) -> dict[str, list[Grid]]:
    by_value: dict[float, list[Grid]] = {}
    for puzzle in dict.fromkeys(puzzles):
        if level(puzzle) == "expert":
            by_value.setdefault(rate(puzzle).value, []).append(puzzle)
    return {f"rating/{value}": by_value[value][:PUZZLES_OF_RATING] for value in sorted(by_value)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shelves", nargs="*", default=[*LEVEL_SHELVES, *TECHNIQUES, "rating"])
    parser.add_argument("--effort", type=int, default=20_000, help="neighbours to try for each technique")
    parser.add_argument("--count", type=int, default=3, help="puzzles wanted for each technique")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    shelves = {name: list(stock.shelf(name)) for name in (*LEVEL_SHELVES, *TECHNIQUES)}
    ratings = {f"rating/{value}": stock.rated(value, value) for value in stock.ratings()}
    for name in options.shelves:
        if name in LEVEL_SHELVES:
            size, wanted = LEVEL_SHELVES[name]
            shelves[name] = shelves[name] or list(islice(of_level(size, wanted), PUZZLES_OF_LEVEL[size]))
        elif name == "rating":
            ratings = rating_shelves(
                [p for shelf in (*ratings.values(), *map(shelves.get, TECHNIQUES)) for p in shelf]
            )
        else:
            kept = [puzzle for puzzle in shelves[name] if needs(puzzle, name)]
            found = of_technique(name, Random(f"{name}/{options.seed}"), options.effort)
            kept += islice((p for p in found if p not in kept), max(0, options.count - len(kept)))
            shelves[name] = sorted(kept, key=lambda puzzle: clutter(puzzle, name))
        print(name, len(shelves.get(name, ratings)), flush=True)
        lines = (
            f"{shelf} {puzzle}\n" for shelf, puzzles in (shelves | ratings).items() for puzzle in puzzles
        )
        stock.STOCK.write_text("".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
