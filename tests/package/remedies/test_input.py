"""Advice on tables, distributions, labels and numbers."""

import io
import itertools
import math
from fractions import Fraction as F

import networkx as nx
import numpy as np
import pandas as pd
import sympy
from scipy import sparse

from lecturelib import (
    CountableChain,
    MarkovChain,
    StateVector,
    fit_chain,
    random_walk,
    total_variation,
)
from tests.package.remedies.support import AB, PI, PI_01, ROWS, Case, each, has_pi, near

PATH = "aaababbaa"  # From a: 3 to a and 2 to b. From b: 2 to a and 1 to b.
FITTED = {"a": F(5, 8), "b": F(3, 8)}
STEPS = pd.DataFrame(itertools.pairwise(PATH), columns=["x", "y"])
CSV = ",a,b\na,.9,.1\nb,.5,.5"
HALF = {"a": F(1, 2), "b": F(1, 2)}
AFTER_HALF = {"a": F(7, 10), "b": F(3, 10)}
RARE = "1e-400"


def crosstab(path=PATH, **options):
    return pd.crosstab(pd.Series(list(path[:-1])), pd.Series(list(path[1:])), **options)


def csv(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


def fit(P):
    return MarkovChain(P, normalize=True)


def counted(message, P):
    return message.run("fit_chain(P)", fit_chain=fit_chain, P=P)


def ending_in_e(chain):
    """From s, the steps of sababe take 1 + m(a), where m(a) = 1 + m(b) and m(b) = 1 + m(a)/2."""
    return chain.mean_hitting_times("e")["s"] == 5


def with_loop(P):
    P.loc["e"], P["s"] = 0, 0
    P.loc["e", "e"] = 1
    return P


def table(words, P, *mended, pi=PI, **options):
    """Each mended table is a function of the message and the refused one, or stands as it is."""

    def follow(new):
        return lambda m: has_pi(new(m, P) if callable(new) else new, pi, **options)

    return Case(words, lambda: MarkovChain(P, **options), *map(follow, mended))


def counts(words, P, *mended):
    return table(words, P, *mended, pi=FITTED, normalize=True)


def entry(words, value, *mended):
    rows = [[["9/10", p], ["1/2", "1/2"]] for p in (value, *mended)]
    return table(words, *rows, pi=PI_01)


def start(words, given, *mended):
    follows = [lambda m, new=new: near(AB.distribution(1, new), AFTER_HALF) for new in mended]
    return Case(words, lambda: AB.distribution(1, given), *follows)


def code(text):
    return lambda m, P: m.run(text, P=P)


def without(label):
    return lambda m, P: P.drop(index=label, columns=label, errors="ignore")


def long_cycle(n):
    return {x: {(x + 1) % n: 1} for x in range(n)}


def turns(P):
    return MarkovChain(P)[10_000, 0] == 1


def two_roads(**lanes):
    return nx.Graph([("a", "b", {"lanes": 3}), ("b", "c", lanes)])


def dead_end(message, weight):
    graph = nx.DiGraph([("a", "b", {"w": 2}), ("a", "a", {"w": 2})])
    if message:
        message.run(message[message.index("graph.add") : -1], graph=graph)
    return random_walk(graph, weight=weight)


def from_file(message):
    code = "pandas.read_csv(P, index_col=0)"
    return has_pi(message.run(code, pandas=pd, P=io.StringIO(CSV)), PI)


FRAME = pd.DataFrame(ROWS, list("ab"), list("ab"))
TABLES = [
    *(
        counts("Drop that row and column, or build", crosstab(margins=True, **options),
               without("All"), crosstab(**options))
        for options in ({}, {"normalize": True}, {"normalize": "index"})
    ),
    counts("If it is a state", crosstab(margins=True, margins_name="Alle"), without("Alle")),
    counts("only holds totals, drop it", crosstab().assign(Alle=[5, 3]), without("Alle")),
    counts("pairs of states", STEPS.value_counts(), code("P.unstack(fill_value=0)")),
    counts("pivot it", STEPS, lambda m, P: pd.crosstab(P.x, P.y)),
    table("header=None", csv(".9,.1\n.5,.5"), csv(".9,.1\n.5,.5", header=None), pi=PI_01),
    table("the separator", csv(CSV.replace(",", ";")), csv(CSV.replace(",", ";"), sep=";")),
    table("same order", csv("a,b\n.9,.1\n.5,.5"), code("P.set_axis(P.columns)")),
    table("same order", pd.DataFrame(ROWS, list("ab")), code("P.set_axis(P.index, axis=1)")),
    *(
        table("same order", pd.DataFrame(ROWS, **{axis: [1, 2]}), code(text),
              pi={1: 5 / 6, 2: 1 / 6})
        for axis, text in
        {"index": "P.set_axis(P.index, axis=1)", "columns": "P.set_axis(P.columns)"}.items()
    ),
    Case("never leaves 'e': add a row for each, with a 1 in its own column",
         lambda: fit(crosstab("sababe")),
         lambda m: ending_in_e(fit(with_loop(crosstab("sababe"))))),
    table("0 if that step never happens", pd.DataFrame([[None, 1], [0.2, 0.8]]),
          lambda m, P: P.fillna(0), pi={0: 1 / 6, 1: 5 / 6}),
    *(counts("fit_chain(P)", P, counted) for P in (PATH, list(PATH), np.array(list(PATH)))),
    Case("For a file", lambda: MarkovChain("weather.csv"), from_file),
    Case("give it a loop: a 1 from 'e' to 'e'",
         lambda: fit({"s": {"a": 1}, "a": {"b": 2}, "b": {"a": 1, "e": 1}, "e": {}}),
         lambda m: ending_in_e(fit({"s": {"a": 1}, "a": {"b": 2}, "b": {"a": 1, "e": 1},
                                    "e": {"e": 1}}))),
    table("add the loop", {"a": {"b": 1}}, lambda m, P: P | eval(f"{{{m.split('loop')[1][:-1]}}}"),
          pi={"a": 0, "b": 1}),
    table("Give {next state: probability}", {"a": ROWS[0], "b": ROWS[1]},
          FRAME.to_dict("index")),
    table("transpose the matrix", FRAME.T, lambda m, P: P.T),
    Case("pass those, with normalize=True", lambda: MarkovChain(FRAME / FRAME.sum()),
         lambda m: has_pi(FRAME * 10, PI, normalize=True)),
    Case('as fractions ("1/3"), or pass normalize=True',
         lambda: MarkovChain([[0.333, 0.666], [1, 0]]),
         lambda m: has_pi([["1/3", "2/3"], [1, 0]], {0: 0.6, 1: 0.4}),
         lambda m: has_pi([[0.333, 0.666], [1, 0]], {0: 0.6, 1: 0.4}, normalize=True)),
    Case("Correct it, or to divide each row by its sum, pass normalize=True",
         lambda: MarkovChain([[9, 1], [5, 5]]), lambda m: has_pi(ROWS, PI_01),
         lambda m: has_pi([[9, 1], [5, 5]], PI_01, normalize=True)),
    Case("use random_walk(graph)", lambda: MarkovChain(nx.star_graph(2)),
         lambda m: has_pi(m.run("random_walk(graph)", random_walk=random_walk,
                                graph=nx.star_graph(2)), {0: 0.5, 1: 0.25, 2: 0.25})),
    table("needs at least one state", [], [[1]], pi={0: 1}),
    table("Give a square matrix", np.array(ROWS)[:1], np.array(ROWS), pi=PI_01),
    table("Make P square", [[0.9, 0.1], [1]], ROWS, pi=PI_01),
    table("Give a list of rows", 5, ROWS, pi=PI_01),
    table("Give a list of numbers", [[0.9, 0.1], 1], ROWS, pi=PI_01),
    table("complex", sparse.csr_array(np.array(ROWS, complex)), code("P.real"), pi=PI_01),
    table("masked", np.ma.masked_equal([[0, 1], [0.2, 0.8]], 0), code("P.filled(0)"),
          pi={0: 1 / 6, 1: 5 / 6}),
    *(
        Case("Give a SciPy sparse matrix or a dict of dicts", lambda P=P: MarkovChain(P),
             lambda m: turns(sparse.eye_array(10_001, k=1) + sparse.eye_array(10_001, k=-10_000)),
             lambda m: turns(long_cycle(10_001)))
        for P in (np.broadcast_to(0.0, (10_001, 10_001)), [[0] * 10_001] * 10_001)
    ),
    Case("use CountableChain", lambda: MarkovChain(sparse.coo_array((10**9, 10**9))),
         lambda m: CountableChain(lambda x: {(x + 1) % 10**9: 1}).distribution(3, 10**9 - 1)
         == {2: 1}),
]  # fmt: skip

LABELS = [
    *(
        Case(words, lambda P=P, bad=bad: MarkovChain(P, bad),
             *(lambda m, P=P, new=new: has_pi(P, PI, new) for new in mended))
        for words, P, bad, *mended in [
            ("Give a list", ROWS, {"a", "b"}, ["a", "b"]),
            ("Give one a row", ROWS, "abc", "ab"),
            ("Give each its own label", ROWS, "aa", "ab"),
            ("Give the same labels, or leave states out", FRAME, "xy", "ba", None),
        ]
    ),
    Case("Use tuples for lists", lambda: MarkovChain(ROWS, [[0], [1]]),
         lambda m: has_pi(ROWS, {(0,): 5 / 6, (1,): 1 / 6}, [(0,), (1,)])),
    Case("The states are 'a', 'b'", lambda: AB["a", 1], lambda m: AB["a", "b"] == F(1, 10)),
    Case("chain[x, y]. For a row, use .row(x)", lambda: AB["b"],
         lambda m: m.run("chain[x, y]", chain=AB, x="b", y="a") == F(1, 2),
         lambda m: AB.row("b") == HALF),
    Case("Give that state a name", lambda: MarkovChain(ROWS, ["a", None]).to_networkx(),
         lambda m: near(nx.pagerank(MarkovChain(ROWS, "ab").to_networkx(), 1), PI, 1e-4)),
    Case("at least one target", AB.mean_hitting_times,
         lambda m: AB.mean_hitting_times("b") == {"a": 10, "b": 6}),
    Case("Choose one", lambda: AB.hitting_probabilities("a", "b", avoid="a"),
         lambda m: AB.hitting_probabilities("b", avoid="a")["a"] == F(1, 10),
         lambda m: AB.hitting_probabilities("a", "b")["a"] == 1),
    *(
        Case("Give the states visited", lambda bad=bad: AB.path_probability(bad),
             lambda m: AB.path_probability(path := AB.simulate(1, "b", rng=0)) == HALF[path[1]])
        for bad in (5, {"a", "b"})
    ),
    Case("at least its first state", lambda: AB.path_probability([]),
         lambda m: AB.path_probability(["a"]) == 1),
]  # fmt: skip

NUMBERS = [
    entry('such as 0.25 or "1/4"', None, 0.1, "1/10"),
    entry('Write it like "1/4" or "0.25"', "10%", "1/10", "0.1"),
    entry("Give a finite number", math.inf, 0.1),
    entry("cannot be negative", -0.1),
    Case("Use float() on it", lambda: MarkovChain([[1 / sympy.pi, 1 - 1 / sympy.pi], [1, 0]]),
         lambda m: near(MarkovChain([[float(1 / sympy.pi), float(1 - 1 / sympy.pi)], [1, 0]])
                        .mean_hitting_times(1)[0], math.pi / (math.pi - 1))),
    Case("Rescale it", lambda: fit([["9e999999", "1e999999"], [1, 1]]),
         lambda m: has_pi(fit([["9", "1"], [1, 1]]), PI_01)),
    Case("Write those exactly too", lambda: fit([[1, RARE], [0.5, 0.5]]),
         lambda m: fit([[1, RARE], ["0.5", "0.5"]]).mean_hitting_times(1)[0] == 10**400 + 1),
    *(
        Case("Give a whole number, 0 or more", lambda t=t: AB.distribution(t, "b"),
             lambda m: AB.distribution(1, "b") == HALF)
        for t in (-1, 0.5, "a", "day 1", None, math.inf, [1])
    ),
    Case("such as 0.25", lambda: AB.mixing_time(1), lambda m: AB.mixing_time(0.25) == 2),
    start("Divide it by its sum", [2, 2], np.array([2, 2]) / 4),
    start("Give some state a positive probability", [0, 0], HALF),
    start("cannot be negative", [2, -1]),
    start("one for each state, or a mapping", [1], [0.5, 0.5], HALF),
    start("write a distribution as a list", (0.5, 0.5), [0.5, 0.5]),
    Case("a mapping by state, or a list in state order", lambda: AB.is_reversible(0.5),
         lambda m: AB.is_reversible(PI), lambda m: AB.is_reversible(["5/6", "1/6"])),
    Case("Give two mappings or lists", lambda: total_variation(PI, [0.5, 0.5]),
         lambda m: total_variation(PI, HALF) == F(1, 3),
         lambda m: near(total_variation(list(PI.values()), [0.5, 0.5]), 1 / 3)),
    Case("made from a mapping", lambda: StateVector([0.5, 0.5]),
         lambda m: StateVector(m.run("{'a': 0.5, 'b': 0.5}")) == HALF),
    Case("use .array", lambda: np.asarray(AB.stationary(), copy=False),
         lambda m: AB.stationary().array.tolist() == list(PI.values())),
]  # fmt: skip

GRAPHS = [
    Case("Give a NetworkX graph", lambda: random_walk([("a", "b"), ("b", "c")]),
         lambda m: has_pi(random_walk(m.run("nx.Graph([('a', 'b'), ('b', 'c')])", nx=nx)),
                          {"a": 0.25, "b": 0.5, "c": 0.25})),
    Case("Add at least one", lambda: random_walk(nx.Graph()),
         lambda m: has_pi(random_walk(nx.Graph([(0, 0)])), {0: 1})),
    *(
        Case("Remove it, or give it a loop", lambda w=w: dead_end(None, w),
             lambda m,
             w=w: has_pi(random_walk(nx.DiGraph([("a", "a", {"w": 2})]), weight=w), {"a": 1}),
             lambda m, w=w: dead_end(m, w).mean_hitting_times("b") == {"a": 2, "b": 1})
        for w in (None, "w")
    ),
    Case("Give every edge one", lambda: random_walk(two_roads(), weight="lanes"),
         lambda m: has_pi(random_walk(two_roads(lanes=1), weight="lanes"),
                          {"a": 3 / 8, "b": 4 / 8, "c": 1 / 8})),
    Case("cannot be negative", lambda: random_walk(two_roads(lanes=-1), weight="lanes")),
]  # fmt: skip

CASES = TABLES + LABELS + NUMBERS + GRAPHS


@each(CASES)
def test_the_remedy_works(case):
    case.check()
