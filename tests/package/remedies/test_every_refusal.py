"""Each refusal and warning in the package is provoked by some case in this folder."""

import ast
from pathlib import Path

import pytest

import lecturelib
from tests.package.remedies import (
    test_coloring,
    test_countable,
    test_data,
    test_finite,
    test_input,
    test_own_chain,
    test_plots,
    test_polars,
)

PACKAGE = Path(lecturelib.__file__).parent
EXCUSED = {
    "raise FloatingPointError": "It never leaves the package.",
    "raise NotImplementedError": "Each subclass has the method.",
    "raise AttributeError": "It is Python's own message.",
    "raise ValueError(f'{path} looks like UTF-16": "coloring/test_dimacs.py has it.",
    "_EDGES.check(listed": "It takes a file of 10 million lines, under a false header.",
}


def is_refusal(node):
    if isinstance(node, ast.Raise):
        return node.exc is not None
    return isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in ("check", "warn")


@pytest.mark.slow
def test_every_refusal_has_a_case():
    modules = test_coloring, test_countable, test_data, test_finite, test_input, test_plots
    seen = {
        line
        for module in (*modules, test_own_chain, test_polars)
        for case in module.CASES
        for line in case.outcome[1]
    }
    missed = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in ("_docs", "_runner")
        for node in filter(is_refusal, ast.walk(ast.parse(path.read_text("utf-8"))))
        if not ast.unparse(node).startswith(tuple(EXCUSED))
        and not any((str(path), k) in seen for k in range(node.lineno, node.end_lineno + 1))
    ]
    assert not missed, f"Add a case that follows the advice at {', '.join(missed)}."
