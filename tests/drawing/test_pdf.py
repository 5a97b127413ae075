import io
from xml.etree import ElementTree

from pypdf import PdfReader

from kletka.drawing import pdf
from kletka.drawing.svg import Picture, element, number

MARKUP = '<b>Ёж</b> & "#read(1)" $x$ *y*'


def test_text_in_a_picture_stays_text():
    picture = Picture((10, 10), [element("text", MARKUP + "\x00")], label=MARKUP)
    root = ElementTree.fromstring(str(picture))
    assert root.get("aria-label") == root[0].text == MARKUP


def test_text_in_a_pdf_stays_text_and_the_bytes_repeat():
    made = pdf.render("#data.title", {"title": MARKUP})
    assert PdfReader(io.BytesIO(made)).pages[0].extract_text() == MARKUP
    assert made == pdf.render("#data.title", {"title": MARKUP})


def test_a_picture_prints_at_its_true_size():
    (page,) = PdfReader(io.BytesIO(pdf.picture_pdf(Picture((2, 1), []), width_mm=254))).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (720, 360)


def test_numbers_are_short():
    assert [number(value) for value in (100, 0, -0.0001, 1.5, 2 / 3)] == ["100", "0", "0", "1.5", "0.667"]
