"""Who plays what. A match's set-up is stored as this model's JSON."""

from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from kletka.messages import say

MAX_NAME = 40
MAX_SEATS = 8
MAX_THINK_SECONDS = 30
MAX_CLOCK_MINUTES = 180
PEOPLE = ("human", "friend")

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)]
Setting = Annotated[str, StringConstraints(max_length=2000)]


class Seat(BaseModel):
    player: Name = Field(
        description="`human`, at the host's screen; `friend`, at their own; or a robot of the game",
        examples=[*PEOPLE, "strong"],
    )
    name: Name = ""

    @property
    def is_robot(self) -> bool:
        return self.player not in PEOPLE


class Setup(BaseModel):
    game: Setting
    options: dict[Setting, Setting] = Field(default={}, max_length=20)
    seats: list[Seat] = Field(min_length=1, max_length=MAX_SEATS)
    think: float = Field(default=1, ge=0.01, le=MAX_THINK_SECONDS, description="A robot's seconds a move")
    clock: float | None = Field(default=None, gt=0, le=MAX_CLOCK_MINUTES, description="Each player's minutes")

    @property
    def is_room(self) -> bool:
        return any(seat.player == "friend" for seat in self.seats)

    def name(self, seat: int) -> str:
        """The name that was given, or else one made from the seat's number or its robot."""
        sitter = self.seats[seat]
        if not sitter.is_robot:
            return sitter.name or say("matches.player", number=seat + 1)
        twins = sum(other.player == sitter.player for other in self.seats) > 1
        return say(f"matches.players.{sitter.player}") + (f" {seat + 1}" if twins else "")
