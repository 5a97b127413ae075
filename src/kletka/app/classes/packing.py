"""Homework as links. All that they carry stands after the #, so no server is sent it."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from hashlib import sha256
from typing import Annotated, ClassVar, Self

from pydantic import BaseModel, Field

from kletka.app.matches.setup import Name
from kletka.drawing.layout import MAX_TITLE
from kletka.errors import BadInputError
from kletka.store.log import MAX_EVENTS
from kletka.tasks.sets import MAX_SET_TEXT, MAX_TASKS

MAX_UNPACKED_BYTES = 500_000
VERSION = 1

Log = Annotated[list[Annotated[str, Field(max_length=2000)]], Field(max_length=MAX_EVENTS)]

#: What mail and messengers put into a long line: wraps, marks of a quotation, escapes and unseen signs.
_BREAKS = re.compile(r"[\s>\\\u00ad\u200b-\u200f\u2060\ufeff]+")


class Packed(BaseModel):
    """`group` is the id of the class."""

    word: ClassVar[str]

    version: int = VERSION
    group: str = Field(pattern="^[0-9a-f]{16}$")
    title: str = Field(max_length=MAX_TITLE)

    def fragment(self) -> str:
        packed = urlsafe_b64encode(zlib.compress(self.model_dump_json().encode(), 9))
        return f"{self.word}={packed.decode().rstrip('=')}"

    @classmethod
    def codes_in(cls, text: str) -> list[str]:
        """Each once, among any other words, such as a whole chat. A link may run over many lines."""
        found = re.findall(rf"(?:#|%23){cls.word}(?:=|%3[Dd])([\w-]*)", _BREAKS.sub("", text), re.ASCII)
        return list(dict.fromkeys(_inflated(code)[1] for code in found))

    @classmethod
    def unpack(cls, code: str) -> Self:
        try:
            packed = cls.model_validate_json(_inflated(code)[0])
        except ValueError:
            raise BadInputError("homework.cut-short") from None
        if packed.version > VERSION:
            raise BadInputError("homework.newer")
        return packed


class Homework(Packed):
    word = "set"

    tasks: str = Field(max_length=MAX_SET_TEXT)
    same: bool
    hints: bool = True
    seed: int = Field(ge=0, lt=2**63)


class HandIn(Packed):
    """Moves and no results: the round's, and each game's by its task's number. `digest` is of the tasks."""

    word = "work"

    name: Name
    digest: str = Field(max_length=64)
    moves: Log
    games: dict[int, Log] = Field(max_length=MAX_TASKS)


def _inflated(code: str) -> tuple[bytes, str]:
    """What a code holds, if it is whole, and the code without any words that follow it.

    Only the compressed stream knows where it ends.
    """
    unpacker = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        packed = urlsafe_b64decode(code + "A" * (-len(code) % 4))
        content = unpacker.decompress(packed, MAX_UNPACKED_BYTES)
        if unpacker.eof:
            return content, urlsafe_b64encode(packed.removesuffix(unpacker.unused_data)).decode().rstrip("=")
    return b"", code


def digest_of(lines: list[str]) -> str:
    return sha256("\n".join(lines).encode()).hexdigest()[:12]
