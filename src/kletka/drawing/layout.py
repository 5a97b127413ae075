"""What is to be printed, and on what paper: items in chapters, sections of text, and a book's edition."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Literal

from kletka.drawing import press
from kletka.drawing.paper import PAPERS, Paper
from kletka.drawing.pdf import unprintable
from kletka.drawing.prose import MAX_PROSE
from kletka.drawing.svg import Picture
from kletka.errors import BadInputError, LimitError
from kletka.messages import Message

MAX_PER_PAGE = 24
MAX_TITLE = 200
MAX_COPYRIGHT = 1500
MAX_FIRST_NUMBER = 999_999
MIN_PICTURE_MM = 20
LARGE_PRINT_POINTS = 16

# In millimetres. The text's are a little generous, and for type of the usual size.
GAP = 7
HEADER = 14
CAPTION = 6


@dataclass(frozen=True)
class Item:
    """One task. A picture may also be given as its SVG text, and a `link` is printed as a QR code.

    Its `notes` stand under it, or once at the top of the page if every task there has them. A `question`
    stands above it, in place of the caption. It is drawn no wider than `widest` millimetres, if given.
    """

    picture: Picture | str
    caption: str = ""
    answer: Picture | str | None = None
    answer_text: str = ""
    link: str = ""
    notes: Sequence[str] = ()
    question: str = ""
    widest: float | None = None
    #: Where the answer is written, under the picture.
    blanks: str = ""


@dataclass(frozen=True)
class Chapter:
    """Items that start on a new page. The widths, in millimetres, are the least that are comfortable.

    `plates` are not tasks: each takes a whole page and has no number. A pupil's `sheet` is numbered afresh,
    and its items are spread evenly over as few pages as will hold them.
    """

    items: Sequence[Item]
    title: str = ""
    intro: str = ""
    width: float = 72
    answer_width: float = 38
    plates: bool = False
    sheet: bool = False
    #: Over its answers, if not its own.
    key_title: str = ""
    #: Whether the words of a row of answers run on under it as one paragraph, which saves room.
    run_on: bool = False


@dataclass(frozen=True)
class Edition:
    """What makes a book one that can be sold. The `introduction` is in Markdown.

    `fonts` are files of one family. With `press`, the PDF keeps to a printer's rules.
    """

    author: str = ""
    subtitle: str = ""
    volume: int | None = None
    copyright: str = ""
    introduction: str = ""
    fonts: tuple[Path, ...] = ()
    large_print: bool = False
    answer_width: float | None = None
    press: bool = False

    def __post_init__(self) -> None:
        limits = {
            "author": MAX_TITLE,
            "subtitle": MAX_TITLE,
            "copyright": MAX_COPYRIGHT,
            "introduction": MAX_PROSE,
        }
        for name, most in limits.items():
            if len(getattr(self, name)) > most:
                raise LimitError("sheets.long-text", name=Message(f"sheets.form.{name}"), most=most)
        if self.answer_width is not None and not self.answer_width >= MIN_PICTURE_MM:
            raise BadInputError("sheets.small-answers", least=MIN_PICTURE_MM)

    @property
    def needs_a_book(self) -> bool:
        return any((self.author, self.subtitle, self.volume, self.copyright, self.introduction, self.press))

    @property
    def least_points(self) -> float:
        """Of any type, in the pictures too."""
        return LARGE_PRINT_POINTS if self.large_print else press.LEAST_TYPE * self.press


@dataclass(frozen=True)
class Layout:
    """By default the paper is A4, or A5 for a book, and a page holds as many items as fit comfortably.

    A book has a title page, contents, mirrored margins, page numbers, chapters that open on the right, and
    answers that name their pages. `set_number` is printed at the foot of each sheet, so that sheets and
    answers can be matched. Items are numbered from `first`. A thick book needs a wider `gutter`.
    """

    title: str = ""
    paper: Paper | None = None
    per_page: int | None = None
    name_line: bool = False
    answers: Literal["end", "none", "only"] = "end"
    book: bool = False
    set_number: int | None = None
    first: int = 1
    edition: Edition = Edition()
    gutter: float = 0

    def __post_init__(self) -> None:
        if len(self.title) > MAX_TITLE:
            raise LimitError("sheets.long-title", most=MAX_TITLE)
        if self.per_page is not None and not 1 <= self.per_page <= MAX_PER_PAGE:
            raise LimitError("sheets.per-page-limits", most=MAX_PER_PAGE)
        if not 1 <= self.first <= MAX_FIRST_NUMBER:
            raise LimitError("sheets.first-limits", most=MAX_FIRST_NUMBER)
        object.__setattr__(self, "book", self.book or self.edition.needs_a_book)

    def warning(self, *more: str) -> Message | None:
        """That the user's words, with `more` of them, will not print as they were typed."""
        edition = self.edition
        words = [self.title, edition.author, edition.subtitle, edition.copyright, edition.introduction, *more]
        if lacking := unprintable("".join(words), edition.fonts):
            return Message("sheets.no-glyphs", characters=" ".join(lacking[:30]))
        return None

    @property
    def size(self) -> Paper:
        return self.paper or PAPERS["a5" if self.book else "a4"]

    @property
    def points(self) -> float:
        """The size of the text."""
        return LARGE_PRINT_POINTS if self.edition.large_print else 10 if self.size.width < 170 else 11

    @property
    def scale(self) -> float:
        """How much more room the text takes than usual."""
        return max(1, self.points / 10.5 * self.edition.large_print)

    @property
    def margins(self) -> dict[str, float]:
        edge = min(15, min(self.size) / 12)
        edge = max(edge, press.LEAST_MARGIN * self.edition.press)
        spare = 6 * self.book  # for the binding, and for page numbers
        inside, bottom = max(edge + spare, self.gutter), edge + spare * self.scale
        return {"top": edge, "bottom": bottom, "inside": inside, "outside": edge}

    @property
    def room(self) -> tuple[float, float]:
        """The width and height left for the items."""
        top, bottom, inside, outside = self.margins.values()
        return self.size.width - inside - outside, self.size.height - top - bottom - HEADER * self.scale

    def arrange(self, width: float, aspect: float = 1) -> tuple[int, int]:
        """How many pictures go on a page, and in how many columns. `aspect` is their width over height."""
        room_width, room_height = self.room
        width, caption = width * self.scale, CAPTION * self.scale

        def picture_width(items: int, columns: int) -> float:
            tall = (room_height + GAP) / ceil(items / columns) - GAP - caption
            return min((room_width + GAP) / columns - GAP, tall * aspect)

        across = max(1, int((room_width + GAP) / (width + GAP)))
        down = max(1, int((room_height + GAP) / (width / aspect + GAP + caption)))
        items = self.per_page or min(MAX_PER_PAGE, across * down)
        columns = max(range(1, items + 1), key=lambda columns: picture_width(items, columns))
        if picture_width(items, columns) < MIN_PICTURE_MM:
            raise BadInputError("sheets.crowded")
        return items, columns
