"""Homework that is handed in. The tasks are dealt again and every move is judged again."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from kletka.app.classes import pupils, teaching
from kletka.app.classes.homework import Pasted, seat_of
from kletka.app.classes.packing import HandIn, Homework, digest_of
from kletka.app.classes.saved import Setup as ClassSetup
from kletka.app.rounds import games
from kletka.app.rounds.saved import RoundPlay, Setup
from kletka.app.workbench import Visit
from kletka.errors import BadInputError, KletkaError, LimitError
from kletka.messages import say
from kletka.play.saved import DAMAGE, HINT
from kletka.play.task import GameTask
from kletka.store import Saved
from kletka.sudoku.playing.saved import SudokuPlay
from kletka.tasks.sets import MAX_PUPILS
from kletka.tiles.puzzles.saved import PuzzlePlay


class Fate(BaseModel):
    taken: bool
    text: str


class Game(NamedTuple):
    kind: str
    setup: dict[str, Any]
    events: list[str]


class Replayed(NamedTuple):
    setup: Setup
    events: list[str]
    games: dict[int, Game]

    @property
    def logs(self) -> dict[int, list[str]]:
        """The games', and under 0 the round's."""
        return {0: self.events} | {task: game.events for task, game in self.games.items()}


async def take_in(visit: Visit, group: str, pasted: Pasted) -> list[Fate]:
    """What became of each link. A bad one does not hold up the rest."""
    saved = await visit.runner.call(teaching.find, visit, group)
    codes = await visit.quick.run(_codes, pasted.text)
    taught = await visit.runner.call(teaching.classes, visit)
    fates, others = [], {each.id: each.title for each in taught if each.id != saved.id}
    for number, code in enumerate(codes, 1):
        try:
            replayed = await visit.quick.run(_replayed, saved.id, ClassSetup(**saved.setup), code, others)
            async with visit.bench.seating:
                saved = await visit.runner.call(teaching.find, visit, group)  # unless deleted meanwhile
                fate = await visit.runner.call(_keep, visit, saved, replayed)
            fates.append(Fate(taken=True, text=say(f"homework.fate.{fate}", name=replayed.setup.name)))
        except (BadInputError, LimitError) as error:
            which = say("homework.which", number=number, total=len(codes), reason=error.message)
            fates.append(Fate(taken=False, text=which if codes[1:] else error.describe()))
    return fates


def _codes(text: str) -> list[str]:
    if not (codes := HandIn.codes_in(text)):
        raise BadInputError(f"homework.{'the-set-itself' if Homework.codes_in(text) else 'no-work'}")
    if len(codes) > MAX_PUPILS:
        raise LimitError("homework.too-many", most=MAX_PUPILS)
    return codes


def _replayed(group: str, known: ClassSetup, code: str, others: Mapping[str, str]) -> Replayed:
    """Work for a lost class is taken if its tasks are the same. Work for the teacher's `others` is not."""
    work = HandIn.unpack(code)
    name = pupils.tidy_name(work.name)
    lines = known.task_set.deal(seat_of(name))
    same_tasks = work.digest == digest_of(lines)
    if work.group in others or not (same_tasks or work.group == group):
        raise BadInputError("homework.other-class", name=name, title=others.get(work.group, work.title))
    if not same_tasks:
        raise BadInputError("homework.other-tasks", name=name)
    setup = Setup(purpose="set", tasks=lines, title=known.title, group=group, name=name, home=True)
    try:
        play = RoundPlay.set_up(setup.model_dump())
        played = {task: _game(play, task, log) for task, log in work.games.items()}
        whole = {str(at + 1) for at in range(len(lines)) if isinstance(play.task(at), GameTask)}
        events: list[str] = []
        for move in work.moves:
            task, verb, *_ = move.split()
            if task not in whole:
                play, made = play.apply([move])
                events += made
            elif verb != "answer":  # whether a whole game was solved, only its own moves can tell
                events.append(f"{task} {'hint' if verb == 'hint' else 'open'}")
    except (*DAMAGE, KletkaError):
        raise BadInputError("homework.no-replay", name=name) from None
    return Replayed(setup, events, played)


def _game(play: RoundPlay, number: int, log: list[str]) -> Game:
    if number < 1 or not isinstance(task := play.task(number - 1), GameTask):
        raise ValueError(number)
    setup = task.setup()
    if task.game == "sudoku":
        return Game(task.game, setup, list(SudokuPlay.set_up(setup).apply(log).events))
    PuzzlePlay.set_up(setup).apply([move for move in log if move != HINT])
    return Game(task.game, setup, log)


def _keep(visit: Visit, group: Saved, work: Replayed) -> str:
    """Work that went further takes its row's place. Work that went another way gets a row of its own."""
    bench, rounds = visit.bench, visit.bench.rounds.of(group.owner)
    begun, earlier = games.games_of(bench, group.owner), pupils.namesakes(rounds, work.setup.name, home=True)
    outgrown = None
    for saved in earlier:
        rows = {0: saved, **begun.get(saved.id, {})}
        logs = {task: [event.text for event in bench.store.events(row.id)] for task, row in rows.items()}
        logs[0] = [text for text in logs[0] if not text.endswith(" right")]
        if _goes_on(work.logs, logs):
            return "known"
        outgrown = saved if _goes_on(logs, work.logs) else outgrown
    if not outgrown and sum(each.setup["home"] for each in rounds) >= MAX_PUPILS:
        raise LimitError("classes.full", most=MAX_PUPILS)
    round = bench.rounds.start(group.owner, work.setup.model_dump(), work.events)
    for task, (kind, setup, events) in work.games.items():
        bench.saves[kind].start(group.owner, games.linked(setup, round.id, task), events)
    if outgrown:
        teaching.erase_work(visit, outgrown)
    return "continued" if outgrown else "another" if earlier else "added"


def _goes_on(start: dict[int, list[str]], whole: dict[int, list[str]]) -> bool:
    return all(whole.get(task, [])[: len(log)] == log for task, log in start.items())
