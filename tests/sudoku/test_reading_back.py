"""Input that is easily taken for something else, and so read as another puzzle or as none."""

from io import BytesIO

import pytest

from kletka.sudoku import Grid, read
from kletka.sudoku.formats import Mistake, Puzzle, each_grid, read_one
from kletka.sudoku.formats.writing import write
from kletka.sudoku.model.notation import LETTERS
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.shape import SHAPES
from kletka.sudoku.solving.batch import FEW
from kletka.sudoku.solving.batch.stream import read_runs

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ROWS = "".join(f"<row>{LINE[start : start + 9]}</row>" for start in range(0, 81, 9))


def keys(source):
    return [
        entry.error.message.key.rpartition(".")[2] for entry in read(source) if isinstance(entry, Mistake)
    ]


def test_rules_after_a_space_are_kept_far_down_a_list():
    text = f"{LINE}\n" * (FEW + 5) + f"{LINE} ~diagonal\n{LINE}\n"
    (variant,) = [
        entry
        for entry in read_runs(BytesIO(text.encode()))
        if isinstance(entry, Puzzle) and not entry.grid.shape.classic
    ]
    assert (variant.line, variant.grid.notation()) == (FEW + 6, f"{LINE}~diagonal")


@pytest.mark.parametrize("line", ["234.4..33....2..", "....412.3...123.", "16435." + "." * 24 + "21643."])
def test_a_row_that_ends_in_its_only_blank_is_no_number_of_a_puzzle(line):
    grid = Grid.parse(line)
    rows = write(Puzzle(1, grid), "sdk")
    assert [entry.grid for entry in read(f"{rows}\n\n{rows}")] == [grid, grid]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(("line", "layout"), [("1.....2..3.....4", "sdk"), (LINE, "sdk"), (LINE, "line")])
def test_a_number_that_could_be_such_a_row_still_heads_a_puzzle(line, layout, gap):
    grid = Grid.parse(line)
    text = "".join(f"{number}.\n{write(Puzzle(1, grid), layout)}\n{gap}" for number in range(120, 145))
    assert [entry.grid for entry in read(text)] == [grid] * 25


@pytest.mark.parametrize("layout", ["line", "grid", "sdk"])
@pytest.mark.parametrize("size", SHAPES)
def test_full_rows_of_letters_are_no_words(size, layout):
    shape = SHAPES[size]
    starts = [row % shape.box_rows * shape.box_columns + row // shape.box_rows for row in range(size)]
    full = Grid(shape, tuple(size - (start + i) % size for start in starts for i in range(size)), LETTERS)
    for grid in full, full.with_digit(0, 0):
        assert read_one(write(Puzzle(1, grid), layout)).grid == grid


@pytest.mark.parametrize(
    "text",
    [
        f'<sudoku variant="killer">{ROWS}</sudoku>',
        f'<sudoku Variant="killer">{LINE}</sudoku>',
        f'<sudoku game_type="killer">{LINE}</sudoku>',
        f'<sudoku diagonal="true">{LINE}</sudoku>',
        f"<sudoku><diagonal>true</diagonal><puzzle>{LINE}</puzzle></sudoku>",
        f'{{"diagonal": "true", "puzzle": "{LINE}"}}',
        f'{{"diagonal": 1, "puzzle": "{LINE}"}}',
    ],
)
def test_a_rule_is_never_dropped(text):
    assert keys(text) == ["unread-rules"]


def test_the_attributes_of_xml_are_read_whatever_is_within():
    assert read_one(f'<sudoku diagonal="false" id="7">{ROWS}</sudoku>').grid == Grid.parse(LINE)
    assert read_one(f'<sudoku puzzle="{LINE}"><tag>a</tag><tag>b</tag></sudoku>').grid == Grid.parse(LINE)
    assert read_one(f'<sudoku box_rows="3" box_columns="2">1.2{"." * 33}</sudoku>').grid.shape.tall


@pytest.mark.parametrize(
    ("layout", "sound", "damaged"),
    [("solo", ":5_", ":12_"), ("fpuzzles", '"value":5', '"value":12'), ("ipuz", '"5"', '"12"')],
)
def test_a_number_that_is_too_large_is_no_pencil_marks(layout, sound, damaged):
    assert keys(write(read_one(LINE), layout).replace(sound, damaged, 1)) == ["bad-symbol"]


def test_a_data_frame_of_integers_with_gaps():
    pandas = pytest.importorskip("pandas")
    grid = Grid.parse(LINE)
    rows = [[grid.digits[cell] or None for cell in row.cells] for row in grid.shape.rows]
    frame = pandas.DataFrame(rows).astype("Int64")
    assert read_one(frame).grid == grid
    assert list(each_grid(frame)) == [grid]
    assert list(each_grid(pandas.DataFrame({"puzzle": [LINE] * 3}))) == [grid] * 3


def test_a_list_of_positions():
    assert [entry.grid for entry in read([Position.of(LINE)] * 2)] == [Grid.parse(LINE)] * 2
