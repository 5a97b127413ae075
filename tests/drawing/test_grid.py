from xml.etree.ElementTree import fromstring

from kletka.drawing.grid import CELL, number_square


def test_each_value_stands_in_its_own_cell_and_stays_text():
    rows = [[1, "<b>"], ["&", 144]]
    texts = fromstring(str(number_square(rows))).findall("{*}text")
    placed = {(float(text.get("y")) // CELL, float(text.get("x")) // CELL): text.text for text in texts}
    assert placed == {(0, 0): "1", (0, 1): "<b>", (1, 0): "&", (1, 1): "144"}
