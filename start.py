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
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Said before the package and its catalogues are installed, so kept here: English, then Russian.
TOO_OLD = ("Kletka needs Python 3.11 or later.", "«Клетке» нужен Python 3.11 или новее.")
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
    asks_about_kletka = arguments[:1] in (["-h"], ["--help"], ["--version"])
    if not arguments or (arguments[0].startswith("-") and not asks_about_kletka):
        arguments = ["serve", *arguments]
    return run(["kletka", *arguments])


def install(extra=""):
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    stamp = VENV / f"installed-{extra}-{hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(in_our_language(INSTALLING), file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    project = f".[{extra}]" if extra else "."
    for step in ([sys.executable, "-m", "venv", VENV], [*pip, "-c", "constraints.txt", "-e", project]):
        if subprocess.call(step, cwd=ROOT, stdout=sys.stderr):
            sys.exit(in_our_language(FAILED))
    stamp.touch()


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
    sys.exit(main(sys.argv[1:]))
