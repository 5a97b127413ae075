from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from kletka.cli._answers import Lines, as_line, print_answers, print_lines
from kletka.cli._command import command, json_option, seed_option
from kletka.cli._files import picture_option, save_picture
from kletka.cli._input import items
from kletka.cli._lines import OneALine
from kletka.cli._output import json_line, on_terminal, progress
from kletka.errors import BadInputError
from kletka.messages import say
from kletka.tiles import Serpent, serpent_cards
from kletka.tiles.puzzles.cards import LEVELS, level_of
from kletka.tiles.puzzles.picture import layout_svg
from kletka.tiles.puzzles.puzzle import Layout
from kletka.tiles.puzzles.serpent import MAX_SOLUTIONS

# The line through a cell, by the sides that it joins: down, right, up and left are bits 1, 2, 4 and 8.
_LINES = {3: "┌─", 5: "│ ", 6: "└─", 9: "┐ ", 10: "──", 12: "┘ "}


class _Cards(OneALine[Serpent]):
    def rejoin(self, words: Sequence[str]) -> Iterator[str]:
        """A card typed without quotes."""
        yield " ".join(words)


@command("tiles-cli.serpent")
@click.argument("card", nargs=-1)
@click.option("--level", type=click.Choice(list(LEVELS), case_sensitive=False))
@click.option("--count", type=int)
@seed_option
@picture_option
@json_option
def run(
    card: tuple[str, ...],
    level: str | None,
    count: int | None,
    seed: int | None,
    picture: Path | None,
    as_json: bool,
) -> int:
    if card and (level or count):
        raise BadInputError("tiles-cli.serpent.own-and-new")
    given = list(items(_Cards(Serpent.parse), card)) if card else []
    if picture and (len(given) > 1 or (count or 1) > 1):
        raise BadInputError("tiles-cli.serpent.one-picture")

    def answer(each: Serpent) -> Lines:
        with progress(say("cli.working")):
            solutions = each.solutions
        if picture and solutions:
            save_picture(picture, layout_svg(each, solutions[0]))
        key = "many" if len(solutions) == MAX_SOLUTIONS else "several"
        notes = [say(f"tiles-cli.serpent.{key}", count=len(solutions))] if len(solutions) > 1 else []
        text = _json(each) if as_json else _answer(each) if card else str(each)
        return as_line(text, notes, int(len(solutions) != 1))

    if card:
        return print_answers(answer, as_json, given)
    with progress(say("cli.working")) as job:
        made = serpent_cards(level, 1 if count is None else count, seed, job)
    return max(print_lines(answer(each)) for each in made)


def _rows(card: Serpent, layout: Layout) -> list[tuple[str, str, int, int, int]]:
    return [(card.kit[p].colour or "node", card.kit[p].name, *at.cell, at.turn) for p, at in layout.items()]


def _json(card: Serpent) -> str:
    layout = _rows(card, card.solutions[0]) if card.solutions else None
    facts = {"card": str(card), "solutions": len(card.solutions), "level": level_of(card), "layout": layout}
    return json_line(facts)


def _answer(card: Serpent) -> str:
    if not card.solutions:
        return "none"
    if on_terminal():
        return drawn(card, card.solutions[0])
    if len(card.solutions) > 1:
        return "multiple"
    return " ".join("{}-{}:{},{},{}".format(*row) for row in _rows(card, card.solutions[0]))


def drawn(card: Serpent, layout: Layout) -> str:
    """The two paths as lines, beside the name of the piece on each cell."""
    lines, names = {}, {}
    for index, at in layout.items():
        piece, cells = card.kit[index], card.covers(index, at)
        for cell in cells:
            sides = [port.side for port in piece.ends(at) if port.cell == cell]
            sides += [side for side, other in enumerate(card.lattice.neighbours(cell)) if other in cells]
            joined = sum(1 << side for side in sides)
            glyph = _LINES[joined] if piece.colour else "●" + "─ "[not joined & 2]
            lines[cell], names[cell] = (
                click.style(text, fg=piece.colour) for text in (glyph, f"{piece.name} ")
            )
    xs, ys = zip(*lines, strict=True)
    return "\n".join(
        "    ".join(
            "".join(part.get((x, y), blank) for x in range(min(xs), max(xs) + 1))
            for part, blank in ((lines, "  "), (names, "    "))
        ).rstrip()
        for y in range(max(ys), min(ys) - 1, -1)
    )
