"""/tiles/puzzles: choosing a puzzle, playing it, and keeping its progress."""

from functools import cache
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from kletka.drawing.svg import Picture
from kletka.errors import BadInputError, ConflictError
from kletka.messages import current_language
from kletka.store import Saved, Store
from kletka.tiles import RAINBOW, Loop, Serpent, Solitaire, serpent_cards
from kletka.tiles.puzzles.cards import LEVELS, level_of
from kletka.tiles.puzzles.picture import card_svg, layout_svg
from kletka.tiles.puzzles.puzzle import Placement, Puzzle
from kletka.tiles.puzzles.saved import KIND, Progress, puzzle_of, setup_of
from kletka.tiles.puzzles.solitaire import SOLITAIRE_COLOURS
from kletka.tiles.puzzles.tantrix import parse_colour, parse_numbers
from kletka.tiles.sets import TANTRIX_COLOURS
from kletka.web.needs import Games, Heavy, Visitor
from kletka.web.pages.tiles import scene
from kletka.web.responses import page

API = "/api/tiles/puzzles"
RECENT = 12

router = APIRouter(tags=["tiles"])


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


class PuzzleMove(BaseModel):
    number: int = Field(ge=0, lt=2**31, description="The moves that the sender has seen")
    move: str = Field(max_length=40, description="`lay PIECE X,Y TURN`, `lift PIECE`, `undo` or `restart`")


def _progress(store: Store, saved: Saved) -> Progress:
    return Progress(puzzle_of(saved.setup), (event.text for event in store.events(saved.id)))


def _load(store: Store, game: str, visitor: str) -> Progress:
    return _progress(store, store.get(game, visitor, KIND))


@cache
def _emblems(language: str) -> dict[str, Picture]:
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


@router.get("/tiles/puzzles", include_in_schema=False)
def choose(request: Request, visitor: Visitor, store: Games) -> Response:
    named = [setup_of(puzzle) for puzzle in scene.NAMED]
    states, recent = {}, list[tuple[str, Progress]]()
    for saved in store.games(visitor, KIND):
        if len(recent) < RECENT or saved.setup in named:
            progress = _progress(store, saved)
            puzzle = progress.puzzle
            if progress.moves:
                solved = puzzle.is_solved(max(reversed(progress.history), key=len))
                states[puzzle] = "solved" if solved else "begun"
                recent.append((saved.id, progress))
    lists = {"levels": LEVELS, "solitaire_colours": SOLITAIRE_COLOURS, "colours": TANTRIX_COLOURS}
    shown = {"named": scene.NAMED, "states": states, "recent": recent[:RECENT], "title_of": scene.title}
    return page(
        request, "tiles/puzzles.html", 200, emblems=_emblems(current_language.get()), **shown, **lists
    )


@router.get("/tiles/puzzles/{game}", include_in_schema=False)
def play(request: Request, game: str, visitor: Visitor, store: Games) -> Response:
    puzzle = puzzle_of(store.get(game, visitor, KIND).setup)
    choices = list(scene.NAMED.values())
    following, card = None, None
    if puzzle in scene.NAMED:
        following = next(iter(choices[choices.index(scene.NAMED[puzzle]) + 1 :]), None)
    elif isinstance(puzzle, Solitaire):
        following = {"kind": "solitaire", "colour": puzzle.colour}
    elif isinstance(puzzle, Serpent):
        following, card = {"kind": "serpent", "level": level_of(puzzle)}, card_svg(puzzle)
    shown = {"heading": scene.title(puzzle), "goal": puzzle.goal(), "following": following, "card": card}
    return page(request, "tiles/play.html", 200, api=f"{API}/{game}", **shown)


@router.post(API)
async def start_tile_puzzle(
    choice: PuzzleChoice, visitor: Visitor, store: Games, heavy: Heavy
) -> PuzzleStarted:
    """Begin a puzzle, or go back to it if it has been begun."""
    setup = await heavy.run(choice.setup) if choice.kind in ("loop", "serpent") else choice.setup()

    def resume() -> Saved:
        begun = (saved for saved in store.games(visitor, KIND) if saved.setup == setup)
        return next(begun, None) or store.create(KIND, visitor, setup)

    return PuzzleStarted(id=(await run_in_threadpool(resume)).id)


@router.get(f"{API}/{{game}}")
def show_tile_puzzle(game: str, visitor: Visitor, store: Games) -> scene.PuzzleFrame:
    return scene.frame(_load(store, game, visitor))


@router.post(f"{API}/{{game}}/moves")
def move_in_tile_puzzle(game: str, sent: PuzzleMove, visitor: Visitor, store: Games) -> scene.PuzzleFrame:
    progress = _load(store, game, visitor)
    if sent.number != progress.moves:
        raise ConflictError("store.conflict")
    progress.play(sent.move)
    store.append(game, sent.number, [sent.move])
    return scene.frame(progress)


@router.get(f"{API}/{{game}}/hint")
async def hint_in_tile_puzzle(game: str, visitor: Visitor, store: Games, heavy: Heavy) -> scene.PuzzleHint:
    progress = await run_in_threadpool(_load, store, game, visitor)
    return await heavy.run(scene.hint, progress.puzzle, progress.layout)


@router.delete(f"{API}/{{game}}", status_code=204)
def delete_tile_puzzle(game: str, visitor: Visitor, store: Games) -> None:
    store.delete(store.get(game, visitor, KIND).id, visitor)


def warm_up() -> None:
    Loop.discovery(3).solve()
