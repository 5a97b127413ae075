"""What a step costs, in tenths, for the techniques whose price depends on the step's form."""

from itertools import count

from kletka.sudoku.model.chain import Chain
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.shape import Unit
from kletka.sudoku.model.step import Step


def hidden_single(step: Step) -> int:
    (unit,) = step.units
    return 10 if _blanks(step, unit) == 1 else 12 if unit.kind == "box" else 15


def strong_links(base: int, step: Step) -> int:
    """Dearer for using a box, for using both rows and columns, and dearest with groups."""
    if any(len(fact.cells) > 2 for fact in step.facts):
        return base + 3
    kinds = {unit.kind for unit in step.units}
    return base + ("box" in kinds) + ({"row", "column"} <= kinds)


def set_wing(top: int, step: Step) -> int:
    """`top` if the set's fullest cell has three candidates, and a tenth less for each more or fewer."""
    _, wing = step.marks
    return top - abs(3 - max(len(step.position.options(cell)) for cell in wing.cells))


def unique_loop(step: Step) -> int:
    """Dearer for a longer loop, and in type 3 for a larger subset, taken as naked or hidden."""
    assert step.deadly
    cells, (pair, *_), escapes = step.deadly
    price = {4: 45, 6: 46, 8: 47}.get(len(cells), 50)
    if step.variant != "3":
        return price
    ((others, digits, _),) = step.facts
    sizes = [len(digits)]
    if set(digits).isdisjoint(pair):
        for unit in step.position.masks.holding(mask_of([*others, *(cell for cell, _ in escapes)])):
            hidden_digits = _blanks(step, unit) - len(digits)
            if hidden_digits < len(digits):
                sizes.append(hidden_digits - 1)  # one of those digits goes in the loop
    return price + max(min(sizes) - 1, 0)


def bug_subset(step: Step) -> int:
    return 56 + len(step.facts[0].digits)


def alternating(loop_base: int, open_base: int, step: Step) -> int:
    """An open chain is counted from the candidate that it removes and back to that candidate."""
    ((start, links),) = step.chains
    if links[-1].target == start:
        return loop_base + _for_length(len(links))
    return open_base + _for_length(len(links) + (1 if step.place else 3))


def cases(base: int, step: Step) -> int:
    return base + _for_length(sum(len(links) + 1 for _, links in step.chains))


def contradiction(base: int, step: Step) -> int:
    return base + _for_length(_both_sides(step.chains[0]))


def nested(base: int, step: Step) -> int:
    def total(chain: Chain) -> int:
        return _both_sides(chain) + sum(total(inner) for link in chain.links for inner in link.nested)

    return base + _for_length(total(step.chains[0]))


def _both_sides(chain: Chain) -> int:
    """The statements that lead to one side of the contradiction, plus those that lead to the other."""
    leading = {chain.start: {chain.start}}
    for link in chain.links:
        premises = (leading.get(node, set()) for node in (link.source, *link.also))
        leading[link.target] = {link.target}.union(*premises)
    end = chain.links[-1].target
    return len(leading[end]) + len(leading.get(end.opposite, ()))


def _for_length(statements: int) -> int:
    """A tenth for each of 4, 6, 8, 12, 16, 24 … that the statements between a chain's ends exceed."""
    return next(tenths for tenths in count() if statements - 2 <= (6 if tenths % 2 else 4) << tenths // 2)


def _blanks(step: Step, unit: Unit) -> int:
    return sum(not step.position.digits[cell] for cell in unit.cells)
