"""Numbered pictures with their answers, as worksheets or as a book.

`pagination` decides what goes on which page, and this module hands the pages to `sheets.typ` to draw.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

from kletka.drawing import palette, press
from kletka.drawing.layout import GAP, MAX_PER_PAGE, MAX_TITLE, Chapter, Edition, Item, Layout
from kletka.drawing.pagination import (
    QR_MODULE,
    Page,
    Part,
    answer_width,
    aspect_of,
    paginate,
    shared_notes,
    tallest_answer,
)
from kletka.drawing.paper import INCH, Paper
from kletka.drawing.pdf import family_of, render, render_pages
from kletka.drawing.prose import Figure, Section, nodes, unbroken
from kletka.drawing.svg import Picture
from kletka.jobs import Job, Watcher
from kletka.messages import current_language, say

__all__ = ["MAX_PER_PAGE", "MAX_TITLE", "Chapter", "Edition", "Item", "Layout", "Paper", "preview", "sheets"]

#: In bytes. Its QR code has 117 modules a side, and takes 5 cm.
MAX_LINK = 1273
_PICTURES_AT_ONCE = 60
_PREVIEW_PAGES = 6
_PREVIEW_PIXELS = 1100

#: A printer would dot a cream background, and a photocopier would lose pale lines.
_ON_PAPER = {palette.PAPER: "#fff", palette.INK: "#000", palette.RULE: "#858585"}

Contents = Sequence[Chapter | Section]


def sheets(chapters: Contents, layout: Layout, progress: Watcher = None) -> bytes:
    """The PDF, in the current language. `progress` is told the pages done and the pages in all."""
    job = Job.of(progress)
    printer = _Printer(chapters, layout, job)
    if layout.edition.press and layout.margins["inside"] < (gutter := press.gutter(len(printer.pages) + 20)):
        printer = _Printer(chapters, replace(layout, gutter=gutter), job)
    batches = list(_batches(printer.pages))
    if len(batches) == 1:
        pdf = printer.pdf(batches[0])
    else:
        from pypdf import PdfWriter

        whole = PdfWriter()
        for batch in batches:
            whole.append(BytesIO(printer.pdf(batch)))
            job.report(batch[-1], len(printer.pages))
        whole.add_metadata({"/Title": layout.title.encode(errors="replace").decode()})
        whole.write(output := BytesIO())
        pdf = output.getvalue()
    return press.finished(pdf, job) if layout.edition.press else pdf


def preview(chapters: Contents, layout: Layout) -> list[bytes]:
    """PNGs of the first page of each part: the front of a book, the first chapters and the answers."""
    return previewed(chapters, layout)[0]


def previewed(chapters: Contents, layout: Layout) -> tuple[list[bytes], int]:
    """A `preview`, and the number of pages in all."""
    printer = _Printer(chapters, layout, Job())
    *firsts, last = (number for number, page in enumerate(printer.pages, 1) if page.opens)
    shown, pictures = [*firsts[: _PREVIEW_PAGES - 1], last], []
    ppi = _PREVIEW_PIXELS / max(layout.size) * INCH
    for _, run in groupby(shown, lambda number: printer.pages[number - 1].section and number):
        data = printer.data([printer.page(number) for number in run])
        pictures += render_pages(_template(), data, ppi=ppi, fonts=layout.edition.fonts)[: len(data["pages"])]
    return pictures, len(printer.pages)


def page_count(pdf: bytes) -> int:
    from pypdf import PdfReader

    return len(PdfReader(BytesIO(pdf)).pages)


def _template() -> str:
    return Path(__file__).with_name("sheets.typ").read_text(encoding="utf-8")


def _batches(pages: Sequence[Page]) -> Iterator[list[int]]:
    """Runs of page numbers. Typst needs half a megabyte for a picture, so it gets only so many at once."""
    batch, pictures = [], 0
    for number, page in enumerate(pages, 1):
        batch.append(number)
        pictures += sum(len(part.items) for part in page.parts)
        following = pages[number].kind if number < len(pages) else "section"
        if following != "more" and (
            pictures >= _PICTURES_AT_ONCE or following == "section" or not _is_own(page)
        ):
            yield batch
            batch, pictures = [], 0


def _is_own(page: Page) -> bool:
    """Whether it is drawn by itself, and is not one of the pages over which a section flows."""
    return page.kind not in ("section", "more")


class _Printer:
    def __init__(self, contents: Contents, layout: Layout, job: Job) -> None:
        self.layout, self.job = layout, job
        self.font = family_of(layout.edition.fonts)
        #: Sections by their first pages. Only typesetting one tells its length, so it is done first.
        self._sections: dict[int, bytes] = {}
        self.pages: list[Page] = []
        self.pages = paginate(contents, layout, self._measure)

    def pdf(self, batch: Sequence[int]) -> bytes:
        if self.pages[batch[0] - 1].section:
            return self._sections[batch[0]]
        return render(_template(), self.data(list(map(self.page, batch))), self.layout.edition.fonts)

    def data(self, pages: Sequence[dict[str, Any]]) -> dict[str, Any]:
        layout, edition = self.layout, self.layout.edition
        words = {name: say(f"sheets.page.{name}") for name in ("name", "date", "answers", "contents")}
        contents = [
            (_title_of(page, words["answers"]), number)
            for number, page in enumerate(self.pages, 1)
            if page.opens
        ]
        return {
            "language": current_language.get(),
            "words": words,
            "title": " ".join(layout.title.split()),
            "subtitle": " ".join(edition.subtitle.split()),
            "author": " ".join(edition.author.split()),
            "volume": say("sheets.page.volume", number=edition.volume) if edition.volume else "",
            "copyright": edition.copyright.strip().splitlines(),
            "font": self.font,
            "points": layout.points,
            "large": edition.large_print,
            "press": edition.press,
            "paper": layout.size,
            "margins": layout.margins,
            "gap": GAP,
            "book": layout.book,
            "set-number": self._set_name(),
            "name-line": layout.name_line,
            "contents": [(title, number) for title, number in contents if title],
            "pages": pages,
        }

    def page(self, number: int) -> dict[str, Any]:
        page = self.pages[number - 1]
        if page.section:
            return self._section(page.section, number)
        parts = [self._part(part, page.kind == "tasks") for part in page.parts]
        return {"kind": page.kind, "number": number, "opens": page.opens, "parts": parts}

    def _measure(self, section: Section, first: int) -> int:
        self.job.report(first)
        data = self.data([self._section(section, first)])
        self._sections[first] = render(_template(), data, self.layout.edition.fonts)
        return page_count(self._sections[first])

    def _set_name(self) -> str:
        """With the count, which a layout can change, and with it which puzzle has which number."""
        layout, parts = self.layout, [part for page in self.pages for part in page.parts]
        if layout.set_number is None or layout.edition.press or not parts:
            return ""
        total = max(number for part in parts for number, _, _ in part.items) - layout.first + 1
        counted = total > 1 and not parts[0].chapter.sheet
        return say(f"sheets.page.{'set-of' if counted else 'set'}", number=layout.set_number, total=total)

    def _section(self, section: Section, number: int) -> dict[str, Any]:
        blocks = []
        for is_text, run in groupby(section.parts, lambda part: isinstance(part, str)):
            parts: list[Any] = list(run)
            blocks += nodes("\n\n".join(parts)) if is_text else [self._figures(parts)]
        return {"kind": "section", "number": number, "title": section.title, "blocks": blocks}

    def _figures(self, figures: Sequence[Figure]) -> dict[str, Any]:
        room, points = self.layout.room[0], self.layout.edition.least_points
        least = max(
            max(each.width, 1.01 * press.legible_width(str(each.picture), points)) for each in figures
        )
        columns = max(1, int((room + GAP) / (least + GAP)))
        width = min(room, least) if columns == 1 else (room + GAP) / columns - GAP
        drawn = [{"text": each.text, **self._printed(each.picture)} for each in figures]
        return {
            "kind": "figures",
            "text": "",
            "children": [],
            "columns": columns,
            "width": width,
            "figures": drawn,
        }

    def _part(self, part: Part, of_tasks: bool) -> dict[str, Any]:
        shared = shared_notes([item for *_, item in part.items]) if of_tasks else []
        return {
            "title": (not of_tasks and part.chapter.key_title) or part.chapter.title,
            "notes": " ".join(shared),
            "intro": part.chapter.intro,
            "opens": part.opens,
            "columns": part.columns,
            "rows": part.rows,
            "answer-width": answer_width(part, self.layout),
            "tallest-answer": tallest_answer(part),
            "run-on": part.chapter.run_on,
            "items": [
                self._task(number, item, shared) if of_tasks else self._answer(number, item, page)
                for number, page, item in part.items
            ],
        }

    def _task(self, number: int, item: Item, shared: Sequence[str]) -> dict[str, Any]:
        return {
            "number": number,
            "caption": item.caption,
            "question": item.question,
            "widest": item.widest,
            "blanks": item.blanks,
            "notes": " ".join(note for note in item.notes if note not in shared),
            "qr": _qr(item.link),
            **self._printed(item.picture),
        }

    def _answer(self, number: int, item: Item, page: int) -> dict[str, Any]:
        caption = say("sheets.page.on-page", page=page) if self.layout.book else ""
        picture = self._printed(item.answer) if item.answer else {"svg": None}
        return {
            "number": number,
            "caption": caption,
            "question": "",
            "text": unbroken(item.answer_text),
            **picture,
        }

    def _printed(self, picture: Picture | str) -> dict[str, Any]:
        svg = press.in_black(str(picture)) if self.layout.edition.press else str(picture)
        for screen, paper in _ON_PAPER.items():
            svg = svg.replace(f'"{screen}"', f'"{paper}"')
        if self.font:
            svg = svg.replace(palette.FONT, f"{escape(repr(self.font))}, {palette.FONT}")
        return {"svg": svg, "aspect": aspect_of(svg)}


def _title_of(page: Page, answers: str) -> str:
    """As the contents have it."""
    if page.section:
        return page.section.title
    return answers if page.kind == "answers" else page.parts[0].chapter.title if page.parts else ""


def _qr(link: str) -> dict[str, Any] | None:
    if not link:
        return None
    import segno

    # Any mask scans; trying all eight for the prettiest would take most of a book's time.
    code = segno.make_qr(link, mask=2)
    svg = code.svg_inline(border=0, omitsize=True).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    return {"svg": svg, "side": code.symbol_size(border=0)[0] * QR_MODULE}
