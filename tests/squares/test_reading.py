from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kletka.errors import KletkaError
from kletka.squares import LatinSquare, MagicSquare
from kletka.squares.reading import MAX_TEXT, tables

PLAIN = "8 . 6\n. . .\n4 9 .\n"


@pytest.mark.parametrize(
    "typed",
    [
        PLAIN,
        "8.6/.../49.",
        "Report,,\n,,\n8,,6\n,,\n4,9,\n,,",
        "8.0e+00 0.0e+00 6.0e+00\n0 0 0\n4 9 0",
        "8.6...49.",
        "806 000 490",
        "8 0 6 0 0 0 4 9 0",
        "8 . 6; . . .; 4 9 .",
        "8,,6\r\n,,\r\n4,9,\r\n",
        "8\t\t6\n\t\t\n4\t9\t\n",
        ";8;;6;\n;;;;\n;4;9;;\n",
        '"8.0","","6.0"\n"","",""\n"4.0","9.0",""',
        "[[8, 0, 6], [0, None, 0], [4, 9, 0]]",
        "array([[8, 0, 6],\n       [0, 0, 0],\n       [4, 9, 0]])",
        "| 8 |   | 6 |\n|---|---|---|\n|   |   |   |\n| 4 | 9 |   |",
        "Task 1, page 2\n\n8 _ 6\n\n? * –\n\n4 9 _  # from the book\n",
        "8\xa0.\xa06\n- - -\n４ 9 .",
        f"Квадрат 1\n{PLAIN}".encode("cp1251"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-8-sig"),
    ],
)
def test_every_way_to_write_a_square(typed):
    assert MagicSquare.parse(typed).cells == (8, 0, 6, 0, 0, 0, 4, 9, 0)


@pytest.mark.parametrize(
    "typed", ["a b c/b c a/c a b", "АБВ/БВА/ВАБ", "0 1 2/1 2 0/2 0 1", "x y z/y z x/z x y"]
)
def test_other_symbols(typed):
    square = LatinSquare.parse(typed)
    assert square.cells == (1, 2, 3, 2, 3, 1, 3, 1, 2)
    assert LatinSquare.parse(str(square)) == square


def test_several_squares():
    found = tables(f"{PLAIN}\n1 2\n2 1\n1 2 / 2 1\n\n1221\n2112")
    assert [(table.line, table.order) for table in found] == [(1, 3), (5, 2), (7, 2), (9, 2), (10, 2)]


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        (MagicSquare, "", "No square"),
        *(
            (MagicSquare, f"{odd},1,6\n3,5,7\n4,9,2", "Row 1, column 1")
            for odd in ("n/a", "#DIV/0!", "about 8")
        ),
        (MagicSquare, ",,\n8,1,6\n3,5,7\n,,", "4 high and 3 wide"),
        (MagicSquare, "8 1 6\n3 5\n4 9 2", "Line 2: the length of row 2 is 2"),
        (MagicSquare, "8 1 6\n3 5 7", "2 high and 3 wide"),
        (MagicSquare, "8 1 6\n3 5.5 7\n4 9 2", "Row 2, column 2"),
        (MagicSquare, "8,1,6\n3,#REF!,7\n4,9,2", "Row 2, column 2"),
        (MagicSquare, "1 " + "9" * 5000 + "\n1 1", "longer than 30"),
        (MagicSquare, b"PK\3\4\0\0", "not a text file"),
        (MagicSquare, PLAIN + PLAIN, "another starts on line 4"),
        (LatinSquare, "1 2 3\n2 . 1\n3 1 7", "Row 3, column 3"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named(kind, typed, cause):
    with pytest.raises(KletkaError, match=cause):
        kind.parse(typed)


def test_too_much_text_is_refused():
    with pytest.raises(KletkaError, match="longer than"):
        LatinSquare.parse("1" * (MAX_TEXT + 1))


@settings(max_examples=300)
@given(st.text("0123 .,;|/\t\n[]-aБ²٣", max_size=14), st.sampled_from([LatinSquare, MagicSquare]))
def test_any_text_is_read_or_refused(text, kind):
    with suppress(KletkaError):
        square = kind.parse(text)
        assert square.complete().square is None or not square.faults()
