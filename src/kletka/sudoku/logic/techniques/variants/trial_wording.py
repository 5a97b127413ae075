"""An assumption under a variant's rules, in words."""

from kletka.messages import Message
from kletka.sudoku.logic.techniques.variants import wording
from kletka.sudoku.logic.words import Words
from kletka.sudoku.model.step import Basis, Step


def sentence(step: Step) -> Message:
    assert step.trial
    words, (cell, digit) = Words(step.position), step.trial.assumed
    forced = []
    for inner in step.trial.steps:
        forced += [f"{words.cell(cell)}={words.digit(digit)}" for cell, digit in inner.place]
        for target in () if inner.place else dict.fromkeys(cell for cell, _ in inner.remove):
            forced.append(f"{words.cell(target)}={'/'.join(map(words.digit, inner.after.options(target)))}")
    text = wording.say(
        "rule-contradiction." + ("text" if forced else "at-once"),
        cell=words.cell(cell),
        digit=words.digit(digit),
        forced=tuple(filter(lambda part: not part.endswith("="), forced)),
        end=ending(step),
    )
    return wording.say("named", name=wording.name_of(step), text=text)


def told(inner: Step) -> Message:
    """One of the steps that follow from the assumption."""
    return inner.why if inner.rung.family == "singles" else wording.in_turn([inner.why, inner.move])


def ending(step: Step) -> Message:
    assert step.trial
    words, (assumed, steps, end) = Words(step.position), step.trial
    if isinstance(end, Basis):
        last = steps[-1].after if steps else step.position.changed([assumed])
        return wording.say("rule-contradiction.broken", asked=wording.asked(last, end))
    return wording.say("rule-contradiction.wrong", stuck=words.dead_end(*end))
