"""Judging steps in order. Each move must be true, and must follow from the technique that it names.

A step is judged in the position that the steps before it leave, where a digit that is written in has left
its peers. Its words are not read: the named technique is asked for all that it finds there.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from kletka.jobs import Job
from kletka.messages import Message
from kletka.sudoku.judging.claims import Claim
from kletka.sudoku.judging.verdict import Kind, Verdict, unfinished
from kletka.sudoku.logic.planning import report_filled, settle
from kletka.sudoku.logic.techniques.chains.forcing import assumed
from kletka.sudoku.logic.techniques.chains.nested import probed
from kletka.sudoku.logic.techniques.chains.numbering import numbering_of
from kletka.sudoku.logic.techniques.singles import all_singles
from kletka.sudoku.logic.techniques.technique import Technique
from kletka.sudoku.logic.techniques.variants.ladder import CONTRADICTION, RUNGS, ladder_for
from kletka.sudoku.logic.techniques.variants.trials import Refuter
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.grid import Grid
from kletka.sudoku.model.position import Candidate, Position

#: How many of a technique's steps are looked through for the one that was claimed.
MAX_LOOKED_AT = 2000

#: Each is searched in full, so what it does not find is not there. It may hold a smaller one of its kind.
_EXHAUSTIVE = (
    ("hidden-single",),
    ("naked-single",),
    ("pointing",),
    ("box-line",),
    ("naked-pair", "naked-triple", "naked-quad"),
    ("hidden-pair", "hidden-triple", "hidden-quad"),
    ("x-wing", "swordfish", "jellyfish"),
    ("xy-wing",),
)
_WITH_SMALLER = {name: kind[: size + 1] for kind in _EXHAUSTIVE for size, name in enumerate(kind)}
#: Programs draw the lines between these differently.
_ALIKE = (
    ("skyscraper", "two-string-kite", "turbot-fish", "empty-rectangle"),
    *((f"finned-{fish}", f"sashimi-{fish}") for fish in ("x-wing", "swordfish", "jellyfish")),
    ("x-chain", "xy-chain", "nice-loop", "aic"),
)

#: A candidate, and whether it is written in rather than struck out.
Move = tuple[Candidate, bool]


def judge(position: Position, claims: Iterable[Claim | Message], job: Job) -> Verdict:
    solution, unique = settle(position)
    ladder = [rung for rung in ladder_for(position.shape) if unique or not rung.uniqueness]
    doubt = None
    for number, claim in enumerate(claims, 1):
        report_filled(job, position)
        if isinstance(claim, Message):
            return Verdict("unsound", False, "unreadable", number, claim)
        if fault := _untrue(claim, position, solution):
            return Verdict("unsound", False, fault[0], number, fault[1])
        # After one doubt only a step that can be proved wrong is worth the search.
        certain = bool(claim.techniques) and _WITH_SMALLER.keys() >= {*claim.techniques}
        if (certain or not doubt) and (left := _unproved(claim, position, _meant(claim, ladder))):
            reason = _why_not(claim, left, position, ladder, certain)
            if certain:
                return Verdict("unsound", False, "unproved", number, reason)
            doubt = number, reason
        position = position.changed([each for each in claim.place if position.has(*each)], claim.remove)
    if doubt:
        return Verdict("unconfirmed", position.solved, "unproved", *doubt)
    return Verdict("sound", True) if position.solved else unfinished(position.digits)


def _untrue(claim: Claim, position: Position, solution: Grid) -> tuple[Kind, Message] | None:
    words = Words(position)

    def about(key: str, cell: int, digit: int, **more: str) -> Message:
        named = {"cell": words.cell(cell), "digit": words.digit(digit)}
        return Message(f"sudoku-data.{key}", true=words.digit(solution.digits[cell]), **named, **more)

    for cell, digit in claim.place:
        if solution.digits[cell] != digit:
            if position.digits[cell]:
                return "illegal", about("filled", cell, digit)
            if twins := [peer for peer in position.shape.peers[cell] if position.digits[peer] == digit]:
                return "illegal", about("repeats", cell, digit, other=words.cell(min(twins)))
            return "false", about("wrong-digit", cell, digit)
    for cell, digit in claim.remove:
        if solution.digits[cell] == digit:
            return "false", about("true-removed", cell, digit)
    return None


def _meant(claim: Claim, ladder: Sequence[Technique]) -> list[Technique]:
    """A step with no name may rest on any pattern, but not on a chain, which could excuse any guess."""
    if not claim.techniques:
        return [rung for rung in ladder if not rung.chain]
    names = {each for name in claim.techniques for each in _WITH_SMALLER.get(name, [name])}
    names.update(*(group for group in _ALIKE if names.intersection(group)))
    rungs = [rung for rung in ladder if rung.name in names]
    return sorted(rungs, key=lambda rung: rung.name not in claim.techniques)


def _unproved(claim: Claim, position: Position, rungs: Sequence[Technique]) -> list[Move]:
    """The moves that the rungs do not give. A step may also fill a single that its own removals uncover."""
    wanted = [(each, True) for each in claim.place] + [(each, False) for each in claim.remove]
    left = dict.fromkeys(move for move in wanted if position.has(*move[0]))
    # What a digit takes from its peers goes without saying.
    after = position.changed([candidate for candidate, written in left if written])
    left = {move: None for move in left if move[1] or after.has(*move[0])}
    uncovering: set[Candidate] = set()
    for rung in rungs:
        for moves in _found(rung, position, list(left)) if left else ():
            uncovering.update(candidate for candidate, written in moves if not written)
            left = {move: None for move in left if move not in moves}
            if not left:
                return []
        if uncovering and all(written for _, written in left):
            left = dict.fromkeys(
                left.keys() - (_singles(position.changed(remove=uncovering)) - _singles(position))
            )
    return sorted(left)


def _singles(position: Position) -> set[Move]:
    return {(step.place[0], True) for step in all_singles(position)}


def _found(rung: Technique, position: Position, wanted: Sequence[Move]) -> Iterator[set[Move]]:
    """The moves of each step of a technique. A forcing chain is known by where the opposite move leads."""
    if rung.family == "forcing":
        yield {move for move in wanted if _opposite_fails(rung, position, move)}
        return
    for step in islice(rung.find(position), MAX_LOOKED_AT):
        yield {(each, True) for each in step.place} | {(each, False) for each in step.remove}


def _opposite_fails(rung: Technique, position: Position, move: Move) -> bool:
    (cell, digit), written = move
    if rung is CONTRADICTION:
        others = [other for other in position.options(cell) if other != digit] if written else [digit]
        return all(Refuter().refutes(position, Candidate(cell, other)) for other in others)
    numbering = numbering_of(position.shape)
    number = numbering.mask(1 << cell, digit).bit_length() - 1
    trail = assumed(numbering, numbering.live(position), ~number if written else number)
    return bool((probed(trail) if rung.name.startswith(("dynamic", "nested")) else trail).clash)


def _why_not(
    claim: Claim, left: Sequence[Move], position: Position, ladder: Sequence[Technique], certain: bool
) -> Message:
    (cell, digit), written = left[0]
    words = Words(position)
    key = "sudoku-data.move." + ("place" if written else "remove")
    move = Message(key, cell=words.cell(cell), digit=words.digit(digit))
    if not claim.techniques:
        return Message("sudoku-data.no-pattern", move=move)
    key = "sudoku-data." + ("not-by" if certain else "not-found")
    reason = Message(key, move=move, technique=RUNGS[claim.techniques[0]].title)
    for rung in ladder:
        if (
            not rung.chain
            and rung.family != "als"
            and any(left[0] in it for it in _found(rung, position, ()))
        ):
            return Message("sudoku-data.but-by", reason=reason, technique=rung.title)
    return reason
