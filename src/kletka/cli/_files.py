"""The one way that a command writes a file, and a picture in the format that its name asks for."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from kletka.drawing.export import KINDS, Kind, export
from kletka.drawing.svg import Picture
from kletka.errors import BadInputError
from kletka.messages import say

FILE = click.Path(dir_okay=False, path_type=Path)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    with path.open("wb") as file:
        yield file


def save(path: Path, content: bytes) -> None:
    with writing(path) as file:
        file.write(content)
    click.echo(say("sheets.saved", path=path), err=True)


def save_picture(path: Path, picture: Picture) -> None:
    save(path, export(picture, picture_kind(path)))


def picture_kind(path: Path) -> Kind:
    for kind in KINDS:
        if path.suffix.lower() == f".{kind}":
            return kind
    raise BadInputError("sheets.not-a-picture", path=path)


def check_picture_name(_: object, __: object, path: Path | None) -> Path | None:
    """A wrong name is refused before the work, not after it."""
    if path:
        picture_kind(path)
    return path


picture_option = click.option("-o", "--output", "picture", type=FILE, callback=check_picture_name)
