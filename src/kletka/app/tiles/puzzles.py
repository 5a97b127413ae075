"""Choosing a tile puzzle, playing it, and which have been solved."""

from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field

from kletka.app.rounds import games
from kletka.app.sending import Sending
from kletka.app.tiles import scene
from kletka.app.workbench import Visit
from kletka.drawing.svg import Picture
from kletka.errors import BadInputError
from kletka.play.saved import Sent
from kletka.tiles import RAINBOW, Loop, Serpent, Solitaire, serpent_cards
from kletka.tiles.puzzles.cards import level_of
from kletka.tiles.puzzles.picture import layout_svg
from kletka.tiles.puzzles.puzzle import Placement, Puzzle
from kletka.tiles.puzzles.saved import puzzle_of, setup_of
from kletka.tiles.puzzles.tantrix import parse_colour, parse_numbers


class PuzzleChoice(BaseModel):
    kind: Literal["discovery", "rainbow", "loop", "solitaire", "serpent"]
    tiles: str = Field("10", max_length=1000, description="Discovery: how many. A loop: which, as `1-10,14`")
    colour: str = Field("red", max_length=20)
    level: str = Field("easy", max_length=20, description="Of a new serpent card")
    card: str = Field("", max_length=200, description="A serpent card to play instead of a new one")
    seed: int | None = Field(None, ge=0, lt=2**63)

    def setup(self) -> dict[str, str]:
        return setup_of(self._puzzle())

    def _puzzle(self) -> Puzzle:
        match self.kind:
            case "discovery":
                return Loop.discovery(max(parse_numbers(self.tiles)))
            case "rainbow":
                return RAINBOW[parse_colour(self.colour, list(RAINBOW))]
            case "solitaire":
                return Solitaire.shuffled(parse_colour(self.colour), self.seed)
            case "loop":
                loop = Loop(parse_numbers(self.tiles), parse_colour(self.colour))
                if loop.finish({}) is None:
                    raise BadInputError(loop.obstacle() or "tiles.puzzle.none")
                return loop
        card = Serpent.parse(self.card) if self.card.strip() else serpent_cards(self.level, 1, self.seed)[0]
        if not card.solutions:
            raise BadInputError("tiles.puzzle.none")
        return card


class PuzzleStarted(BaseModel):
    id: str


class PuzzleMove(Sending):
    move: str = Field(max_length=40, description="`lay PIECE X,Y TURN`, `lift PIECE`, `undo` or `restart`")


async def start(visit: Visit, choice: PuzzleChoice) -> PuzzleStarted:
    """Begin a puzzle, or go back to it if it has been begun."""
    setup = await visit.quick.run(choice.setup) if choice.kind in ("loop", "serpent") else choice.setup()
    saves = visit.bench.tile_puzzles

    def resume() -> str:
        begun = (saved.id for saved in saves.of(visit.visitor) if saved.setup == setup)
        return next(begun, None) or saves.start(visit.visitor, setup).id

    return PuzzleStarted(id=await visit.runner.call(resume))


def find(visit: Visit, game: str) -> Puzzle:
    return puzzle_of(visit.bench.tile_puzzles.find(game, visit.visitor).setup)


def way_back(visit: Visit, game: str) -> str | None:
    return games.way_back(visit.bench.tile_puzzles.find(game, visit.visitor).setup)


def look(visit: Visit, game: str) -> scene.PuzzleFrame:
    return _for_player(visit, game, scene.frame(visit.bench.tile_puzzles.load(game, visit.visitor)))


def move(visit: Visit, game: str, made: PuzzleMove) -> scene.PuzzleFrame:
    saves = visit.bench.tile_puzzles
    saved = saves.load(game, visit.visitor)
    place = None if made.number is None else saved.place_of(made.number, saved.counted)
    return _for_player(visit, game, scene.frame(saves.move(saved, Sent([made.move], place, made.token))))


def _for_player(visit: Visit, game: str, frame: scene.PuzzleFrame) -> scene.PuzzleFrame:
    frame.hints_off = games.hints_are_off(visit, game)
    return frame


async def hint(visit: Visit, game: str) -> scene.PuzzleHint:
    saves = visit.bench.tile_puzzles
    saved = await visit.runner.call(saves.load, game, visit.visitor)
    await visit.runner.call(games.take_hint, visit, game)
    given = await visit.quick.run(scene.hint, saved.play.puzzle, saved.play.layout)
    await visit.runner.call(saves.count_hint, saved)
    return given


def following(puzzle: Puzzle) -> dict[str, Any] | None:
    """The fields of a `PuzzleChoice` for what to play next."""
    if puzzle in scene.NAMED:
        choices = list(scene.NAMED.values())
        return next(iter(choices[choices.index(scene.NAMED[puzzle]) + 1 :]), None)
    if isinstance(puzzle, Solitaire):
        return {"kind": "solitaire", "colour": puzzle.colour}
    return {"kind": "serpent", "level": level_of(puzzle)} if isinstance(puzzle, Serpent) else None


def ticks(visit: Visit) -> dict[Puzzle, str]:
    """Which of the named puzzles are `begun`, and which were ever `solved`."""
    named = {frozenset(setup_of(puzzle).items()): puzzle for puzzle in scene.NAMED}
    begun = [saved for saved in visit.bench.tile_puzzles.of(visit.visitor) if saved.last]
    return {
        named[setup]: "solved" if saved.solved else "begun"
        for saved in sorted(begun, key=lambda saved: saved.solved is not None)
        if (setup := frozenset(saved.setup.items())) in named
    }


@cache
def emblems(language: str) -> dict[str, Picture]:
    """A picture for each family of puzzles, which gives nothing away but the very first."""
    card = Serpent.parse("N12 N14 / D13 / D13")
    rows = {"rainbow": Loop((32, 39, 48, 1, 15), "green"), "solitaire": Loop((9, 4, 13), "red")}
    first = Loop.discovery(3)
    return {
        "discovery": layout_svg(first, dict(enumerate(map(Placement, ((0, 0), (0, 1), (1, 0)), (4, 1, 5))))),
        "serpent": layout_svg(card, card.solutions[0]),
        **{
            name: layout_svg(row, {p: Placement((p, 0), 0) for p in row.pieces}) for name, row in rows.items()
        },
    }
