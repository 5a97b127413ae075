"""A command never harms a file."""

import errno
import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from kletka.bulk import files
from kletka.chomp import Table
from kletka.cli import match
from kletka.cli.chomp import losing
from tests.support import posix

PUZZLE, OLD = ".....2.34.3.....", b"what was here before\n"
JOB = ("match", "chomp", "--players", "random,random", "--games", 6, "--seed", 5, "--workers", 1)
#: One command for each way of writing, with a name that it accepts.
WRITERS = {
    "job.txt": ("sudoku", "solve", PUZZLE, "-o"),
    "games.txt": (*JOB, "-o"),
    "list.csv": ("chomp", "losing", "3x4", "-o"),
    "picture.svg": ("chomp", "picture", "-o"),
    "sheet.pdf": ("sudoku", "print", PUZZLE, "-o"),
    "game.txt": ("chomp", "play", "2x3", "--save"),
}
every_writer = pytest.mark.parametrize("name", WRITERS)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def old():
    Path("old.txt").write_bytes(OLD)
    return Path("old.txt")


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def kletka(*arguments, **streams):
    return subprocess.run([sys.executable, "-m", "kletka", *arguments], check=False, **streams).returncode


def at_fourth_game(monkeypatch, happen):
    one_game = match._one_game

    def watched(*arguments):
        if arguments[-1] == 3:
            monkeypatch.setattr(match, "_one_game", one_game)
            happen()
        return one_game(*arguments)

    monkeypatch.setattr(match, "_one_game", watched)


def ctrl_c():
    raise KeyboardInterrupt


@every_writer
def test_a_command_leaves_its_file_and_nothing_else(run, name):
    assert run(*WRITERS[name], name).status == 0
    assert list(folder()) == [name]
    assert folder()[name]


@every_writer
def test_a_full_disk_leaves_the_old_file(run, monkeypatch, name):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "full")

    run(*WRITERS[name], name)
    Path(name).write_bytes(before := Path(name).read_bytes() + b"\n")
    monkeypatch.setattr(os, "fsync", full)
    ran = run(*WRITERS[name], name)
    assert (ran.status, "disk is full" in ran.err, folder()) == (2, True, {name: before})


@every_writer
def test_the_null_device_takes_any_output(run, name):
    assert run(*WRITERS[name], os.devnull).status == 0
    assert stat.S_ISCHR(Path(os.devnull).stat().st_mode)
    assert not folder()


@every_writer
def test_a_file_that_another_run_is_writing_is_refused(run, name):
    with files.claimed(Path(name)):
        ran = run(*WRITERS[name], name)
    assert (ran.status, "Another run" in ran.err, folder()) == (2, True, {})


def test_a_second_process_does_not_mix_its_lines_in(run, monkeypatch):
    run(*JOB, "-o", "alone.txt")
    second = []
    at_fourth_game(monkeypatch, lambda: second.append(kletka(*map(str, JOB), "-o", "both.txt")))
    assert (run(*JOB, "-o", "both.txt").status, second) == (0, [2])
    assert folder() == dict.fromkeys(["alone.txt", "both.txt"], folder()["alone.txt"])


@every_writer
def test_a_missing_folder_is_named(run, name):
    ran = run(*WRITERS[name], f"nowhere/{name}")
    assert (ran.status, ran.out, ran.err.strip().endswith("nowhere")) == (2, "", True)


def test_a_missing_folder_is_found_before_the_work(run, monkeypatch):
    monkeypatch.setattr(losing, "solved_table", lambda *_, **__: pytest.fail("the work began"))
    assert run("chomp", "losing", "19x19", "-o", "nowhere/list.csv").status == 2


def test_an_input_is_never_the_output():
    puzzles = Path("same.txt")
    puzzles.write_bytes(before := f"{PUZZLE}\n".encode())
    os.link(puzzles, "twin.txt")
    with puzzles.open("rb") as read, puzzles.open("ab") as appended:
        assert kletka("sudoku", "solve", "-", "-o", "same.txt", stdin=read) == 2
        assert kletka("sudoku", "solve", "same.txt", stdout=appended) == 2
    assert kletka("sudoku", "solve", "same.txt", "-o", "twin.txt") == 2
    assert folder() == {"same.txt": before, "twin.txt": before}


@pytest.mark.parametrize("command", ["solve", "rate"])
@pytest.mark.parametrize("typed", ["", "\n\n", "1234567\n"])
def test_input_with_no_puzzle_leaves_the_old_file(run, old, command, typed):
    assert run("sudoku", command, "-", "-o", old, stdin=typed).status == 2
    assert folder() == {old.name: OLD}


def test_one_bad_puzzle_does_not_cost_the_others(run, old):
    assert run("sudoku", "solve", "1234567", PUZZLE, "-o", old).status == 2
    assert old.read_text() == "error\n" + run("sudoku", "solve", PUZZLE).out


@pytest.mark.parametrize("name", ["old.txt", "new.txt"])
def test_ctrl_c_leaves_no_half_of_a_list(run, monkeypatch, old, name):
    chunks = Table.losing_chunks

    def cut_short(table):
        yield next(chunks(table))
        ctrl_c()

    monkeypatch.setattr(Table, "losing_chunks", cut_short)
    assert run("chomp", "losing", "3x9", "-o", name).status == 130
    assert folder() == {old.name: OLD}


def test_an_old_file_stays_until_an_interrupted_job_is_finished(run, monkeypatch, old):
    whole = run(*JOB, "-o", "whole.txt")
    at_fourth_game(monkeypatch, ctrl_c)
    stopped = run(*JOB, "-o", old)
    assert (stopped.status, "old.txt.kletka-part" in stopped.err, old.read_bytes()) == (130, True, OLD)
    assert "different job" in run("chomp", "losing", "3x4", "-o", old).err
    resumed = run(*JOB, "-o", old)
    assert (resumed.out, "Carrying on" in resumed.err) == (whole.out, True)
    assert folder() == dict.fromkeys(["whole.txt", old.name], folder()["whole.txt"])


def test_a_file_that_only_has_a_bookmarks_name_is_kept(run):
    Path("my.resume").write_bytes(OLD)
    assert run(*JOB, "-o", "my").status == 2
    assert folder() == {"my.resume": OLD}


def test_sheets_are_not_replaced_without_their_answers(run, monkeypatch):
    new_draft = files.new_draft

    def no_room_for_answers(draft, path):
        if path.name == "answers.pdf":
            raise OSError(errno.ENOSPC, "full")
        return new_draft(draft, path)

    monkeypatch.setattr(files, "new_draft", no_room_for_answers)
    Path("sheet.pdf").write_bytes(OLD)
    assert run(*WRITERS["sheet.pdf"], "sheet.pdf", "--answers-file", "answers.pdf").status == 2
    assert folder() == {"sheet.pdf": OLD}


@posix
@pytest.mark.parametrize("name", ["job.txt", "games.txt", "list.csv", "picture.svg"])
def test_a_pipe_and_standard_output_get_what_a_file_gets(run, name):
    run(*WRITERS[name], name)
    os.mkfifo("pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(Path("pipe").read_bytes()), daemon=True)
    reader.start()
    assert run(*WRITERS[name], "pipe").status == 0
    reader.join()
    assert (received, Path("pipe").is_fifo()) == ([Path(name).read_bytes()], True)
    assert run(*WRITERS[name], "-").out.startswith(Path(name).read_text("utf-8"))


@posix
@pytest.mark.parametrize("name", ["job.txt", "list.csv"])
def test_a_replaced_file_keeps_its_permissions_and_its_link(run, old, name):
    old.chmod(0o640)
    Path("link").symlink_to(old)
    assert run(*WRITERS[name], "link").status == run(*WRITERS[name], name).status == 0
    assert (Path("link").is_symlink(), stat.S_IMODE(old.stat().st_mode)) == (True, 0o640)
    assert old.read_bytes() == Path(name).read_bytes()
