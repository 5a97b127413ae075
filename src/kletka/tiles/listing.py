"""Lists millions of tiles, a batch at a time, with NumPy.

A batch has a row for each pairing, which gives every entry's *mate*, counted from 0. Rows compare as
their pair lists do, so a row is a canonical form when no symmetry makes it smaller.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kletka.tiles.tile import Tile, pair_text

Mates = NDArray[np.uint8]

_BATCH_ENTRIES = 12  # a batch pairs this many entries in every way: 10,395 rows


class Description(NamedTuple):
    pairs: str
    code: str
    positions: list[str]


def tiles(sides: int, entries: int, reflections: bool, start: int) -> Iterator[Tile]:
    for batch in _canonical_batches(sides, entries, reflections):
        yield from _tiles(batch[start:], sides)
        start = max(0, start - len(batch))


def with_code(code: str, sides: int) -> list[Tile]:
    wanted = list(map(int, code))
    batches = _canonical_batches(sides, 2 * len(code) // sides, False)
    return [tile for batch in batches for tile in _tiles(batch[(_codes(batch) == wanted).all(1)], sides)]


def descriptions(sides: int, entries: int, reflections: bool, clockwise: bool) -> Iterator[list[Description]]:
    """What `tiles` would say of themselves, in batches, without the cost of making them."""
    size = sides * entries
    if size == 0:
        yield [Description("", "", [""])]
        return
    entry = np.arange(size)
    for batch in _canonical_batches(sides, entries, reflections):
        turned = (_moved(batch, (entry + steps * entries) % size) for steps in range(sides))
        turns = [_notations(_moved(rows, entry[::-1]) if clockwise else rows) for rows in turned]
        codes = _lines(np.column_stack([_codes(batch) + ord("0"), np.full(len(batch), ord("\n"))]))
        yield [
            Description(positions[0], code, list(dict.fromkeys(positions)))
            for code, positions in zip(codes, zip(*turns, strict=True), strict=True)
        ]


def _canonical_batches(sides: int, entries: int, reflections: bool) -> Iterator[Mates]:
    size = sides * entries
    if size % 2:
        return
    entry = np.arange(size)
    turns = [np.roll(entry, -steps * entries) for steps in range(sides if size else 0)]
    symmetries = turns[1:] + [turn[::-1] for turn in turns if reflections]
    for batch in _batches(np.zeros(size, np.uint8), list(range(size))):
        for symmetry in symmetries:
            batch = batch[_as_words(batch) <= _as_words(_moved(batch, symmetry))]
        if len(batch):
            yield batch


def _batches(mates: Mates, free: list[int]) -> Iterator[Mates]:
    """Every way to finish a pairing of which `free` entries are left, least first."""
    if len(free) <= _BATCH_ENTRIES:
        endings = _all_pairings(len(free))
        batch = np.tile(mates, (len(endings), 1))
        batch[:, free] = np.array(free, np.uint8)[endings]
        yield batch
    else:
        yield from _after_first_pair(mates, free)


def _after_first_pair(mates: Mates, free: list[int]) -> Iterator[Mates]:
    first, *others = free
    for mate in others:
        mates[first], mates[mate] = mate, first
        yield from _batches(mates, [entry for entry in others if entry != mate])


@cache
def _all_pairings(size: int) -> Mates:
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    return np.concatenate(list(_after_first_pair(np.zeros(size, np.uint8), list(range(size)))))


def _moved(batch: Mates, symmetry: NDArray[np.int64]) -> Mates:
    """The pairings after entry i has gone to `symmetry[i]`."""
    moved: Mates = symmetry.astype(np.uint8).take(batch.take(np.argsort(symmetry), axis=1))
    return moved


def _as_words(batch: Mates) -> NDArray[np.bytes_]:
    return np.ascontiguousarray(batch).view(f"S{batch.shape[1]}")[:, 0]


def _pairs(batch: Mates) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The lower and the higher entry of each row's pairs, in order."""
    rows, size = batch.shape
    first = batch > np.arange(size)
    return first.nonzero()[1].reshape(rows, size // 2), batch[first].reshape(rows, size // 2).astype(np.int64)


def _tiles(batch: Mates, sides: int) -> Iterator[Tile]:
    lows, highs = _pairs(batch)
    for low, high in zip((lows + 1).tolist(), (highs + 1).tolist(), strict=True):
        yield Tile(tuple(zip(low, high, strict=True)), sides)


def _codes(batch: Mates) -> NDArray[np.int64]:
    size = batch.shape[1]
    low, high = _pairs(batch)
    distances = np.minimum(high - low, size - high + low)
    return np.column_stack([(distances == distance).sum(1) for distance in range(size // 2, 0, -1)])


def _notations(batch: Mates) -> list[str]:
    letters = _pair_texts(batch.shape[1])[_pairs(batch)].view(np.uint8)
    letters = letters[letters != 0].reshape(len(batch), -1)  # every row is equally long without its padding
    letters[:, -1] = ord("\n")
    return _lines(letters)


@cache
def _pair_texts(size: int) -> NDArray[np.bytes_]:
    entries = range(1, size + 1)
    return np.array([[pair_text((a, b), size) + "-" for b in entries] for a in entries], dtype=np.bytes_)


def _lines(letters: NDArray[np.integer]) -> list[str]:
    return letters.astype(np.uint8).tobytes().decode().splitlines()
