import re

import pytest

from kletka.sudoku.logic.techniques.chains.wording import walk
from tests.sudoku.chain_samples import CHAINS, samples


@pytest.mark.parametrize("name", CHAINS)
def test_every_link_has_a_sentence_in_both_languages(name):
    for step in samples(name):
        lines = walk(step)
        assert tuple(line.link for line in lines if line.link and not line.depth) == step.arrows
        for text in step.why, *(line.text for line in lines):
            assert re.fullmatch(r"[A-Z][^А-я{}]+\.", text.describe("en"))
            assert re.fullmatch(r"[А-ЯX][^a-z{}]+\.", text.describe("ru"))


def test_a_nested_argument_comes_just_before_the_link_that_it_proves():
    lines = walk(samples("nested-contradiction")[0])
    proved = [index for index, line in enumerate(lines) if line.link and line.link.nested]
    assert proved
    for index in proved:
        opening = max(i for i in range(index) if lines[i].text.key == "sudoku-chains.walk.aside")
        assert lines[opening].node == lines[index].node.opposite
        assert lines[index - 1].text.key == "sudoku-chains.walk.clash"
        assert {line.depth for line in lines[opening:index]} == {1}
