"""What a teacher does with a class: opens it, reaches it from another browser, and deletes it."""

import re
import secrets
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from kletka.app.classes.saved import OWNER, Setup
from kletka.app.matches.lobby import new_code
from kletka.app.matches.setup import Name
from kletka.app.paper import PaperForm
from kletka.app.rounds import games
from kletka.app.workbench import Visit
from kletka.drawing.layout import MAX_TITLE, Chapter
from kletka.errors import LimitError, NotFoundError
from kletka.jobs import Job
from kletka.messages import Message, say
from kletka.play.saved import Sent
from kletka.store import Saved
from kletka.tasks.printing import pupils_sheets
from kletka.tasks.sets import MAX_PUPILS, MAX_SET_TEXT, TaskSet

MAX_CLASSES = 200

#: A key is typed from another screen, so none of its signs looks like another. It has 77 bits.
_KEY_SIGNS, _KEY_LENGTH = "abcdefghjkmnpqrstvwxyz2345679", 16
_SHEETS_IN_A_PREVIEW = 2


class Chosen(BaseModel):
    tasks: str = Field("", max_length=MAX_SET_TEXT, description="Lines such as `two-rows x3` or `bite 5,4,2`")
    title: str = Field("", max_length=MAX_TITLE)
    same: bool = Field(False, description="Whether all pupils get the same tasks")
    seed: int = Field(1, ge=0, lt=2**63)

    @cached_property
    def typed(self) -> TaskSet:
        """Under the title in its own text, if any. Reading it may take a search."""
        return TaskSet.read(self.tasks, same=self.same, seed=self.seed)

    def task_set(self) -> TaskSet:
        return replace(self.typed, title=" ".join(self.title.split()) or self.typed.title)


class TaskSheets(Chosen, PaperForm):
    pupils: int = Field(25, ge=1, le=MAX_PUPILS)

    def usual_title(self) -> str:
        return self.task_set().title[:MAX_TITLE] or say("task-sets.title")

    def warnings(self) -> dict[str, Message | None]:
        found = super().warnings() | {"pupils": self.task_set().shortage(self.pupils)}
        if self.title.strip() and (first := self.typed.title) not in ("", self.title.strip()):
            found["title"] = Message("teach.two-titles", title=first[:MAX_TITLE])
        return found

    def chapters(self, sample: bool) -> list[Chapter]:
        pupils = min(self.pupils, _SHEETS_IN_A_PREVIEW) if sample and not self.press else self.pupils
        return pupils_sheets(self.task_set(), pupils, Job())


class Opened(BaseModel):
    id: str


class Claim(BaseModel):
    key: str = Field(max_length=100)


class Hints(BaseModel):
    allowed: bool


class Naming(BaseModel):
    name: Name


class Listed(NamedTuple):
    id: str
    title: str
    created: float


async def open_class(visit: Visit, chosen: Chosen) -> Opened:
    setup = await visit.quick.run(_checked, chosen)
    return await visit.runner.call(_create, visit, setup)


def classes(visit: Visit) -> list[Listed]:
    """The newest first."""
    saves = visit.bench.classes
    newest = sorted(saves.of(visit.visitor), key=lambda saved: -saved.created)
    return [Listed(saved.id, saves.replay(saved).play.heading, saved.created) for saved in newest]


def find(visit: Visit, group: str) -> Saved:
    try:
        return visit.bench.classes.find(group, visit.visitor)
    except NotFoundError:
        raise NotFoundError("classes.no-such-class") from None


def key_of(group: Saved) -> str:
    return "-".join(re.findall("....", group.owner.removeprefix(OWNER))).upper()


def address_of(tasks: str, title: str, seed: int | None = None, same: bool = False) -> str:
    """Of the page that edits and prints a set. With no seed, the page draws one."""
    fields = {"tasks": tasks, "title": title, "seed": seed, "same": "on" if same else None}
    return "/teach?" + urlencode({name: value for name, value in fields.items() if value is not None})


def claim(visit: Visit, asked: Claim) -> Opened:
    key = re.sub(r"[\W_]", "", asked.key).lower()
    for group in visit.bench.classes.of(OWNER + key):
        visit.bench.store.admit(group.id, visit.visitor)
        return Opened(id=group.id)
    raise NotFoundError("classes.no-such-key")


def leave(visit: Visit, group: str) -> None:
    visit.bench.store.unseat_guest(find(visit, group).id, visit.visitor)


def allow_hints(visit: Visit, group: str, hints: Hints) -> None:
    _record(visit, group, f"hints {'on' if hints.allowed else 'off'}")


def rename(visit: Visit, group: str, asked: Naming) -> None:
    _record(visit, group, " ".join(["name", *asked.name.split()]))


def remove_pupil(visit: Visit, group: str, round: str) -> None:
    owner = find(visit, group).owner
    erase_work(visit, visit.bench.rounds.find(round, owner))


def erase_work(visit: Visit, round: Saved) -> None:
    theirs = games.games_of(visit.bench, round.owner).get(round.id, {})
    visit.bench.store.erase(round.owner, [round.id, *(game.id for game in theirs.values())])


async def delete(visit: Visit, group: str) -> None:
    async with visit.bench.seating:  # so that nobody's name is written just after
        await visit.runner.call(lambda: visit.bench.store.erase(find(visit, group).owner))


def _record(visit: Visit, group: str, event: str) -> None:
    saves = visit.bench.classes
    saves.move(saves.replay(find(visit, group)), Sent([event]))


def _checked(chosen: Chosen) -> Setup:
    read = chosen.task_set()
    read.deal(0)
    title = read.title[:MAX_TITLE] or say("task-sets.title")
    return Setup(title=title, parts=list(read.parts), same=read.same, seed=read.seed)


def _create(visit: Visit, setup: Setup) -> Opened:
    bench = visit.bench
    if len(bench.classes.of(visit.visitor)) >= MAX_CLASSES:
        raise LimitError("classes.too-many", most=MAX_CLASSES)
    owner = OWNER + "".join(secrets.choice(_KEY_SIGNS) for _ in range(_KEY_LENGTH))
    group = bench.classes.start(owner, setup.model_dump(), code=new_code() if bench.has_rooms else None)
    bench.store.admit(group.id, visit.visitor)
    return Opened(id=group.id)
