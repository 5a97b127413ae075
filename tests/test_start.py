"""`start.py` with a real virtual environment. Only pip, which needs the network, is played by the test."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, posix


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "Иван"
    (folder / "src" / "kletka").mkdir(parents=True)
    (folder / "src" / "kletka" / "__init__.py").touch()
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    return folder.resolve()


@pytest.fixture
def install(clone, monkeypatch):
    """Run the set-up, and say whether it called pip."""
    start, call, calls = runpy.run_path(str(clone / "start.py")), subprocess.call, []

    def offline(command, **options):
        if command[2] == "pip":
            calls.append(command)
            libraries = next((clone / ".venv").rglob("site-packages"))
            (libraries / "_editable_impl_kletka.pth").write_text(str(clone / "src"), "utf-8")
            return 0
        if command[2] == "ensurepip":
            return 0
        return call([*command, "--without-pip"] if command[2] == "venv" else command, **options)

    def install(*extra):
        calls.clear()
        start["install"](*extra)
        where = "import kletka; print(ascii(kletka.__file__))"
        found = subprocess.check_output([start["PYTHON"], "-I", "-c", where], text=True)
        assert found.strip() == ascii(str(clone / "src" / "kletka" / "__init__.py"))
        return bool(calls)

    monkeypatch.setattr(subprocess, "call", offline)
    return install


def test_each_set_of_libraries_is_installed_once(install):
    assert [install(), install(), install("dev"), install("dev"), install()] == [
        True,
        False,
        True,
        False,
        False,
    ]


def test_the_path_to_the_source_reads_the_same_in_any_code_page(install, clone):
    install()
    (file,) = clone.rglob("*.pth")
    assert file.read_bytes().isascii()


@posix
def test_a_python_that_has_moved_is_replaced(install, clone):
    assert (install(), install("dev")) == (True, True)
    for link in clone.glob(".venv/bin/python*"):
        link.unlink()
        link.symlink_to(clone / "gone" / Path(sys.executable).name)
    assert (install(), install("dev")) == (True, True)


def test_libraries_that_python_no_longer_finds_are_installed_again(install, clone):
    install()
    libraries = next(clone.rglob("site-packages"))
    libraries.rename(libraries.with_name("of-another-version"))
    assert install()


@pytest.mark.parametrize(
    ("words", "serves"),
    [
        ("", True),
        ("--port 80", True),
        ("--lang ru", True),
        ("--lang=ru --host 0.0.0.0", True),
        ("--help", False),
        ("--lang ru chomp solve 8x10", False),
        ("--lang=ru chomp solve 8x10", False),
    ],
)
def test_options_with_no_command_are_the_servers(words, serves):
    with_command = runpy.run_path(str(ROOT / "start.py"))["with_command"]
    assert with_command(words.split()) == ["serve"] * serves + words.split()
