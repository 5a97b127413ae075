"""A class as a saved play. Its only events are `hints on`, `hints off` and `name 5B`.

The class, its pupils' rounds and their games all have one owner, `class:<key>`. People are only guests there:
a teacher of the class, a pupil of their own round and games. So nobody but the teacher can delete any of it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import BaseModel

from kletka.play.saved import Change, Play
from kletka.tasks.sets import Part, TaskSet

OWNER = "class:"


class Setup(BaseModel):
    title: str
    parts: list[Part]
    same: bool
    seed: int

    @property
    def task_set(self) -> TaskSet:
        return TaskSet(tuple(self.parts), self.title, self.same, self.seed)


@dataclass(frozen=True)
class ClassPlay(Play):
    kinds = ("class",)

    setup: Setup
    hints: bool = True
    name: str = ""

    @property
    def heading(self) -> str:
        """As its teacher sees it."""
        return " · ".join(filter(None, (self.name, self.setup.title)))

    @classmethod
    def set_up(cls, setup: Mapping[str, Any]) -> Self:
        return cls(Setup.model_validate(setup))

    def after(self, event: str) -> Self:
        verb, _, rest = event.partition(" ")
        return replace(self, name=rest) if verb == "name" else replace(self, hints=rest == "on")

    def apply(self, moves: Sequence[str], seats: Collection[int] = ()) -> Change[Self]:
        play = self.after(moves[-1])
        return Change(play, moves[-1:] if play != self else [])

    @property
    def outcome(self) -> None:
        return None
