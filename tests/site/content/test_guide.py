"""Every call in the guide's tables, as it is written there, beside NumPy on seeded small chains."""

import math
import random
import re
import warnings
from collections import Counter
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, combinations, pairwise, product

import networkx as nx
import numpy as np
import pytest

import lecturelib
from lecturelib import CountableChain, MarkovChain, SpinSystem, UpdateChain
from lecturelib._docs.pages.blocks import python_blocks
from tests.site.course import markdown

GUIDE = markdown("guide.md")
ROWS = re.findall(r"^\|.*", GUIDE, re.M)
CALLS = sorted({code for row in ROWS for code in re.findall("`(.*?)`", row) if "(" in code})
TINY = 1e-9
CHECKS = {}


class Model:
    """A chain, and the truth about it from NumPy and NetworkX alone."""

    def __init__(self, weights, number=Fraction):
        self.n, self.number = len(weights), number
        self.exact = [[Fraction(w) / sum(row) for w in row] for row in weights]
        self.P = np.array(self.exact, float)
        self.graph = nx.from_numpy_array(self.P, create_using=nx.DiGraph)
        self.closed = list(nx.attracting_components(self.graph))
        self.irreducible = nx.is_strongly_connected(self.graph)
        self.limit = (np.eye(self.n) + self.P) / 2
        for _ in range(30):
            self.limit = self.limit @ self.limit
            self.limit /= self.limit.sum(axis=1, keepdims=True)
        self.pi = self.limit[0]
        self.flow = self.pi[:, None] * self.P
        self.reversible = self.irreducible and np.allclose(self.flow, self.flow.T)
        self.eigenvalues = np.sort(np.linalg.eigvals(self.P).real)

    def distance(self, t):
        return np.abs(np.linalg.matrix_power(self.P, t) - self.pi).sum(axis=1).max() / 2

    def is_enough(self, steps):
        return self.distance(math.ceil(steps)) <= 1 / 4 + TINY

    def is_needed(self, steps):
        return steps < TINY or self.distance(math.ceil(steps - TINY) - 1) > 1 / 4 - TINY

    def ratio(self, subset):
        inside = np.isin(range(self.n), list(subset))
        return self.flow[inside][:, ~inside].sum() / min(self.pi @ inside, self.pi @ ~inside)

    @cached_property
    def rule(self):
        """One uniform draw picks the next state from any row. Its moves are the intervals."""
        sums = [list(accumulate(row)) for row in self.exact]
        moves = {b: b - a for a, b in pairwise(sorted({0}.union(*sums)))}
        table = [[next(y for y, s in enumerate(row) if u <= s) for u in moves] for row in sums]
        return lambda x, move: table[x][move], dict(enumerate(map(self.number, moves.values())))

    @cached_property
    def names(self):
        """What the guide calls the reader's objects."""
        rng, states = random.Random(str(self.exact)), range(self.n)
        P = [list(map(self.number, row)) for row in self.exact]
        f = rng.choices(range(5), k=self.n).__getitem__
        update, moves = self.rule
        return {
            "P": P,
            "finite": MarkovChain(P),
            "chain": UpdateChain(update, moves),
            "update": update,
            "moves": moves,
            "rule": lambda x: dict(enumerate(P[x])),
            "f": f,
            "V": f,
            "t": 3,
            "horizon": 3,
            **{name: rng.choice(states) for name in ("x", "start")},
            **dict(zip("ab", rng.sample(states, 2), strict=True)),
            **{name: set(rng.sample(states, self.n // 2)) for name in ("target", "subset")},
        }

    def __getitem__(self, name):
        return self.names[name]

    @property
    def values(self):
        return np.array([self["f"](x) for x in range(self.n)])


@cache
def models():
    """Many weights are 0, so that chains are reducible or periodic. Half hold floats."""
    rng, found = random.Random(2), []
    for k in range(240):
        n = rng.randint(2, 5)
        weights = np.array([rng.choices([0, 0, 0, 1, 2, 7], k=n) for _ in range(n)])
        if k % 5 == 0:
            weights *= np.add.outer(range(n), range(n)) % 2
        if k % 3 == 0:
            weights = weights + weights.T
        weights += np.diag(weights.sum(axis=1) == 0)
        found.append(Model(weights.tolist(), Fraction if k % 2 else float))
    return found


def hitting(P, target, avoid=()):
    """The chances and the mean times of being in the target, from time 0."""
    P = np.array(P)
    P[[*target, *avoid]] = 0
    goal = np.isin(range(len(P)), list(target))
    reaches = np.linalg.matrix_power(np.eye(len(P)) + P, len(P)) @ goal > 0
    P[~reaches] = 0
    visits = np.linalg.inv(np.eye(len(P)) - P)
    chances = visits @ goal
    return chances, np.where(chances > 1 - TINY, visits @ ~goal, math.inf)


def floats(vector, n):
    return [float(vector.get(x, 0)) for x in range(n)]


def checks(*calls, every=1):
    """Name the calls that a function checks. A slow one takes only some of the models."""

    def register(check):
        CHECKS.update(dict.fromkeys(calls, (check, every)))
        return check

    return register


def only_if(holds, run, **names):
    """The call's answer if the hypotheses hold. Otherwise it must refuse."""
    if holds:
        return run(**names)
    with pytest.raises(ValueError, match=r"\w"):
        run(**names)
    return None


def test_the_models_are_of_every_kind():
    kinds = Counter(
        (m.irreducible, m.reversible, m.distance(2000) < TINY, m.number) for m in models()
    )
    assert len(kinds) == 12


def test_the_checks_are_those_of_the_guide():
    assert sorted(CHECKS) == CALLS


@pytest.mark.parametrize("call", CALLS)
def test_a_call_gives_the_truth(call):
    (check, every), code, answers = CHECKS[call], compile(call, "guide.md", "eval"), []
    library = vars(lecturelib) | {"math": math, "nx": nx}
    for model in models()[::every]:

        def run(model=model, **names):
            answers.append(eval(code, library | model.names | names))
            return answers[-1]

        check(model, run)
    assert len(answers) >= 10


# Writing it down


@checks("MarkovChain(P)", "UpdateChain(update, moves)", "CountableChain(rule)")
def rows(m, run):
    assert floats(run().row(m["x"]), m.n) == pytest.approx(m.P[m["x"]])


@checks("random_walk(graph)", "random_walk(graph).lazy()", every=7)
def walk(m, run):
    P = run(graph=nx.DiGraph(list(m.graph.edges))).to_networkx()
    P = nx.to_numpy_array(P, range(m.n))
    steps = (m.P > 0) / (m.P > 0).sum(axis=1, keepdims=True)
    assert np.allclose(P, steps) or np.allclose(P, (np.eye(m.n) + steps) / 2)


@checks("metropolis_chain(graph, weights)", every=7)
def metropolis(m, run):
    weights = m.values + 1
    chain = run(graph=nx.path_graph(m.n), weights=list(map(m.number, weights.tolist())))
    assert floats(chain.stationary(), m.n) == pytest.approx(weights / weights.sum())


@checks("fit_chain(path)", every=7)
def fit(m, run):
    path = [0, *m.values.tolist(), 0]
    fitted = run(path=path)
    for (x, y), count in Counter(pairwise(path)).items():
        assert fitted[x, y] == Fraction(count, path[:-1].count(x))


# The long run


@checks("finite.classes()")
def classes(m, run):
    found = {frozenset(group.states): group for group in run()}
    assert set(found) == set(map(frozenset, nx.strongly_connected_components(m.graph)))
    for states, group in found.items():
        lengths = map(len, nx.simple_cycles(m.graph.subgraph(states)))
        assert (group.is_recurrent, group.period or 0) == (states in m.closed, math.gcd(*lengths))


@checks("finite.stationary()")
def stationary(m, run):
    if pi := only_if(len(m.closed) == 1, run):
        assert floats(pi, m.n) == pytest.approx(m.pi, abs=TINY)


@checks("finite.stationary_distributions()")
def every_stationary(m, run):
    laws = [m.limit[x] for x in sorted(map(min, m.closed))]
    assert np.allclose([floats(pi, m.n) for pi in run()], laws)


@checks("finite.is_reversible()")
def reversible(m, run):
    flow = m.limit.mean(axis=0)[:, None] * m.P
    assert run() == (sum(map(len, m.closed)) == m.n and np.allclose(flow, flow.T))


@checks("finite.mean_hitting_times(x)[x]")
def mean_return(m, run):
    share = m.limit[m["x"], m["x"]]
    assert run() == pytest.approx(1 / share if share > TINY else math.inf)


@checks("sum(p * f(x) for x, p in finite.stationary().items())")
def cost(m, run):
    if (mean := only_if(len(m.closed) == 1, run)) is not None:
        assert mean == pytest.approx(m.pi @ m.values, abs=TINY)


@checks("chain.distribution(t, start)")
def distribution(m, run):
    assert floats(run(), m.n) == pytest.approx(np.linalg.matrix_power(m.P, m["t"])[m["start"]])


@checks("finite.eigenvalues()")
def eigenvalues(m, run):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # A repeated one is sensitive, and says so.
        assert np.allclose(np.poly(run()), np.poly(m.P))


# Fast


@checks("finite.mixing_time()")
def mixing_time(m, run):
    t = run()
    assert m.distance(2000) > 1 / 4 if t == math.inf else m.is_enough(t) and m.is_needed(t)


@checks("1 / finite.absolute_gap()")
def relaxation(m, run):
    if m.reversible and nx.is_aperiodic(m.graph):  # The row leaves these to the reader.
        t = run()
        assert m.is_needed((t - 1) * math.log(2))
        assert m.is_enough(t * math.log(4 / m.pi.min()))


@checks("finite.spectral_gap()")
def gap(m, run):
    if m.irreducible and (found := only_if(m.reversible, run)):
        assert found == pytest.approx(1 - m.eigenvalues[-2])


@checks("finite.congestion(path).ratio")
def congestion(m, run):
    if rho := only_if(m.reversible, run, path=lambda x, y: nx.shortest_path(m.graph, x, y)):
        assert rho >= 1 / (1 - m.eigenvalues[-2]) - TINY


@checks("chain.coupling(partner).mixing_bound(distance, pairs)")
def same_move(m, run):
    # Under one draw, the mean distance is the area between the rows' distribution functions.
    factor = np.abs(np.diff(m.P.cumsum(axis=1), axis=0)).sum(axis=1).max()
    line = {"distance": lambda x, y: abs(x - y), "pairs": pairwise(range(m.n))}
    if bound := only_if(factor < 1 - TINY, run, partner=lambda x, y, move: move, **line):
        assert m.is_enough(bound)


@checks("Coupling.best(chain, distance).mixing_bound(distance, pairs)", every=3)
def best_coupling(m, run):
    pairs = list(combinations(range(m.n), 2))
    overlap = all(m.P[x] @ m.P[y] for x, y in pairs)
    if bound := only_if(overlap, run, distance=lambda x, y: x != y, pairs=pairs):
        assert m.is_enough(bound)


@checks(
    "max(coupling.markov_chain(*all_pairs, stop=met).to_float()"
    ".mean_hitting_times(met, from_time=0).values())"
)
def meeting(m, run):
    pairs, (update, moves) = list(product(range(m.n), repeat=2)), m.rule
    joint = np.zeros((m.n**2, m.n**2))
    for (x, y), move in product(pairs, moves):
        joint[x * m.n + y, update(x, move) * m.n + update(y, move)] += float(moves[move])
    wait = run(coupling=m["chain"].coupling(), all_pairs=pairs, met=lambda z: z[0] == z[1])
    assert wait == pytest.approx(hitting(joint, range(0, m.n**2, m.n + 1))[1].max())
    assert wait == math.inf or m.is_enough(4 * wait)


# Slow


@checks("1 / (4 * finite.bottleneck_ratio(subset))")
def bottleneck(m, run):
    holds = len(m.closed) == 1 and TINY < m.pi[list(m["subset"])].sum() < 1 - TINY
    if bound := only_if(holds, run):
        assert bound == pytest.approx(1 / (4 * m.ratio(m["subset"])))
        assert m.is_needed(bound)


@checks("finite.sweep_cut()")
def sweep(m, run):
    if cut := only_if(m.reversible, run):
        assert m.ratio(cut) <= math.sqrt(2 * (1 - m.eigenvalues[-2])) + TINY


@checks("(1 / finite.rayleigh_quotient(f) - 1) * math.log(2)")
def rayleigh(m, run):
    if bound := only_if(m.reversible and np.ptp(m.values), run):
        assert m.is_needed(bound)


# Stable, and how long


@checks("BirthDeathChain(up, down).classify()", every=3)
def birth_and_death(m, run):
    up, down = (m.number(m["f"](x) + 1) / 10 for x in (0, 1))
    kind = "transient" if up > down else "null recurrent" if up == down else "positive recurrent"
    assert str(run(up=["1/2", up], down=[down])) == kind


@checks("chain.drift(V, x)", "chain.drift(f, x)")
def drift(m, run):
    assert run() == pytest.approx((m.P @ m.values - m.values)[m["x"]], abs=TINY)


@checks("finite.hitting_probabilities(target, from_time=0)")
def chance(m, run):
    assert floats(run(), m.n) == pytest.approx(hitting(m.P, m["target"])[0], abs=TINY)


@checks("finite.mean_hitting_times(target, from_time=0)")
def mean_wait(m, run):
    assert floats(run(), m.n) == pytest.approx(hitting(m.P, m["target"])[1], abs=TINY)


@checks("finite.hitting_probabilities(b, avoid=a)")
def race(m, run):
    assert floats(run(), m.n) == pytest.approx(m.P @ hitting(m.P, [m["b"]], [m["a"]])[0], abs=TINY)


@checks("finite.expected_visits(target)")
def visits(m, run):
    goal, ends = np.isin(range(m.n), list(m["target"])), list(set().union(*m.closed))
    P = m.P.copy()
    P[ends] = 0
    means = np.where(m.limit @ goal > TINY, math.inf, np.linalg.solve(np.eye(m.n) - P, goal))
    assert floats(run(), m.n) == pytest.approx(means, abs=TINY)


@checks("chain.first_passage(start, target, horizon)")
def passage(m, run):
    goal = np.isin(range(m.n), list(m["target"]))
    law = [np.linalg.matrix_power(m.P * ~goal, t) @ m.P @ goal for t in range(m["horizon"])]
    assert list(map(float, run())) == pytest.approx([0, *np.array(law)[:, m["start"]]])


@pytest.mark.parametrize("up", [0.3, 0.5, 2 / 3, 0.9])
@pytest.mark.parametrize("start", [0, 1, 3])
def test_stopping_far_away_brackets_the_chance_in_an_infinite_chain(up, start):
    code = next(b.code for b in python_blocks(GUIDE) if b.options.get("name") == "stop-far-away")
    found = {
        "chain": CountableChain(lambda x: {x + 1: up, x - 1: 1 - up}),
        "start": start,
        "target": 0,
    }
    exec(code[code.index("for level") :], found)
    chance = min(1, (1 - up) / up) ** start if start else 1 - abs(2 * up - 1)
    mean = start / (1 - 2 * up) if start and up < 0.5 else math.inf
    assert found["hit"] - TINY <= chance <= found["hit"] + found["lost"] + TINY
    assert found["wait"] <= mean
    assert found["hit"] == pytest.approx(chance, abs=0.16 if up == 0.5 else 1e-4)


# Spins, and runs


def spins(m):
    """Two spins on up to three vertices, with each configuration's weight by brute force."""
    rng = random.Random(str(m.exact))
    graph, field = nx.gnp_random_graph(3, 0.7, seed=rng), rng.choices([1, 2, 5], k=2)
    a, b, c = rng.choice([0, 1, 2, 9]), rng.choice([1, 2]), rng.choice([1, 2, 9])
    A = [[m.number(c), m.number(b)], [m.number(b), m.number(a)]]
    weights = {
        x: math.prod([field[s] for s in x] + [A[x[u]][x[v]] for u, v in graph.edges])
        for x in product((0, 1), repeat=3)
    }
    return {"graph": graph, "interaction": A, "field": field}, weights


def system_of(m):
    parts, weights = spins(m)
    return SpinSystem(*parts.values()), weights


@checks("SpinSystem(graph, interaction, field)", every=7)
def spin_system(m, run):
    parts, weights = spins(m)
    system = run(**parts)
    assert all(system.weight(x) == pytest.approx(w) for x, w in weights.items())


@checks("system.partition_function()", every=3)
def partition_function(m, run):
    system, weights = system_of(m)
    assert run(system=system) == pytest.approx(sum(weights.values()))


@checks("system.mixing_bound()")
def dobrushin(m, run):
    (parts, weights), spins_at = spins(m), list(product((0, 1), repeat=3))
    graph, A, field = parts.values()

    def put(x, v, s):
        return (*x[:v], s, *x[v + 1 :])

    def one(x, v):
        zero, one = (field[s] * math.prod(A[s][x[u]] for u in graph[v]) for s in (0, 1))
        return one / (zero + one)

    def influence(u, v):
        return max(abs(one(put(x, u, 0), v) - one(put(x, u, 1), v)) for x in spins_at)

    total = max(sum(influence(u, v) for v in graph[u]) for u in graph)
    if bound := only_if(total < 1 - TINY, run, system=SpinSystem(graph, A, field)):
        states = [x for x in weights if weights[x]]
        rows = [[0.0] * len(states) for _ in states]
        for (i, x), v, s in product(enumerate(states), graph, (0, 1)):
            if p := one(x, v) if s else 1 - one(x, v):
                rows[i][states.index(put(x, v, s))] += float(p)
        assert Model([list(map(Fraction, row)) for row in rows]).is_enough(bound)


@checks("hard_core(graph)", "hard_core(nx.line_graph(graph))", every=14)
def independent_sets(m, run):
    # A cycle is its own line graph, and the Lucas numbers count its independent sets.
    count = {3: 4, 4: 7, 5: 11, 6: 18}[m.n + 1]
    assert run(graph=nx.cycle_graph(m.n + 1)).partition_function() == count


# The package's own tests check the distributions of these samples and error bars.


@checks("system.perfect_sample()", every=14)
def perfect_spins(m, run):
    system = lecturelib.hard_core(graph := nx.path_graph(m.n), m.number(1) / 4)
    x = run(system=system)
    assert not any(x[u] and x[v] for u, v in graph.edges)


@checks("ColoringChain(graph, q).perfect_sample()", every=14)
def perfect_coloring(m, run):
    x = run(graph=(graph := nx.path_graph(m.n)), q=9)
    assert all(x[u] != x[v] for u, v in graph.edges)


@checks("estimate(values)", every=14)
def error_bar(m, run):
    values = np.random.default_rng(m.values).normal(size=2000)
    found = run(values=values)
    assert found.mean == pytest.approx(values.mean())
    assert found.standard_error == pytest.approx(2000**-0.5, rel=0.3)


@checks("estimate(runs).doubt", every=14)
def doubt(m, run):
    apart = np.random.default_rng(m.values).normal([[0], [0], [5], [5]], size=(4, 500))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)
        assert run(runs=apart)
