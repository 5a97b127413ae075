"""The gallery: the tiles of a polygon, a set, or a typed notation."""

from collections.abc import Sequence
from itertools import islice
from math import ceil
from random import Random
from typing import Literal

from pydantic import BaseModel, Field

from kletka.app.fields import MaybeNumber
from kletka.messages import Message
from kletka.tiles import KALIKO, TANTRIX, Tile, census

PAGE = 36
#: Beyond these the gallery shows a random sample, and then only the count.
MAX_PAGED_TILES = 600_000
MAX_DRAWN_ENTRIES = 60


class GalleryQuery(BaseModel):
    sides: MaybeNumber = None
    entries: MaybeNumber = None
    tile: str = Field("", max_length=2000)
    set: Literal["", "tantrix", "kaliko"] = ""
    clockwise: bool = False
    reflections: bool = False
    page: int = Field(1, ge=1, le=10**9)

    def contents(self) -> tuple[Sequence[Tile], Message, int]:
        """The tiles of this page, a sentence about them, and the number of pages."""
        start = (self.page - 1) * PAGE
        if self.tile.strip() or self.set:
            if self.tile.strip():
                tiles = census.look_up(self.tile, self.sides, clockwise=self.clockwise)
            else:
                tiles = list(KALIKO if self.set == "kaliko" else TANTRIX.values())
            if self.reflections:
                tiles = _without_twins(tiles)
            found = Message("tiles-pages.gallery.found", count=len(tiles))
            return tiles[start : start + PAGE], found, ceil(len(tiles) / PAGE)
        sides, entries = census.polygon(
            6 if self.sides is None else self.sides, 1 if self.entries is None else self.entries
        )
        total = census.count(sides, entries, reflections=self.reflections)
        if total == 0:
            return [], Message("tiles.odd"), 1
        if max(sides, sides * entries) > MAX_DRAWN_ENTRIES:
            return [], Message("tiles-pages.gallery.counted", total=census.digits(total)), 1
        if total > MAX_PAGED_TILES:
            random = Random(self.page)
            sample = [census.random_tile(sides, entries, random).canonical for _ in range(PAGE // 3)]
            return sample, Message("tiles-pages.gallery.sample", total=total), self.page + 1
        listed = census.every(sides, entries, reflections=self.reflections, start=start)
        return (
            list(islice(listed, PAGE)),
            Message("tiles-pages.gallery.found", count=total),
            ceil(total / PAGE),
        )


def _without_twins(tiles: Sequence[Tile]) -> list[Tile]:
    """The first of each tile and its mirror image."""
    firsts: dict[Tile, Tile] = {}
    for tile in tiles:
        firsts.setdefault(min(tile.canonical, tile.twin or tile.canonical), tile)
    return list(firsts.values())
