import ast
import re
from pathlib import Path
from string import Formatter

import click
import pytest

from kletka.messages import LANGUAGES, LOCALE, Message, catalogue, entry, listing, say
from kletka.sudoku.model.symbols import SYMBOL_SETS

NAMES = sorted({path.stem for path in LOCALE.glob("*/*.toml")})
PLURAL_FORMS = {"en": {"one", "other"}, "ru": {"one", "few", "many"}}


def sentences(table, language, key):
    """Each key with its wordings: one, or all its plural forms."""
    if isinstance(table, dict) and "one" in table and set(table) <= {"one", "few", "many", "other"}:
        assert set(table) == PLURAL_FORMS[language], key
        yield key, list(table.values())
    elif isinstance(table, dict | list):
        for name, inner in table.items() if isinstance(table, dict) else enumerate(table):
            yield from sentences(inner, language, f"{key}.{name}")
    else:
        yield key, [table]


def gaps(wordings):
    found = {name for wording in wordings for _, name, _, _ in Formatter().parse(wording) if name}
    return {name for name in found if name != "count" and not name.startswith("noun[")}


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
@pytest.mark.parametrize("name", NAMES)
def test_every_sentence_is_translated(name, language):
    english, translated = (dict(sentences(catalogue(name, each), each, name)) for each in ("en", language))
    # Each language has its own cases.
    english, translated = (
        {k: v for k, v in each.items() if ".nouns." not in k} for each in (english, translated)
    )
    assert english.keys() == translated.keys()
    for key, wordings in translated.items():
        if name == "click":  # Click fills these gaps itself, some of them with English words
            assert gaps(wordings) <= gaps(english[key]), key
        else:
            assert gaps(wordings) == gaps(english[key]), key
        words = re.findall(r"\b[a-z]{3,} [a-z]{3,}\b", re.sub(r"{.*?}", "", wordings[0]))
        assert not words or "kletka " in wordings[0] or wordings != english[key], f"{key} is still English"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_noun_has_each_case_that_a_sentence_asks_for(language):
    text = "".join(path.read_text(encoding="utf-8") for path in (LOCALE / language).glob("*.toml"))
    asked = set(re.findall(r"{noun\[(.+?)]", text))
    nouns = entry("sudoku-words.nouns", language)
    assert {name: set(forms) for name, forms in nouns.items()} == dict.fromkeys(SYMBOL_SETS, asked)


def test_a_term_reaches_the_sentences_in_the_gaps():
    inner = Message("sudoku-steps.mistake.struck-where", in_cells=Message("sudoku-steps.hint.cell", cell="А"))
    assert (
        inner.describe("ru") == "Верная цифра вычеркнута Посмотрите на клетку А: какие цифры в неё подходят?."
    )
    assert inner.describe("ru", noun="sudoku-words.nouns.letters") == inner.describe("ru").replace(
        "цифр", "букв"
    )


def test_every_key_in_the_source_is_in_the_catalogues():
    quoted = re.compile(rf"""["'`]((?:{"|".join(NAMES)})(?:\.[a-z0-9_-]+)+)["'`]""")
    file_name = re.compile(r"\.(html|js|css|svg|png|pdf|txt|csv|json|toml|typ|lock|url)$")
    sources = [path for kind in ("py", "html", "js") for path in LOCALE.parent.rglob(f"*.{kind}")]
    keys = {key for path in sources for key in quoted.findall(path.read_text(encoding="utf-8"))}
    assert len(keys) > 100
    for key in sorted(keys):
        if not file_name.search(key):
            assert entry(key, "en")


def test_clicks_messages_are_spelt_as_in_its_source():
    trees = [ast.parse(path.read_bytes()) for path in Path(click.__file__).parent.glob("*.py")]
    spelt = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert set(catalogue("click", "en").values()) - spelt == set()


@pytest.mark.parametrize(
    ("count", "word"),
    [(0, "побед"), (1, "победа"), (2, "победы"), (5, "побед"), (11, "побед"), (21, "победа"), (112, "побед")],
)
def test_russian_plurals(count, word):
    assert f"{count} {word} из" in say("play.standing", "ru", name="", count=count, games=200, low=0, high=1)


def test_gaps_follow_the_language():
    assert say("store.too-many-games", "ru", limit=12345).count("12\u00a0345") == 1
    assert "12,345" in say("store.too-many-games", "en", limit=12345)
    assert [listing([1, 2, 3], "or").describe(language) for language in ("en", "ru")] == [
        "1, 2 or 3",
        "1, 2 или 3",
    ]


def test_a_value_is_never_read_as_a_gap():
    assert Message("common.itself", text="{text.__class__}").describe() == "{text.__class__}"
