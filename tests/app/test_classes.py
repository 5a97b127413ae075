"""A class and its homework, with no server."""

import asyncio
import csv
import time
import zlib
from base64 import urlsafe_b64encode
from unittest.mock import Mock

import pytest

from kletka.app import carrying, my_games, paper
from kletka.app.classes import homework, looking, marking, table, teaching
from kletka.app.classes.packing import HandIn
from kletka.app.matches import playing as rooms
from kletka.app.rounds import games
from kletka.app.rounds import playing as rounds
from kletka.app.rounds.frame import frame
from kletka.app.sudoku import playing as sudoku
from kletka.app.tiles import puzzles
from kletka.app.workbench import Visit
from kletka.errors import BadInputError, BusyError, ConflictError, IllegalMoveError, NotFoundError
from kletka.sudoku import solve
from kletka.tasks.sets import TaskSet
from kletka.tiles.puzzles.saved import move_of
from tests.app.test_coach import collected, right_answer  # noqa: F401

SET = "two-rows\nsudoku-4-easy\ndiscovery-3"


class Pupil:
    def __init__(self, visit, wait, round):
        self.visit, self.wait, self.round = visit, wait, round

    def task(self, number):
        return self.visit.bench.rounds.load(self.round, self.visit.visitor).play.task(number - 1)

    def send(self, move, task=1):
        return rounds.attempt(self.visit, self.round, rounds.Attempt(task=task, move=move))

    def game(self, task):
        return self.wait(games.begin(self.visit, self.round, task))[-16:]

    def write(self, count=16, wrong=False):
        puzzle = self.task(2).puzzle
        blanks = [(cell, digit) for cell, digit in enumerate(solve(puzzle).digits) if not puzzle.digits[cell]]
        moves = ["put r{}c{}={}".format(*puzzle.shape.place(c), d % 4 + 1 if wrong else d) for c, d in blanks]
        return sudoku.move(
            self.visit,
            self.game(2),
            sudoku.Moves(moves=moves[:count], look={"wrong": True, "clashes": False}),
        )

    def loop(self):
        game, saves = self.game(3), self.visit.bench.tile_puzzles
        while not (play := saves.load(game, self.visit.visitor).play).outcome:
            puzzles.move(self.visit, game, puzzles.PuzzleMove(move=move_of(play.puzzle.hint(play.layout))))

    def link(self):
        return "#" + homework.work(self.visit, self.round).fragment


@pytest.fixture
def group(visit, wait):
    return teaching.find(visit, wait(teaching.open_class(visit, teaching.Chosen(tasks=SET, title="3B"))).id)


@pytest.fixture
def join(visit, wait, group):
    def join(name, phone=None, pin=""):
        theirs = Visit(visit.bench, phone or f"phone of {name}")
        asked = rooms.Joining(code=group.code, name=name, pin=pin)
        return Pupil(theirs, wait, wait(rooms.join(theirs, asked, "10.0.0.1")).id)

    return join


@pytest.fixture
def at_home(visit, wait, group):
    def at_home(name, phone="home"):
        theirs, link = (
            Visit(visit.bench, phone),
            f"Do this: https://example.org/homework/#{homework.fragment_of(group)}.",
        )
        return Pupil(theirs, wait, wait(homework.begin(theirs, homework.Beginning(text=link, name=name))).id)

    return at_home


@pytest.fixture
def rows(visit, group):
    return lambda: [
        (row.name, row.state, [cell.mark for cell in row.cells], row.hints)
        for row in table.table(visit, group.id).rows
    ]


@pytest.fixture
def take_in(visit, wait, group):
    return lambda text: [
        fate.text for fate in wait(marking.take_in(visit, group.id, homework.Pasted(text=text)))
    ]


def test_the_table_shows_who_solved_who_is_stuck_and_who_took_hints(join, rows, collected, monkeypatch):  # noqa: F811
    ann, bob, cat, _ = map(join, ("Ann", "Bob", "Cat", "Dan"))
    ann.send(f"answer {right_answer(ann.task(1))}")
    collected(sudoku.hint(ann.visit, ann.game(2), sudoku.HintRequest()))
    ann.write()
    ann.loop()
    bob.send("answer 1,1")
    bob.send("answer 1,1")
    assert "flag" not in cat.write(2, wrong=True).picture
    assert rows() == [
        ("Ann", "finished", ["clean", "helped", "clean"], 1),
        ("Bob", "stuck", ["tried", "new", "new"], 0),
        ("Cat", "stuck", ["new", "tried", "new"], 0),
        ("Dan", "working", ["new"] * 3, 0),
    ]
    later = time.time() + 300
    monkeypatch.setattr(table.time, "time", lambda: later)
    assert rows()[3][1] == "quiet"


def test_a_teacher_replays_any_work_and_a_pupil_sees_only_their_own(visit, wait, group, join):
    ann, bob = join("Ann"), join("Bob")
    ann.write(3)
    moments = [looking.look(visit, group.id, ann.round, 2, step) for step in (0, 1, None)]
    assert [(moment.step, moment.steps) for moment in moments] == [(0, 3), (1, 3), (3, 3)]
    assert len({moment.picture for moment in moments}) == 3
    for prying in (
        lambda: wait(rounds.open_round(bob.visit, rounds.RoundChoice(round=ann.round))),
        lambda: sudoku.move(bob.visit, ann.game(2), sudoku.Moves(moves=["restart"])),
        lambda: table.table(bob.visit, group.id),
        lambda: looking.look(bob.visit, group.id, ann.round, 1, None),
        lambda: wait(teaching.delete(bob.visit, group.id)),
    ):
        with pytest.raises(NotFoundError):
            prying()


def test_a_whole_game_cannot_be_claimed_as_solved(join):
    with pytest.raises(BadInputError):
        join("Ann").send("answer solved", task=2)


def test_hints_can_be_turned_off_and_on(visit, wait, group, join, collected):  # noqa: F811
    ann = join("Ann")
    hints = (
        lambda: ann.send("hint"),
        lambda: ann.send("show"),
        lambda: collected(sudoku.hint(ann.visit, ann.game(2), sudoku.HintRequest())),
        lambda: wait(puzzles.hint(ann.visit, ann.game(3))),
    )

    def shown_off():
        round = wait(rounds.open_round(ann.visit, rounds.RoundChoice(round=ann.round)))
        return {each.hints_off for each in (round, ann.write(0), puzzles.look(ann.visit, ann.game(3)))}

    assert shown_off() == {False}
    teaching.allow_hints(visit, group.id, teaching.Hints(allowed=False))
    assert shown_off() == {True}
    for hint in hints:
        with pytest.raises(IllegalMoveError, match="turned hints off"):
            hint()
    teaching.allow_hints(visit, group.id, teaching.Hints(allowed=True))
    assert all(hint() for hint in hints)
    assert table.table(visit, group.id).rows[0].hints == 4


def test_a_place_is_got_back_with_its_number_which_cannot_be_guessed(visit, group, join):
    ann = join("Алёна К")
    ann.write(2)
    assert join("Алёна К").round == ann.round
    with pytest.raises(ConflictError, match="ask your teacher"):
        join(" алена  к ", "new")
    pin = looking.look(visit, group.id, ann.round, 1, None).pin
    again = join("алена к", "new", pin)
    assert (again.round, again.game(2)) == (ann.round, ann.game(2))
    for _ in range(10):
        with pytest.raises(NotFoundError):
            join("Алёна К", "guesser", "x")
    with pytest.raises(BusyError):
        join("Алёна К", "guesser", pin)


def test_a_tablet_that_is_passed_on_closes_the_last_pupils_work(visit, wait, join, rows):
    ann = join("Ann", "tablet")
    ann.write(1)
    bob = join("Bob", "tablet")
    assert [row.saved.id for row in wait(my_games.listed(bob.visit)).rows] == [bob.round]
    assert carrying.Luggage.model_validate_json(carrying.export(bob.visit)).games == []
    wait(my_games.delete(bob.visit, bob.round))
    assert [row[0] for row in rows()] == ["Ann", "Bob"]


def test_the_key_opens_the_class_in_another_browser(visit, group):
    other = Visit(visit.bench, "laptop")
    with pytest.raises(NotFoundError):
        teaching.claim(other, teaching.Claim(key=group.code))
    for _ in range(2):
        teaching.claim(other, teaching.Claim(key=teaching.key_of(group).lower().replace("-", " ")))
    assert [each.title for each in teaching.classes(other)] == ["3B"]


def test_a_name_stays_text_in_a_spreadsheet(visit, group, join):
    names = ["=1+1", "+7", "-x", "@sum", "1/2", 'Ann, "A"']
    for name in names:
        join(name)
    _, *found = csv.reader(table.as_csv(visit, group.id).splitlines())
    assert {row[0] for row in found} == {f"'{name}" for name in names[:-1]} | {names[-1]}


def test_deleting_leaves_no_name_in_any_file(visit, wait, group, join, at_home, take_in, tmp_path):
    def on_disk():
        return {
            name
            for name in (b"Zinaida", b"Yaroslav")
            for file in tmp_path.iterdir()
            if name in file.read_bytes()
        }

    first, _ = join("Zinaida", "a"), join("Yaroslav", "b")
    first.write(1)
    assert len(on_disk()) == 2
    teaching.remove_pupil(visit, group.id, first.round)
    assert (on_disk(), games.games_of(visit.bench, group.owner)) == ({b"Yaroslav"}, {})
    wait(teaching.delete(visit, group.id))
    assert on_disk() == set()
    with pytest.raises(NotFoundError):
        join("Zinaida")


def test_homework_is_replayed_into_the_same_table(join, at_home, take_in, rows):
    join("Ann")
    ann = at_home("Ann")
    ann.send("hint")
    ann.write(2)
    early = ann.link()
    assert take_in(f"Here it is {early}!") == ["Ann: added to the table."]
    ann.send(f"answer {right_answer(ann.task(1))}")
    ann.write()
    ann.loop()
    assert at_home("ANN").round == ann.round
    assert ["up to date" in take_in(ann.link())[0], "already" in take_in(early)[0]] == [True, True]
    assert rows() == [("Ann", "working", ["new"] * 3, 0), ("Ann", "home", ["helped", "clean", "clean"], 1)]
    assert "already" in take_in(ann.link())[0]
    afresh = at_home("Ann", "another phone")
    afresh.send("show")
    assert "another row" in take_in(afresh.link())[0]


def test_a_link_can_forbid_hints_and_one_that_is_asked_again_counts_once(visit, wait, group, join, rows):
    link = homework.Beginning(text=f"#{homework.fragment_of(group, hints=False)}", name="Ann")
    ann = Pupil(home := Visit(visit.bench, "home"), wait, wait(homework.begin(home, link)).id)
    for hint in lambda: ann.send("hint"), lambda: wait(puzzles.hint(home, ann.game(3))):
        with pytest.raises(IllegalMoveError):
            hint()
    bob = join("Bob")
    for _ in range(3):
        wait(puzzles.hint(bob.visit, bob.game(3)))
    assert rows()[0][3] == 1


def test_homework_is_judged_again_whatever_it_claims(at_home, take_in, rows):
    work = HandIn.unpack(at_home("Bob").link().partition("=")[2])

    def forged(**changes):
        return take_in("#" + work.model_copy(update=changes).fragment())[0]

    assert "added" in forged(moves=["1 answer 1,1", "2 answer", "3 answer"])
    assert rows() == [("Bob", "home", ["tried", "new", "new"], 0)]
    for changes in (
        {"moves": ["1 right 1,1"]},
        {"games": {2: ["0 put r9c9=1"]}},
        {"games": {1: []}},
        {"moves": [""]},
    ):
        assert "cannot be replayed" in forged(**changes)
    assert "other tasks" in forged(name="Cat")
    assert "another class" in forged(group="0" * 16, digest="0" * len(work.digest))
    bomb = urlsafe_b64encode(zlib.compress(b" " * 10**8)).decode()
    assert all("cut short" in text for text in take_in(f"#work={bomb} #{work.fragment()[:-9]} #work="))
    assert len(rows()) == 1


def test_a_teacher_can_close_a_class_in_one_browser(visit, group):
    teaching.leave(visit, group.id)
    assert teaching.classes(visit) == []
    assert teaching.claim(visit, teaching.Claim(key=teaching.key_of(group))).id == group.id


def test_homework_is_listed_carried_and_deleted_with_its_games(visit, wait, at_home, collected):  # noqa: F811
    ann = at_home("Ann")
    ann.write(2)
    assert [row.saved.id for row in wait(my_games.unfinished(ann.visit)).rows] == [ann.round]
    laptop = Visit(visit.bench, "laptop")  # on the same server, where the ids are taken
    collected(asyncio.sleep(0, carrying.take_in(laptop, carrying.export(ann.visit).encode())))
    [row] = wait(my_games.listed(laptop)).rows
    game = Pupil(laptop, wait, row.saved.id).game(2)
    assert game != ann.game(2)
    assert visit.bench.sudokus.load(game, "laptop").number == 2
    wait(my_games.delete(laptop, row.saved.id))
    assert visit.bench.store.games("laptop", "round", *games.KINDS) == []


def test_a_class_opened_anew_takes_homework_only_once_the_old_one_is_gone(visit, wait, group, at_home):
    ann = at_home("Ann")
    ann.write(2)
    twin = wait(teaching.open_class(visit, teaching.Chosen(tasks=SET, title="3B"))).id
    pasted = homework.Pasted(text=ann.link())
    assert "another class" in wait(marking.take_in(visit, twin, pasted))[0].text
    wait(teaching.delete(visit, group.id))
    assert wait(marking.take_in(visit, twin, pasted))[0].taken


def test_pupils_are_in_the_order_of_their_numbers_with_their_sheets(visit, group, join):
    for name in ("Pupil 10", "Pupil 2"):
        join(name)
    assert [(row.name, row.sheet) for row in table.table(visit, group.id).rows] == [
        ("Pupil 2", 2),
        ("Pupil 10", 1),
    ]


def test_a_set_opens_at_the_task_in_hand(visit, join):
    ann = join("Ann")
    ann.write(2)
    assert frame(visit.bench.rounds.load(ann.round, ann.visit.visitor)).at == 2


def test_a_title_that_is_not_used_is_named():
    def warning(title):
        return teaching.TaskSheets(tasks=f"Friday\n{SET}", title=title, pupils=1).warnings()["title"]

    assert (warning(""), "Friday" in str(warning("Monday"))) == (None, True)


def test_a_preview_reads_its_set_once(monkeypatch):
    monkeypatch.setattr(TaskSet, "read", read := Mock(wraps=TaskSet.read))
    paper.preview_of(teaching.TaskSheets(tasks="Friday\ntwo-rows", pupils=1))
    assert read.call_count == 1


def test_opening_a_set_loads_its_games_once(wait, join, monkeypatch):
    game = (ann := join("Ann")).game(2)
    monkeypatch.setattr(games, "games_of", load := Mock(wraps=games.games_of))
    shown = wait(rounds.open_round(ann.visit, rounds.RoundChoice(round=ann.round)))
    assert (list(shown.games), load.call_count) == ([game], 1)


def test_the_address_of_a_set():
    assert teaching.address_of("ragged x2", "A&B") == "/teach?tasks=ragged+x2&title=A%26B"
    assert teaching.address_of("ragged", "A", 0, True) == "/teach?tasks=ragged&title=A&seed=0&same=on"


def test_a_name_tells_two_classes_of_one_set_apart(visit, wait, group, join, at_home):
    twin = wait(teaching.open_class(visit, teaching.Chosen(tasks=SET, title="3B"))).id
    teaching.rename(visit, group.id, teaching.Naming(name=" Monday\n group "))
    assert [each.title for each in teaching.classes(visit)] == ["3B", "Monday group · 3B"]
    assert table.table(visit, group.id).play.hints
    [fate] = wait(marking.take_in(visit, twin, homework.Pasted(text=at_home("Ann").link())))
    assert "another class (Monday group · 3B)" in fate.text
    with pytest.raises(NotFoundError):
        teaching.rename(join("Bob").visit, group.id, teaching.Naming(name="Mine"))
    teaching.rename(visit, group.id, teaching.Naming(name=""))
    assert [each.title for each in teaching.classes(visit)] == ["3B", "3B"]


def test_an_import_counts_homework_and_its_games_as_one_set(visit, wait, at_home):
    async def imported():
        file = carrying.export(ann.visit).encode()
        return [line async for line in carrying.take_in(Visit(visit.bench, "laptop"), file)][-1]

    (ann := at_home("Ann")).write(1)
    counts = {"added": 1, "continued": 0, "known": 0, "damaged": 0}
    assert wait(imported()) == counts | {"text": "1 set of tasks was added."}
    assert wait(imported())["text"] == "1 set of tasks was here already."
    ann.write(2)
    assert wait(imported())["text"] == "1 set of tasks got its later moves."


def wrapped(text, width, between):
    return between.join(text[at : at + width] for at in range(0, len(text), width))


@pytest.mark.parametrize(
    "sent",
    [
        "{}.".format,
        "{0}\nOnce more: {0}\nBye".format,
        "{}-thanks".format,
        lambda link: wrapped(link, 76, "\r\n"),
        lambda link: wrapped(link, 30, "\n> "),  # which parts "#work=" too
        lambda link: wrapped(link, 60, "\u200b"),
        lambda link: link.replace("_", "\\_").replace("-", "\\-"),
    ],
)
def test_links_as_mail_and_messengers_pass_them_on(visit, group, at_home, take_in, sent):
    names, site = [f"Pupil {'x' * n}y" for n in range(8)], "https://example.org/homework/"
    chat = "".join(f"Mum, 18:05\nВот: {sent(site + at_home(name).link())}\nok\n" for name in names)
    assert take_in(chat) == [f"{name}: added to the table." for name in names]
    link = homework.Pasted(text=sent(f"{site}#{homework.fragment_of(group)}"))
    assert homework.about(visit, link).title == "3B"


def test_a_link_that_is_cut_short_does_not_swallow_the_next(at_home, take_in):
    cut, whole = take_in(f"{at_home('Ann').link()[:-20]}\n{at_home('Bob').link()}")
    assert (cut.startswith("Link 1 of 2: A link is cut short"), whole) == (True, "Bob: added to the table.")
