"""The manual's examples are true, and its links lead somewhere."""

import doctest
import re
import shlex

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(kind):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, kind)], ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page, request):
    source = "\n".join(blocks(page, "pycon"))
    given = {"ADDRESS": request.getfixturevalue("server").url} if "ADDRESS" in source else {}
    examples = doctest.DocTestParser().get_doctest(source, given, page.name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert (failed, tried > 0) == (0, True)


@pages_with("console")
def test_command_examples(page, run):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        piped = ""
        for command in line.split(" | "):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "kletka", line
            ran = run(*arguments, stdin=piped)
            piped = ran.out
        shown = (ran.out, ran.out + ran.err, ran.err + ran.out)
        assert any(doctest.OutputChecker().check_output(expected, text, FLAGS) for text in shown), (line, ran)
        assert expected.strip() or ran.status == 0, (line, ran)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub("```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_notebook_runs_and_draws_each_family():
    notebook = NotebookClient(nbformat.read(ROOT / "docs" / "tour.ipynb", 4), timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 3
