"""A plain square grid, ruled into boxes or not, that other pictures write on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kletka.drawing.palette import INK, MUTED, PAPER, RULE
from kletka.drawing.svg import Element, Picture, element, number

CELL = 48
_FRAME = 3
_NUMBERS = 0.04  # the room for row and column numbers, as a share of the grid's side


def text(content: str, x: float, y: float, size: float, **attributes: object) -> Element:
    """Text centred on a point. The baseline is set by hand, as renderers disagree on `dominant-baseline`."""
    style = {"fill": INK, **attributes}
    return element("text", content, x=x, y=y + 0.35 * size, font_size=size, text_anchor="middle", **style)


@dataclass(frozen=True)
class PlainGrid:
    """`size` cells a side, counted from 0 row by row. `box` is the height and width of a box, in cells."""

    size: int
    box: tuple[int, int] | None = None

    def corner(self, cell: int) -> tuple[int, int]:
        return cell % self.size * CELL, cell // self.size * CELL

    def centre(self, cell: int) -> tuple[float, float]:
        x, y = self.corner(cell)
        return x + CELL / 2, y + CELL / 2

    def shade(self, cells: Iterable[int], fill: str, **attributes: object) -> Element:
        outline = "".join("M{} {}".format(*self.corner(cell)) + f"h{CELL}v{CELL}h-{CELL}z" for cell in cells)
        return element("path", d=outline or "M0 0", fill=fill, **attributes)

    def picture(
        self,
        marks: Iterable[Element],
        *,
        under: Iterable[Element] = (),
        numbered: bool = False,
        label: str | None = None,
        **attributes: object,
    ) -> Picture:
        """The ruled grid, with `under` beneath its lines and `marks` above them."""
        side = self.size * CELL
        margin = _FRAME / 2 + (_NUMBERS * side if numbered else 0)
        paper = element("rect", width=side, height=side, fill=PAPER, class_="paper")
        children = [paper, *under, *self._lines(), *(self._numbers() if numbered else ()), *marks]
        whole = margin + side + _FRAME / 2
        return Picture((whole, whole), children, origin=(-margin, -margin), label=label, **attributes)

    def _lines(self) -> list[Element]:
        side = self.size * CELL

        def every(rows: int, columns: int) -> str:
            across = (f"M0 {y}H{side}" for y in range(rows * CELL, side, rows * CELL))
            down = (f"M{x} 0V{side}" for x in range(columns * CELL, side, columns * CELL))
            return "".join(("M0 0", *across, *down))

        lines = [element("path", d=every(1, 1), fill="none", stroke=RULE, stroke_width=1)]
        if self.box:
            lines.append(element("path", d=every(*self.box), fill="none", stroke=INK, stroke_width=2))
        return [
            *lines,
            element("rect", width=side, height=side, fill="none", stroke=INK, stroke_width=_FRAME),
        ]

    def _numbers(self) -> list[Element]:
        room = _NUMBERS * self.size * CELL
        beside = -(room + _FRAME) / 2
        return [
            text(number(i + 1), x, y, room * 0.7, fill=MUTED)
            for i in range(self.size)
            for x, y in (((i + 0.5) * CELL, beside), (beside, (i + 0.5) * CELL))
        ]


def number_square(rows: Sequence[Sequence[object]], *, label: str | None = None) -> Picture:
    """A square table of short values, such as a Latin or a magic square."""
    grid = PlainGrid(len(rows))
    values = [str(value) for row in rows for value in row]
    size = 56 / max(2.0, 0.5 + max(map(len, values), default=1))
    return grid.picture((text(value, *grid.centre(i), size) for i, value in enumerate(values)), label=label)
