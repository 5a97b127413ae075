"""The kinds of square, by the names that commands and pages use."""

from typing import Literal

from kletka.messages import Message
from kletka.squares.latin import LatinSquare
from kletka.squares.magic import MagicSquare
from kletka.squares.square import Completion, Square

Kind = Literal["latin", "magic"]

KINDS: dict[str, type[Square]] = {"latin": LatinSquare, "magic": MagicSquare}


def filled(kind: Kind, order: int, seed: int | None) -> Square:
    """A random Latin square, or the classical magic one."""
    return LatinSquare.random(order, seed) if kind == "latin" else MagicSquare.build(order)


def outcome(completion: Completion, asked: Square | None = None) -> Message:
    """What completing the square `asked` came to."""
    keys = {
        True: "squares.one-completion",
        False: "squares.many-completions",
        None: "squares.some-completion",
    }
    said = Message(keys[completion.unique] if completion.square else "squares.no-completion")
    return asked.qualified(said, completion) if isinstance(asked, MagicSquare) else said
