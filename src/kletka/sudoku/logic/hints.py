"""Help for a player, from their own digits and notes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from kletka.errors import BadInputError
from kletka.jobs import Watcher
from kletka.messages import Message, listing
from kletka.sudoku.formats import read_one
from kletka.sudoku.logic.planning import plan, simplest_step
from kletka.sudoku.logic.techniques import singles
from kletka.sudoku.logic.techniques.variants import looking
from kletka.sudoku.logic.techniques.variants import planning as variants
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.grid import Grid, GridLike, as_grid
from kletka.sudoku.model.masks import mask_of
from kletka.sudoku.model.position import Candidate, Position
from kletka.sudoku.model.step import Step
from kletka.sudoku.solving.solver import solve

#: A hint in a variant looks no further for the next digit, since the player is waiting.
_CONTRADICTIONS_AHEAD = 2


@dataclass(frozen=True)
class Hint:
    """One step in three stages, each of which gives away a little more: `where`, `why` and `move`."""

    step: Step

    @property
    def focus(self) -> tuple[int, ...]:
        """The cells to light up at the first stage."""
        if self.step.basis:
            return looking.focus(self.step)
        units = () if self.step.rung.chain else self.step.units
        if self.step.technique.startswith("naked-"):
            units = self.step.covers[:1]
        if units and not self.step.deadly and self.step.technique != "w-wing":
            return tuple(sorted({cell for unit in units for cell in unit.cells}))
        return self.step.cells

    @property
    def where(self) -> Message:
        step, words = self.step, Words(self.step.position)
        if step.basis:
            return looking.where(step)
        digits = {digit for fact in step.facts for digit in fact.digits}
        if step.technique == "naked-single":
            return Message("sudoku-steps.hint.cell", cell=words.cell(step.cells[0]))
        if step.rung.family in ("singles", "intersections", "subsets"):
            in_unit = words.in_unit((step.units or step.covers)[0])
            key = "place" if step.place else "unit"
            return Message(f"sudoku-steps.hint.{key}", in_unit=in_unit, name=step.rung.title)
        if len(digits) == 1 and not step.deadly and not step.trial:
            return Message("sudoku-steps.hint.digit", digit=words.digit(*digits), name=step.rung.title)
        return Message("sudoku-steps.hint.start", cell=words.cell(_way_in(step)), name=step.rung.title)

    @property
    def why(self) -> Message:
        technique = self.step.rung
        return (
            singles.sentence(self.step, "clue")
            if technique.family == "singles"
            else looking.with_sight(self.step, technique.sentence(self.step))
        )

    @property
    def move(self) -> Message:
        return Words(self.step.position).move(self.step.place, self.step.remove)


def _way_in(step: Step) -> int:
    """The cell at which a person would start to see a pattern of several digits."""
    if step.chains:
        return step.chains[0].start.cells[0]
    if step.deadly:
        roof = [cell for cell, _ in step.deadly.escapes]
        plain = [cell for cell in step.deadly.cells if cell not in roof]
        return roof[0] if step.technique.startswith("bug") else plain[0]
    return step.marks[0].cells[0]


@dataclass(frozen=True)
class Mistake:
    """Digits written in that are `wrong`, and true candidates that were `struck` out."""

    puzzle: Grid
    wrong: tuple[Candidate, ...]
    struck: tuple[Candidate, ...]

    @property
    def cells(self) -> list[int]:
        return sorted(cell for cell, _ in self.wrong + self.struck)

    @property
    def message(self) -> Message:
        """Says that there are mistakes, but not where."""
        wrong = Message("sudoku-steps.mistake.wrong", count=len(self.wrong))
        struck = Message(
            f"sudoku-steps.mistake.{'struck-too' if self.wrong else 'struck'}", count=len(self.struck)
        )
        return self._either_or_both(wrong, struck)

    @property
    def details(self) -> Message:
        """Says where, without giving away a true digit."""
        words = Words(Position.of(self.puzzle))
        said = []
        if self.wrong:
            digits = listing(
                Message("sudoku-steps.mistake.entry", digit=words.digit(digit), cell=words.cell(cell))
                for cell, digit in self.wrong
            )
            said.append(Message("sudoku-steps.mistake.wrong-where", digits=digits))
        if self.struck:
            cells = words.in_cells([cell for cell, _ in self.struck])
            said.append(Message("sudoku-steps.mistake.struck-where", in_cells=cells))
        return self._either_or_both(said[0], said[-1])

    def _either_or_both(self, wrong: Message, struck: Message) -> Message:
        if self.wrong and self.struck:
            return Message("sudoku-words.two-sentences", first=wrong, second=struck)
        return wrong if self.wrong else struck


# A page asks about one puzzle many times in the course of a game.
@lru_cache(maxsize=64)
def _solution(puzzle: Grid) -> Grid:
    return solve(puzzle)


def mistake(puzzle: Grid, digits: Sequence[int], struck: Iterable[tuple[int, int]] = ()) -> Mistake | None:
    """What is wrong in a game, if anything. The arguments are those of `hint`."""
    solution, grid = _solution(puzzle), replace(puzzle, digits=tuple(digits))
    wrong = [Candidate(cell, digits[cell]) for cell in grid.wrong_cells(solution)]
    lost = [Candidate(cell, d) for cell, d in struck if not digits[cell] and d == solution.digits[cell]]
    return Mistake(puzzle, tuple(wrong), tuple(sorted(lost))) if wrong or lost else None


def hint(
    puzzle: GridLike,
    digits: "GridLike | None" = None,
    notes: Sequence[Collection[int]] | None = None,
    struck: Iterable[tuple[int, int]] = (),
    *,
    uniqueness: bool = True,
    progress: Watcher = None,
    known: Collection[str] = (),
) -> Hint | Mistake | None:
    """The player's mistake, or else the simplest step towards their next digit. None if the grid is solved.

    `digits` is the whole grid as it stands, `notes` the digits pencilled in each cell, and `struck` the
    (cell, digit) pairs that the player has ruled out. A digit that was merely never noted is not ruled out.
    In a classic puzzle, the techniques that are `known` are tried before the rest.
    """
    puzzle, grid = _with_digits(puzzle, digits)
    notes = notes or [()] * len(grid.digits)
    ruled_out = [Candidate(cell, digit) for cell, digit in struck if digit not in notes[cell]]
    if found := mistake(puzzle, grid.digits, ruled_out):
        return found
    position = Position.of(grid).changed(remove=ruled_out)
    if position.solved:
        return None
    solution = _solution(puzzle).digits
    blanks = [cell for cell, digit in enumerate(grid.digits) if not digit]
    finished = {cell for cell in blanks if solution[cell] in notes[cell]}
    if len(finished) == len(blanks):
        position = Position.of(position.grid, [mask_of(noted) for noted in notes])
    while True:
        step = useful_step(position, uniqueness=uniqueness, progress=progress, known=known)
        # A removal that the notes already show is one that the player saw without help.
        news = tuple(
            Candidate(cell, digit)
            for cell, digit in step.remove
            if digit in notes[cell] or cell not in finished or len(notes[cell]) < 2
        )
        if news or step.place:  # A hint is one move, so a clue that gives a digit is asked for no more.
            return Hint(replace(step, remove=() if step.place and step.basis else news))
        position = step.after


def _with_digits(puzzle: GridLike, digits: "GridLike | None") -> tuple[Grid, Grid]:
    """The clues, and the grid as it stands. A saved game brings its own digits."""
    # Bare digits may have a size that only a jigsaw has, which the reader would not take for a grid.
    if isinstance(puzzle, Grid) and isinstance(digits, tuple | list) and len(digits) == len(puzzle.digits):
        bare = [digit for digit in digits if type(digit) is int and 0 <= digit <= puzzle.shape.size]
        if len(bare) == len(digits):
            return puzzle, replace(puzzle, digits=tuple(bare))
    if digits is None or (isinstance(digits, Sequence) and not digits):
        game = read_one(puzzle)
        return game.grid, game.so_far.grid
    puzzle, written = as_grid(puzzle), as_grid(digits).digits
    if len(written) != len(puzzle.digits):
        raise BadInputError("sudoku-formats.other-size", size=puzzle.shape.size)
    return puzzle, replace(puzzle, digits=written)


def useful_step(
    position: Position, *, uniqueness: bool = True, progress: Watcher = None, known: Collection[str] = ()
) -> Step:
    """The first step on the way to the next digit, in an unsolved position that has one solution."""

    def has_grown(reached: Position) -> bool:
        return reached.digits != position.digits

    if position.shape.classic:
        steps = plan(position, has_grown, uniqueness, progress, known)
    else:
        steps = variants.plan(position, has_grown, progress, _CONTRADICTIONS_AHEAD)
        if not steps and not has_grown(singles.fill_singles(position)):
            raise variants.UnfinishedError.after(steps)
        known = ()  # the classic ladder need not hold here
    return steps[0] if steps else simplest_step(position, uniqueness, known=known)
