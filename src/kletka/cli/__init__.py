"""The command line. `cli/sudoku/solve.py` holds `kletka sudoku solve` as `run`; `_name.py` is shared code."""

import errno
import io
import sys
from collections.abc import Sequence

import click

from kletka.cli._command import Group
from kletka.cli._language import choose_language, translate_click
from kletka.errors import KletkaError
from kletka.messages import current_language, say

__all__ = ["main"]

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run `kletka` and exit with its status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    current_language.set(choose_language(arguments))
    translate_click()
    sys.exit(_status(arguments))


def _status(arguments: Sequence[str]) -> int:
    root = click.version_option(package_name="kletka", message="%(version)s")(Group("kletka", __name__))
    try:
        status = root.main(arguments, prog_name="kletka", standalone_mode=False)
        return status if isinstance(status, int) else 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        click.echo(say("cli.stopped"), err=True)
        return INTERRUPTED
    except KletkaError as error:
        reason = error.describe()
    except MemoryError:
        reason = say("common.out-of-memory")
    except OSError as error:
        reason = _file_trouble(error)
    click.echo(say("cli.error", reason=reason), err=True)
    return BAD_INPUT


def _file_trouble(error: OSError) -> str:
    causes = {
        errno.ENOENT: "cli.files.missing",
        errno.ENOTDIR: "cli.files.missing",
        errno.EISDIR: "cli.files.folder",
        errno.EACCES: "cli.files.forbidden",
        errno.EPERM: "cli.files.forbidden",
        errno.EROFS: "cli.files.forbidden",
    }
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return say("cli.files.full")
    if error.errno in causes and error.filename:
        if sys.platform == "win32" and error.errno == errno.EACCES:  # as for a PDF that is being viewed
            return say("cli.files.forbidden-or-open", path=error.filename)
        return say(causes[error.errno], path=error.filename)
    return say("cli.files.other", detail=error)
