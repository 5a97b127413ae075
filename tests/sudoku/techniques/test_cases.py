"""HoDoKu's library of single steps: each expected result must be exactly that of one of our steps."""

from itertools import combinations

import pytest

from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.logic.verifier import verify
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.shape import Shape

CODES = {
    "0000": "hidden-single",
    "0002": "hidden-single",
    "0003": "naked-single",
    "0100": "pointing",
    "0101": "box-line",
    "0110": "naked-pair",
    "0111": "naked-triple",
    "0200": "naked-pair",
    "0201": "naked-triple",
    "0202": "naked-quad",
    "0210": "hidden-pair",
    "0211": "hidden-triple",
    "0212": "hidden-quad",
    "0300": "x-wing",
    "0301": "swordfish",
    "0302": "jellyfish",
    "0310": "finned-x-wing",
    "0311": "finned-swordfish",
    "0312": "finned-jellyfish",
    "0320": "sashimi-x-wing",
    "0321": "sashimi-swordfish",
    "0322": "sashimi-jellyfish",
    "0400": "skyscraper",
    "0401": "two-string-kite",
    "0402": "empty-rectangle",
    "0402-1": "turbot-fish",  # With two candidates in the box, an empty rectangle has no group.
    "0403": "turbot-fish skyscraper two-string-kite",
    "0500": "simple-colouring",
    "0501": "simple-colouring",
    "0600": "unique-rectangle-1",
    "0601": "unique-rectangle-2",
    "0602": "unique-rectangle-3",
    "0603": "unique-rectangle-4",
    "0604": "unique-rectangle-5",
    "0605": "unique-rectangle-6",
    "0606": "hidden-rectangle",
    "0610": "bug-1",
    "0703": "remote-pair",
    "0800": "xy-wing",
    "0801": "xyz-wing",
    "0803": "w-wing",
    "0901": "als-xz",
    "0902": "als-xy-wing",
    "1101": "sue-de-coq",
}
# A Siamese fish and a dual kite or rectangle are two of our steps.
DOUBLED = {
    "03111": "finned-swordfish sashimi-swordfish",
    "03121": "finned-jellyfish sashimi-jellyfish",
    "03211": "finned-swordfish sashimi-swordfish",
    "03221": "finned-jellyfish sashimi-jellyfish",
    "0404": "two-string-kite",
    "0405": "empty-rectangle turbot-fish",
}


def candidates(field):
    return frozenset(Candidate((int(r) - 1) * 9 + int(c) - 1, int(d)) for d, r, c in field.split())


def cases(shared, codes, wanted):
    for line in (shared / "sudoku" / "techniques.txt").read_text().splitlines():
        _, code, _, cells, deleted, removed, placed, *_ = line.split(":")
        if wanted == (code if code in codes else code.partition("-")[0]):
            grid = Grid(Shape.of(9), tuple(map(int, cells.replace("+", "").replace(".", "0"))))
            position = Position.of(grid).changed(remove=candidates(deleted))
            steps = [step for name in codes[wanted].split() for step in TECHNIQUES[name].find(position)]
            for step in steps:
                verify(step)
            yield line, code.endswith("-x"), steps, candidates(removed or placed)


@pytest.mark.parametrize("code", CODES)
def test_a_case_is_one_step(shared, code):
    found = list(cases(shared, CODES, code))
    assert found
    for line, must_fail, steps, expected in found:
        if must_fail:
            assert not steps, line
        else:
            assert expected in {frozenset(step.place + step.remove) for step in steps}, line


@pytest.mark.parametrize("code", DOUBLED)
def test_a_doubled_case_is_two_steps(shared, code):
    found = list(cases(shared, DOUBLED, code))
    assert found
    for line, _, steps, expected in found:
        assert expected in {frozenset(one.remove + other.remove) for one, other in combinations(steps, 2)}, (
            line
        )
