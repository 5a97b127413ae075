"""Sets to cut out, and cards for the serpent puzzle."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from kletka.app.fields import MaybeLength
from kletka.app.paper import PaperForm
from kletka.drawing.paper import Paper
from kletka.drawing.sheets import Chapter
from kletka.drawing.svg import Picture
from kletka.errors import BadInputError
from kletka.messages import Message, say
from kletka.tiles.cutouts import cutout_pages, cutout_pdf
from kletka.tiles.puzzles.cards import LEVELS, MAX_CARDS, card_chapters, serpent_cards


class Cutouts(BaseModel):
    set: str = Field("tantrix 1-10", max_length=40)
    own: str = Field("", max_length=2000)
    side: MaybeLength = None
    copies: int = 1
    paper: str = Field("A4", max_length=40)

    def _order(self) -> tuple[Any, ...]:
        if self.set == "own" and not self.own.strip():
            raise BadInputError("tiles-pages.print.no-own")
        return self.own.strip() or self.set, self.side, Paper.parse(self.paper), self.copies

    def pages(self) -> Sequence[Picture]:
        return cutout_pages(*self._order())

    def pdf(self) -> bytes:
        return cutout_pdf(*self._order())


class SerpentCards(PaperForm):
    level: str | None = Field(None, max_length=20, description="By default the cards rise through all levels")
    count: int = Field(12, ge=1, le=MAX_CARDS)
    pieces: bool = False

    def usual_title(self) -> str:
        return say("tiles-pages.title.serpent") if self.book else ""  # a title page needs one

    def warnings(self) -> dict[str, Message | None]:
        short = self.level is None and self.count < len(LEVELS)
        warning = Message("tiles-pages.print.too-few", least=len(LEVELS)) if short else None
        return super().warnings() | {"count": warning}

    def chapters(self, sample: bool) -> Sequence[Chapter]:
        return card_chapters(serpent_cards(self.level, self.count, self.seed), self.pieces)
