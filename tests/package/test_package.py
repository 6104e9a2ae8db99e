"""What holds of the package as a whole: its seeded results, its imports, and its use of threads."""

import ast
import inspect
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F
from pathlib import Path
from typing import Any

import flint
import mpmath
import pytest

import lecturelib
from lecturelib import BirthDeathChain, LatticeWalk, MarkovChain, plots
from tests.package import seeded

PACKAGE = Path(lecturelib.__file__).parent
LAYERS = [
    "_core.data",
    "_core.linalg _core.reading",
    "_core.listing _core.sampling",
    "inputs english",
    "vector estimating",
    "chain",
    "finite",
    "metropolis countable",
    "coloring spins",
    "plots",
]
LEVELS = {part: level for level, parts in enumerate(LAYERS) for part in parts.split()}


def python(code, **options):
    return subprocess.check_output([sys.executable, "-c", code], text=True, **options)


def test_without_numba_the_results_are_the_same():
    code = f"""
import runpy, sys
sys.modules["numba"] = None
runpy.run_path({seeded.__file__!r}, run_name="__main__")
"""
    assert json.loads(python(code)) == seeded.digests()


@pytest.mark.slow
def test_without_numba_a_sparse_chain_is_solved():
    code = """
import sys
sys.modules["numba"] = None
import networkx as nx
from lecturelib import random_walk
print(random_walk(nx.cycle_graph(6000)).to_float().mean_hitting_times(0)[1000])
"""
    assert float(python(code)) == pytest.approx(1000 * 5000, rel=1e-12)


@pytest.mark.slow
def test_it_runs_where_compiled_code_cannot_be_kept():
    # With only IPython's place for a cache allowed, Numba finds none, as on a read-only disk.
    code = """
from lecturelib import MarkovChain
print(MarkovChain([[0, 1], [1, 0]]).simulate(10**6, 0, rng=0).sum())
"""
    nowhere = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert python(code, env=nowhere) == "500000\n"


def test_slow_libraries_wait_for_a_call_that_needs_them():
    code = """
import sys
import lecturelib
from lecturelib import plots
slow = {"matplotlib", "mpmath", "networkx", "numba", "scipy", "tqdm"}
print(*sorted(slow & set(sys.modules)))
walk = lecturelib.MarkovChain([[0.5, 0.5], [1, 0]])
plots.distribution(walk.stationary())
plots.transition_graph(walk)
print(*sorted(slow & set(sys.modules)))
"""
    assert python(code, env=os.environ | {"MPLBACKEND": "agg"}) == "\nmatplotlib networkx\n"


def part_of(path):
    """The part that a path within the package is in, and the rest of the path."""
    depth = 2 if path[0] == "_core" else 1
    return ".".join(path[:depth]), path[depth:]


def nodes(kind):
    """Each piece of code of this kind in the chains, with its part and its whole module."""
    for file in PACKAGE.rglob("*.py"):
        part, _ = part_of(file.relative_to(PACKAGE).with_suffix("").parts)
        if part in LEVELS:
            module = ast.parse(file.read_text("utf-8"))
            yield from ((part, node, module) for node in ast.walk(module) if isinstance(node, kind))


def test_imports_point_one_way_and_reach_no_other_part_s_private_names():
    imports = [
        (part, *part_of([*node.module.split(".")[1:], name.name]))
        for part, node, _ in nodes(ast.ImportFrom)
        for name in node.names
        if node.module.startswith("lecturelib.")
    ]
    crossing = [(part, other, rest) for part, other, rest in imports if other != part]
    upward = {(part, other) for part, other, _ in crossing if LEVELS[other] >= LEVELS[part]}
    assert upward == {("chain", "finite")}  # Chain.markov_chain returns one of its own subclasses.
    assert [rest for *_, rest in crossing if any(name[0] == "_" for name in rest)] == []


def test_no_module_reaches_for_the_private_attributes_of_another():
    def own(module):
        """The names that it defines, or that its classes inherit and use on themselves."""
        for node in ast.walk(module):
            if isinstance(node, ast.FunctionDef):
                yield node.name
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
                yield node.attr

    reaching = [
        (part, ast.unparse(node))
        for part, node, module in nodes(ast.Attribute)
        if re.fullmatch(r"_[a-z]\w*", node.attr, re.IGNORECASE)
        and node.attr not in {"_getframe", "_make", *own(module)}
    ]
    assert reaching == []


def test_threads_do_not_disturb_each_other():
    up, down = [0.3, 0.1 + 0.2] + [0.4] * 50 + [0.5 - 1e-13], 0.5
    step, exact = F(0), F(0)  # The mean time from k to k + 1, by the first step.
    for k in range(200):
        step = (1 + F(down) * step) / F(up[min(k, len(up) - 1)])
        exact += step * (k >= 60)
    slow = MarkovChain([["99/100", "1/100"], ["1/100", "99/100"]])
    calls = {
        lambda: BirthDeathChain(up, [down]).mean_hitting_time(60, 200): float(exact),
        lambda: slow.mixing_time(F(98, 100) ** 40 / 2 - F(1, 10**30)): 41,
    }
    precisions, interval = (flint.ctx.prec, mpmath.mp.prec), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as threads:
            polya = [threads.submit(LatticeWalk(3).return_probability) for _ in range(2)]
            found = list(threads.map(lambda call: call(), list(calls) * 40))
    finally:
        sys.setswitchinterval(interval)
    assert found == list(calls.values()) * 40
    assert [round(p.result(), 12) for p in polya] == [0.340537329551] * 2  # Watson's integral.
    assert (flint.ctx.prec, mpmath.mp.prec) == precisions


def test_signatures_say_what_may_be_passed_and_what_comes_back():
    public = [getattr(module, name) for module in (lecturelib, plots) for name in module.__all__]
    methods = [
        method
        for kind in filter(inspect.isclass, public)
        for name, method in vars(kind).items()
        if name == "__init__" or not name.startswith("_")
    ]
    signatures = [inspect.signature(f) for f in filter(inspect.isfunction, public + methods)]
    bare = [p for s in signatures for p in s.parameters.values() if p.annotation in (Any, "Any")]
    assert len(signatures) > 60
    assert len(bare) <= 12
    results = {
        name
        for s in signatures
        for name in re.findall(r"lecturelib[\w.]*\.(\w+)", str(s.return_annotation))
    }
    assert {"Estimate", "MetropolisSample"} <= results <= set(lecturelib.__all__)
