"""Every sentence a user reads, in each language.

The key ``store.conflict`` names the entry ``conflict`` in ``locale/<language>/store.toml``. An entry
is a whole sentence with ``{named}`` gaps, or a table of plural forms chosen by the value ``count``.

A gap such as ``{noun[genitive]}`` is a *term*: a table of one word's forms. A catalogue names the usual
table under ``[terms]``, and ``describe`` can be given another. ``!c`` after a gap capitalises it.
"""

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any

LOCALE = Path(__file__).parent / "locale"


def _english_plural(count: int) -> str:
    return "one" if count == 1 else "other"


def _russian_plural(count: int) -> str:
    if 11 <= count % 100 <= 14:
        return "many"
    return {1: "one", 2: "few", 3: "few", 4: "few"}.get(count % 10, "many")


PLURAL_RULES: Mapping[str, Callable[[int], str]] = {"en": _english_plural, "ru": _russian_plural}
LANGUAGES = tuple(PLURAL_RULES)

#: The language of the running command or request.
current_language: ContextVar[str] = ContextVar("language", default="en")


class Message:
    """A sentence that has not been given a language yet."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def describe(self, language: str | None = None, **terms: str) -> str:
        """Each of `terms` is the key of a word's forms, for this sentence and those in its gaps."""
        language = language or current_language.get()
        return _Gaps(self.key, language, terms).vformat(self._wording(language), (), self.values)

    def _wording(self, language: str) -> str:
        wording = entry(self.key, language)
        if isinstance(wording, dict):
            wording = wording[PLURAL_RULES[language](abs(int(str(self.values["count"]))))]
        return str(wording)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)


def say(key: str, language: str | None = None, /, **values: object) -> str:
    """The sentence `key` in `language`, by default that of the running command or request."""
    if all(type(value) is int or (type(value) is str and len(value) < 100) for value in values.values()):
        return _said(key, language or current_language.get(), *values.items())
    return Message(key, **values).describe(language)


@lru_cache(maxsize=8192)
def _said(key: str, language: str, *values: tuple[str, object]) -> str:
    """A page is told the same labels after every move."""
    return Message(key, **dict(values)).describe(language)


def listing(items: Iterable[object], conjunction: str = "and") -> Message:
    """`a, b and c` as a value for a gap; the conjunction is `and` or `or`."""
    *rest, last = items
    if not rest:
        return Message("common.itself", text=last)
    return Message(f"common.{conjunction}", rest=tuple(rest), last=last)


def entry(key: str, language: str) -> Any:
    """The raw catalogue entry: a sentence, a list, or a table of further entries."""
    name, *path = key.split(".")
    found: Any = catalogue(name, language)
    try:
        for part in path:
            found = found[part]
    except KeyError:
        raise KeyError(f"{key} is not in the {language} catalogue") from None
    return found


@cache
def catalogue(name: str, language: str) -> dict[str, Any]:
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}")
    return tomllib.loads((LOCALE / language / f"{name}.toml").read_text(encoding="utf-8"))


class _Gaps(Formatter):
    """Fills gaps: messages in the same language, tuples with commas, `{n:,}` and `{x:.1f}` as locals do."""

    def __init__(self, key: str, language: str, terms: Mapping[str, str]) -> None:
        self.key, self.language, self.terms = key, language, terms

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name = str(key)
        if name in kwargs:
            return kwargs[name]
        table = self.terms.get(name) or entry(f"{self.key.partition('.')[0]}.terms.{name}", self.language)
        return entry(table, self.language)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return str(value).capitalize() if conversion == "c" else super().convert_field(value, conversion)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return value.describe(self.language, **self.terms)
        if isinstance(value, tuple):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        text = format(value, format_spec)
        if format_spec and isinstance(value, int | float):
            return text.translate(str.maketrans(",.", entry("common.number-marks", self.language)))
        return text
