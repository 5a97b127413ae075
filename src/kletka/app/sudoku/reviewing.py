"""The review of a solved Sudoku in words and pictures, and playing on from one of its moments."""

from collections import Counter
from collections.abc import AsyncGenerator, Collection, Iterator, Sequence
from dataclasses import asdict, replace

from pydantic import BaseModel, Field

from kletka.app.coach import path, progress
from kletka.app.sudoku.frame import SavedSudoku
from kletka.app.sudoku.ideas import lesson_of
from kletka.app.sudoku.titles import clock, title
from kletka.app.workbench import Visit
from kletka.drawing.prose import unbroken
from kletka.drawing.svg import Picture
from kletka.errors import IllegalMoveError
from kletka.jobs import Job, Progress
from kletka.messages import say
from kletka.sudoku.logic.levels import SINGLES
from kletka.sudoku.logic.techniques.ladder import TECHNIQUES
from kletka.sudoku.logic.techniques.singles import all_singles
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Position
from kletka.sudoku.model.step import Step
from kletka.sudoku.playing.game import Move
from kletka.sudoku.playing.saved import Setup
from kletka.sudoku.teaching.review import IN_THE_HEAD, Kind, Moment, Review
from kletka.sudoku.views.diagram import diagram
from kletka.sudoku.views.picture import Drawing


class Seen(BaseModel):
    text: str
    picture: str
    lesson: str | None = None


class Reviewed(Seen):
    """One digit. `number` is the moves before it, and `easiest` the move that was there to be made."""

    number: int
    kind: Kind
    heading: str
    spent: int
    pause: bool
    easiest: Seen | None


class Ending(BaseModel):
    title: str
    summary: list[str]
    advice: str
    technique: str
    button: str
    practise: str


class Resuming(BaseModel):
    number: int = Field(ge=0, description="How many of the game's moves to keep")


class Resumed(BaseModel):
    id: str


async def review(visit: Visit, game: str) -> AsyncGenerator[Reviewed | Ending | Progress, None]:
    saved = await visit.runner.call(_solved, visit, game)
    shown = await visit.runner.call(progress.techniques_shown, visit)
    prepared = sum(event.at == saved.began for event in saved.events)
    return visit.long.stream(_look_back, saved.play.setup, [e.text for e in saved.events], prepared, shown)


def play_on(visit: Visit, game: str, asked: Resuming) -> Resumed:
    """A new game, which sets no best time. The one that was reviewed stays as it is."""
    saved, saves = _solved(visit, game), visit.bench.sudokus
    setup = replace(saved.play.setup, timed=False, day=None, technique=None, round=None)
    texts = [event.text for event in saved.events[: asked.number] if not event.text.endswith("hint")]
    if saves.replay_of(asdict(setup), texts).outcome:
        raise IllegalMoveError("sudoku-play.already-solved")
    return Resumed(id=saves.start(visit.visitor, asdict(setup), texts).id)


def _solved(visit: Visit, game: str) -> SavedSudoku:
    saved = visit.bench.sudokus.load(game, visit.visitor)
    if not saved.play.game.solved:
        raise IllegalMoveError("sudoku-review.not-solved")
    return saved


def _look_back(
    job: Job, setup: Setup, events: Sequence[str], prepared: int, shown: Collection[str]
) -> Iterator[Reviewed | Ending]:
    puzzle, solution = setup.grid(setup.puzzle), setup.grid(setup.solution)
    # Format version 1 follows the solving move with an event that is no move.
    moves = [Move.parse(text, puzzle.shape) for text in events if text.split()[1:2] != ["solved"]]
    looked = Review(puzzle, solution, shown, job)
    for moment in looked.of(moves, prepared):
        yield _reviewed(moment, puzzle, solution)
    step = looked.to_practise()
    rung, troubled = (TECHNIQUES[step], False) if isinstance(step, str) else (step.rung, True)
    technique, name = rung.name, rung.title
    own_lesson = None if isinstance(step, str) or technique in TECHNIQUES else lesson_of(step)
    yield Ending(
        title=title(setup),
        summary=_summary(looked.moments),
        advice=say(f"sudoku-review.practise.{'trouble' if troubled else 'next'}", technique=name),
        technique=technique,
        button=say("sudoku-review.practise.button", technique=name),
        practise=path.practice_of(technique)
        if technique in TECHNIQUES
        else own_lesson or "/sudoku/learn#variants",
    )


def _summary(moments: Sequence[Moment]) -> list[str]:
    kinds = Counter(moment.kind for moment in moments if not moment.brought)
    said = [
        say(f"sudoku-review.count.{kind}", count=kinds[kind])
        for kind in ("follows", "leap", "hint", "mistake")
        if kinds[kind]
    ]
    if brought := sum(moment.brought for moment in moments):
        said.append(say("sudoku-review.count.brought", count=brought))
    paused, whole = [moment.spent for moment in moments if moment.pause], sum(m.spent for m in moments)
    if paused:
        return [
            *said,
            say("sudoku-review.count.pauses", count=len(paused), time=clock(sum(paused)), whole=clock(whole)),
        ]
    return [*said, say("sudoku-review.count.no-pauses")]


def _reviewed(moment: Moment, puzzle: Grid, solution: Grid) -> Reviewed:
    (cell, digit), step = moment.written, moment.step
    words = Words(Position.of(puzzle))
    wrong = moment.sheet.grid.wrong_cells(solution)
    said = [_mistake(moment, words, wrong) if moment.kind == "mistake" else _reason(moment)]
    if moment.brought:
        said.insert(0, say("sudoku-review.mistake.brought"))
    if moment.pause:
        said.append(say("sudoku-review.pause", time=clock(moment.spent)))
    if wrong and moment.pause:
        said.append(say("sudoku-review.wrong-meanwhile", in_cells=words.in_cells(wrong), count=len(wrong)))
    drawn = _diagram(step, puzzle) if step and not moment.ahead and moment.kind != "leap" else None
    return Reviewed(
        number=moment.number,
        kind=moment.kind,
        heading=unbroken(
            say(
                "sudoku-review.heading-brought" if moment.brought else "sudoku-review.heading",
                time=clock(moment.seconds),
                digit=words.digit(digit),
                cell=words.cell(cell),
            )
        ),
        text=unbroken(" ".join(said)),
        picture=str(drawn or _written(moment, puzzle)),
        lesson=lesson_of(step) if step else None,
        spent=moment.spent,
        pause=moment.pause,
        easiest=_easiest(moment.easiest, puzzle) if moment.easiest and moment.easiest != step else None,
    )


def _reason(moment: Moment) -> str:
    step, ahead = moment.step, moment.ahead
    if moment.kind == "hint":
        shown = _reason(replace(moment, kind="follows")) if step and ahead <= IN_THE_HEAD else ""
        return f"{say('sudoku-review.hint')} {shown}".strip()
    if not step:
        return say("sudoku-review.leap.unknown")
    named = {"technique": step.rung.title, "count": ahead}
    if moment.kind == "leap":
        far = ahead > IN_THE_HEAD
        key = "far" if step.technique in SINGLES else "far-and-hard" if far else "hard"
        return f"{say(f'sudoku-review.leap.{key}', **named)} {say('sudoku-review.leap.perhaps')}"
    if ahead:
        return say(f"sudoku-review.{'ahead' if step.technique in SINGLES else 'ahead-after'}", **named)
    return str(step.why) if moment.written in step.place else say("sudoku-review.uncovers", why=step.why)


def _mistake(moment: Moment, words: Words, wrong: Sequence[int]) -> str:
    (cell, digit), grid = moment.written, moment.sheet.grid
    if twins := [peer for peer in grid.shape.peers[cell] if grid.digits[peer] == digit]:
        return say("sudoku-review.mistake.repeats", digit=words.digit(digit), other=words.cell(min(twins)))
    seen = Position.of(grid.with_digit(cell, 0))
    earlier = [other for other in wrong if other != cell]
    if earlier and not moment.brought and any(moment.written in step.place for step in all_singles(seen)):
        return say("sudoku-review.mistake.inherited", in_cells=words.in_cells(earlier))
    return say("sudoku-review.mistake.plain")


def _diagram(step: Step, puzzle: Grid) -> Picture:
    return diagram(step, givens=puzzle, candidates=False)


def _easiest(step: Step, puzzle: Grid) -> Seen:
    text = say("sudoku-review.easiest", step=step if step.technique not in SINGLES else step.why)
    return Seen(text=unbroken(text), picture=str(_diagram(step, puzzle)), lesson=lesson_of(step))


def _written(moment: Moment, puzzle: Grid) -> Picture:
    drawing = Drawing(moment.sheet.grid.with_digit(*moment.written), puzzle)
    if moment.kind == "mistake":
        drawing.flag([moment.written.cell])
    else:
        drawing.spotlight([moment.written.cell])
    return drawing.finished(moment.sheet.pencilled(), numbered=True)
