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


def outcome(completion: Completion) -> Message:
    if completion.square is None:
        return Message("squares.no-completion")
    keys = {
        True: "squares.one-completion",
        False: "squares.many-completions",
        None: "squares.some-completion",
    }
    return Message(keys[completion.unique])
