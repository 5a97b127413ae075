"""What seats and chance do in the tile games, and how it is spelt in a saved game."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from kletka.errors import BadInputError
from kletka.tiles.lattice import Cell
from kletka.tiles.sets import BLANK
from kletka.tiles.tile import COLOURS, Colour, Tile

#: Stands for a tile that the reader may not see.
HIDDEN = "?"


@dataclass(frozen=True)
class Draw:
    """Chance takes a tile from the bag."""

    tile: Tile

    def __str__(self) -> str:
        return f"draw {spell_tile(self.tile)}"


@dataclass(frozen=True)
class First:
    """Chance says who starts."""

    seat: int

    def __str__(self) -> str:
        return f"first {self.seat + 1}"


@dataclass(frozen=True)
class Lay:
    tile: Tile  # in the position in which it will lie
    cell: Cell

    def __str__(self) -> str:
        return f"lay {spell_tile(self.tile)} {spell_cell(self.cell)}"


@dataclass(frozen=True)
class Exchange:
    tiles: tuple[Tile, ...]  # canonical and sorted

    def __str__(self) -> str:
        return " ".join(["exchange", *map(spell_tile, self.tiles)])


@dataclass(frozen=True)
class Pick:
    colour: Colour

    def __str__(self) -> str:
        return f"pick {self.colour}"


@dataclass(frozen=True)
class Stand:
    """Put a marker at an entry of a cell."""

    cell: Cell
    entry: int

    def __str__(self) -> str:
        return f"stand {spell_cell(self.cell)} {self.entry}"


class Word(Enum):
    """The actions that need no more than their name."""

    PASS = "pass"
    END = "end"
    TAKE_BACK = "take-back"

    def __str__(self) -> str:
        return self.value


Action = Draw | First | Lay | Exchange | Pick | Stand | Word
#: A run of actions that a robot or a hint chooses together.
Move = tuple[Action, ...]


@lru_cache(maxsize=2048)
def spell_tile(tile: Tile) -> str:
    return str(tile) or "blank"


def spell_cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


@lru_cache(maxsize=2048)
def _tile(word: str, sides: int) -> Tile:
    """Every match gets the same object, whose turns are worked out once."""
    return BLANK if word == "blank" else Tile.parse(word, sides)


def parse(text: str, sides: int) -> Action:
    """The action spelt `text`, in a game whose tiles have so many sides."""

    def tile(word: str) -> Tile:
        return _tile(word, sides)

    def cell(word: str) -> Cell:
        if found := re.fullmatch(r"(-?[0-9]{1,4}),(-?[0-9]{1,4})", word):
            return int(found[1]), int(found[2])
        raise BadInputError("tile-games.not-a-cell", text=word[:40])

    match re.sub(r", +", ",", text.lower()).split():
        case ["draw", drawn]:
            return Draw(tile(drawn).canonical)
        case ["first", seat] if re.fullmatch("[1-8]", seat):
            return First(int(seat) - 1)
        case ["lay", laid, place]:
            return Lay(tile(laid), cell(place))
        case ["exchange", *given] if given:
            return Exchange(tuple(sorted(tile(word).canonical for word in given)))
        case ["pick", colour] if colour in COLOURS.values():
            return Pick(COLOURS[colour[0].upper()])
        case ["stand", place, entry] if re.fullmatch("[1-8]", entry):
            return Stand(cell(place), int(entry))
        case ["pass" | "end" | "take-back" as word]:
            return Word(word)
    raise BadInputError("tile-games.not-an-action", text=text.strip()[:60])
