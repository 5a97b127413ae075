"""A pupil at home: opens the teacher's link, works in their own Kletka, and hands the moves in."""

import re
from zlib import crc32

from pydantic import BaseModel, Field

from kletka.app.classes.packing import HandIn, Homework, digest_of
from kletka.app.classes.pupils import name_key, tidy_name
from kletka.app.classes.saved import OWNER
from kletka.app.classes.saved import Setup as ClassSetup
from kletka.app.matches.setup import Name
from kletka.app.rounds import games
from kletka.app.rounds.frame import standing
from kletka.app.rounds.saved import Setup
from kletka.app.workbench import Visit
from kletka.errors import BadInputError, NotFoundError
from kletka.store import Saved
from kletka.tasks.sets import MAX_PUPILS, TaskSet

MAX_LINKS_TEXT = 900_000
_HOME_SEATS = 10_000


class Pasted(BaseModel):
    text: str = Field(max_length=MAX_LINKS_TEXT, description="A link, or several among other words")


class Beginning(Pasted):
    name: Name


class About(BaseModel):
    """What a link holds. A set may have been `begun` here under some names.

    Work that is `handed_in` has its pupil's name, and its `group` if the visitor teaches it.
    """

    title: str
    begun: list[str] = []
    handed_in: str = ""
    group: str | None = None


class Begun(BaseModel):
    id: str


class Work(BaseModel):
    """`fragment` follows the # in the link to hand in."""

    title: str
    name: str
    standing: str
    fragment: str


def fragment_of(group: Saved, hints: bool = True) -> str:
    setup = ClassSetup(**group.setup)
    tasks = str(setup.task_set)
    return Homework(
        group=group.id, title=setup.title, tasks=tasks, same=setup.same, seed=setup.seed, hints=hints
    ).fragment()


def seat_of(name: str) -> int:
    """Past the seats in class. With nobody to give them out, a name decides."""
    return MAX_PUPILS + crc32(name_key(name).encode()) % _HOME_SEATS


def about(visit: Visit, link: Pasted) -> About:
    for work in map(HandIn.unpack, HandIn.codes_in(link.text)):
        taught = {saved.id for saved in visit.bench.classes.of(visit.visitor)}
        return About(
            title=work.title, handed_in=work.name, group=work.group if work.group in taught else None
        )
    homework = _homework(link)
    return About(title=homework.title, begun=[saved.setup["name"] for saved in _begun(visit, homework)])


async def begin(visit: Visit, asked: Beginning) -> Begun:
    """Or go on with the work that was begun under this name."""
    call = visit.runner.call
    homework, name = await call(_homework, asked), tidy_name(asked.name)
    lines = await visit.quick.run(_dealt, homework, seat_of(name))
    async with visit.bench.opening:
        for saved in await call(_begun, visit, homework):
            if name_key(saved.setup["name"]) == name_key(name):
                return Begun(id=saved.id)
        setup = Setup(
            purpose="set",
            tasks=lines,
            title=homework.title,
            group=homework.group,
            name=name,
            home=True,
            no_hints=not homework.hints,
        )
        return Begun(id=(await call(visit.bench.rounds.start, visit.visitor, setup.model_dump())).id)


def work(visit: Visit, round: str) -> Work:
    bench = visit.bench
    saved, begun = games.load(visit, round)
    setup = saved.play.setup
    if not setup.home:
        raise NotFoundError("homework.not-homework")
    moves = [re.sub(r"^(\d+) (right|wrong)\b", r"\1 answer", event.text) for event in saved.events]
    logs = {task: [event.text for event in bench.store.events(game.id)] for task, game in begun.items()}
    handed = HandIn(
        group=setup.group,
        title=setup.title,
        name=setup.name,
        digest=digest_of(setup.tasks),
        moves=moves,
        games=logs,
    )
    return Work(title=setup.title, name=setup.name, standing=standing(saved.play), fragment=handed.fragment())


def _homework(link: Pasted) -> Homework:
    for code in Homework.codes_in(link.text):
        return Homework.unpack(code)
    raise BadInputError("homework.no-set")


def _begun(visit: Visit, homework: Homework) -> list[Saved]:
    own = (saved for saved in visit.bench.rounds.of(visit.visitor) if not saved.owner.startswith(OWNER))
    return [saved for saved in own if saved.setup.get("group") == homework.group]


def _dealt(homework: Homework, seat: int) -> list[str]:
    return TaskSet.read(homework.tasks, same=homework.same, seed=homework.seed).deal(seat)
