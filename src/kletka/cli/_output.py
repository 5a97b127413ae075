"""Writing to the terminal or to a pipe."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def on_terminal() -> bool:
    """Whether a person reads the output, and so wants boards and colour."""
    return sys.stdout.isatty()


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def console() -> "Console":
    """For colour on a terminal. Strings are never read as markup; style them with `rich.text.Text`."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


@contextmanager
def progress(label: str) -> Iterator[Callable[[float, float | None], None]]:
    """Gives `report(done, total)`, which draws a bar on a terminal's standard error. None is no total."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    share = TaskProgressColumn(text_format_no_percentage="{task.completed:.0f}")
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), share, TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
