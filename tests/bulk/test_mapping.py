import concurrent.futures
import json
import os
from itertools import count, islice
from types import SimpleNamespace

import pytest

from kletka.bulk import chunked, item_seed, mapping, ordered_map
from kletka.bulk.journal import Journal
from kletka.bulk.mapping import IN_FLIGHT_PER_WORKER
from kletka.errors import BadInputError, LimitError
from kletka.sudoku.model.shape import Shape


@pytest.mark.parametrize("where", [{"workers": 1}, {"workers": 3}, {"workers": 2, "processes": True}])
def test_results_keep_their_order(where):
    assert list(ordered_map(hex, range(50), **where)) == [hex(n) for n in range(50)]


def test_only_a_few_items_are_in_flight():
    taken = count()
    assert list(islice(ordered_map(abs, taken, workers=2), 5)) == [0, 1, 2, 3, 4]
    assert next(taken) <= 5 + 2 * IN_FLIGHT_PER_WORKER


def test_an_error_comes_back_from_a_process_in_both_languages():
    with pytest.raises(BadInputError) as caught:
        list(ordered_map(Shape.of, [4, 5, 6], workers=2, processes=True))
    assert "size 5" in caught.value.describe("en")
    assert "размера 5" in caught.value.describe("ru")


def test_a_process_that_dies_is_reported():
    with pytest.raises(LimitError, match="worker process ended"):
        list(ordered_map(os._exit, [1, 1], workers=2, processes=True))


def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch):
    asked = []

    def pool(workers, *_, **__):
        asked.append(workers)
        return concurrent.futures.ThreadPoolExecutor(1)

    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(mapping, "sys", SimpleNamespace(platform="win32"))
    assert list(ordered_map(abs, [-1, -2], workers=64, processes=True)) == [1, 2]
    assert asked == [concurrent.futures.process._MAX_WINDOWS_WORKERS]


def test_seeds_differ_by_job_and_by_item():
    seeds = {item_seed(seed, index) for seed in range(-15, 15) for index in range(30)}
    assert len(seeds) == 900
    assert max(seeds) < 2**63


def test_chunks():
    assert list(chunked(range(5), 2)) == [[0, 1], [2, 3], [4]]


def interrupt(path, job="job"):
    with Journal(path, job, seed=7) as journal:
        journal.write(b"one\n", 1)
        raise KeyboardInterrupt


def test_a_job_resumes_after_its_last_whole_chunk(tmp_path):
    path = tmp_path / "out.txt"
    with pytest.raises(KeyboardInterrupt):
        interrupt(path)
    path.write_bytes(b"one\ntw")
    with Journal(path, "job", seed=8) as journal:
        assert (journal.mark.chunks, journal.mark.seed, journal.mark.status) == (1, 7, 1)
        journal.write(b"two\n", 0)
    assert path.read_bytes() == b"one\ntwo\n"
    assert list(tmp_path.iterdir()) == [path]


def test_a_job_does_not_carry_on_in_a_file_that_was_replaced(tmp_path):
    path = tmp_path / "out.txt"
    with pytest.raises(KeyboardInterrupt):
        interrupt(path)
    path.write_bytes(b"my own longer file\n")
    with pytest.raises(BadInputError, match="has been changed"):
        Journal(path, "job", seed=7)
    assert path.read_bytes() == b"my own longer file\n"


def test_a_bookmark_of_version_1_is_carried_on(tmp_path):
    path = tmp_path / "out.txt"
    path.write_bytes(b"one\ntw")
    mark = {"job": "job", "seed": 7, "chunks": 1, "size": 4, "status": 0, "version": 1}
    (tmp_path / "out.txt.resume").write_text(json.dumps(mark))
    with Journal(path, "job", seed=8) as journal:
        journal.write(b"two\n", 0)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"one\ntwo\n", [path])


def test_another_job_does_not_overwrite_an_unfinished_one(tmp_path):
    path = tmp_path / "out.txt"
    with pytest.raises(KeyboardInterrupt):
        interrupt(path)
    with pytest.raises(BadInputError, match="different job"):
        Journal(path, "other", seed=7)
    assert path.read_bytes() == b"one\n"
