"""A *clue* is a few cells and what is asked of them: a cage, a dot, a line, a sum that cages imply.

Its direct consequence is that a candidate goes if the clue cannot be filled with it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from kletka.sudoku.logic.techniques.technique import facts_about
from kletka.sudoku.logic.techniques.variants.fillings import digit_sets, groups_of, narrow_sum
from kletka.sudoku.model.bits import mask_of, members
from kletka.sudoku.model.demands import Demand, Distinct, DistinctSum, Pair, Sum
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.rules.rule import Rule
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.model.step import Basis, Fact, Step

#: The technique that draws the direct consequences of each kind of rule. Rules not named here only add
#: units or peers, but for the signs, which are followed in chains.
TECHNIQUE_OF = {
    "odd": "parity",
    "even": "parity",
    "pencilmarks": "given-candidates",
    "killer": "cage-combinations",
    "extra-region": "no-repeat",
    "thermo": "thermometer",
    "white-dot": "dot",
    "black-dot": "dot",
    "nonconsecutive": "missing-dot",
    "no-doubles": "missing-dot",
    "xv": "xv",
    "all-xv": "missing-xv",
    "minimum": "extreme",
    "maximum": "extreme",
    "arrow": "arrow",
    "little-killer": "little-killer",
    "region-sum": "region-sum",
    "sandwich": "sandwich",
    "renban": "renban",
    "whispers": "whispers",
    "palindrome": "palindrome",
    "clone": "clone",
    "between": "between",
    "quadruple": "quadruple",
}
#: One step reads all these marks of a box, or all that are missing round a cell.
BY_BOX = ("parity", "given-candidates")
BY_CELL = ("missing-dot", "missing-xv")
_WHOLE = ("thermometer", "renban", "between")

Narrow = Callable[[Sequence[int]], Sequence[int]]


class Clue:
    """`narrow` takes a mask of digits for each of `cells`, and keeps no less for being given more."""

    def __init__(self, shape: Shape, basis: Basis) -> None:
        self.basis = basis
        self.cells = basis.cells
        self.mask = mask_of(self.cells)
        # Most steps leave most clues alone.
        self.narrow = lru_cache(maxsize=128)(_narrowing(shape, basis))

    def read(self, position: Position) -> tuple[int, ...]:
        """The candidates of each cell, or its digit."""
        candidates, digits = position.candidates, position.digits
        return tuple([candidates[cell] or 1 << digits[cell] & ~1 for cell in self.cells])

    def facts(self, position: Position) -> tuple[Fact, ...]:
        return facts_about(position, self.cells)


#: For the clues that depend on the position, and to find a step's clue again.
clue_for = lru_cache(maxsize=1024)(Clue)


@dataclass(frozen=True)
class Sweep:
    """A finder that puts each of some `clues` to one `use`."""

    technique: str
    clues: Callable[[Position], Iterable[Clue]]
    use: Callable[[Position, str, Clue], Iterable[Step]]

    def __call__(self, position: Position) -> Iterator[Step]:
        for clue in self.clues(position):
            yield from self.use(position, self.technique, clue)


def drawn(*techniques: str) -> Callable[[Position], list[Clue]]:
    """Gives the puzzle's own clues of these kinds."""
    return lambda position: [clue for name in techniques for clue in clues_of(position.shape).get(name, ())]


def direct(position: Position, technique: str, clue: Clue) -> Sequence[Step]:
    masks = clue.read(position)
    kept = clue.narrow(masks)
    return () if tuple(kept) == masks or not all(kept) else (narrowed(position, technique, clue, kept),)


def narrowed(position: Position, technique: str, clue: Clue, kept: Sequence[int], *more: Fact) -> Step:
    """The step that leaves the clue's cells the candidates `kept`, and writes in any that is the last."""
    place, remove = list[Candidate](), list[Candidate]()
    barred = [0] * len(position.places)
    for cell, mask in sorted(zip(clue.cells, kept, strict=True)):
        if lost := position.candidates[cell] & ~mask:
            digit = mask.bit_length() - 1
            if mask == 1 << digit and not barred[digit] >> cell & 1:
                place.append(Candidate(cell, digit))
                barred[digit] |= position.masks.peers[cell]
            else:
                remove += [Candidate(cell, other) for other in members(lost)]
    news = tuple(lost for lost in remove if not barred[lost.digit] >> lost.cell & 1)
    return Step(position, technique, tuple(place), news, (*more, *clue.facts(position)), basis=clue.basis)


@lru_cache(maxsize=8)
def clues_of(shape: Shape) -> dict[str, list[Clue]]:
    """The clues that a puzzle shows, by the technique that reads them."""
    gathered: dict[tuple[str, object], list[tuple[Rule, Demand]]] = defaultdict(list)
    for number, (rule, demand) in enumerate(shape.demands):
        technique = TECHNIQUE_OF.get(rule.name)
        if technique is None:
            continue
        if technique in BY_CELL:
            for cell in demand.cells:
                gathered[technique, cell].append((rule, demand))
        elif technique in BY_BOX:
            gathered[technique, shape.units_of[demand.cells[0]][2]].append((rule, demand))
        elif technique in _WHOLE:
            gathered[technique, rule].append((rule, demand))
        else:
            gathered["no-repeat" if type(demand) is Distinct else technique, number].append((rule, demand))
    clues = defaultdict(list)
    for (technique, _), parts in gathered.items():
        demands = tuple(demand for _, demand in parts)
        groups = groups_of(shape, demands[0]) if isinstance(demands[0], Sum) else ()
        basis = Basis(tuple(dict.fromkeys(rule for rule, _ in parts)), demands, groups=groups)
        clues[technique].append(clue_for(shape, basis))
    return dict(clues)


def hub(basis: Basis) -> int:
    """The cell round which marks are missing."""
    return min(set.intersection(*({*demand.cells} for demand in basis.demands)))


def wanted_sets(shape: Shape, basis: Basis) -> int | None:
    """If the clue only asks for one of some sets of different digits, the family of those."""
    sets, first = digit_sets(shape.size), basis.demands[0]
    if isinstance(first, DistinctSum):
        return sets.with_total(first.total)
    if basis.rules and basis.rules[0].name == "renban":
        return sets.runs(len(first.cells))
    return sets.all if isinstance(first, Distinct) and len(basis.demands) == 1 else None


def _narrowing(shape: Shape, basis: Basis) -> Narrow:
    if (wanted := wanted_sets(shape, basis)) is not None:
        return partial(digit_sets(shape.size).narrow, wanted)
    if isinstance(basis.demands[0], Sum):
        return partial(narrow_sum, shape, basis.demands[0], basis.groups)
    cells = basis.cells
    return partial(_in_turn, [(d, [cells.index(cell) for cell in d.cells]) for d in _joined(basis.demands)])


def _joined(demands: Iterable[Demand]) -> Iterable[Demand]:
    """Two demands on one pair of cells rule out more together than apart."""
    joined: dict[object, Demand] = {}
    for demand in demands:
        key = demand.cells if isinstance(demand, Pair) else demand
        if isinstance(demand, Pair) and isinstance(other := joined.get(key), Pair):
            demand = Pair(demand.cells, tuple(map(int.__and__, demand.partners, other.partners)))
        joined[key] = demand
    return joined.values()


def _in_turn(demands: Sequence[tuple[Demand, Sequence[int]]], masks: Sequence[int]) -> list[int]:
    kept, before = list(masks), None
    while kept != before and all(kept):
        before = list(kept)
        for demand, indices in demands:
            for index, mask in zip(indices, demand.narrow([kept[index] for index in indices]), strict=True):
                kept[index] = mask
    return kept
