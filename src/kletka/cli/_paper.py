"""The options of every command that prints sheets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any, Literal

import click

from kletka.cli._files import FILE, save
from kletka.cli._output import progress
from kletka.drawing.sheets import Chapter, Layout, Paper, sheets
from kletka.errors import BadInputError
from kletka.messages import say

Function = Callable[..., Any]


@dataclass(frozen=True)
class Printout:
    layout: Layout
    output: Path
    answers_file: Path | None

    def write(self, chapters: Sequence[Chapter]) -> None:
        layouts = {self.output: self.layout}
        if self.answers_file:
            layouts = {
                self.output: replace(self.layout, answers="none"),
                self.answers_file: replace(self.layout, answers="only"),
            }
        for path in layouts:
            if path.suffix.lower() != ".pdf":
                raise BadInputError("sheets.not-pdf", path=path)
        with progress(say("sheets.typesetting")) as job:
            files = {path: sheets(chapters, layout, job) for path, layout in layouts.items()}
        for path, content in files.items():
            save(path, content)


def paper_options(per_page: int | None = None) -> Callable[[Function], Function]:
    """Add the options for paper and `--output`, which reach the command as one `printout`."""

    def add(function: Function) -> Function:
        @click.option("--title", "sheet_title", default="")
        @click.option("--paper", "sheet_paper")
        @click.option("--per-page", type=int, default=per_page)
        @click.option("--name-line", is_flag=True)
        @click.option("--answers", type=click.Choice(["end", "none", "only"]), default="end")
        @click.option("--answers-file", type=FILE)
        @click.option("--book", is_flag=True)
        @click.option("-o", "--output", "sheet_output", type=FILE, required=True)
        @wraps(function)
        def with_printout(
            sheet_title: str,
            sheet_paper: str | None,
            per_page: int | None,
            name_line: bool,
            answers: Literal["end", "none", "only"],
            answers_file: Path | None,
            book: bool,
            sheet_output: Path,
            **rest: Any,
        ) -> Any:
            if answers_file and answers_file.resolve() == sheet_output.resolve():
                raise BadInputError("sheets.same-file")
            paper = Paper.parse(sheet_paper) if sheet_paper else None
            layout = Layout(sheet_title, paper, per_page, name_line, answers, book)
            return function(printout=Printout(layout, sheet_output, answers_file), **rest)

        return with_printout

    return add
