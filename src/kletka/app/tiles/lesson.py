"""What the lesson on tiles works out and draws."""

from typing import Any

from pydantic import BaseModel, Field

from kletka.drawing import palette
from kletka.drawing.svg import Picture, element, points
from kletka.tiles import Pattern, Tile, census
from kletka.tiles.geometry import outline
from kletka.tiles.picture import tile_svg
from kletka.tiles.tile import pair_text


class Sum(BaseModel):
    """The polygon whose count is worked out step by step."""

    sides: int = Field(6, ge=1, le=24)
    entries: int = Field(1, ge=1, le=8)

    def worked(self) -> dict[str, Any]:
        total = census.count(self.sides, self.entries)
        terms = list(census.burnside_terms(self.sides, self.entries)) if total else []
        return {"sides": self.sides, "terms": terms, "total": total}


def truchet() -> Picture:
    return Pattern(columns=14, rows=4, colouring="loops", seed=5).svg(grid=True)


def with_inscribed(tile: Tile) -> Picture:
    """A tile, and the polygon through every other corner, which stays still while the tile turns."""
    picture = tile_svg(tile, numbered=True)
    dashed = {"fill": "none", "stroke": palette.RED, "stroke_width": 2, "stroke_dasharray": "5 4"}
    picture.root.append(element("polygon", points=points(outline(tile.sides)[::2]), **dashed))
    return picture


def added(tile: Tile) -> str:
    """The pairs of a tile with one entry a side after a step, before they are sorted again."""
    return "-".join(pair_text((a % tile.size + 1, b % tile.size + 1), tile.size) for a, b in tile.pairs)
