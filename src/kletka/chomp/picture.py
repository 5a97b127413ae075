"""The chocolate as SVG: one position, a strip of a game, or the openings of all small bars."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import cos, pi, prod, sin
from operator import ge

from kletka.chomp.box import Board
from kletka.chomp.divisors import Divisors
from kletka.chomp.position import Bite, Position
from kletka.drawing.palette import ACCENT, INK, MUTED, PAPER, RULE, YELLOW
from kletka.drawing.svg import Element, Picture, element, points
from kletka.errors import LimitError
from kletka.messages import say

#: The most squares in the bar round a board that is played or drawn, and in all the frames of a strip.
MAX_SQUARES = 2500
MAX_STRIP_SQUARES = 20_000

SIDE = 48
_MARGIN, _RULER, _LAYER_GAP, _CAPTION = 6, 20, 22, 22
_LAYER_LINE = 9  # layers of a box wrap after about this many squares

# Chocolate keeps its colours on a dark page. Each is a shadow, a light edge and a face.
_CHOCOLATE = ("#3b1d0e", "#94603c", "#6a3b1f")
_POISON = ("#701010", "#ee6a5a", "#c4231c")
_CREAM = "#fff4e0"
_SKULL = (
    "M24 12c-6 0-10 4-10 9.5 0 3.5 2 6 4.5 7.5v5h3v-3h1v3h3v-3h1v3h3v-5"
    "c2.5-1.5 4.5-4 4.5-7.5 0-5.5-4-9.5-10-9.5z"
    "M17 22a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0zM25.4 22a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0z"
    "M24 25.5l-1.5 3h3z"
)


def check_drawable(board: Board) -> None:
    """A thin L has few squares, but takes the room of its whole bar."""
    if prod(board.sides) > MAX_SQUARES:
        raise LimitError("chomp.large-game", limit=MAX_SQUARES)


def check_strip(start: Board, frames: int) -> None:
    if start.size * frames > MAX_STRIP_SQUARES:
        raise LimitError("chomp.long-strip", limit=MAX_STRIP_SQUARES)


class _Plan:
    """Where each square is drawn. A box is drawn as layers, each a bar."""

    def __init__(self, sides: tuple[int, ...], poison: str, rulers: bool) -> None:
        self.rows, self.columns, *depths = sides
        self.upwards = poison == "bottom"
        self.ruler = _RULER if rulers else 0
        caption = _CAPTION if depths else 0
        layers = [layer[::-1] for layer in product(*(range(1, depth + 1) for depth in reversed(depths)))]
        across = max(2, _LAYER_LINE // self.columns)
        if len(depths) > 1:
            across = depths[0] * (depths[1] if depths[0] * depths[1] <= across else 1)
        across = min(across, len(layers))
        width = self.ruler + self.columns * SIDE + _LAYER_GAP
        height = caption + self.rows * SIDE + self.ruler + _LAYER_GAP // 2
        top = _MARGIN + caption + (0 if self.upwards else self.ruler)
        self.origins = {
            layer: (_MARGIN + self.ruler + index % across * width, top + index // across * height)
            for index, layer in enumerate(layers)
        }
        lines = -(-len(layers) // across)
        self.size = across * width - _LAYER_GAP + 2 * _MARGIN, lines * height - _LAYER_GAP // 2 + 2 * _MARGIN

    def point(self, layer: tuple[int, ...], rows: float, columns: float) -> tuple[float, float]:
        """The point so many rows and columns away from the layer's poisoned corner."""
        x, y = self.origins[layer]
        return x + columns * SIDE, y + (self.rows - rows if self.upwards else rows) * SIDE

    def place(self, square: Bite) -> str:
        x, y = self.point(square[2:], square[0] - (not self.upwards), square[1] - 1)
        return f"translate({x} {y})"


def picture(
    board: Board,
    *,
    frame: Board | None = None,
    divisors: Divisors | None = None,
    poison: str = "bottom",
    bite: Bite | None = None,
    winning: Collection[tuple[int, ...]] = (),
    answers: Mapping[Bite, Bite] | None = None,
    room: tuple[int, int] | None = None,
    rulers: bool = True,
    plain: bool = False,
    live: bool = False,
) -> Picture:
    """`board`, among the traces of what has been eaten from `frame`, with `room` for a larger bar.

    `bite` is outlined in dashes, `winning` squares get a star, and a square in `answers` shows the answer
    to biting it. A `plain` bar is line art to write on. In a `live` one, each square carries
    its name and the outline of its bite for a page's script.
    """
    frame = frame or (board if board.size else Position([1]))
    check_drawable(frame)
    plan = _Plan(frame.sides, poison, rulers and not divisors)
    stairs = _stairs(board)
    parts = [part for layer in plan.origins for part in _labels(plan, layer, divisors)]
    for square in frame.bites():
        text = divisors.spell(square) if divisors else ""
        if there := square in board:
            answer = answers.get(square) if answers else None
            if answer:
                text = divisors.spell(answer) if divisors else str(answer)
            drawn = _shared(_piece, square.is_poison, text, square in winning, plain)
        else:
            drawn = _shared(_trace, text)
        parts.append(
            element(
                "g",
                *drawn,
                transform=plan.place(square),
                class_=("square" if there else "eaten") + " poison" * square.is_poison,
                data_bite=square if live else None,
                data_name=(text or square.label) if live else None,
                data_outline=_outline(plan, stairs, square) if live and there else None,
            )
        )
    if bite or live:
        parts.append(_dashes(_outline(plan, stairs, bite) if bite else "", plain))
    label = say("chomp.pictures.divisors", number=divisors.brief) if divisors else _describe(board)
    size = _Plan(room, poison, rulers).size if room else plan.size
    return Picture(size, parts, label=label, role="group" if live else "img", text_anchor="middle")


def strip(
    start: Board, bites: Sequence[Bite], *, divisors: Divisors | None = None, poison: str = "bottom"
) -> Picture:
    """A game as a row of pictures, each with its bite outlined."""
    check_strip(start, len(bites))
    board, frames = start, []
    for bite in bites:
        left = board.after(bite)
        frames.append(picture(board, frame=start, divisors=divisors, poison=poison, bite=bite, rulers=False))
        board = left
    if not frames:
        return picture(start, divisors=divisors, poison=poison)
    width, height = max(frames[0].width, 150) + 20, frames[0].height + 50
    across = min(len(frames), max(1, int(1200 // width)))
    parts = []
    for index, (frame, bite) in enumerate(zip(frames, bites, strict=True)):
        move = divisors.spell(bite) if divisors else bite.label
        words = say(f"chomp.pictures.{'second' if index % 2 else 'first'}", number=index + 1, move=move)
        caption = element("text", words, x=frame.width / 2, y=frame.height + 20, font_size=17, fill=INK)
        x, y = index % across * width + (width - frame.width) / 2, index // across * height
        parts.append(element("g", *frame.root, caption, transform=f"translate({x} {y})"))
    size = across * width, -(-len(frames) // across) * height
    return Picture(size, parts, label=say("chomp.pictures.strip"), text_anchor="middle")


def openings_chart(openings: Mapping[tuple[int, int], Sequence[Bite]]) -> Picture:
    """Every bar in miniature, with its winning bites marked. A bar that has several is ringed."""
    cell, gap = 10, 14
    height, width = max(openings)

    def start(side: int) -> int:
        return 26 + (side - 1) * (side * cell // 2 + gap)

    parts = [_text(str(c), start(c) + c * cell / 2, 14, 14, MUTED) for c in range(1, width + 1)]
    parts += [_text(str(r), 9, start(r) + r * cell / 2, 14, MUTED) for r in range(1, height + 1)]
    for (rows, columns), bites in openings.items():
        left, top = start(columns), start(rows)
        bar = Position.rectangle(rows, columns)
        for square in bar.bites():
            fill = _POISON[2] if square.is_poison else _CHOCOLATE[2]
            if any(square not in bar.after(bite) for bite in bites):
                fill = "#d9bc9a"
            x, y = left + (square[1] - 1) * cell, top + (rows - square[0]) * cell
            parts.append(element("rect", x=x, y=y, width=cell - 1, height=cell - 1, rx=1, fill=fill))
            if square in bites:
                parts.append(element("circle", cx=x + 4.5, cy=y + 4.5, r=3, fill=_CHOCOLATE[0]))
        if len(bites) > 1:
            box = {"x": left - 5, "y": top - 5, "width": columns * cell + 9, "height": rows * cell + 9}
            parts.append(element("rect", rx=5, fill="none", stroke=ACCENT, stroke_width=2.5, **box))
    label = say("chomp.pictures.openings", rows=height, columns=width)
    return Picture((start(width + 1), start(height + 1)), parts, label=label, text_anchor="middle")


def _describe(board: Board) -> str:
    if isinstance(board, Position):
        return say("chomp.pictures.bar", position=board) if board.size else say("chomp.pictures.nothing")
    return say("chomp.pictures.box", sides=board, size=board.size)


def _labels(plan: _Plan, layer: tuple[int, ...], divisors: Divisors | None) -> Iterable[Element]:
    if layer:
        x, y = plan.origins[layer]
        name = f"× {divisors.spell((1, 1, *layer))}" if divisors else f"(·, ·, {', '.join(map(str, layer))})"
        yield _text(
            name, x + plan.columns * SIDE / 2, y - 12 - (0 if plan.upwards else plan.ruler), 15, MUTED
        )
    if plan.ruler:
        for row in range(1, plan.rows + 1):
            yield _text(str(row), *plan.point(layer, row - 0.5, -0.27), 15, MUTED)
        for column in range(1, plan.columns + 1):
            yield _text(str(column), *plan.point(layer, -0.27, column - 0.5), 15, MUTED)


@lru_cache(maxsize=1024)
def _shared(draw: Callable[..., Iterable[Element]], *look: object) -> tuple[Element, ...]:
    """Most squares look alike, and a match is drawn after every bite."""
    return tuple(draw(*look))


def _piece(is_poison: bool, text: str, starred: bool, plain: bool) -> Iterable[Element]:
    shadow, light, face = _POISON if is_poison else _CHOCOLATE
    ink = INK if plain and not is_poison else _CREAM
    if plain:
        yield element("rect", width=SIDE, height=SIDE, fill=face if is_poison else PAPER, stroke=INK)
    else:
        yield element("rect", width=SIDE, height=SIDE, fill=shadow)
        yield element("path", d="M2 46V2H46L40 8 8 40z", fill=light)
        yield element("rect", x=6, y=6, width=36, height=36, rx=2.5, fill=face)
    if text:
        yield _fitted(text, ink)
    elif is_poison:
        yield element("path", d=_SKULL, fill=ink, fill_rule="evenodd")
    if starred:
        yield _star(38, 10, 9.5, plain) if text else _star(24, 25, 14, plain)


def _trace(text: str) -> Iterable[Element]:
    yield element("rect", x=3, y=3, width=42, height=42, rx=4, fill="none", stroke=RULE)
    if text:
        yield _fitted(text, MUTED)


def _star(x: float, y: float, radius: float, plain: bool) -> Element:
    reaches = [(radius * (0.45 if step % 2 else 1), step * pi / 5) for step in range(10)]
    tips = points((x + reach * sin(angle), y - reach * cos(angle)) for reach, angle in reaches)
    return element("polygon", points=tips, fill=INK if plain else YELLOW, stroke=_CHOCOLATE[0], class_="star")


def _fitted(text: str, fill: str) -> Element:
    return _text(text, SIDE / 2, SIDE / 2, min(19, 53 / len(text)), fill, font_weight=600)


def _text(text: str, x: float, y: float, size: float, fill: str, **more: object) -> Element:
    return element("text", text, x=x, y=y + 0.35 * size, font_size=size, fill=fill, **more)


def _stairs(board: Board) -> dict[tuple[int, ...], list[Bite]]:
    """The outer corners of each layer."""
    if isinstance(board, Position):
        return {(): board.corners()}
    lengths: dict[tuple[int, ...], dict[int, int]] = {}
    for cube in board.bites():
        lengths.setdefault(cube[2:], {})[cube[0]] = cube[1]
    return {layer: Position(rows.values()).corners() for layer, rows in lengths.items()}


def _outline(plan: _Plan, stairs: Mapping[tuple[int, ...], list[Bite]], bite: Bite) -> str:
    path = ""
    for layer, corners in stairs.items():
        if steps := [corner for corner in corners if all(map(ge, (*corner, *layer), bite))]:
            left, base = plan.point(layer, bite[0] - 1, bite[1] - 1)
            turns = "".join("H{}V{}".format(*plan.point(layer, *step)) for step in steps)
            path += f"M{left} {base}{turns}H{left}Z"
    return path


def _dashes(outline: str, plain: bool) -> Element:
    """Light dashes on a dark line, which show on chocolate and on either colour of page."""
    dashes = element("path", d=outline, fill="none", stroke=INK if plain else _CREAM, stroke_dasharray="8 6")
    veil = element(
        "path", d=outline, fill=MUTED if plain else _CREAM, fill_opacity=0.3,
        stroke=PAPER if plain else _CHOCOLATE[0], stroke_width=6,
    )  # fmt: skip
    return element(
        "g", veil, dashes, class_="bite", stroke_width=3, stroke_linejoin="round", pointer_events="none"
    )
