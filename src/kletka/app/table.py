"""A table on which tiles are laid: what the `<tile-table>` element is told to show.

The element knows no rules and no geometry. Coordinates are those of the tile pictures, y downwards.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal
from xml.etree.ElementTree import tostring

from kletka.drawing.svg import Element, points
from kletka.tiles.geometry import SIDE
from kletka.tiles.lattice import Point

#: An SVG element, or its markup where that is worth keeping.
Drawing = Element | str
Mark = Literal["open", "forced", "controlled"]


_points = cache(points)  # the places of a table all have the same few outlines


def markup(*drawings: Drawing) -> str:
    return "".join(each if isinstance(each, str) else tostring(each, encoding="unicode") for each in drawings)


@dataclass(frozen=True)
class Piece:
    """Drawn within `reach` of (0, 0), across and down. Each turn is 360 / `turns` degrees anticlockwise."""

    key: str
    picture: Drawing
    label: str
    turns: int = 6
    reach: float = SIDE

    @cached_property
    def data(self) -> dict[str, Any]:
        return vars(self) | {"picture": markup(self.picture)}


@dataclass(frozen=True)
class LongPiece(Piece):
    """A piece of two cells. It turns about the first, and `reach` is measured from its middle."""

    #: At each turn, the centre of the second cell.
    tails: Sequence[Point] = ()


@dataclass(frozen=True)
class Place:
    """An empty cell. Its `outline` is drawn about (0, 0)."""

    key: str
    centre: Point
    outline: Iterable[Point]
    label: str
    mark: Mark = "open"

    @cached_property
    def data(self) -> dict[str, Any]:
        return vars(self) | {"outline": _points(tuple(self.outline))}


@dataclass(frozen=True)
class Laid:
    """A piece that lies on the place `key`. If `movable`, it can be turned, moved and lifted."""

    piece: Piece
    key: str
    centre: Point
    turn: int = 0
    movable: bool = False

    @cached_property
    def data(self) -> dict[str, Any]:
        return vars(self) | {"piece": self.piece.data}


@dataclass(frozen=True)
class Table:
    hand: Sequence[Piece] = ()
    places: Sequence[Place] = ()
    laid: Sequence[Laid] = ()
    #: Drawn below and above the tiles.
    under: Sequence[Drawing] = ()
    over: Sequence[Drawing] = ()
    #: For each piece, its places, each with the turns that fit. With None, nothing is marked as legal.
    legal: Mapping[str, Mapping[str, Sequence[int]]] | None = None
    #: Whether a tile is previewed in place and then committed, or laid at once.
    confirm: bool = True
    #: Whether tiles can be laid at all.
    active: bool = True
    #: The points to keep in view. By default the table grows with its tiles and places.
    in_view: Sequence[Point] = ()

    def data(self) -> dict[str, Any]:
        """The JSON for the element's `show`."""
        return vars(self) | {
            "hand": [piece.data for piece in self.hand],
            "places": [place.data for place in self.places],
            "laid": [laid.data for laid in self.laid],
            "under": markup(*self.under),
            "over": markup(*self.over),
        }
