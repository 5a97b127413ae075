"""A teacher's set of tasks, read from text and dealt to pupils.

A line is a skill with a count, `two-rows x3`, or one task of one's own, `bite 5,4,2`.
"""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from random import Random
from typing import NamedTuple

from kletka import tasks
from kletka.errors import BadInputError, KletkaError, LimitError
from kletka.messages import LANGUAGES, Message, listing

MAX_TASKS = 40
MAX_PUPILS = 100
MAX_SET_TEXT = 60_000

_COUNT = r"[x×х*]?\s*(\d{1,6})\s*[x×х*]?"
_BARE_SUDOKU = re.compile(r"[\d.]{16}|://")
#: A list's bullet or number, a remark, and a spreadsheet's empty fields.
_AROUND = re.compile(
    r'^[\s,;"\ufeff]*(?:(?:\d{1,2}[.)]|[-•])\s+(?=[^\W\d]|\dx))?|(?<![\s,;"])[\s,;"]*(?:\s#.*)?$'
)
#: A larger number after "divisors" may as well be the one to divide.
_FEW = 5
_TRIES = 50
_SPREAD = 100_003


class Part(NamedTuple):
    """So many tasks of a skill, or else the `line` of one task."""

    skill: str = ""
    times: int = 1
    line: str = ""

    def __str__(self) -> str:
        return self.line or f"{self.skill} x{self.times}"


@dataclass(frozen=True)
class TaskSet:
    """Pupils get the `same` tasks, or each their own of the same skills. The `seed` decides which."""

    parts: tuple[Part, ...]
    title: str = ""
    same: bool = False
    seed: int = 0

    @staticmethod
    def read(text: str, title: str = "", same: bool = False, seed: int = 0) -> "TaskSet":
        """A first line that is no task is the title. Each task of one's own is checked, which may search."""
        if len(text) > MAX_SET_TEXT:
            raise LimitError("task-sets.too-long", most=MAX_SET_TEXT)
        lines = [(number, _AROUND.sub("", line)) for number, line in enumerate(text.splitlines(), 1)]
        lines = [(number, line) for number, line in lines if line and not line.startswith("#")]
        if lines[1:] and _is_title(lines[0][1]):
            title, lines = title or lines[0][1], lines[1:]
        parts: list[Part] = []
        for number, line in lines:
            try:
                if (part := _part(line)).line and part in parts:
                    raise BadInputError("task-sets.twice")
                parts.append(part)
            except KletkaError as error:
                raise BadInputError("task-sets.in-line", number=number, reason=error.message) from None
            if sum(part.times for part in parts) > MAX_TASKS:
                raise LimitError("task-sets.too-many", most=MAX_TASKS)
        if not parts:
            raise BadInputError("task-sets.empty")
        return TaskSet(tuple(parts), title, same, seed)

    def __str__(self) -> str:
        return "\n".join(map(str, self.parts))

    def deal(self, seat: int) -> list[str]:
        """The lines of one pupil's tasks, none twice. Each seat goes on along each skill's list."""
        seat, lines, given = seat * (not self.same), list[str](), Counter[str]()
        for part in self.parts:
            for _ in range(part.times):
                lines.append(part.line or self._drawn(part.skill, seat, given[part.skill], lines))
                given[part.skill] += 1
        return lines

    def shortage(self, pupils: int) -> Message | None:
        """That there are too few different tasks for each pupil to have their own."""
        skills = [(tasks.ASSIGNABLE[name], count) for name, count in self._counts.items()]
        short = [skill.title for skill, count in skills if skill.size() < count * pupils]
        return Message("task-sets.shared", skills=listing(short)) if short and not self.same else None

    @property
    def _counts(self) -> Counter[str]:
        return Counter(part.skill for part in self.parts if part.skill for _ in range(part.times))

    def _drawn(self, name: str, seat: int, index: int, earlier: list[str]) -> str:
        skill, count = tasks.ASSIGNABLE[name], self._counts[name]
        number = int(Random(f"{self.seed}/{name}").random() * _SPREAD) + seat * count + index
        others = [tasks.parse(line) for line in (*earlier, *(part.line for part in self.parts)) if line]
        for attempt in range(_TRIES * (count <= skill.size())):
            task = skill.task(number + attempt * _SPREAD, Random(f"{self.seed}/{seat}/{len(earlier)}"))
            strict = attempt < _TRIES // 2
            if not any(task == other or (strict and task.subject == other.subject) for other in others):
                return task.line
        raise BadInputError("task-sets.too-few", skill=skill.title, count=skill.size())


def _split(line: str) -> tuple[str, str]:
    """Its first word and the rest. A spreadsheet parts them with a comma or the like, and may add quotes."""
    word, rest = re.fullmatch(r'([^\s,;:"×*]*)[\s,;:"]*(.*)', line, re.DOTALL).groups()  # type: ignore[union-attr]
    return word.lower().replace("_", "-"), rest


def _nearest(word: str, cutoff: float) -> list[str]:
    return get_close_matches(word[:40], [*tasks.ASSIGNABLE, *tasks.KINDS], cutoff=cutoff)


def _is_title(line: str) -> bool:
    """Not if it may be a mistyped task, which must not vanish into the title."""
    word, rest = _split(_by_name(line))
    if word in tasks.KINDS and not re.search(r"\d|://", rest):  # such as "Sudoku for beginners"
        return True
    like_a_task = re.search(r"[x×х*]\s*\d+$|\d[-,x×х]\d+$", line) or _BARE_SUDOKU.search(line)
    return not (like_a_task or _nearest(word, 0.75))


@cache
def _names() -> dict[str, str]:
    """Of the skills, by their titles in every language."""
    return {
        skill.title.describe(language).casefold(): name
        for name, skill in tasks.ASSIGNABLE.items()
        for language in LANGUAGES
    }


def _by_name(line: str) -> str:
    """With a skill's name in place of its title."""
    for title, count in (line, ""), line.rpartition(" ")[::2]:
        if name := _names().get(title.casefold().strip(" ,;\t")):
            return f"{name} {count}".strip()
    return line


def _part(line: str) -> Part:
    word, rest = _split(_by_name(line))
    if word == "divisors" and rest.isdecimal() and int(rest[:9]) > _FEW:
        raise BadInputError("task-sets.which-divisors", number=rest[:9])
    if word in tasks.ASSIGNABLE:
        if not (count := re.fullmatch(_COUNT, rest.lower() or "1")) or not int(count[1]):
            raise BadInputError("task-sets.bad-count", skill=word)
        return Part(word, int(count[1]))
    if word in tasks.KINDS:
        return Part(line=tasks.KINDS[word].of_ones_own(rest).line)
    if _BARE_SUDOKU.search(line):
        return Part(line=tasks.KINDS["sudoku"].of_ones_own(line).line)
    if nearest := _nearest(word, 0.6):
        raise BadInputError("task-sets.misspelt", name=word[:40], choices=listing(nearest, "or"))
    raise BadInputError("task-sets.unknown", text=line[:40])
