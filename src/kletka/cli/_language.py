"""Which language a command speaks, Click's own messages included."""

import locale
import os
from collections.abc import Sequence
from itertools import pairwise

import click.core
import click.decorators
import click.exceptions
import click.formatting
import click.parser
import click.termui
import click.types

from kletka.messages import LANGUAGES, catalogue, current_language

_CLICK = (
    click.core,
    click.decorators,
    click.exceptions,
    click.formatting,
    click.parser,
    click.termui,
    click.types,
)


def choose_language(arguments: Sequence[str]) -> str:
    """`--lang` or else the system's language. It is found before parsing, whose errors need it."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    asked = [value for option, value in pairwise(words) if option == "--lang"]
    system = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    # Windows sets none of these, and names its locale like Russian_Russia.
    name = next(filter(None, [*reversed(asked), *system]), None) or locale.getlocale()[0] or ""
    return name[:2].lower() if name[:2].lower() in LANGUAGES else "en"


def translate_click() -> None:
    """Point the gettext functions that Click's modules imported at our catalogue."""
    for module in _CLICK:
        vars(module).update(_=_translate, ngettext=lambda one, many, n: _translate(one if n == 1 else many))


def _translate(english: str) -> str:
    for key, wording in catalogue("click", "en").items():
        if wording == english:
            return str(catalogue("click", current_language.get())[key])
    return english
