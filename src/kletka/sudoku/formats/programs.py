"""The notations of other programs, each of which puts a puzzle on one line."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from kletka.errors import BadInputError, KletkaError
from kletka.sudoku.formats import forum, solo
from kletka.sudoku.formats.answers import without_answers
from kletka.sudoku.formats.cells import Entry, Mistake, Puzzle, begun, excerpt, in_rules, mistake, puzzle
from kletka.sudoku.model.notation import unspell
from kletka.sudoku.model.rules import RULES
from kletka.sudoku.model.shape import SHAPES, Shape

# Ours, from `Grid.notation`. Its letters are capitals, and those of Solo never are.
_BOXED = re.compile(r"(?<![\w.])([2-4])x([2-4])(?::|%3[aA])([.0-9A-P]{16,})(?![\w.])")
_RULED = re.compile(r"(?<![\w.])(?:[2-4]x[2-4]:)?[.0-9A-P]{16,}+(?:~[a-z][a-z0-9.-]*+)+", re.IGNORECASE)
# What a slip of the pen would part from the rules: a clue's number, or the clues after it.
_CUT_OFF = re.compile(
    r"[^\w\s,;|\"'()\[\]{}<>#&][1-9]\d*|\W{1,3}(?:[1-9A-G]{2}){1,16}(?:-\d+|\.[1-9A-G]{4}|~)"
)
_A_RULE = re.compile(rf"(?<![/~])~(?:{'|'.join([*RULES, 'jigsaw'])})(?![\w-])", re.IGNORECASE)
_HODOKU = re.compile(r"\s*:\d{4,5}[^:]*:[^:]*:([+.0-9]{81,162}):((?:[1-9]{3} ?)*)(?::|$)")
_ALL_MARKS = re.compile(r"\s*([.0-9]{729})(?:\s|$)")
_SPACED = re.compile("(?=.*  )(?=.*[1-9]{2})(?=(?:[1-9]*+ ){30})[1-9 ]+")
_OPENSUDOKU = re.compile(r"(?:^\s*|version: ?\d(?:\s|&#10;)+)((?:[\d,-]++\|++){243,405}+)(?![\d-])")


def ruled(text: str, line: int) -> list[Entry]:
    """The variants on a line in our own notation. Rules apart from their cells are a mistake."""
    text = unquote(text) if "%" in text else text
    if "~" not in text:
        return []
    text = " ".join(text.split())
    text = re.sub(f" (?={_A_RULE.pattern})", "", text, flags=re.IGNORECASE)
    if stray := _A_RULE.search(_RULED.sub(" ", text)):
        return [mistake("stray-rules", line, rule=stray[0])]
    variants = list(_RULED.finditer(text))
    for found in variants:
        if cut := _CUT_OFF.match(text, found.end()):
            name, *clues = found[0].rpartition("~")[2].split(".")
            clue = ".".join(clues[-2:]) + cut[0]
            return [in_rules(BadInputError("sudoku-rules.unreadable", clue=clue[-40:], name=name[:40]), line)]
    return without_answers(_ruled(found[0], line) for found in variants)


def notation(text: str, line: int) -> Entry | None:
    """The puzzle on a line in the notation of Solo, HoDoKu or OpenSudoku, or as 729 pencil marks."""
    if len(text) > 485 and (found := _OPENSUDOKU.search(text)):
        fields = re.findall("[^|]+", found[1])
        if len(fields) % 81 == 0:
            return _opensudoku(fields, line)
    if len(text) == 81 and _SPACED.fullmatch(text) and 9 != len(text.split()) > 5:  # nine would be a row
        return puzzle(SHAPES[9], text.replace(" ", "."), [line])
    if ":" in text and (killer := forum.read(text, line)):
        return killer
    if found := _BOXED.search(text):
        return _boxed(Shape(int(found[1]), int(found[2])), found[3], line)
    if game := solo.read(text, line):
        return game
    if (found := _HODOKU.match(text)) and len(cells := found[1].replace("+", "")) == 81:
        return _hodoku(cells, found[2].split(), line)
    if found := _ALL_MARKS.match(text):
        marks = [re.sub("[.0]", "", found[1][start : start + 9]) for start in range(0, 729, 9)]
        return puzzle(SHAPES[9], marks, [line])
    return None


def _ruled(text: str, line: int) -> Entry:
    try:
        shape, cells = unspell(text.rstrip("."))
    except KletkaError as error:
        return in_rules(error, line)
    return puzzle(shape, cells.upper(), [line])


def other_game(name: str, line: int) -> Mistake:
    return mistake("other-game", line, name=excerpt(name))


def _opensudoku(fields: list[str], line: int) -> Entry:
    """A cell is its digit, then notes and a colour as the version has them, then 1 if it can be edited."""
    step = len(fields) // 81
    digits, editable = fields[::step], fields[step - 1 :: step]
    written = puzzle(SHAPES[9], digits, [line], marks=False)
    clues = puzzle(SHAPES[9], [d * (flag == "0") for d, flag in zip(digits, editable, strict=True)], [line])
    return begun(clues, written) if isinstance(clues, Puzzle) and isinstance(written, Puzzle) else written


def _boxed(shape: Shape, cells: Sequence[str], line: int) -> Entry:
    if len(cells) != len(shape.cells):
        return mistake("wrong-length", line, count=len(cells), expected=len(shape.cells))
    return puzzle(shape, cells, [line])


def _hodoku(cells: str, struck: list[str], line: int) -> Entry:
    """Each of `struck` is the digit, the row and the column of a candidate that was removed."""
    shape = SHAPES[9]
    digits = cells.replace("0", ".")
    removed = {(shape.cell(int(word[1]), int(word[2])), int(word[0])) for word in struck}
    found = puzzle(shape, digits, [line])
    if isinstance(found, Mistake):
        return found
    grid = found.grid
    candidates = (
        frozenset(d for d in shape.digits if not grid.digits[cell] and (cell, d) not in removed)
        - {grid.digits[peer] for peer in shape.peers[cell]}
        for cell in shape.cells
    )
    return Puzzle(line, grid, tuple(candidates))
