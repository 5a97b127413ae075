"""Saving a picture in the format that its file's name asks for."""

from pathlib import Path

import click

from kletka.cli._paper import save
from kletka.drawing import pdf
from kletka.drawing.svg import Picture
from kletka.errors import BadInputError

FILE = click.Path(dir_okay=False, path_type=Path)

picture_option = click.option("-o", "--output", "picture", type=FILE)

_PDF_WIDTH_MM = 180


def save_picture(path: Path, picture: Picture) -> None:
    match path.suffix.lower():
        case ".svg":
            save(path, str(picture).encode())
        case ".png":
            save(path, pdf.picture_png(picture))
        case ".pdf":
            save(path, pdf.picture_pdf(picture, _PDF_WIDTH_MM))
        case _:
            raise BadInputError("tiles-cli.not-a-picture", path=path)
