"""The JSON objects of known programs. A rule that is stated in any other way is refused by its name."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from kletka.sudoku.formats import fpuzzles, sudokupad
from kletka.sudoku.formats.cells import (
    SHAPE_OF_LENGTH,
    Entry,
    Mistake,
    Puzzle,
    begun,
    cell_text,
    mistake,
    reshaped,
    square,
    unknown_rules,
)
from kletka.sudoku.formats.flags import is_players
from kletka.sudoku.formats.fpuzzles_rules import Record
from kletka.sudoku.formats.programs import other_game
from kletka.sudoku.model.grid import SYMBOLS

_RULE = re.compile(
    "cages?|killer.*|thermo.*|arrows?|jigsaw|extraregions?|diagonals?|anti(knight|king)|nonconsecutive|kropki.*"
    "|windoku|renban|whispers|sandwich.*|disjointgroups|inequalities"
)
_KIND = re.compile("(?:game|puzzle|sudoku)?(?:(variant|variation)|type|kind|mode|rule|constraint)s?")
_OTHER_NAMES = ("x", "hyper", "samurai", "irregular")  # of variants, and too vague to be trusted as keys
_CLASSIC = re.compile(r"sudoku|classic(al)?|standard|normal|regular|default|none|\d+x\d+|[\W\d_]")
_BOX_SIDE = re.compile("(?:box|block)(?:(rows|height|h)|columns|cols|width|w)")


def read(record: Record, line: int) -> Entry | None:
    """None for a record of none of them."""
    if "ipuz.org" in str(record.get("version"))[:99] or (
        isinstance(record.get("kind"), list) and "ipuz.org" in str(record["kind"][:1])
    ):
        return _ipuz(record, line)
    if sudokupad.is_its_record(record):
        return sudokupad.read(record, line)
    grid = record.get("grid")
    if _is_table(grid) and all(isinstance(cell, dict) for row in record["grid"] for cell in row):
        return fpuzzles.read(record, line)
    return None


def variant(rules: Iterable[object], line: int) -> Mistake:
    """For rules that we may well know, in a notation that we do not."""
    return unknown_rules(rules, line, "unread-rules")


def rules_among(fields: Iterable[tuple[str, object]], *, typed: bool = True) -> list[str]:
    """The variant's rules that any program's record would state, in its keys or, if `typed`, as its type."""
    rules = []
    for key, value in fields:
        if typed and (kind := _KIND.fullmatch(key)):
            names = value if isinstance(value, list) else [value]
            rules += [name for name in names if isinstance(name, str) and _is_variant(name, bool(kind[1]))]
        elif (_RULE.fullmatch(key) and (fpuzzles.is_set(value) or value in (1, "true", "True"))) or (
            key in ("region", "regions") and fpuzzles.is_set(value) and _is_jigsaw(value)
        ):
            rules.append(key)
    return rules


def _is_variant(name: str, said_to_be: bool) -> bool:
    """A "type" may as well be a level or a file's format, so there only a name that we know counts."""
    rest = _CLASSIC.sub("", name[:99].lower())
    return bool(rest and said_to_be) or rest in _OTHER_NAMES or bool(_RULE.fullmatch(rest))


def names_a_box_side(key: str) -> bool:
    return bool(_BOX_SIDE.fullmatch(key))


def in_stated_boxes(puzzle: Puzzle, fields: Iterable[tuple[str, object]]) -> Puzzle:
    """With tall boxes, if the record gives their height, their width, or both as a pair."""
    shape = puzzle.grid.shape
    if shape.box_rows >= shape.box_columns or not shape.classic:
        return puzzle
    high, wide = shape.box_columns, shape.box_rows
    for key, value in fields:
        if side := _BOX_SIDE.fullmatch(key):
            tall = str(value) == str(high if side[1] else wide)
        else:
            tall = key.startswith(("box", "block")) and value in ([high, wide], f"{high}x{wide}")
        if tall:
            return begun(reshaped(puzzle, shape.transposed()), puzzle.so_far)
    return puzzle


def _is_jigsaw(regions: Any) -> bool:
    """Do these numbers, one for each cell, make anything but the usual boxes?"""
    if regions is True:  # a switch, which does not say what they are
        return False
    numbers = list(chain.from_iterable(regions)) if _is_table(regions) else list(regions)
    usual = SHAPE_OF_LENGTH.get(len(numbers))
    if usual is None:
        return False
    pairs = {(str(number), units[2].number) for number, units in zip(numbers, usual.units_of, strict=True)}
    return not len(pairs) == len({number for number, _ in pairs}) == usual.size


def clue_text(cell: object) -> str:
    """A cell may be a record that tells a clue from the player's digit, or a list of candidates."""
    if isinstance(cell, list):
        return "".join(SYMBOLS[mark - 1 : mark] if type(mark) is int else "?" for mark in cell)
    if not isinstance(cell, dict):
        return cell_text(cell)
    return "" if is_players(cell) else cell_text(cell.get("value"))


def digit_text(cell: object) -> str:
    """The same, whoever wrote the digit."""
    return cell_text(cell.get("value")) if isinstance(cell, dict) else clue_text(cell)


def _is_table(value: object) -> bool:
    return isinstance(value, list) and len(value) > 2 and all(isinstance(row, list) and row for row in value)


def _ipuz(record: Record, line: int) -> Entry:
    stated = record.get("kind")
    kinds = [
        str(kind).partition("#")[0].rstrip("/") for kind in (stated if isinstance(stated, list) else [stated])
    ]
    names = [kind.rpartition("/")[2] for kind in kinds if "ipuz.org" in kind]
    if not any("ipuz.org/sudoku" in kind for kind in kinds):
        return other_game(names[0] if names else "ipuz", line)
    rules = [name for name in names if name != "sudoku"]
    rules += [key for key in ("cages", "zones") if record.get(key) and not rules]
    rules += ["boxes: false"] * (record.get("boxes") is False and not rules)
    if not rules and not _is_table(record.get("puzzle")):
        return mistake("no-grid-in-data", line)
    rules += re.findall("'(lessthan|greaterthan)'", str([record.get("puzzle"), record.get("styles")]))
    if rules:
        return variant(rules, line)
    clues = _ipuz_grid(record, "puzzle", "given", line)
    saved = _ipuz_grid(record, "saved", "guess", line) if _is_table(record.get("saved")) else None
    if isinstance(clues, Puzzle) and isinstance(saved, Puzzle) and saved.grid.shape == clues.grid.shape:
        grid = clues.grid
        for cell, digit in enumerate(saved.grid.digits):
            grid = grid.with_digit(cell, grid.digits[cell] or digit)
        return begun(clues, Puzzle(line, grid))
    return clues


def _ipuz_grid(record: Record, field: str, key: str, line: int) -> Entry:
    """`charset` has the symbols of the digits in order, and `empty` is that of a blank."""
    charset = str(record.get("charset") or "").upper()[:16]
    meaning = {cell_text(record.get("empty", 0)): ""} | dict(zip(charset, SYMBOLS, strict=False))

    def text(cell: object) -> str:
        written = cell_text(cell.get(key) if isinstance(cell, dict) else cell)
        return meaning.get(written, written)

    return square([list(map(text, row)) for row in record[field]], line, marks=False)
