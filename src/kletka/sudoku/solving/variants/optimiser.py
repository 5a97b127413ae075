"""Turns a shape into a plan: each demand in its strongest form, and beside them what they imply."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from kletka.sudoku.model.bits import mask_of, members
from kletka.sudoku.model.demands import Demand, Distinct, DistinctSum, OneOf, Pair, Sum, digit_sets
from kletka.sudoku.model.masks import line_runs
from kletka.sudoku.model.shape import Shape
from kletka.sudoku.solving.variants import implied
from kletka.sudoku.solving.variants.plan import Combination, Leftovers, PartedSum, Plan

#: A pair that can hold more sets of digits than this is quicker to check by its table.
_FEW_SETS = 16
#: A longer sum is split along units first.
_SHORT = 6


@lru_cache(maxsize=8)
def plan_of(shape: Shape) -> Plan:
    return _Optimiser(shape).plan()


class _Optimiser:
    def __init__(self, shape: Shape) -> None:
        self.shape, self.size = shape, shape.size
        self.digits = (2 << shape.size) - 2
        self.allowed = [self.digits] * shape.size**2
        units, seen = _frame(shape.box_rows, shape.box_columns, shape.regions)
        self.units = dict(units)
        self.seen = list(seen)  # for each cell, itself and its peers
        self.sets: dict[int, tuple[int, ...]] = {}  # for some peers, the sets of digits that they may hold
        self.demands: list[Demand] = []

    def plan(self) -> Plan:
        pairs, sums, others, groups = [], [], [], []
        cages: dict[int, int] = {}
        for unit in self.shape.extra_units:
            self.keep_apart(unit.cells)
        for _, demand in self.shape.demands:
            if isinstance(demand, DistinctSum):
                cage = self.keep_apart(demand.cells)
                cages[cage] = demand.total
                self.restrict(cage, digit_sets(self.digits, len(demand.cells), demand.total))
            elif isinstance(demand, Distinct):
                self.keep_apart(demand.cells)
                groups.append(demand.cells)
            elif isinstance(demand, OneOf):
                for cell in demand.cells:
                    self.allowed[cell] &= demand.digits
            elif isinstance(demand, Pair):
                pairs.append(demand)
            elif isinstance(demand, Sum):
                sums.append(demand)
            else:
                others.append(demand)
        if self.shape.regions or any(unit.kind != "diagonal" for unit in self.shape.extra_units):
            self.add_leftovers()
        self.add_pairs(pairs, groups)
        for demand in sums:
            terms: dict[int, int] = {}
            for cell, weight in zip(demand.cells, demand.weights, strict=True):
                terms[weight] = terms.get(weight, 0) | 1 << cell
            self.add_sum(terms, demand.total)
            if terms.keys() == {1}:
                cages[terms[1]] = demand.total
        if cages:
            self.add_balances(cages)
        demands = [*self.combinations(), *dict.fromkeys(others), *self.demands]
        peers = [seen ^ 1 << cell for cell, seen in enumerate(self.seen)]
        return Plan(self.size, self.allowed, peers, list(self.units.values()), demands)

    def keep_apart(self, cells: tuple[int, ...]) -> int:
        """Make the cells peers, and return their mask."""
        group = mask_of(cells)
        for cell in cells:
            self.seen[cell] |= group
        if len(cells) == self.size:
            self.units[group] = cells
        return group

    def restrict(self, group: int, sets: tuple[int, ...]) -> None:
        known = self.sets.setdefault(group, sets)
        if known != sets:
            self.sets[group] = tuple(sorted({*known} & {*sets}))

    def refute(self) -> None:
        self.allowed[0] = 0

    def combinations(self) -> Iterable[Combination]:
        for group, sets in self.sets.items():
            cells = members(group)
            if not sets:
                self.refute()
            elif len(cells) == 1:
                self.allowed[cells[0]] &= sum(sets)
            elif len(cells) < self.size:
                homes = [unit for unit in self.units if unit & group == group]
                for home in homes or [group]:
                    yield Combination(cells, sets, members(home ^ group))

    def add_leftovers(self) -> None:
        regions = list(self.units)[(2 if self.shape.regions else 3) * self.size :]
        for innies, outies in dict.fromkeys(implied.leftovers(regions, self.size)):
            count = innies.bit_count()
            if count == self.size and not outies:
                self.keep_apart(members(innies))
            elif 0 < count == outies.bit_count() < self.size:
                self.demands.append(Leftovers(members(innies) + members(outies)))

    def add_pairs(self, pairs: Sequence[Pair], groups: Sequence[tuple[int, ...]]) -> None:
        """Peers that are all tied alike, as by a dot or a renban, become a combination."""
        ties: dict[tuple[int, ...], tuple[int, ...]] = {}
        for pair in pairs:
            cells, partners = pair.cells, pair.partners
            if cells[0] > cells[1]:
                cells, partners = cells[::-1], backwards(partners)
            if cells in ties:
                partners = tuple(map(int.__and__, partners, ties[cells]))
            ties[cells] = partners
            if partners == _unequal(partners):
                self.keep_apart(cells)
        for cells in groups if ties else ():
            if len(cells) > 2:
                links = list(combinations(sorted(cells), 2))
                tables = set(map(ties.get, links))
                table = tables.pop()
                if table and not tables and (sets := _cliques(table, len(cells))):
                    self.restrict(mask_of(cells), sets)
                    for link in links:
                        del ties[link]
        for (first, second), partners in ties.items():
            if self.seen[first] >> second & 1:
                partners = _unequal(partners)
                if sets := _cliques(partners, 2):
                    self.restrict(1 << first | 1 << second, sets)
                    continue
            self.demands.append(Pair((first, second), partners))

    def add_balances(self, cages: dict[int, int]) -> None:
        size, units = self.size, list(self.units)
        areas = [*line_runs(size), *units[2 * size :], *implied.blocks(units[2 * size : 3 * size], size)]
        for innies, outies, excess in dict.fromkeys(implied.balances(areas, cages, size)):
            if innies:
                self.add_sum({1: innies, -1: outies}, excess)
            else:
                self.add_sum({1: outies}, -excess)

    def add_sum(self, terms: dict[int, int], total: int) -> None:
        """`terms` has the cells of each weight."""
        parts = [(weight, part) for weight, cells in terms.items() if weight for part in self.split(cells)]
        if abs(total) > self.size * sum(abs(weight) * part.bit_count() for weight, part in parts):
            self.refute()
        elif len(parts) == 1 and parts[0][0] == 1:
            self.restrict(terms[1], digit_sets(self.digits, terms[1].bit_count(), total))
        elif parts:
            cells: tuple[int, ...] = ()
            weights: tuple[int, ...] = ()
            for weight, part in parts:
                cells += members(part)
                weights += (weight,) * part.bit_count()
            self.demands.append(PartedSum(cells, weights, total, tuple(p.bit_count() for _, p in parts)))

    def split(self, cells: int) -> list[int]:
        """The cells in a few sets of peers."""
        parts = []
        while cells:
            part, fitting = 0, cells
            if cells.bit_count() > _SHORT:
                part = max([unit & cells for unit in self.units], key=int.bit_count)
                for cell in members(part):
                    fitting &= self.seen[cell] ^ 1 << cell
            while fitting:
                cell = fitting.bit_length() - 1
                part |= 1 << cell
                fitting &= self.seen[cell] ^ 1 << cell
            parts.append(part)
            cells ^= part
        return parts


@lru_cache(maxsize=16)
def _frame(high: int, wide: int, regions: tuple[int, ...]) -> tuple[dict[int, tuple[int, ...]], list[int]]:
    """The rows, columns and boxes by their masks, and what each cell sees through them."""
    shape = Shape(high, wide, regions)
    units, seen = {}, [0] * len(shape.cells)
    for unit in shape.units:
        units[mask := mask_of(unit.cells)] = unit.cells
        for cell in unit.cells:
            seen[cell] |= mask
    return units, seen


@lru_cache(maxsize=256)
def backwards(partners: tuple[int, ...]) -> tuple[int, ...]:
    """A pair's table, as seen from its second cell."""
    digits = range(len(partners))
    return tuple(mask_of(a for a in digits if partners[a] >> b & 1) for b in digits)


@lru_cache(maxsize=256)
def _unequal(partners: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(mask & ~(1 << digit) for digit, mask in enumerate(partners))


@lru_cache(maxsize=256)
def _cliques(partners: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The sets of `count` digits that are all partners. None are given unless few, and order is no matter."""
    if partners != backwards(partners):
        return ()
    sets = [0]
    for _ in range(count):
        sets = [
            chosen | 1 << digit
            for chosen in sets
            for digit in range(max(chosen.bit_length(), 1), len(partners))
            if partners[digit] & chosen == chosen
        ]
    return tuple(sets) if len(sets) <= _FEW_SETS else ()
