"""The chain cases of HoDoKu's library: one step of ours must do all that the case expects."""

import pytest

from kletka.sudoku.formats import read_one
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.logic.verifier import verify
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.position import Candidate, Position

CODES = {
    "0701": "x-chain",
    "0702": "xy-chain",
    "0706": "nice-loop",
    "0707-1 0707-2 0708-1 0708-2": "aic",
    "0709-1 0710-1 0710-2 0711-1 0711-2": "grouped-aic",
    "0709-2 0710-3 0710-4 0711-3 0711-4": "als-aic",
}
# The library leaves out some of what a loop removes.
LOOPS = ("0706", "0709-1", "0709-2")


def struck(step):
    """The library writes a placement as the removal of the cell's other candidates."""
    others = {Candidate(cell, other) for cell, _ in step.place for other in step.position.options(cell)}
    return others - set(step.place) | set(step.remove)


@pytest.mark.parametrize("codes", CODES)
def test_a_case_is_one_step(shared, codes):
    lines = (shared / "sudoku" / "techniques.txt").read_text().splitlines()
    lines = [line for line in lines if line.split(":")[1] in codes.split()]
    assert lines
    for line in lines:
        _, code, _, _, _, removed, *_ = line.split(":")
        expected = {Candidate((int(r) - 1) * 9 + int(c) - 1, int(d)) for d, r, c in removed.split()}
        puzzle = read_one(line)
        position = Position.of(puzzle.grid, puzzle.candidates and list(map(mask_of, puzzle.candidates)))
        for step in TECHNIQUES[CODES[codes]].find(position):
            verify(step)
            if expected == struck(step) or (code in LOOPS and expected < struck(step)):
                break
        else:
            pytest.fail(line)
