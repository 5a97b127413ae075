"""A step whose reason was tampered with must be rejected."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest

from kletka.sudoku.logic import chain_verifier
from kletka.sudoku.logic.chain_verifier import check_chains
from kletka.sudoku.model.chain import Chain
from kletka.sudoku.model.position import Candidate
from kletka.sudoku.solving.solver import solve
from tests.sudoku.chain_samples import CHAINS, samples

each_technique = pytest.mark.parametrize("name", CHAINS)


def with_link_changed(chains, change):
    """The chains with each one link, nested ones too, replaced in turn by the links `change(link)`."""
    for i, (start, links) in enumerate(chains):
        for j, link in enumerate(links):
            inside = [[link._replace(nested=nested)] for nested in with_link_changed(link.nested, change)]
            for new in [change(link), *inside[:: len(inside) // 3 + 1]]:
                yield (*chains[:i], Chain(start, (*links[:j], *new, *links[j + 1 :])), *chains[i + 1 :])


def other_digit(node):
    return node._replace(digit=node.digit % 9 + 1)


def other_cells(node):
    return node._replace(cells=tuple((cell + 40) % 81 for cell in node.cells))


CHANGES = {
    "dropped": lambda link: [],
    "other digit": lambda link: [link._replace(target=other_digit(link.target))],
    "other cell": lambda link: [link._replace(target=other_cells(link.target))],
    "negated": lambda link: [link._replace(target=link.target.opposite)],
    "other strength": lambda link: [link._replace(strong=not link.strong)],
    "unproved premise": lambda link: [link._replace(source=link.target)],
}


@each_technique
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_link_is_rejected(name, change):
    for step in samples(name)[:4]:
        assert check_chains(step)
        for chains in with_link_changed(step.chains, CHANGES[change]):
            # A loop without its last link is an open chain, which may well prove the same.
            if (
                change != "dropped"
                or chains[0].links != step.chains[0].links[:-1]
                or step.rung.family != "chains"
            ):
                assert not check_chains(replace(step, chains=chains))


@each_technique
def test_no_true_digit_can_be_removed_and_no_false_one_placed(name):
    for step in samples(name)[:4]:
        solution = solve(step.position.grid)
        for cell, true in enumerate(solution.digits):
            for digit in step.position.options(cell):
                claim = (Candidate(cell, digit),)
                place, remove = ((), claim) if digit == true else (claim, ())
                assert not check_chains(replace(step, place=place, remove=remove))


@each_technique
def test_a_step_without_its_facts_is_rejected(name):
    for step in samples(name):
        assert not check_chains(replace(step, facts=()))
        if name != "als-aic":  # where a set may have cells to spare
            for fact in step.facts[:12]:
                assert not check_chains(replace(step, facts=tuple(set(step.facts) - {fact})))


@pytest.mark.parametrize("name", ["contradiction", "nested-contradiction"])
def test_a_link_without_its_further_premises_is_rejected(name):
    tampered = [
        replace(step, chains=chains)
        for step in samples(name)
        for chains in with_link_changed(step.chains, lambda link: [link._replace(also=link.also[1:])])
        if chains != step.chains
    ]
    assert tampered
    assert not any(map(check_chains, tampered))


@pytest.mark.parametrize("name", ["cell-forcing-chain", "unit-forcing-chain", "dynamic-forcing-chain"])
def test_a_missing_case_is_rejected(name):
    for step in samples(name):
        assert not check_chains(replace(step, chains=step.chains[1:]))


@pytest.mark.parametrize(
    ("name", "claimed"),
    [
        ("xy-chain", "x-chain"),
        ("x-chain", "xy-chain"),
        ("aic", "nice-loop"),
        ("grouped-aic", "aic"),
        ("als-aic", "grouped-aic"),
        ("unit-forcing-chain", "cell-forcing-chain"),
        ("nested-contradiction", "contradiction"),
        ("contradiction", "aic"),
        ("aic", "x-wing"),
    ],
)
def test_a_wrong_name_is_rejected(name, claimed):
    assert not any(check_chains(replace(step, technique=claimed)) for step in samples(name))


def test_the_checker_imports_only_the_data_types():
    tree = ast.parse(Path(chain_verifier.__file__).read_text(encoding="utf-8"))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {name for name in modules if name.startswith("kletka")} == {
        "kletka.sudoku.model.chain",
        "kletka.sudoku.model.step",
    }
