"""What comes with a move in any kind of game."""

from pydantic import BaseModel, Field


class Sending(BaseModel):
    number: int | None = Field(
        None, ge=0, lt=2**31, description="The events seen so far; by default, all that there are"
    )
    token: str | None = Field(
        None, max_length=40, description="Any text new to this game. A move with the same one is not repeated"
    )
