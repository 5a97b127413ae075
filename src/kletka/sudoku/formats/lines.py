"""What one line of text holds: the cells of a row or of a whole puzzle, a frame's rule, or prose."""

import re
import unicodedata
from typing import NamedTuple

from kletka.sudoku.formats.cells import BLANKS, SHAPE_OF_LENGTH
from kletka.sudoku.model.notation import LETTERS
from kletka.sudoku.model.shape import SHAPES

# What word processors, web pages and a Russian keyboard put in place of the plain characters.
_LOOKALIKES = str.maketrans(
    {
        "×": "X",
        **dict.fromkeys("·•∙⋅□☐○", "."),
        **dict.fromkeys("‐‑–—−", "-"),
        **dict.fromkeys("│┃║┆┊╎╏¦", "|"),
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x1a", ""),
    }
)
_CYRILLIC = str.maketrans("АВСЕОХасеох", "ABCEOXACEOX")
_CYRILLIC_CELLS = re.compile("(?<![а-яёА-ЯЁ])[АВСЕОХасеох]++(?![а-яёА-ЯЁ])")
_HASH = re.compile(
    r"(?i)(?<![\w.-])(?:[0-9a-f]{32,128}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?![\w.-])"
)
_SOLO = re.compile(r"(?<!\w)(?:\dx\d|\d\d?j)[a-z0-9]{0,12}:")  # its ID may look like one
# HoDoKu and the forums flag the cells of a step, and put a dash before each candidate that it removes.
_FLAGGED = re.compile(r"[*#@^+a-zA-Z]{0,2}((?:[-+(]?[1-9]\)?){1,9})[*#@^a-z]{0,2}")
_SHEET_ERROR = r"(?:N/A|Н/Д|[A-ZА-Я/0]{3,6}[!?])(?:[,;\t]|$)"  # such as #REF!, which is no comment
_COMMENT = re.compile(rf"^\s*(#(?!\d+\s|{_SHEET_ERROR})|//|%).*|\s(#(?!{_SHEET_ERROR})|//).*")
_NUMBERING = re.compile(r"\s*(\d{1,6}[.)]|\d\d?[./]\d\d[./]\d{4}|\d{4}-\d\d-\d\d)\s*")  # or a date
_LONG_WORD = re.compile(r"[\w.*?\ufffd-]{16,}")
FRAME = re.compile(r"""[\s|!+/:\[\](){}"'`>,;]+""")
_RULE = re.compile(r"[-=~\u2500-\u257f]|^\s*\*[\s*]*$|^_+$")
_EXPONENT = re.compile(r"(?<![\w.])\d(\.\d+)?E\+0?[01]\b")
_FLOAT = re.compile(r"(-1|1?\d)\.0*")
_MARKS = re.compile("[0-9A-G]+")
_DECLARATION = re.compile(r"^[^=,{]*+=\s*+(?:NEW [\w\[\] ]++)?(?=[\[{])")  # as in `int grid[9][9] = {`
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_CELL_SYMBOLS = frozenset("0123456789ABCDEFGO" + BLANKS)


class Cells(NamedTuple):
    texts: list[str]
    sheet: bool = False  # from a table, where an empty field is a blank cell or a margin
    rule: bool = False  # such as `---------`, which is a row only where its character marks blanks
    more: tuple[str, ...] = ()  # further puzzles on the same line


def tidy(line: str) -> str:
    """The line in plain characters, without its comment."""
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).translate(_LOOKALIKES)
        line = _CYRILLIC_CELLS.sub(lambda found: found[0].translate(_CYRILLIC), line)
    line = _COLOUR.sub("", line)
    line = _COMMENT.sub("", _without_flags(line) if "|" in line and len(line) < 300 else line)
    return _HASH.sub(_unless_hash, line) if len(line) >= 32 and not _SOLO.search(line) else line


def _unless_hash(found: re.Match[str]) -> str:
    """A checksum has both numerals and letters, as no small grid does, and too few zeros for a large one."""
    word = found[0]
    mixed = sum(map(str.isalpha, word)) > 2 and len(word.strip("0abcdefABCDEF")) > 2
    return "checksum" if mixed and len(word) not in (81, 80, 82) and 4 * word.count("0") < len(word) else word


def _without_flags(line: str) -> str:
    """A row of a 9×9 grid of pencil marks, as it stood before the step that is marked in it."""
    boxes = [box.split() for box in line.split("|")]
    boxes = [box for box in boxes if box][:3]
    cells = [_FLAGGED.fullmatch(word) for box in boxes for word in box]
    marks = ["".join(sorted(filter(str.isdigit, found[1]))) for found in cells if found]
    if [*map(len, boxes)] != [3] * 3 or len(marks) < 9 or all(len(each) == 1 for each in marks):
        return line
    return " ".join(marks)


def cells_in(line: str) -> Cells | None:
    """The cells on a tidy line: none for an empty line or a frame's rule. `None` is for prose."""
    if _NUMBERING.fullmatch(line) and not is_row_or_number(line):
        return None
    original, line = line, _EXPONENT.sub(lambda found: f"{float(found[0]):g}", line.upper())
    if _RULE.search(line) and not any(map(str.isalnum, line)):
        marks = FRAME.sub("", line)
        could_be_a_row = len(set(marks)) == 1 and len(marks) in SHAPES and "+" not in line
        return Cells(list(marks) if could_be_a_row else [], rule=True)

    words = [word for word in _LONG_WORD.findall(line) if _looks_like_cells(word)]
    words.sort(key=lambda word: not _blanks(word))  # a puzzle before its solution
    for length in (81, 256, 144, 36, 64):
        for word in words:
            if len(word) == length:
                return _first_of(words, word if _blanks(word) else _damaged_puzzle(words) or word)
    whole = _fields(line) or _spaced(line)
    readable = _looks_like_cells("".join(text or "." for text in whole.texts))
    if whole.sheet and _one_odd_field(whole.texts):
        return whole._replace(texts=[_as_typed(text, original) for text in whole.texts])
    if words and not (readable and len(whole.texts) in (*SHAPE_OF_LENGTH, *SHAPES)):
        longest = max(words, key=len)
        if len(longest) > 24 or (len(longest) == 16 and set(longest) <= _CELL_SYMBOLS):
            return _first_of(words, longest)
    return whole if readable else None


def is_row_or_number(line: str) -> bool:
    """`234.` is a row of a 4×4 grid, or heads the 234th puzzle. Only the rows around it can tell."""
    text = line.strip()
    if len(text) not in (4, 6) or not text.endswith("."):
        return False
    return len(set(text) & set("123456"[: len(text)])) == len(text) - 1


def _blanks(word: str) -> int:
    return sum(map(word.count, "0" + BLANKS))


def _damaged_puzzle(words: list[str]) -> str | None:
    """What stands beside a full grid and has many blanks is its puzzle, whatever cells it has lost."""
    return next((word for word in words if len(word) > 24 and _blanks(word) >= len(word) // 8), None)


def _first_of(words: list[str], puzzle: str) -> Cells:
    """Words of about the length of `puzzle` are puzzles too, sound or not, unless they are nearly full."""
    first, *more = (
        word
        for word in words
        if word is puzzle or (abs(len(word) - len(puzzle)) < 4 and _blanks(word) >= len(word) // 4)
    )
    return Cells(list(first), more=tuple(more))


def _as_typed(field: str, line: str) -> str:
    """Words keep their small letters, to be quoted in a message."""
    at = line.upper().find(field) if is_wordy(field) else -1
    return line[at : at + len(field)] if at >= 0 else field


def is_wordy(field: str) -> bool:
    return len(field) > 1 and field != "-1" and not _MARKS.fullmatch(field)


def _looks_like_cells(text: str) -> bool:
    """A slip of the finger still looks like cells, and is reported; words do not."""
    if sum(symbol in _CELL_SYMBOLS and symbol not in "ABCDEFG" for symbol in text) >= 0.75 * len(text):
        return True
    if len(text) >= 12 and sum(symbol in _CELL_SYMBOLS for symbol in text) >= 0.9 * len(text):
        return True
    if not re.fullmatch("[A-P.]+", text):
        return False
    size = len(set(text))
    full = size in SHAPES and len(text) in (size, size**2) and max(text) == LETTERS[size - 1]
    return full or "." in text or size == len(text) >= 9


def _fields(line: str) -> Cells | None:
    """The cells of a row of a spreadsheet, a Markdown table or a list in a program."""
    line = re.sub(r"\b(NULL|NONE|NAN)\b", "", line)
    if "[" in line or "]" in line or "{" in line:
        line = _DECLARATION.sub("", line)
        line = re.sub(r"^[^\[\]]*[=:(]\s*(?=[\[{])|[\[\]{}()]|(?<=[\]})])[\s,;]+$", "", line)
        if not line.strip():
            return Cells([])
    delimiter = max("\t;,|", key=line.count)
    fields = [field.strip().strip("\"'").strip() for field in line.split(delimiter)]
    if delimiter == "|" and not fields[0] and not fields[-1]:
        fields = fields[1:-1]
    spaced = any(" " in field for field in fields)
    if len(fields) < (4 if delimiter == "|" else 2) or (spaced and not _one_odd_field(fields)):
        return None
    fields = [_whole_number(field) for field in fields if field != "|"]
    if all(len(field) <= 1 for field in fields) or _one_cell_each(fields) or _one_odd_field(fields):
        return Cells(fields, sheet=True)
    return None


def _one_odd_field(fields: list[str]) -> bool:
    """Is this a row with something like `#REF!` in one cell, or a remark? A title would come first."""
    filled = [field for field in fields if field]
    odd = [field for field in filled if len(field) > 1 and field != "-1"]
    if len(odd) != 1 or not any(len(field) == 1 and field.isdigit() for field in filled):
        return False
    if len(fields) in SHAPES:  # but not all the cells of a row after its number, or the like
        return sum(map(str.isalpha, odd[0])) > 1 or (" " not in odd[0] and len(odd[0]) < 16)
    return 4 < len(fields) < 25 and filled[0] != odd[0] and is_wordy(odd[0]) and len(odd[0]) < 60


def _spaced(line: str) -> Cells:
    """The cells of a row that is written with or without spaces between them."""
    words = FRAME.sub(" ", line).split()
    if len(words) > 4:
        words = [_whole_number(word) for word in words]
    return Cells(words if _one_cell_each(words) else list("".join(words)))


def _one_cell_each(words: list[str]) -> bool:
    """Are the longer words numbers or pencil marks, and not runs of cells such as `53.`?"""
    longer = [word for word in words if len(word) > 1 and word != "-1"]
    if len(words) < 4 or not all(_MARKS.fullmatch(word) for word in longer):
        return False
    if all(len(word) == 2 and word.isdecimal() and int(word) <= 16 for word in longer):
        return True
    runs = len(longer) == len(words) and len(set(map(len, words))) == 1
    return all(list(word) == sorted(set(word) - {"0"}) for word in longer) or not (
        runs or any("0" in word for word in longer)
    )


def _whole_number(word: str) -> str:
    """`5` for the `5.0` that a table of floats holds."""
    found = _FLOAT.fullmatch(word)
    return found[1] if found else word
