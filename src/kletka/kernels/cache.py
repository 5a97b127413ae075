"""Machine code on disk, kept only while the sources that it was made from are unchanged.

A kernel embeds the constants, tables and other kernels that it uses, but Numba looks at its own file alone,
and trusts whatever it finds in a cache file.
"""

import pickle
import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from time import time_ns
from typing import Any

import numba
import numpy
from numba.core.caching import FunctionCache, IndexDataCacheFile

from kletka import IMPORTED_AT

#: Parsing the files would take ten times as long. A test holds the package to this one form of import.
_IMPORT = re.compile(rb"^ *from (kletka[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_ROOT = Path(__file__).parents[2]


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = _stamp(Path(function.__code__.co_filename))
        self._cache_file = _SealedFiles(self._cache_path, self._impl.filename_base, stamp)


class _SealedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """A file that is damaged, or left from other sources, counts as missing and is written again."""

    def _load_index(self) -> Any:
        return self._load_data(self._index_name) or {}

    def _save_index(self, overloads: Any) -> None:
        self._save_data(self._index_name, overloads)

    def _load_data(self, name: str) -> Any:
        try:
            seal, _, content = Path(self._data_path(name)).read_bytes().partition(b"\n")
        except OSError:
            return None
        return pickle.loads(content) if seal == self._seal(content) else None

    def _save_data(self, name: str, data: Any) -> None:
        content = self._dump(data)
        with self._open_for_write(self._data_path(name)) as file:
            file.write(self._seal(content) + b"\n" + content)

    def _seal(self, content: bytes) -> bytes:
        return sha256(self._source_stamp + content).hexdigest().encode()


def sources(file: Path) -> set[Path]:
    """A module's file, and those of our modules that it imports, directly or not."""
    found, waiting = set(), [file]
    while waiting:
        if (current := waiting.pop()) not in found:
            found.add(current)
            waiting += _imported(current)
    return found


@cache
def _stamp(file: Path) -> bytes:
    tools = f"{numba.__version__} {numpy.__version__}".encode()
    return sha256(b"".join([tools, *map(_source, sorted(sources(file)))])).digest()


@cache
def _source(file: Path) -> bytes:
    """After a `git pull` under a running program, what it compiles must not pass for the new sources."""
    content = file.read_bytes()
    changed = IMPORTED_AT <= file.stat().st_mtime_ns <= time_ns()
    return content + str(IMPORTED_AT).encode() * changed


@cache
def _imported(file: Path) -> list[Path]:
    """`from package import name` is the module of that name if there is one, and otherwise the package."""
    found = []
    for package, names in _IMPORT.findall(_source(file)):
        path = _ROOT.joinpath(*package.decode().split("."))
        # Only lower-case names, since a file system may take the class `Tile` for the module `tile`.
        for name in re.findall(r"(?:^|[(,])\s*(\w+)", names.partition(b"#")[0].decode()):
            found.append((name.islower() and _file_of(path / name)) or _file_of(path))
    return [each for each in found if each]


@cache
def _file_of(module: Path) -> Path | None:
    return next(
        (file for file in (module.with_suffix(".py"), module / "__init__.py") if file.is_file()), None
    )
