"""The templates of lessons 16 and 17 print nothing false, whatever model is put in."""

import ast
import math
import re
from fractions import Fraction as F
from functools import cache
from itertools import product

import networkx as nx
import numpy as np
import pytest
import sympy as sp

from lecturelib._docs.pages.blocks import python_blocks
from tests.site.course import markdown

i, j = sp.symbols("i j", integer=True, positive=True)


@cache
def statements(page, name):
    """Each statement of a block, with the names that it defines."""
    [code] = [b.code for b in python_blocks(markdown(page)) if b.options.get("name") == name]
    found = []
    for node in ast.parse(code).body:
        names = re.findall(r"\w+", ast.unparse(node.targets)) if hasattr(node, "targets") else []
        compiled = compile(ast.Module([node], []), name, "exec")
        found.append(({getattr(node, "name", None), *names}, compiled))
    return found


def run(page, name, **model):
    """The block's variables, with these definitions in place of its own."""
    variables = dict(model)
    for names, code in statements(page, name):
        if not names & model.keys():
            exec(code, variables)
    return variables


def lower_bounds(update, moves, states, statistic):
    model = {"update": update, "moves": moves, "states": states, "statistic": statistic}
    return run("own/lower-bounds.md", "lower-bound-template", **model)


def printed_bounds(capsys):
    found = re.findall(r"(.*): at least (\S+)", capsys.readouterr().out)
    return {name: float(bound) for name, bound in found}


def drawn_matrix(rng, k):
    """It may be reducible, periodic or irreversible, and its moves may be far apart in weight."""
    n = int(rng.integers(2, 7))
    W = rng.choice([1, 2, 5, 60], (n, n)) * (rng.random((n, n)) < rng.choice([0.3, 0.6, 1]))
    W = W + W.T if k % 3 else W
    W = W * (np.add.outer(range(n), range(n)) % 2) if k % 5 == 0 else W
    W = W + np.diag(W.sum(axis=1) == 0)
    return np.array([[F(int(w), int(sum(row))) for w in row] for row in W])


def mixing_time(P, pi):
    if not nx.is_aperiodic(nx.DiGraph(P)):
        return math.inf
    power, t = np.eye(len(P)), 0
    while abs(power - pi).sum(axis=1).max() > 0.5 + 1e-12:
        power, t = power @ P, t + 1
    return t


@pytest.mark.parametrize("seed", range(6))
def test_no_lower_bound_is_above_the_mixing_time(seed, capsys):
    rng = np.random.default_rng(seed)
    for k in range(50):
        exact = drawn_matrix(rng, k)
        P, ends = exact.astype(float), exact.cumsum(axis=1)
        # A move is a piece of [0, 1] on which every row picks one next state.
        cuts = sorted({0, *ends.flat})
        lengths = np.diff(cuts).astype(float if k % 2 else object).tolist()
        model = (
            lambda x, move, ends=ends, cuts=cuts: int(sum(ends[x] <= cuts[move])),
            dict(enumerate(lengths)),
            range(len(P)),
            rng.permutation([0, 1, *rng.integers(0, 4, len(P) - 2)]).tolist().__getitem__,
        )
        if not nx.is_strongly_connected(nx.DiGraph(P)):
            with pytest.raises(ValueError, match="Not irreducible"):
                lower_bounds(*model)
            assert printed_bounds(capsys) == {}
            continue
        lower_bounds(*model)
        bounds = printed_bounds(capsys)
        pi = np.linalg.matrix_power((P + np.eye(len(P))) / 2, 2**20)[0]
        flow = pi[:, None] * P
        assert max(bounds.values()) <= mixing_time(P, pi / pi.sum())
        assert {"counting", "statistic <= 0"} <= bounds.keys()
        reversible = np.allclose(flow, flow.T, rtol=1e-9, atol=0)
        assert ("test function" in bounds) == ("sweep cut" in bounds) == reversible


def test_the_walker_who_keeps_a_direction_gets_no_test_function(capsys):
    walker = run("own/lower-bounds.md", "persistent-walker")
    chain = walker["chain"]
    pi = chain.stationary()
    form = sum(pi[x] * p * (x[0] - y[0]) ** 2 for x in pi for y, p in chain.row(x).items()) / 2
    assert (form, set(pi.values())) == (F(19, 40), {F(1, 40)})
    lower_bounds(walker["update"], range(20), chain.states, lambda state: state[0])
    bounds = printed_bounds(capsys)
    assert "test function" not in bounds
    assert 1 < max(bounds.values()) <= 30


def test_colorings_that_cannot_reach_each_other_are_refused():
    graph = nx.Graph([(0, 1), (1, 2), (2, 0), (2, 3)])

    def update(x, move):
        v, c = move
        return x if any(x[u] == c for u in graph[v]) else (*x[:v], c, *x[v + 1 :])

    proper = [x for x in product(range(3), repeat=4) if all(x[u] != x[v] for u, v in graph.edges)]
    with pytest.raises(ValueError, match="Not irreducible"):
        lower_bounds(update, list(product(range(4), range(3))), proper, sum)


@pytest.mark.parametrize("n", [2, 3, 6])
def test_the_counting_bound_is_sharp_for_a_row_of_fresh_bits(n):
    found = lower_bounds(lambda x, bit: (*x[1:], bit), [0, 1], product([0, 1], repeat=n), sum)
    assert math.ceil(found["bounds"]["counting"]) == found["chain"].mixing_time() == n


def drifts(rule, V, cases=(0, i), grid=range(6)):
    return run("own/drift.md", "your-drift", rule=rule, V=V, cases=cases, grid=set(grid), size=6)


def printed_formulas(capsys):
    found = re.findall(r"drift at .*: (.*)", capsys.readouterr().out)
    return [sp.sympify(formula, {"i": i, "j": j}) for formula in found]


def walk(p):
    return lambda x: [(x + 1, p), (x - 1 if x > 0 else x, 1 - p)]


@pytest.mark.parametrize("seed", range(4))
def test_a_printed_drift_is_right_far_beyond_the_grid(seed, capsys):
    """Walks that may never rise, never fall or keep their parity, in fractions or floats."""
    rng = np.random.default_rng(seed)
    for k in range(50):
        weights = rng.multinomial(6, [0.25] * 4).tolist()
        steps = {s: w / 6 if k % 2 else F(w, 6) for s, w in enumerate(weights, start=-1)}
        a, b, c = rng.integers([0, -3, 0], [3, 4, 4]).tolist()

        def rule(x, steps=steps):
            return [(x + s if x + s >= 0 else x, p) for s, p in steps.items()]

        def V(x, a=a, b=b, c=c):
            return a * x * x + b * x + c

        if min(map(V, range(6))) < 0:
            with pytest.raises(ValueError, match="V is negative"):
                drifts(rule, V)
            assert "recurrent" not in capsys.readouterr().out
            continue
        drifts(rule, V)
        at_zero, beyond = printed_formulas(capsys)
        for x, formula in [(0, at_zero), (1, beyond), (1000, beyond)]:
            exact = sum(F(w, 6) * V(y) for w, (y, _) in zip(weights, rule(x), strict=True)) - V(x)
            assert formula.subs(i, x) == exact


@pytest.mark.parametrize(
    ("cases", "grid"), [([0, i, -i], range(-5, 6)), ([0, i], range(6))], ids=["all", "half"]
)
def test_a_height_with_no_floor_is_refused(cases, grid):
    with pytest.raises(ValueError, match="V is negative"):
        drifts(lambda x: [(x + 1, F(1, 3)), (x - 1, F(2, 3))], lambda x: x, cases, grid)


def test_a_branch_on_parity_is_caught_and_splitting_the_case_mends_it(capsys):
    def rule(x):
        return walk(F(1, 4) if x % 2 else F(2, 3))(x)

    with pytest.raises(ValueError, match="Split i: its formula fails at 2"):
        drifts(rule, lambda x: x)
    capsys.readouterr()
    drifts(rule, lambda x: x, [0, 2 * i - 1, 2 * i])
    assert printed_formulas(capsys) == [F(2, 3), F(-1, 2), F(1, 3)]


def test_a_forgotten_case_is_named():
    with pytest.raises(ValueError, match=r"No case reached \(1, 1\)"):
        run("own/drift.md", "your-drift", cases=[(0, 0), (i, 0), (0, i), (i + j, i), (i, i + j)])


@pytest.mark.parametrize(
    ("p", "V", "formula"),
    [
        (F(1, 2), lambda x: x, 0),
        (F(2, 3), lambda x: sp.Rational(1, 2) ** x, 0),
        (0.6, lambda x: (2 / 3) ** x, 0),
        (F(1, 2), sp.sqrt, (sp.sqrt(i + 1) + sp.sqrt(i - 1)) / 2 - sp.sqrt(i)),
        (F(1, 2), lambda x: sp.log(x + 1), (sp.log(i + 2) + sp.log(i)) / 2 - sp.log(i + 1)),
    ],
    ids=["recurrent", "transient", "floats", "root", "logarithm"],
)
def test_a_drift_of_zero_or_less_is_accepted(p, V, formula, capsys):
    drifts(walk(p), V)
    assert printed_formulas(capsys)[1] == formula


def test_a_fading_drift_can_be_stable(capsys):
    def rule(x):
        return walk(F(1, 2) - F(7, 16) / x if x > 0 else F(1, 2))(x)

    drifts(rule, lambda x: x * x)
    assert printed_formulas(capsys)[1] == F(-3, 4)


def test_stopping_far_away_shows_a_queue_that_escapes():
    """Steps of -1 and +1, with chances 1/3 and 2/3, reach 0 from 1 with chance 1/2."""
    found = run("own/drift.md", "group-queue", groups={0: 1 / 3, 2: 2 / 3})
    assert found["lost"][1] == pytest.approx(1 / 2)
