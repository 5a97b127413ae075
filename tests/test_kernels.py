"""Compiled code follows its sources, and the toolkit agrees with plain Python."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from kletka.kernels import bits, dice, kernel, vectors
from tests.support import ROOT

SCORER = """
from kletka.kernels import kernel
from kletka.tiles.games.kaliko.scoring import CROSSING

@kernel
def score(crossings):
    return CROSSING * crossings
"""


@pytest.fixture
def package(tmp_path):
    """A copy of the package with one more kernel, which embeds a rule from another file."""
    copy = tmp_path / "kletka"
    shutil.copytree(ROOT / "src" / "kletka", copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "scorer.py").write_text(SCORER)
    return copy


def scored(package, first=""):
    """The kernel's answer in a new process, and whether it had to be compiled."""
    script = "from kletka.scorer import score; print(score(10), len(score.dispatcher().stats.cache_misses))"
    settings = {
        **os.environ,
        "PYTHONPATH": str(package.parent),
        "NUMBA_CACHE_DIR": str(package.parent / "kept"),
    }
    printed = subprocess.check_output(
        [sys.executable, "-B", "-c", f"{first}\n{script}"], env=settings, text=True
    )
    return tuple(map(int, printed.split()))


def test_a_changed_rule_recompiles_and_an_unrelated_change_does_not(package):
    assert scored(package) == (30, 1)
    (package / "cli" / "serve.py").write_text("")
    assert scored(package) == (30, 0)
    rules = package / "tiles" / "games" / "kaliko" / "scoring.py"
    rules.write_bytes(rules.read_bytes().replace(b"CROSSING = 3", b"CROSSING = 4"))
    assert scored(package) == (40, 1)


def test_a_rule_changed_under_a_running_program_is_not_kept_as_it_was(package):
    pull = """
import pathlib, time, kletka.tiles.games.kaliko.scoring as scoring
time.sleep(0.05)  # a file's clock is coarse
rules = pathlib.Path(scoring.__file__)
rules.write_bytes(rules.read_bytes().replace(b"CROSSING = 3", b"CROSSING = 4"))
"""
    assert [scored(package, pull), scored(package), scored(package)] == [(30, 1), (40, 1), (40, 0)]


def test_a_damaged_cache_file_is_made_again(package):
    scored(package)
    (index,), (code,) = ([*package.parent.glob(f"kept/*/scorer.*.{end}")] for end in ("nbi", "nbc"))
    index.write_bytes(index.read_bytes()[:20])
    assert scored(package) == (30, 1)
    whole = bytearray(code.read_bytes())
    whole[len(whole) // 4] ^= 1
    code.write_bytes(whole)
    assert [scored(package), scored(package)] == [(30, 1), (30, 0)]


def test_the_dice_are_splitmix64():
    # The first output for the seed 0 is 0xE220A8397B1DCDAF. Its last scramble spares the top 31 bits.
    assert dice.roll(np.zeros(1, np.uint64), 1 << 31) == 0xE220A8397B1DCDAF >> 33


@kernel
def _counts(word):
    return bits.count(word), bits.lowest(word)


@pytest.mark.parametrize(
    ("word", "expected"), [(0, (0, 64)), (0b101000, (2, 3)), (-1, (64, 0)), (-(2**63), (1, 63))]
)
def test_bits_are_counted_alike_compiled_and_not(word, expected):
    assert _counts(word) == _counts.py_func(word) == expected


@kernel
def _mixed(words, filler):
    first, second = vectors.load(words, 0), vectors.load(words, 1)
    vectors.store(words, 2, ((first + second) ^ ~first << 3) & vectors.everywhere(filler) | (second - 1) >> 2)
    return vectors.zeros(first)


@pytest.mark.parametrize("word", [np.uint32, np.uint64])
def test_a_vector_works_lane_by_lane(word):
    words = np.random.default_rng(1).integers(np.iinfo(word).max, size=(3, vectors.WIDTH), dtype=word)
    words[0, [1, 6]] = 0
    first, second, _ = words
    expected = ((first + second) ^ ~first << 3) & word(0xF0F0F0F0) | (second - 1) >> 2
    assert _mixed(words, word(0xF0F0F0F0)) == 0b1000010
    assert words[2].tolist() == expected.tolist()
