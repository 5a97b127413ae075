"""A tile and a board as SVG.

Each colour has a pattern too: red is plain, yellow is dotted, blue has a stripe, green has rungs, and
white is hollow.
"""

from collections.abc import Iterable

from kletka.drawing import palette
from kletka.drawing.svg import Element, Picture, element, number, points
from kletka.messages import say
from kletka.tiles.board import Board, Path
from kletka.tiles.geometry import (
    SIDE,
    Curve,
    bounds,
    corners,
    curve,
    entry_point,
    outline,
    path_data,
    position,
    radius,
    stroke_data,
    xy,
)
from kletka.tiles.lattice import Cell, Lattice
from kletka.tiles.tile import Colour, Tile

# Not the palette's, which a dark page swaps: its red would turn orange.
_WHITE, _BLACK, _RED = "#ffffff", "#15171c", "#dc4418"
PAINTS: dict[Colour | None, str] = {
    "red": _RED,
    "yellow": palette.YELLOW,
    "blue": palette.BLUE,
    "green": palette.GREEN,
    "white": _WHITE,
    None: palette.ACCENT,
}


def path_width(entries: int, sides: int = 4) -> float:
    return SIDE * (0.24 if entries <= 1 else (0.2 if sides == 3 else 0.29) / (entries + 1))


def ribbon(curves: list[Curve], colour: Colour | None, width: float) -> list[Element]:
    """A path in its colour and pattern, with a clear margin that cuts whatever it passes over."""
    d = stroke_data(curves)

    def stroke(paint: str, share: float, **more: object) -> Element:
        return element("path", d=d, stroke=paint, stroke_width=width * share, **more)

    def marks(paint: str, share: float, dash: float, **more: object) -> Element:
        length = sum(part.length() for part in curves)
        pitch = length / max(1, round(length / width))  # a whole number, so that tiles keep the rhythm
        dashes = f"{number(dash)} {number(pitch - dash)}"
        return stroke(paint, share, stroke_dasharray=dashes, stroke_dashoffset=(pitch + dash) / 2, **more)

    edge = [stroke(_BLACK, 1.16)] if colour else []
    layers = [stroke(palette.SHADE, 1.6), *edge, stroke(PAINTS[colour], 1)]
    if colour == "yellow":
        layers.append(marks(_BLACK, 0.3, 0.01, stroke_linecap="round"))
    elif colour == "blue":
        layers.append(stroke(_WHITE, 0.18))
    elif colour == "green":
        layers.append(marks(_WHITE, 0.62, width * 0.2))
    return layers


def tile_element(tile: Tile) -> Element:
    """A tile about (0, 0). Which path lies on top is the tile's own, and turns with it."""
    shown = tile.canonical

    def face(**paint: object) -> Element:
        if tile.sides < 3:
            return element("circle", r=radius(tile.sides, tile.entries), **paint)
        return element("polygon", points=points(outline(tile.sides)), **paint)

    group = element("g", face(fill=palette.SHADE), fill="none")
    for pair in shown.pairs:
        path = curve(tile.sides, tile.entries, *pair)
        group.extend(ribbon([path], shown.colour(pair[0]), path_width(tile.entries, tile.sides)))
    group.append(face(stroke=palette.MUTED, stroke_width=0.8, stroke_linejoin="round"))
    if steps := shown.turns.index(tile):
        return element("g", element("g", group, transform=f"rotate({number(-360 * steps / tile.sides)})"))
    return element("g", group)


def tile_svg(
    tile: Tile, *, numbered: bool = False, clockwise: bool = False, label: str | None = None
) -> Picture:
    """One tile, with room to turn. The entries' numbers stand outside the group `tile`, and stay still."""
    reach = radius(tile.sides, tile.entries)
    font = min(reach * 0.24, 4.4 * reach / max(tile.size, 1))
    drawn = tile_element(tile)
    drawn.set("class", "tile")
    children = [drawn]
    for entry in range(1, tile.size + 1) if numbered else ():
        point, out = entry_point(tile.sides, tile.entries, entry)
        text = str(tile.size + 1 - entry if clockwise else entry)
        children.append(caption(text, point + out * font * 0.85, font))
    reach += font * (1.5 if tile.sides != 3 else 0.3) if numbered else 1
    label = say("tiles.picture.tile", pairs=tile.notation(clockwise=clockwise)) if label is None else label
    return Picture(
        (2 * reach, 2 * reach), children, origin=(-reach, -reach), label=label, width=140, height=140
    )


def caption(text: str, centre: complex, size: float, paint: str = palette.MUTED) -> Element:
    x, y = xy(centre)
    return element("text", text, x=x, y=y + 0.35 * size, font_size=size, text_anchor="middle", fill=paint)


def placed(drawing: Element, lattice: Lattice, cell: Cell, turn: float = 0) -> Element:
    """A drawing made about (0, 0), moved to a cell and turned anticlockwise by `turn` degrees."""
    x, y = position(lattice, cell)
    angle = lattice.tilt(cell) + turn
    return element("g", drawing, transform=f"translate({number(x)} {number(y)}) rotate({number(-angle)})")


def highlight_element(board: Board, path: Path) -> Element:
    """A path drawn again above the tiles, with a heavy outline."""
    tile = board[path.segments[0].cell]
    width = path_width(tile.entries, tile.sides)
    d = path_data(board, path.segments, path.closed)
    layers = (palette.PAPER, 2.1), (palette.INK, 1.65), (PAINTS[path.colour], 1)
    strokes = (element("path", d=d, stroke=paint, stroke_width=width * share) for paint, share in layers)
    return element("g", *strokes, fill="none", class_="highlight")


def board_svg(
    board: Board, *, highlight: Iterable[Path] = (), over: Iterable[Element] = (), label: str | None = None
) -> Picture:
    """The tiles of a board, then the highlighted paths, then whatever is drawn `over` them."""
    origin, size = bounds((p for cell in board or [(0, 0)] for p in corners(board.lattice, cell)), margin=4)
    tiles = [placed(tile_element(tile), board.lattice, cell) for cell, tile in board.items()]
    marked = [highlight_element(board, path) for path in highlight]
    label = say("tiles.picture.board", count=len(board)) if label is None else label
    return Picture(size, [*tiles, *marked, *over], origin=origin, label=label)
