"""Numbered pictures with their answers, as worksheets or as a book.

This module decides what goes on which page, and `sheets.typ` draws it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from pathlib import Path
from typing import Any, Literal

from kletka.drawing import palette
from kletka.drawing.paper import PAPERS, Paper
from kletka.drawing.pdf import render, render_pages
from kletka.drawing.svg import Picture
from kletka.errors import BadInputError, LimitError
from kletka.messages import current_language, say

__all__ = ["Chapter", "Item", "Layout", "Paper", "preview", "sheets"]

MAX_PER_PAGE = 24
MAX_TITLE = 200
MIN_PICTURE_MM = 20
#: A preview looks at no more than this many items of a chapter.
PREVIEW_ITEMS = MAX_PER_PAGE
_PREVIEW_CHAPTERS = 4
_PREVIEW_PIXELS = 1100

# In millimetres. The last two are estimates, good enough to choose between arrangements.
_GAP = 7
_QR_MODULE = 0.42
_CAPTION = 6
_HEADER = 14

_TEMPLATE = Path(__file__).with_name("sheets.typ")
#: A printer would dot a cream background, and a photocopier would lose pale lines.
_ON_PAPER = {palette.PAPER: "#fff", palette.INK: "#000", palette.RULE: "#858585"}


@dataclass(frozen=True)
class Item:
    """One task. A picture may also be given as its SVG text, and a `link` is printed as a QR code."""

    picture: Picture | str
    caption: str = ""
    answer: Picture | str | None = None
    answer_text: str = ""
    link: str = ""


@dataclass(frozen=True)
class Chapter:
    """Items that start on a new page. The widths, in millimetres, are the least that are comfortable."""

    items: Sequence[Item]
    title: str = ""
    intro: str = ""
    width: float = 72
    answer_width: float = 38


@dataclass(frozen=True)
class Layout:
    """By default the paper is A4, or A5 for a book, and a page holds as many items as fit comfortably.

    A book has a title page, contents, mirrored margins, page numbers, and answers that name their pages.
    """

    title: str = ""
    paper: Paper | None = None
    per_page: int | None = None
    name_line: bool = False
    answers: Literal["end", "none", "only"] = "end"
    book: bool = False

    def __post_init__(self) -> None:
        if len(self.title) > MAX_TITLE:
            raise LimitError("sheets.long-title", most=MAX_TITLE)
        if self.per_page is not None and not 1 <= self.per_page <= MAX_PER_PAGE:
            raise LimitError("sheets.per-page-limits", most=MAX_PER_PAGE)

    @property
    def size(self) -> Paper:
        return self.paper or PAPERS["a5" if self.book else "a4"]

    @property
    def margins(self) -> dict[str, float]:
        edge = min(15, min(self.size) / 12)
        spare = 6 * self.book  # for the binding, and for page numbers
        return {"top": edge, "bottom": edge + spare, "inside": edge + spare, "outside": edge}

    @property
    def room(self) -> tuple[float, float]:
        """The width and height left for the items."""
        top, bottom, inside, outside = self.margins.values()
        return self.size.width - inside - outside, self.size.height - top - bottom - _HEADER

    def arrange(self, width: float, aspect: float = 1) -> tuple[int, int]:
        """How many pictures go on a page, and in how many columns. `aspect` is their width over height."""
        room_width, room_height = self.room

        def picture_width(items: int, columns: int) -> float:
            tall = (room_height + _GAP) / ceil(items / columns) - _GAP - _CAPTION
            return min((room_width + _GAP) / columns - _GAP, tall * aspect)

        across = max(1, int((room_width + _GAP) / (width + _GAP)))
        down = max(1, int((room_height + _GAP) / (width / aspect + _GAP + _CAPTION)))
        items = self.per_page or min(MAX_PER_PAGE, across * down)
        columns = max(range(1, items + 1), key=lambda columns: picture_width(items, columns))
        if picture_width(items, columns) < MIN_PICTURE_MM:
            raise BadInputError("sheets.crowded")
        return items, columns


def sheets(chapters: Sequence[Chapter], layout: Layout) -> bytes:
    """The PDF, in the current language."""
    return render(_TEMPLATE.read_text(encoding="utf-8"), _document(chapters, layout, sample=False))


def preview(chapters: Sequence[Chapter], layout: Layout) -> list[bytes]:
    """PNGs of the first page of each part: the front of a book, the chapters and the answers."""
    document = _document(chapters, layout, sample=True)
    ppi = _PREVIEW_PIXELS / max(layout.size) * 25.4
    pages = render_pages(_TEMPLATE.read_text(encoding="utf-8"), document, ppi=ppi)
    return pages[: 2 * document["front"] + len(document["pages"]) + 1]


def _document(chapters: Sequence[Chapter], layout: Layout, sample: bool) -> dict[str, Any]:
    chapters = [chapter for chapter in chapters if chapter.items]
    if not chapters:
        raise BadInputError("sheets.nothing")
    pages: list[dict[str, Any]] = []
    contents, answers = [], []
    page_numbers, first_item = count(3 if layout.book else 1), 1
    for index, chapter in enumerate(chapters):
        per_page, columns = layout.arrange(chapter.width, _aspect(str(chapter.items[0].picture)))
        solved: list[dict[str, Any]] = []
        for start in range(0, len(chapter.items), per_page):
            page = next(page_numbers)
            numbered = list(enumerate(chapter.items[start : start + per_page], first_item + start))
            if not start and chapter.title:
                contents.append([chapter.title, page])
            if layout.answers != "only" and not (sample and (start or index >= _PREVIEW_CHAPTERS)):
                pages.append(
                    {
                        "number": page,
                        "chapter": chapter.title,
                        "opens": not start,
                        # Loose sheets go to different people, so each repeats the instructions.
                        "intro": "" if start and layout.book else chapter.intro,
                        "columns": columns,
                        "rows": ceil(per_page / columns),
                        "items": [_task(number, item) for number, item in numbered],
                    }
                )
            if layout.answers != "none":
                shown = numbered[: max(0, PREVIEW_ITEMS - start)] if sample else numbered
                solved += _answers(shown, page if layout.book else None)
        first_item += len(chapter.items)
        if solved and not (sample and index >= _PREVIEW_CHAPTERS):
            across = max(1, int((layout.room[0] + _GAP / 2) / (chapter.answer_width + _GAP / 2)))
            answers.append({"title": chapter.title, "columns": across, "items": solved})
    if not pages and not answers:
        raise BadInputError("sheets.no-answers")
    answers_page = next(page_numbers) if pages else 1
    return {
        "language": current_language.get(),
        "words": {name: say(f"sheets.page.{name}") for name in ("name", "date", "answers", "contents")},
        "title": " ".join(layout.title.split()),
        "paper": layout.size,
        "margins": layout.margins,
        "gap": _GAP,
        "book": layout.book,
        "front": layout.book and bool(pages),
        "name-line": layout.name_line,
        "contents": contents + [[say("sheets.page.answers"), answers_page]] * bool(answers),
        "pages": pages,
        "answers-page": answers_page,
        "answers": answers,
    }


def _task(number: int, item: Item) -> dict[str, Any]:
    return {"number": number, "caption": item.caption, "qr": _qr(item.link), **_printed(item.picture)}


def _answers(numbered: Sequence[tuple[int, Item]], page: int | None) -> Iterator[dict[str, Any]]:
    caption = say("sheets.page.on-page", page=page) if page else ""
    for number, item in numbered:
        if item.answer or item.answer_text:
            picture = _printed(item.answer) if item.answer else {"svg": None}
            yield {"number": number, "caption": caption, "text": item.answer_text, **picture}


def _printed(picture: Picture | str) -> dict[str, Any]:
    svg = str(picture)
    for screen, paper in _ON_PAPER.items():
        svg = svg.replace(f'"{screen}"', f'"{paper}"')
    return {"svg": svg, "aspect": _aspect(svg)}


def _aspect(svg: str) -> float:
    width, height = re.findall(r'viewBox="\S+ \S+ (\S+) (\S+?)"', svg)[0]
    return float(width) / float(height)


def _qr(link: str) -> dict[str, Any] | None:
    if not link:
        return None
    import segno

    # Any mask scans; trying all eight for the prettiest would take most of a book's time.
    code = segno.make_qr(link, mask=2)
    svg = code.svg_inline(border=0, omitsize=True).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    return {"svg": svg, "side": code.symbol_size(border=0)[0] * _QR_MODULE}
