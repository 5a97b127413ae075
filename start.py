"""Run Kletka from a fresh clone, with nothing installed but Python.

python start.py                    open the workbench
python start.py test [ARGUMENTS]   run the tests
python start.py sudoku solve ...   any `kletka` command

The first run makes `.venv` beside this file and installs the pinned libraries into it.
"""

import hashlib
import locale
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
FIND_KLETKA = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('kletka'))"
# Leaves their bytecode ready, so that a first command is as quick as the next.
FIRST_IMPORTS = "import kletka.cli.sudoku.print, kletka.cli.tiles.loop, kletka.kernels"

# Said before the package and its catalogues are installed, so kept here: English, then Russian.
TOO_OLD = ("Kletka needs Python 3.11 or later.", "«Клетке» нужен Python 3.11 или новее.")
TOO_NEW = (
    "On a Mac with an Intel processor, Kletka needs Python 3.11, 3.12 or 3.13.",
    "На компьютере Mac с процессором Intel «Клетке» нужен Python 3.11, 3.12 или 3.13.",
)
INSTALLING = (
    "Installing the libraries into .venv. This takes a minute or two, once.",
    "Устанавливаем библиотеки в папку .venv. Это займёт минуту-другую и нужно один раз.",
)
FAILED = (
    "The set-up failed; the reason is above. Mend that and run this command again.",
    "Установка не удалась; причина указана выше. Устраните её и повторите команду.",
)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(in_our_language(TOO_OLD))
    if arguments[:1] == ["test"]:
        install("dev")
        spread = [] if arguments[1:] else ["-n", "logical", "--maxprocesses", "4", "--dist", "loadfile"]
        return run(["pytest", *spread, *arguments[1:]], cwd=ROOT)
    install()
    return run(["kletka", *with_command(arguments)])


def with_command(arguments):
    """With no command, the options are those of `serve`."""
    rest = arguments[2:] if arguments[:1] == ["--lang"] else arguments
    rest = [word for word in rest if not word.startswith("--lang=")]
    if not rest or (rest[0].startswith("-") and rest[0] not in ("-h", "--help", "--version")):
        return ["serve", *arguments]
    return arguments


def install(extra=""):
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    stamp = VENV / f"installed-{extra}-{hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:16]}"
    usable = venv_is_usable()
    if usable and stamp.exists():
        return
    if sys.version_info >= (3, 14) and sys.platform == "darwin" and os.uname().machine == "x86_64":
        sys.exit(in_our_language(TOO_NEW))  # for the last Numba that was built for these Macs
    print(in_our_language(INSTALLING), file=sys.stderr)
    # A usable .venv keeps its own Python, which need not be the one that runs this file.
    prepare = [PYTHON, "-m", "ensurepip"] if usable else [sys.executable, "-m", "venv", "--clear", VENV]
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    project = f".[{extra}]" if extra else "."
    for step in (prepare, [*pip, "-c", "constraints.txt", "-e", project]):
        if subprocess.call(step, cwd=ROOT, stdout=sys.stderr):
            sys.exit(in_our_language(FAILED))
    make_path_relative()
    subprocess.call([PYTHON, "-I", "-c", FIRST_IMPORTS])
    stamp.touch()


def venv_is_usable():
    """It is not once the Python behind it has been moved, removed or replaced by another version."""
    check = FIND_KLETKA if any(VENV.glob("installed-*")) else "pass"
    try:
        return subprocess.call([PYTHON, "-I", "-c", check], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_path_relative():
    """The path to `src` is written in UTF-8, but Python 3.11 and early 3.12 read it in the locale's encoding.

    A relative path is ASCII, whatever the folders above are called.
    """
    for file in VENV.glob("Lib/site-packages/*kletka.pth" if WINDOWS else "lib/*/site-packages/*kletka.pth"):
        file.write_text(os.path.relpath(ROOT / "src", file.parent.resolve()), "utf-8")


def run(arguments, cwd=None):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # pip left the compiling of each library to its first use
    with subprocess.Popen([PYTHON, "-m", *arguments], cwd=cwd) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the child gets Ctrl-C too, and stops in good order
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def in_our_language(sentences):
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return sentences[name.lower().startswith("ru")]


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:  # during the set-up, which the next run does again
        sys.exit(130)
