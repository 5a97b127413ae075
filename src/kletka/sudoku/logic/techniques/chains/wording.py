"""A chain in words: one sentence for the whole step, and a walk with a sentence for each link."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kletka.messages import Message
from kletka.sudoku.logic.techniques.technique import title_of
from kletka.sudoku.logic.techniques.variants import trial_wording
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.chain import Chain, Link, Node
from kletka.sudoku.model.step import Step, Trial


class Line(NamedTuple):
    """One stop on a walk through a step's chains. `depth` is 0 outside nested arguments.

    A line that makes an assumption or notes a contradiction has no `link`, only the `node` it speaks of.
    """

    depth: int
    node: Node
    link: Link | None
    text: Message


def walk(step: Step) -> list[Line]:
    """The whole argument in reading order, each nested argument before the link that it proves."""
    if step.trial:
        return list(_trial_lines(step, step.trial))
    words, lines = _ChainWords(step.position), list[Line]()
    for number, chain in enumerate(step.chains, 1):
        key = "case" if len(step.chains) > 1 else "suppose"
        opening = _say(f"walk.{key}", number=number, statement=words.statement(chain.start))
        lines += _lines(words, chain, opening, 0, step.technique.endswith("contradiction"))
    return lines


def _trial_lines(step: Step, trial: Trial) -> Iterator[Line]:
    start = Node((trial.assumed.cell,), trial.assumed.digit)
    yield Line(0, start, None, _say("walk.suppose", statement=_ChainWords(step.position).statement(start)))
    for inner in trial.steps:
        cell, digit = (inner.place + inner.remove)[0]
        yield Line(0, Node((cell,), digit, bool(inner.place)), None, trial_wording.told(inner))
    yield Line(0, start.opposite, None, trial_wording.ending(step))


def _lines(words: "_ChainWords", chain: Chain, opening: Message, depth: int, refuted: bool) -> Iterator[Line]:
    yield Line(depth, chain.start, None, opening)
    for link in chain.links:
        for inner in link.nested:
            aside = _say("walk.aside", statement=words.statement(inner.start))
            yield from _lines(words, inner, aside, depth + 1, True)
        yield Line(depth, link.target, link, words.link(link))
    if refuted:
        end = chain.links[-1].target
        yield Line(depth, end, None, _say("walk.clash", statement=words.statement(end.opposite)))


def alternating_sentence(step: Step) -> Message:
    words = _ChainWords(step.position)
    (chain,) = step.chains
    end = chain.links[-1].target
    key = "loop" if end == chain.start else "self" if end == chain.start.opposite else "open"
    if key == "loop" and any(link.among for link in chain.links):
        key = "loop-with-sets"
    return _say(
        f"alternating.{key}",
        name=_title(step),
        path=words.path(chain),
        start_false=words.statement(chain.start),
        start_true=words.statement(chain.start.opposite),
        end_true=words.statement(end),
    )


def cases_sentence(step: Step) -> Message:
    words = _ChainWords(step.position)
    cells, digits, unit = step.facts[0]
    (conclusion,) = [Node((cell,), digit, bool(step.place)) for cell, digit in step.place + step.remove]
    values = {
        "name": _title(step),
        "cases": "; ".join(map(words.outline, step.chains)),
        "conclusion": words.statement(conclusion),
    }
    if unit:
        where = {"in_unit": words.in_unit(unit), "in_cells": words.in_one_of(cells)}
        return _say("cases.unit", digit=words.digit(digits[0]), **where, **values)
    return _say("cases.cell", cell=words.cell(cells[0]), digits=words.digits(digits, "or"), **values)


def contradiction_sentence(step: Step) -> Message:
    words = _ChainWords(step.position)
    (chain,) = step.chains
    *links, last = chain.links
    forced = tuple(words.short(link.target) for link in links if link.strong or link.nested)
    asides = sum(bool(link.nested) for link in links)
    return _say(
        "refuted.nested" if asides else "refuted.plain" if forced else "refuted.at-once",
        name=_title(step),
        assumption=words.statement(chain.start),
        forced=forced,
        stuck=words.dead_end(last.target.cells[:1], [last.target.digit], last.unit),
        count=asides,
    )


def _title(step: Step) -> Message:
    return title_of(step.technique, "sudoku-chains")


def _say(key: str, /, **values: object) -> Message:
    return Message(f"sudoku-chains.{key}", **values)


class _ChainWords(Words):
    def statement(self, node: Node) -> Message:
        if node.holds:
            return _say("statement.true", digit=self.digit(node.digit), in_cells=self.in_one_of(node.cells))
        return _say("statement.false", digit=self.digit(node.digit), in_cells=self.in_cells(node.cells))

    def short(self, node: Node) -> str:
        """`(3, 4)=5`, or for a group `(3, 4)|(3, 5)≠5`"""
        return "|".join(map(self.cell, node.cells)) + ("=" if node.holds else "≠") + self.digit(node.digit)

    def path(self, chain: Chain) -> str:
        return self._arrows(chain.start, chain.links)

    def outline(self, chain: Chain) -> str:
        """The assumption, the digits that it forces, and the conclusion."""
        return self._arrows(
            chain.start, [*(link for link in chain.links[:-1] if link.strong), *chain.links[-1:]]
        )

    def _arrows(self, start: Node, links: Iterable[Link]) -> str:
        """A link through a set names the set's cells in square brackets."""
        stops = [self.short(start)]
        for link in links:
            among = f"[{', '.join(map(self.cell, link.among))}] " if link.among else ""
            stops.append(among + self.short(link.target))
        return " → ".join(stops)

    def link(self, link: Link) -> Message:
        source, target = link.source, link.target
        digit, premises = self.digit(target.digit), (source, *link.also)
        if link.nested:
            return _say("link.refuted", statement=self.statement(target))
        if link.among:
            return _say(
                "link.set" if link.unit else "link.set-and-cell",
                cells=self.cells(link.among),
                lacking=self.digit(source.digit),
                in_source=self.in_cells(source.cells),
                digit=digit,
                in_target=self.in_one_of(target.cells),
            )
        if link.unit is None and source.cells != target.cells:
            where = {"in_true": self.in_one_of(source.cells), "in_false": self.in_cells(target.cells)}
            return _say("link.weak-rule", digit=digit, **where)
        if link.unit is None:
            others = sorted(node.digit for node in premises)
            key = "weak-cell" if not link.strong else "strong-cell" if len(others) == 1 else "last-in-cell"
            return _say(
                f"link.{key}", cell=self.cell(target.cells[0]), others=self.digits(others), digit=digit
            )
        cells = sorted(cell for node in premises for cell in node.cells)
        in_false, in_true = (cells, target.cells) if link.strong else (target.cells, cells)
        return _say(
            "link.strong-unit" if link.strong else "link.weak-unit",
            digit=digit,
            in_unit=self.in_unit(link.unit),
            in_true=self.in_one_of(in_true),
            in_false=self.in_cells(in_false),
        )
