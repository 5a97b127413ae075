"""`*.txt` for shells that leave it to the program, as those of Windows do.

Click would expand every word, a title too, and would take a row of stars in a puzzle for all files.
"""

import glob
import os
import re
from collections.abc import Sequence

# Puzzles and products such as 8*10 are digits, signs and the letter x; a name has another letter or a folder.
_NAME = re.compile(r"[^\W\d_xXхХ]|[/\\]|^\*\.\*$")


def expanded(words: Sequence[str]) -> tuple[str, ...]:
    """Each pattern gives way to its files, in order. One that matches nothing stays as it is."""
    return tuple(name for word in words for name in _files(word, alone=len(words) == 1) or [word])


def _files(word: str, alone: bool) -> list[str]:
    is_pattern = {"*", "?"} & set(word) and (_NAME.search(word) or (alone and word == "*"))
    if not is_pattern or os.path.exists(word):  # noqa: PTH110
        return []
    # Brackets are part of a name on Windows.
    return sorted(filter(os.path.isfile, glob.glob(word.replace("[", "[[]"))))  # noqa: PTH207
