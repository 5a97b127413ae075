from xml.etree.ElementTree import fromstring

import pytest

from kletka.drawing import palette
from kletka.drawing.grid import CELL
from kletka.drawing.pdf import picture_pdf
from kletka.errors import BadInputError
from kletka.sudoku.logic.explanation import explain
from kletka.sudoku.logic.techniques.chains.wording import walk
from kletka.sudoku.making import practice, stock
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.shape import SHAPES
from kletka.sudoku.model.symbols import Symbols, symbol_sets
from kletka.sudoku.solving.solver import solve
from kletka.sudoku.views.diagram import diagram, is_plain, legend
from kletka.sudoku.views.picture import picture


def parts(drawn, tag="*", **attributes):
    found = fromstring(str(drawn)).findall(f".//{{*}}{tag}")
    wanted = {name.strip("_").replace("_", "-"): value for name, value in attributes.items()}
    return [part for part in found if wanted.items() <= part.attrib.items()]


def cell_of(part, size=9):
    x, y = (float(part.get(axis) or part.get(f"c{axis}")) for axis in "xy")
    return int(y // CELL) * size + int(x // CELL)


@pytest.mark.parametrize("size", SHAPES)
def test_the_puzzle_and_the_entries_can_be_read_back_from_the_picture(size):
    puzzle = stock.puzzle(size, seed=1)
    solution = solve(puzzle)
    drawn = picture(solution, givens=puzzle)
    givens = {cell_of(part, size): part.text for part in parts(drawn, class_="given")}
    entries = {cell_of(part, size): part.text for part in parts(drawn, class_="entry")}
    assert "".join(givens.get(cell, ".") for cell in puzzle.shape.cells) == str(puzzle)
    assert "".join((givens | entries)[cell] for cell in puzzle.shape.cells) == str(solution)


@pytest.mark.parametrize("shape", SHAPES.values())
def test_every_candidate_has_its_own_spot_inside_its_cell(shape):
    last = shape.cells[-1]
    notes = parts(picture(Grid.empty(shape), candidates=[()] * last + [shape.digits]), class_="note")
    assert {cell_of(note, shape.size) for note in notes} == {last}
    assert len({(note.get("x"), note.get("y")) for note in notes}) == shape.size


@pytest.mark.parametrize("shape", SHAPES.values())
def test_symbols_differ_without_their_colours(shape):
    for name in symbol_sets(shape.size):
        symbols = Symbols(name, Grid.empty(shape))
        outlines = {
            tuple((part.get("d"), part.text) for part in parts(symbols.picture(digit)))
            for digit in shape.digits
        }
        assert len(outlines) == len({symbols.name(digit) for digit in shape.digits}) == shape.size


@pytest.mark.parametrize(("size", "symbols"), [(12, "pictures"), (4, "runes")])
def test_symbols_that_a_grid_cannot_have_are_refused(size, symbols):
    with pytest.raises(BadInputError, match="digits, letters"):
        picture(Grid.empty(SHAPES[size]), symbols=symbols)


def test_the_rings_of_a_single_rule_out_every_other_choice():
    plain = [step for step in explain(stock.puzzle(9, "hard", seed=2)) if is_plain(step)]
    assert plain
    for step in plain:
        ((cell, digit),), digits, peers = step.place, step.position.digits, step.position.shape.peers
        ringed = [cell_of(ring) for ring in parts(diagram(step, candidates=False), "circle", fill="none")]
        if step.units:
            others = [other for other in step.units[0].cells if other != cell and not digits[other]]
            assert {digits[ring] for ring in ringed} <= {digit}
            assert all(peers[other].intersection(ringed) for other in others)
        else:
            assert sorted([digit, *(digits[ring] for ring in ringed)]) == list(range(1, 10))


def test_the_move_is_drawn_only_when_asked_for():
    step = practice.lesson("x-wing").step
    struck = parts(diagram(step), "circle", fill=palette.RED_TINT)
    assert sorted(map(cell_of, struck)) == sorted(cell for cell, _ in step.remove)
    assert not parts(diagram(step, outcome=False), class_="outcome")
    assert set(legend(step)) == {"pattern", "remove"}


def test_a_chain_has_an_arrow_for_each_link_and_the_weak_ones_are_dashed():
    step = practice.lesson("aic").step
    strong = sum(link.strong for link in step.arrows)
    for drawn in (diagram(step), diagram(step, walk=walk(step))):
        assert len(parts(drawn, "path", stroke=palette.BLUE)) == strong
        assert len(parts(drawn, "path", stroke_dasharray="4 3")) == len(step.arrows) - strong > 0


def test_a_diagram_prints():
    assert picture_pdf(diagram(practice.lesson("aic").step, symbols="pictures"), 100).startswith(b"%PDF")
