"""The one way that a command writes a file, and a picture in the format that its name asks for."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO

import click

from kletka.bulk import files, journal
from kletka.drawing.export import KINDS, Kind, export
from kletka.drawing.svg import Picture
from kletka.errors import BadInputError
from kletka.messages import say


class _Output(click.Path):
    """A file to write. It is checked before any work, and is this command's alone until the command ends."""

    def __init__(self, *, resumable: bool) -> None:
        super().__init__(dir_okay=False, readable=False, path_type=Path)
        self._resumable = resumable

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if ctx is None or ctx.resilient_parsing or is_stream(path):
            return path
        if str(value).endswith(("/", os.sep)):  # which Path drops
            raise BadInputError("cli.files.folder", path=value)
        if files.followed(path) not in _claims(ctx):
            # Click does not close a command's own context when a later option is wrong.
            ctx.find_root().with_resource(files.claimed(path))
            _claims(ctx)[files.followed(path)] = path
            if not self._resumable:
                journal.refuse_unfinished(path)
        return path


FILE = _Output(resumable=False)
JOB_FILE = _Output(resumable=True)


def is_stream(path: Path) -> bool:
    """`-`, a device, a pipe, or a file that the shell has opened: there is nothing to replace or resume."""
    if _standard(path):
        return True
    try:
        regular = stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return not regular or path.parent.as_posix() in ("/dev/fd", "/proc/self/fd")


def refuse_output_as_input(name: str) -> None:
    """`name` is a file that is about to be read, or `-`."""
    read = _status(sys.stdin) if name == "-" else Path(name).stat()
    if not read or not stat.S_ISREG(read.st_mode):
        return
    if (written := _status(sys.stdout)) and os.path.samestat(read, written):
        raise BadInputError("cli.redirected-to-input")
    context = click.get_current_context(silent=True)
    for output in _claims(context).values() if context else ():
        for path in (output, files.draft_of(output)):
            if path.exists() and os.path.samestat(read, path.stat()):
                raise BadInputError("cli.output-is-input", output=path)


@contextmanager
def writing(path: Path | None) -> Iterator[BinaryIO]:
    """With no path, standard output."""
    if path is None or _standard(path):
        stream = (path and _standard(path)) or sys.stdout
        yield stream.buffer
        stream.buffer.flush()
    else:
        with path.open("ab") if is_stream(path) else files.replacing(path) as file:
            yield file


def save(path: Path, content: bytes) -> None:
    save_all({path: content})


def save_all(contents: Mapping[Path, bytes]) -> None:
    """Files that belong together, such as sheets and their answers: none is replaced until all are whole."""
    with ExitStack() as stack:
        for path, content in contents.items():
            file = stack.enter_context(writing(path))
            file.write(content)
            file.flush()
    for path in contents:
        if not is_stream(path):
            click.echo(say("sheets.saved", path=path), err=True)


def save_picture(path: Path, picture: Picture) -> None:
    save(path, export(picture, picture_kind(path)))


def picture_kind(path: Path) -> Kind:
    for kind in KINDS:
        if path.suffix.lower() == f".{kind}":
            return kind
    if is_stream(path):
        return "svg"
    raise BadInputError("sheets.not-a-picture", path=path)


def check_picture_name(_: object, __: object, path: Path | None) -> Path | None:
    """A wrong name is refused before the work, not after it."""
    if path:
        picture_kind(path)
    return path


def check_pdf_name(path: Path) -> None:
    if path.suffix.lower() != ".pdf" and not is_stream(path):
        raise BadInputError("sheets.not-pdf", path=path)


picture_option = click.option("-o", "--output", "picture", type=FILE, callback=check_picture_name)


def _claims(context: click.Context) -> dict[Path, Path]:
    """The command's output files, each with the name that the user gave it."""
    claims: dict[Path, Path] = context.meta.setdefault(__name__, {})
    return claims


def _standard(path: Path) -> Any:
    """Standard output or error, if that is where `path` leads."""
    if str(path) == "-":
        return sys.stdout
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            # On Windows no device or pipe has a number, so they would all look the same.
            if (status := _status(stream)) and status.st_ino and os.path.samestat(status, path.stat()):
                return stream
    return None


def _status(stream: IO[str]) -> os.stat_result | None:
    try:
        return os.fstat(stream.fileno())
    except OSError:  # a notebook's streams are no files
        return None
