"""What goes on which page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import ceil, sqrt
from typing import Literal, NamedTuple, TypeVar

from kletka.drawing import press
from kletka.drawing.layout import CAPTION, GAP, HEADER, MIN_PICTURE_MM, Chapter, Item, Layout
from kletka.drawing.prose import Section, titled
from kletka.drawing.svg import size_of
from kletka.errors import BadInputError
from kletka.messages import say

T = TypeVar("T")

TALLEST_ANSWER = 1.3  # times its width
# In millimetres. The text's are a little generous, and for type of the usual size.
QR_MODULE = 0.42
_ANSWER_CAPTION = 8.5
_SUBHEADING = 8
_LINE = 5
_LETTER = 2
_NOTE_LINE = 4
_NOTE_LETTER = 1.6
_SMALL = 0.82  # of a note's type, except in large print


class Part(NamedTuple):
    """Some of a chapter's items, or their answers, on one page. Each has its number and its own page's."""

    chapter: Chapter
    opens: bool
    columns: int
    rows: int
    items: Sequence[tuple[int, int, Item]]


class Page(NamedTuple):
    """A `section` stands on its first page, and the pages that it runs on to are `more`."""

    kind: Literal["title", "copyright", "contents", "blank", "section", "more", "tasks", "answers"]
    opens: bool = False
    parts: Sequence[Part] = ()
    section: Section | None = None


#: How many pages a section takes, from the page of this number on.
Measure = Callable[[Section, int], int]


def paginate(contents: Sequence[Chapter | Section], layout: Layout, measure: Measure) -> list[Page]:
    if not any(isinstance(each, Chapter) and each.items for each in contents):
        raise BadInputError("sheets.nothing")
    book, edition, pages = layout.book, layout.edition, list[Page]()

    def open_on_the_right() -> None:
        pages.extend([Page("blank")] * (book and len(pages) % 2))

    def add(section: Section) -> None:
        if section.title:
            open_on_the_right()
        length = measure(section, len(pages) + 1)
        pages.extend([Page("section", bool(section.title), section=section), *[Page("more")] * (length - 1)])

    if book:
        pages += Page("title", True), Page("copyright", True) if edition.copyright else Page("blank")
        pages.append(Page("contents", True))
    if edition.introduction.strip():
        add(titled(edition.introduction, say("sheets.page.introduction")))
    numbers, answer_rows = count(layout.first), []
    for each in contents:
        if isinstance(each, Chapter) and each.items:
            if each.title or not any(page.kind == "tasks" for page in pages[-1:]):
                open_on_the_right()
            own = list(
                _task_pages(each, layout, count(layout.first) if each.sheet else numbers, len(pages) + 1)
            )
            answer_rows += _answer_rows(each, own, layout)
            pages += own
        elif isinstance(each, Section) and not each.answers:
            add(each)
    if layout.answers == "only":
        if not answer_rows:
            raise BadInputError("sheets.no-answers")
        pages.clear()
    if layout.answers != "none" and answer_rows:
        open_on_the_right()
        pages += _answer_pages(answer_rows, layout)
    for each in contents if layout.answers != "none" else ():
        if isinstance(each, Section) and each.answers:
            add(each)
    if edition.press:
        open_on_the_right()
    return pages


def shared_notes(items: Sequence[Item]) -> list[str]:
    return [note for note in items[0].notes if all(note in item.notes for item in items)]


def aspect_of(svg: str) -> float:
    width, height = size_of(svg)
    return width / height


def _chunked(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _task_pages(chapter: Chapter, layout: Layout, numbers: Iterator[int], first_page: int) -> Iterator[Page]:
    width, aspect = chapter.width, 1 if chapter.sheet else aspect_of(str(chapter.items[0].picture))
    if layout.edition.press:
        legible = max(press.legible_width(str(item.picture), press.LEAST_TYPE) for item in chapter.items)
        width = max(width, 1.05 * legible / layout.scale)
    per_page, columns = (1, 1) if chapter.plates else layout.arrange(width, aspect)
    if chapter.sheet and not layout.per_page:
        evenly = ceil(len(chapter.items) / ceil(len(chapter.items) / per_page))
        per_page, columns = replace(layout, per_page=evenly).arrange(width)
    rows = ceil(per_page / columns)
    for index, items in enumerate(_chunked(chapter.items, per_page)):
        if layout.answers != "only" and any(item.notes or item.question for item in items):
            _check_room(items, layout, columns, rows)
        placed = [(0 if chapter.plates else next(numbers), first_page + index, item) for item in items]
        yield Page("tasks", not index, [Part(chapter, not index, columns, rows, placed)])


def _check_room(items: Sequence[Item], layout: Layout, columns: int, rows: int) -> None:
    """That notes and QR codes leave room for the pictures."""
    (width, height), shared, area = layout.room, shared_notes(items), layout.scale**2
    height -= _LINE * ceil(len(" ".join(shared)) * _LETTER * area / width)
    width, height = (width + GAP) / columns - GAP, (height + GAP) / rows - GAP
    for item in items:
        own = " ".join(note for note in item.notes if note not in shared) + item.question
        left = height - _NOTE_LINE * ceil(len(own) * _NOTE_LETTER * area / width)
        code = (sqrt(11 * len(item.link)) + 10) * QR_MODULE if item.link else 0
        under, beside = min(width, left - max(code, CAPTION)), min(width - code, left - CAPTION)
        if max(under, beside) < MIN_PICTURE_MM or code > min(width, left):
            raise BadInputError("sheets.crowded")


def _answer_rows(chapter: Chapter, pages: Sequence[Page], layout: Layout) -> list[Part]:
    answered = [
        each for page in pages for each in page.parts[0].items if each[2].answer or each[2].answer_text
    ]
    edition, room = layout.edition, layout.room[0]
    if (edition.answer_width or 0) > (most := min(room, layout.room[1] - 3 * _SUBHEADING * layout.scale)):
        raise BadInputError("sheets.wide-answers", most=int(most))
    width = edition.answer_width or chapter.answer_width
    if edition.least_points:
        points = press.LEAST_TYPE * edition.press if edition.answer_width else edition.least_points
        width = max(
            [width, *(press.legible_width(str(item.answer), points) for *_, item in answered if item.answer)]
        )
    across = max(1, int((room + GAP / 2) / (width + GAP / 2)))
    return [Part(chapter, not i, across, 1, row) for i, row in enumerate(_chunked(answered, across))]


def _answer_pages(rows: Sequence[Part], layout: Layout) -> list[Page]:
    pages: list[list[Part]] = []
    left, scale = 0.0, layout.scale
    for index, row in enumerate(rows):
        height = needed = _row_height(row, layout)
        if row.opens and row.chapter.sheet:  # a pupil's key is not split, if one page can hold it
            whole = sum(
                _row_height(other, layout)
                for other in rows[index : index + 20]
                if other.chapter is row.chapter
            )
            needed = whole if whole <= layout.room[1] - _heading_height(layout) else height
        if needed > left:
            left = layout.room[1] + HEADER * scale - (0 if pages else _heading_height(layout))
            pages.append([])
        pages[-1].append(row)
        left -= height
    return [Page("answers", not index, parts) for index, parts in enumerate(pages)]


def answer_width(row: Part, layout: Layout) -> float:
    """Alone in its row, an answer need not fill it."""
    width = (layout.room[0] + GAP / 2) / row.columns - GAP / 2
    two_on_a_page = (layout.room[1] - 2 * _SUBHEADING * layout.scale) / 2
    return min(width, max(two_on_a_page, layout.edition.answer_width or 0) if row.columns == 1 else width)


def _row_height(row: Part, layout: Layout) -> float:
    height = max(_answer_height(item, row, answer_width(row, layout), layout.scale) for *_, item in row.items)
    if row.chapter.run_on:
        letters = sum(len(f"{number}. {item.answer_text} ") for number, _, item in row.items)
        scale = layout.scale / _SMALL if layout.edition.large_print else 1
        height += _NOTE_LINE * scale * ceil(letters * _NOTE_LETTER * scale / layout.room[0])
    return height + _SUBHEADING * layout.scale * bool(row.opens and row.chapter.title)


def tallest_answer(row: Part) -> float:
    """Times its width."""
    return 1 if row.chapter.run_on else TALLEST_ANSWER


def _heading_height(layout: Layout) -> float:
    letters = 10 if layout.book and layout.answers != "only" else len(layout.title) + 10
    return _SUBHEADING * layout.scale * ceil(letters * 2 * _LETTER * layout.scale / layout.room[0])


def _answer_height(item: Item, row: Part, width: float, scale: float) -> float:
    picture = min(width / aspect_of(str(item.answer)), width * tallest_answer(row)) if item.answer else 0
    lines = sum(ceil(len(line) * _LETTER * scale / width) for line in item.answer_text.splitlines())
    return picture + (_ANSWER_CAPTION + lines * _LINE * (not row.chapter.run_on)) * scale
