"""Imports run one way. import-linter holds the layers; this holds the files within them."""

import ast
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(SOURCE.rglob("*.py"))
}
MARK = "# convenience"


@cache
def imports(module):
    return list(_imports(module))


def _imports(module):
    """Each import of one of our modules that happens at run time: what it names, and the block it is in."""
    tree = ast.parse(MODULES[module].read_bytes())
    for block in ast.walk(tree):
        if isinstance(block, ast.If) and ast.unparse(block.test) == "TYPE_CHECKING":
            continue
        for node in ast.iter_child_nodes(block):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("kletka"):
                for name in node.names:
                    whole = f"{node.module}.{name.name}"
                    yield whole if whole in MODULES else node.module, node, block


def is_marked(module, node):
    return MODULES[module].read_text(encoding="utf-8").splitlines()[node.lineno - 1].endswith(MARK)


def test_there_is_no_cycle_but_through_a_marked_convenience():
    graph = {
        module: {named for named, node, _ in imports(module) if not is_marked(module, node)}
        for module in MODULES
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_a_convenience_only_delegates():
    methods = [block for module in MODULES for _, node, block in imports(module) if is_marked(module, node)]
    assert methods
    for method in methods:
        statements = [type(each) for each in method.body[bool(ast.get_docstring(method)) :]]
        assert statements == [ast.ImportFrom, ast.Return], ast.unparse(method)


def test_our_modules_are_imported_in_one_form():
    for module, path in MODULES.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            assert not getattr(node, "level", 0), module
            assert not (isinstance(node, ast.Import) and node.names[0].name.startswith("kletka")), module


@pytest.mark.parametrize("module", [name for name, path in MODULES.items() if "kernel" in name])
def test_a_kernels_cache_follows_every_module_that_it_imports(module):
    from kletka.kernels.cache import sources

    reached, waiting = set(), [module]
    while waiting:
        if (current := waiting.pop()) not in reached:
            reached.add(current)
            waiting += [named for named, *_ in imports(current)]
    assert sources(MODULES[module]) >= {MODULES[name] for name in reached}
