"""Challenge cards for the serpent puzzle, graded by what the solver has to try."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from kletka.errors import BadInputError, LimitError
from kletka.jobs import Job, Watcher
from kletka.messages import listing, say
from kletka.tiles.puzzles.serpent import LINKS, NODES, Serpent

if TYPE_CHECKING:
    from kletka.drawing.sheets import Chapter

#: Every level has at least this many different cards.
MAX_CARDS = 100


class _Level(NamedTuple):
    least_effort: int
    hands: tuple[tuple[int, int], ...]  # how many pieces of the two colours such cards tend to have


LEVELS = {
    "easy": _Level(0, ((1, 1), (1, 2), (2, 2), (1, 3))),
    "medium": _Level(35, ((2, 3), (3, 3))),
    "hard": _Level(100, ((2, 4), (3, 3), (3, 4))),
    "expert": _Level(250, ((2, 4), (3, 4), (2, 5))),
}


def level_of(card: Serpent) -> str:
    return [name for name, level in LEVELS.items() if card.effort >= level.least_effort][-1]


def serpent_cards(
    level: str | None = None, count: int = 1, seed: int | None = None, progress: Watcher = None
) -> list[Serpent]:
    """Different cards, each with exactly one solution, easiest first. With no level they rise through all."""
    if level is not None and level not in LEVELS:
        raise BadInputError("tiles.serpent.no-such-level", level=level[:20], levels=listing(LEVELS, "or"))
    if not 1 <= count <= MAX_CARDS:
        raise LimitError("tiles.serpent.card-limits", limit=MAX_CARDS)
    random, cards, job = Random(seed), [], Job.of(progress)
    levels = [level] if level else list(LEVELS)
    for place, name in enumerate(levels):
        for card in islice(_proper_cards(name, random), len(range(place, count, len(levels)))):
            cards.append(card)
            job.report(len(cards), count)
    return sorted(cards, key=lambda card: card.effort)


def _proper_cards(level: str, random: Random) -> Iterator[Serpent]:
    hands = sorted({ordered for hand in LEVELS[level].hands for ordered in (hand, hand[::-1])})
    links = sorted(LINKS)
    candidates = [
        names
        for green, blue in hands
        for names in product(combinations(NODES, 2), combinations(links, green), combinations(links, blue))
    ]
    random.shuffle(candidates)
    for names in candidates:
        card = Serpent(*names)
        if len(card.solutions) == 1 and level_of(card) == level:
            yield card


def card_chapters(cards: Sequence[Serpent], pieces: bool = True) -> list["Chapter"]:
    """The cards with their answers, and perhaps a page of pieces to cut out."""
    from kletka.drawing.sheets import Chapter, Item
    from kletka.tiles.puzzles.picture import card_svg, inventory_svg, layout_svg

    items = [
        Item(
            card_svg(card), say(f"tiles.serpent.level.{level_of(card)}"), layout_svg(card, card.solutions[0])
        )
        for card in cards
    ]
    chapters = [Chapter(items, intro=say("tiles.serpent.rules"))]
    if pieces:
        chapters.append(Chapter([Item(inventory_svg())], intro=say("tiles.serpent.cut-out"), plates=True))
    return chapters
