"""The paths that modules had in release 41e8377, which programs and pickles may still name."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_HERE = "kletka.sudoku."
_FOLDERS = {
    "model": "chain grid masks position shape step symbols",
    "solving": "batch solver",
    "logic": "chain_verifier explanation hints levels planning rating techniques verifier words",
    "making": "daily disguise generator practice recipe setting stock",
    "views": "diagram picture printing",
    "counting": "fewest",
}
_FOLDER_OF = {name: folder for folder, names in _FOLDERS.items() for name in names.split()}


def present_path(old: str) -> str | None:
    rest = old.removeprefix(_HERE)
    folder = old.startswith(_HERE) and _FOLDER_OF.get(rest.partition(".")[0])
    return f"{_HERE}{folder}.{rest}" if folder else None


class _Finder:
    """Importing an old path gives the very module at the present one."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if present_path(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(str(present_path(module.__name__)))


def attribute(name: str) -> Any:
    """For `kletka.sudoku.stock` after a bare `import kletka.sudoku`."""
    if not present_path(_HERE + name):
        raise AttributeError(f"module 'kletka.sudoku' has no attribute {name!r}")
    return import_module(_HERE + name)


# First in line, or a module under an old package's name would be loaded a second time.
sys.meta_path.insert(0, _Finder())
