"""A picture as a file of any kind."""

from typing import Literal, get_args

from kletka.drawing import pdf
from kletka.drawing.svg import Picture

Kind = Literal["svg", "png", "pdf"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_PDF_WIDTH_MM = 180


def export(picture: Picture, kind: Kind) -> bytes:
    if kind == "svg":
        return str(picture).encode()
    return pdf.picture_png(picture) if kind == "png" else pdf.picture_pdf(picture, _PDF_WIDTH_MM)
