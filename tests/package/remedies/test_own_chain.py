"""Refusals of a reader's own states, sets, values, rules, couplings and spin systems."""

import io
import math
import random
from fractions import Fraction as F
from itertools import count, pairwise

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import lecturelib as ll
from lecturelib import CountableChain, Coupling, MarkovChain, SpinSystem, UpdateChain, plots
from tests.package.remedies.support import AB, PI, Case, each, has_pi, near

Z = CountableChain(lambda x: {x - 1: "1/2", x + 1: "1/2"})
LINE = ll.LatticeWalk(1)
TO_TWO = [0, 0, F(1, 4), 0, F(1, 8)]
EDGE, SHUFFLED = nx.path_graph(2), nx.Graph([(0, 2), (2, 1)])
VIEW = nx.complete_graph("abcdefghij").subgraph("abc")
TENTHS = {0: 0.1, 1: 0.2, 2: 0.7}
TABLE = pd.DataFrame({"town": list("nnnss"), "sky": list("ababa")})
FLIP = MarkovChain([[0, 1], [1, 0]], "ab")
TOTALS = [[5, 3, 8], [2, 6, 8], [7, 9, 16]]
PATH = LINE.simulate(50, 0, rng=0)
BIT = UpdateChain(lambda x, move: move, [0, 1])
GAS = ll.hard_core(EDGE)


def fading(x):
    return {x + 1: F(1, 10 ** (x + 1)), 0: 1 - F(1, 10 ** (x + 1))}


def steps_of(h, fix=lambda x: x):
    return CountableChain(lambda x: {fix(x + h): 0.5, fix(x - h): 0.5})


def mean_square(start, copy=lambda x: x, inside=lambda x: x):
    def propose(x, rng):
        inside(x := copy(x))[rng.integers(2)] += 2 * rng.normal()
        return x

    def square(x):
        return inside(x) @ inside(x) / 2

    return ll.metropolis_sample(
        start, propose, lambda x: -square(x), 8000, record=square, rng=0
    ).path.mean()


def drifting(start):
    return ll.metropolis_sample(start, lambda x, rng: x + [1.0], lambda x: 0, 3).array  # noqa: RUF005


STATES = [
    *(
        Case(
            "Rounding splits",
            work,
            lambda m: near(
                steps_of(m.run('Fraction("0.1")', Fraction=F)).first_passage(0, F(2, 10), 4), TO_TWO
            ),
            lambda m: near(
                steps_of(0.1, lambda x: m.run("round(x, 9)", x=x)).first_passage(0, 0.2, 4), TO_TWO
            ),
        )
        for work in (
            lambda: steps_of(0.1).first_passage(0, 0.3, 20),
            lambda: steps_of(1 / 3).distribution(9, 0),
            lambda: steps_of(0.1).markov_chain(0, stop=lambda x: abs(x) > 1.05),
            lambda: CountableChain(lambda x: {x + 0.1: 1}).distribution(3, 0).get(0.3, 0),
            lambda: steps_of(0.1).passage_times(0, lambda x: x == 0.3, runs=99, horizon=9, rng=0),
            lambda: CountableChain(lambda x: {x + 0.1: 1}).first_passage(0, 0.3, 9),
            lambda: UpdateChain(lambda x, h: x + h, [-0.1, 0.1]).passage_times(
                0, 0.3, runs=99, horizon=9, rng=0
            ),
        )
    ),
    *(
        Case("The missing value", work)
        for work in (
            lambda: ll.ColoringChain(nx.Graph([("a", math.nan)]), 3),
            lambda: ll.random_walk(nx.Graph([("a", "nan")])),
            lambda: MarkovChain([[1]], [(0, math.nan)]),
            lambda: ll.fit_chain([(0, 1), (0, math.nan), (0, 1)]),
            lambda: Z.distribution(1, math.nan),
        )
    ),
    *(
        Case(
            "list them in states",
            lambda path=path: ll.fit_chain(path),
            lambda m, path=path: ll.fit_chain(path, states=path[:2])[*path[:2]] == 1,
        )
        for path in (
            [1, "1", 1],
            ["a", "a ", "a"],
            [("a", 1), ("a", "1"), ("a", 1)],
            [0.3, 0.1 + 0.2, 0.3],
        )
    ),
    Case(
        "list it in states",
        lambda: ll.fit_chain(["a", "nan", "a"]),
        lambda m: ll.fit_chain(["a", "nan", "a"], states=["a", "nan"])["a", "nan"] == 1,
    ),
    Case("look like one state", lambda: ll.random_walk(nx.Graph([(1, 2), ("2", 3)]))),
    Case(
        "Write the states alike",
        lambda: ll.total_variation(LINE.distribution(0, 0), {0: 1}),
        lambda m: ll.total_variation(LINE.distribution(0, 0), {(0,): 1}) == 0,
    ),
    Case(
        "A path holds lists",
        lambda: ll.fit_chain(pd.Series([["a", "b"], ["b", "a"]]), pseudocount=1),
        lambda m: ll.fit_chain(*pd.Series([["a", "b"], ["b", "a"]])) == FLIP,
    ),
    Case(
        "a grouped table",
        lambda: ll.fit_chain(TABLE.groupby("town")["sky"]),
        lambda m: (
            m.run(
                "fit_chain(*(group[name] for _, group in table.groupby(key)))",
                fit_chain=ll.fit_chain,
                table=TABLE,
                name="sky",
                key="town",
            )
            == FLIP
        ),
    ),
    Case(
        "looks like the totals",
        lambda: MarkovChain(TOTALS, normalize=True),
        lambda m: MarkovChain(TOTALS, range(3), normalize=True)[0, 2] == F(1, 2),
    ),
    Case(
        "A repeated key",
        lambda: MarkovChain({0: {0: 0.25, 1: 0.25}, 1: {0: 1}}),
        lambda m: MarkovChain({0: [(0, 0.5), (0, 0.25), (1, 0.25)], 1: {0: 1}})[0, 0] == 0.75,
    ),
]
VALUES = [
    *(
        Case(
            "listed twice", lambda use=use: use(pd.Series([0.5, 0.2, 0.2, 0.1], index=list("abca")))
        )
        for use in (plots.distribution, lambda w: ll.metropolis_chain(nx.path_graph("abc"), w))
    ),
    *(
        Case(
            "can be read in two ways",
            work,
            lambda m: has_pi(ll.metropolis_chain(SHUFFLED, {0: 1, 1: 2, 2: 7}), TENTHS),
        )
        for work in (
            lambda: ll.metropolis_chain(SHUFFLED, [1, 2, 7]),
            lambda: ll.metropolis_chain(nx.Graph([(1, 3), (3, 2)]), np.array([1, 2, 7])),
            lambda: ll.metropolis_chain(VIEW, [1, 2, 7]),
            lambda: ll.random_walk(SHUFFLED).distribution(1, [0, 1, 0]),
            lambda: ll.ColoringChain(SHUFFLED, 3).is_proper([0, 0, 1]),
            lambda: plots.coloring(SHUFFLED, [0, 0, 1]),
            lambda: ll.hard_core(SHUFFLED).weight([1, 1, 0]),
        )
    ),
    Case(
        "a chain's probabilities",
        lambda: ll.random_walk(AB.to_networkx()),
        lambda m: ll.random_walk(AB.to_networkx(), weight="weight") == AB,
        lambda m: (
            ll.random_walk(m.run("nx.DiGraph(list(graph.edges))", nx=nx, graph=AB.to_networkx()))[
                "a", "b"
            ]
            == F(1, 2)
        ),
    ),
    Case("name of an edge attribute", lambda: ll.random_walk(AB.to_networkx(), weight=True)),
    Case(
        "Give Matplotlib the numbers",
        lambda: plt.bar(range(2), MarkovChain(np.ones((2, 2)) / 2).stationary()),
        lambda m: near(
            [b.get_height() for b in plt.bar(range(2), m.run("pi.array", pi=AB.stationary()))],
            [*PI.values()],
        ),
    ),
    Case(
        "read-only", lambda: AB.stationary().update(a=1), lambda m: dict(AB.stationary()) | {} == PI
    ),
    Case(
        "Write it like (-2,)",
        lambda: LINE.distribution(2, 0).get(0, 0),
        lambda m: LINE.distribution(2, 0).get((0,), 0) == F(1, 2),
    ),
    Case("Write it like (0,)", lambda: PATH == 0, lambda m: (0,) in PATH),
    Case("one by one", lambda: np.isin(PATH, [(0,)])),
    Case("Compare states with ==", lambda: np.equal(PATH, (0,))),
    Case("more than 1", lambda: plots.distribution([0.9, 0.9, 0.9])),
    Case(
        "use plots.frequencies",
        lambda: plots.distribution(np.array([0, 1, 1, 0])),
        lambda m: plots.frequencies(np.array([0, 1, 1, 0])),
    ),
]
SETS = [
    *(
        Case(
            "Let the function read x[0]",
            lambda f=f, x=x: LINE.first_passage(x, f, 4),
            lambda m: near(LINE.first_passage(0, lambda y: y[0] == 2, 4), TO_TWO),
        )
        for x, f in ((0, lambda x: x == 2), (0, lambda x: x in {2}), ((0,), lambda x: x == 2))
    ),
    Case(
        "Give the states themselves",
        lambda: MarkovChain(np.eye(3)).hitting_probabilities(2, avoid=[False, True, False]),
        lambda m: (
            m.run(
                "{x for x, chosen in zip(states, mask) if chosen}",
                states=range(3),
                mask=[False, True, False],
            )
            == {1}
        ),
    ),
    Case(
        "states are written like 0",
        lambda: Z.first_passage(0, "2", 4),
        lambda m: near(Z.first_passage(0, 2, 4), TO_TWO),
    ),
    Case(
        "use all(...) or any(...)",
        lambda: Z.first_passage(0, lambda x: iter([x == 2]), 4),
        lambda m: near(Z.first_passage(0, lambda x: any(x == k for k in [2]), 4), TO_TWO),
    ),
    Case("True or False", lambda: AB.mean_hitting_times(lambda x: [x == "b"])),
    Case("No state is in target", lambda: LINE.first_passage(0, range(5, 5), 4)),
    Case(
        "No state is in target", lambda: MarkovChain([[1]]).mean_hitting_times(lambda x: x == "0")
    ),
]
METROPOLIS = [
    *(
        Case(
            "cut off the fraction",
            work,
            lambda m: near(mean_square(m.run("np.array([0.0, 0.0])", np=np)), 1, rel=0.15),
        )
        for work in (
            lambda: mean_square(np.array([0, 0])),
            lambda: mean_square(np.array([0, 0]), copy=np.array),
            lambda: mean_square([0, 0], copy=np.array, inside=np.asarray),
            lambda: mean_square((0, 0), copy=np.array, inside=np.asarray),
            lambda: mean_square({"x": np.array([0, 0])}, inside=lambda x: x["x"]),
        )
    ),
    Case("no logarithm", lambda: ll.metropolis_sample(0, min, lambda x: x == 0, 1)),
    Case("+ joins lists", lambda: drifting([0.0]), lambda m: drifting(np.zeros(1))[-1] == 3),
    Case("record=", lambda: ll.metropolis_sample(np.zeros((100, 100)), min, np.sum, 10**6)),
]
RULES = [
    Case(
        "A row must end",
        lambda: CountableChain(lambda x: ((k, 0.5 ** (k + 1)) for k in count())).drift(abs, 0),
        lambda m: near(
            CountableChain(lambda x: ((k, 0.5 ** (k + 1)) for k in range(60))).drift(abs, 0), 1
        ),
    ),
    Case(
        "Or give floats",
        lambda: CountableChain(fading).markov_chain(1),
        lambda m: len(CountableChain(fading).markov_chain(1, stop=9)) == 10,
    ),
    Case(
        "draws at random",
        lambda: CountableChain(
            lambda x: {x + random.Random(next(TICKS)).choice([-1, 1]): 1}
        ).distribution(1, 0),
        lambda m: near(
            UpdateChain(lambda x, move: x + move, [-1, 1]).first_passage(0, 2, 4), TO_TWO
        ),
    ),
    Case(
        "pass stop=",
        lambda: Z.markov_chain(0),
        lambda m: Z.markov_chain(0, stop=lambda x: abs(x) == 3).mean_hitting_times(-3, 3)[0] == 9,
    ),
    Case("pass stop=", lambda: CountableChain(lambda x: {(*x, *range(999)): 1}).markov_chain(())),
    Case(
        "moves, past the limit",
        lambda: CountableChain(lambda x: dict.fromkeys(range(4096), 2**-12)).markov_chain(0),
        slow=True,
    ),
    Case("at least one state", Z.markov_chain),
    Case("Give it first", lambda: UpdateChain([0, 1], min)),
    Case(
        "as range(n) does",
        lambda: UpdateChain(min, 3),
        lambda m: UpdateChain(min, range(3)).drift(int, 2) == -1,
    ),
    Case("Split a step", lambda: UpdateChain(min, count())),
    Case("no move", lambda: UpdateChain(min, iter([]))),
    Case(
        "return tuple(...)",
        lambda: UpdateChain(lambda x, move: [move], [0]).simulate(1, (0,)),
        lambda m: UpdateChain(lambda x, move: (move,), [0]).distribution(1, (0,)) == {(0,): 1},
    ),
    *(
        Case(
            "(0, 1), the second copy moves to 0 with probability 1, but the chain does with 1/2",
            use,
            lambda m: (
                BIT.coupling(lambda x, y, move: 1 - move)
                .contraction(lambda x, y: x != y, [(0, 1)])
                .factor
                == 1
            ),
        )
        for false in [BIT.coupling(lambda x, y, move: 0)]
        for use in (
            lambda c=false: c.distribution(0, (0, 1)),
            lambda c=false: c.simulate(1, (0, 1)),
            lambda c=false: c.first_passage((0, 1), (0, 0), 1),
            lambda c=false: c.passage_times((0, 1), (0, 0), runs=1, horizon=1),
            lambda c=false: c.markov_chain((0, 1)),
            lambda c=false: c.drift(sum, (0, 1)),
            lambda c=false: c.contraction(max, [(0, 1)]),
        )
    ),
    Case("Give a chain", lambda: Coupling(min, BIT)),
    Case("Give a pair", lambda: BIT.coupling().distribution(1, 0)),
    Case("each next pair", lambda: Coupling(BIT, lambda x, y: {0: 1}).distribution(1, (0, 1))),
    Case("Make it positive", lambda: BIT.coupling().contraction(min, [(0, 1)])),
    Case(
        "use abs",
        lambda: BIT.coupling().contraction(lambda x, y: x - y, [(0, 1)]),
        lambda m: BIT.coupling().contraction(lambda x, y: abs(x - y), [(0, 1)]).factor == 0,
    ),
    Case("no pair", lambda: BIT.coupling().contraction(max, [(1, 1)])),
    Case(
        "a coupling of the moves",
        lambda: Coupling.best(UpdateChain(max, range(600)), min).drift(sum, (0, 1)),
    ),
    Case("one length", lambda: ll.hamming("ab", "abc")),
    Case("not reversible", lambda: MarkovChain(np.roll(np.eye(3), 1, 1)).spectral_gap()),
    Case("needs one class", lambda: MarkovChain(np.eye(2)).sweep_cut()),
    Case(
        "no stationary mass",
        lambda: AB.bottleneck_ratio({"a", "b"}),
        lambda m: AB.bottleneck_ratio("a") == F(1, 2),
    ),
    Case(
        "use .spectral_gap()",
        lambda: MarkovChain(
            sparse.eye_array(5001) + 1e-9 * nx.adjacency_matrix(nx.cycle_graph(5001)),
            normalize=True,
        ).mixing_time(start=0),
        slow=True,
    ),
]
TICKS = count()
CLUB = nx.karate_club_graph()
SPINS = [
    Case("make the table symmetric", lambda: SpinSystem(EDGE, [[1, 2], [3, 1]])),
    Case("not an energy", lambda: SpinSystem(EDGE, [[-1, 1], [1, -1]])),
    Case("no positive weight", lambda: SpinSystem(EDGE, [[1]], [0])),
    Case("0 or more", lambda: ll.hard_core(EDGE, -1)),
    Case("graph.remove_edges_from", lambda: ll.hard_core(nx.Graph([(0, 0)]))),
    Case(
        "weighted or repeated",
        lambda: ll.ising(CLUB, 1),
        lambda m: near(
            ll.ising(
                m.run("nx.Graph(nx.to_dict_of_lists(graph))", nx=nx, graph=CLUB), 0
            ).partition_function(),
            2**34,
        ),
    ),
    Case("weighted or repeated", lambda: ll.ising(nx.MultiGraph(["ab", "ab"]), 1)),
    Case("one spin for each", lambda: GAS.weight((0,))),
    Case("The spins are -1, 1", lambda: ll.ising(EDGE, 1).run(1, (0, 1))),
    Case("has weight zero", lambda: GAS.run(1, (1, 1)), lambda m: GAS.run(0, (1, 0)) == (1, 0)),
    Case(
        "pass it as start",
        lambda: SpinSystem(nx.Graph([(0, 1), (3, 2), (1, 2)]), 1 - np.eye(2, dtype=int)).run(0),
        lambda m: (
            SpinSystem(nx.Graph([(0, 1), (3, 2), (1, 2)]), 1 - np.eye(2, dtype=int)).run(
                9, (0, 1, 1, 0)
            )
            == (0, 1, 1, 0)
        ),
    ),
    Case(
        "No state has positive weight",
        lambda: SpinSystem(nx.cycle_graph(3), [[0, 1], [1, 0]]).markov_chain(),
    ),
    Case("Give a smaller graph", lambda: ll.ising(nx.path_graph(30), 1).markov_chain()),
    Case(
        "Use .log_partition()",
        lambda: ll.ising(nx.path_graph(999), 9).partition_function(),
        lambda m: near(
            ll.ising(nx.path_graph(999), 9).log_partition(),
            math.log(2) + 998 * math.log(2 * math.cosh(9)),
        ),
    ),
    Case("Give a narrower graph", lambda: ll.hard_core(nx.grid_2d_graph(40, 40)).log_partition()),
    Case("Take fewer steps", lambda: GAS.run(10**12)),
    Case("Take fewer sweeps", lambda: GAS.simulate_sweeps(10**12)),
    Case("needs two spins", lambda: SpinSystem(EDGE, np.ones((3, 3))).perfect_sample()),
    Case("needs two spins", lambda: SpinSystem(EDGE, [[0, 1], [1, 0]]).perfect_sample()),
    Case("may be very long", lambda: ll.hard_core(nx.cycle_graph(5), 1).perfect_sample()),
    Case("Give a SpinSystem", lambda: plots.spins(EDGE, (0, 1))),
    Case(
        "Draw a subgraph", lambda: plots.spins(ll.hard_core(nx.empty_graph(10_001)), (0,) * 10_001)
    ),
    Case(
        "Give pos",
        lambda: plots.spins(ll.hard_core(nx.path_graph(201)), (0,) * 201),
        lambda m: plots.spins(
            ll.hard_core(nx.path_graph(201)), (0,) * 201, pos={v: divmod(v, 15) for v in range(201)}
        ),
    ),
]
PAIRS = [("up", 0.3), ("down", 0.7)]
GRID = ll.hard_core(nx.grid_2d_graph(3, 3))
BARBELL, HALF_MASK = ll.random_walk(nx.barbell_graph(4, 0)), [1] * 4 + [0] * 4
BARE = "0.5\t0.3\t0.2\n0.3\t0.6\t0.1\n0.2\t0.1\t0.7"


def pasted(text, **options):
    return MarkovChain(pd.read_csv(io.StringIO(text), sep="\t", **options), normalize=True)


def jumps(moves):
    return UpdateChain(lambda x, move: move, moves).row(None)


def geometric(total):
    return CountableChain(lambda x: {x + k: F(1, 2**k) / total for k in range(1, 21)}).row(0)


READINGS = [
    Case(
        "moves can be read in two ways",
        lambda: jumps(PAIRS),
        lambda m: jumps(m.run("dict(moves)", moves=PAIRS)) == {"up": 0.3, "down": 0.7},
        lambda m: (
            jumps(m.run("dict.fromkeys(map(tuple, moves), '1/2')", moves=PAIRS))[PAIRS[0]] == 0.5
        ),
    ),
    Case(
        "Give the states themselves",
        lambda: BARBELL.bottleneck_ratio(HALF_MASK),
        lambda m: (
            BARBELL.bottleneck_ratio(
                m.run(
                    "{x for x, chosen in zip(states, mask) if chosen}",
                    states=range(8),
                    mask=HALF_MASK,
                )
            )
            == F(1, 13)
        ),
    ),
    Case(
        "the key 2, which is no spin",
        lambda: SpinSystem(nx.path_graph(4), [[1, 1], [1, 0]], {0: 1, 1: 2, 2: 3, 3: 4}),
    ),
    Case(
        "ravel",
        lambda: GRID.weight(np.eye(3)),
        lambda m: GRID.weight(m.run("np.array(x).ravel()", np=np, x=np.eye(3))) == 1,
    ),
    Case(
        "for a set x",
        lambda: GAS.weight({0}),
        lambda m: (
            GAS.weight(m.run("{v: int(v in x) for v in chain.vertices}", x={0}, chain=GAS)) == 1
        ),
    ),
    Case(
        "give f.get",
        lambda: FLIP.drift({"a": 0, "b": 5}, "a"),
        lambda m: FLIP.drift(m.run("f.get", f={"a": 0, "b": 5}), "a") == 5,
    ),
    Case(
        "The state 0 is transient", ll.metropolis_chain(nx.path_graph(4), [0, 1, 2, 3]).spectral_gap
    ),
    Case(
        "It lacks 1/1048576. If you cut off an endless tail",
        lambda: geometric(1),
        lambda m: geometric(1 - F(1, 2**20))[20] == F(1, 2**20 - 1),
    ),
    Case(
        "a table with no labels",
        lambda: pasted(BARE, index_col=0),
        lambda m: pasted(BARE, header=None)[2, 2] == pytest.approx(0.7),
        lambda m: pasted("from\t1\t2\n1\t3\t1\n2\t1\t1", index_col=0)[1, 2] == F(1, 4),
    ),
    Case("If a title", lambda: pasted("Weather\t\t\nfrom\ta\tb\na\t9\t1\nb\t5\t5", index_col=0)),
    Case(
        "Change eps", lambda: FLIP.mixing_time(0.5, "a"), lambda m: FLIP.mixing_time(0.6, "a") == 0
    ),
    Case("Give 0 to count the start", lambda: FLIP.mean_hitting_times("a", from_time=2)),
    Case("a method row", lambda: ll.Chain().distribution(1, 0)),
    Case(
        "Give a smaller graph, or use .simulate",
        ll.ising(nx.path_graph(19), 1).markov_chain,
        lambda m: len(ll.ising(nx.path_graph(19), 1).simulate(5)) == 6,
        slow=True,
    ),
    Case(
        "which goes further", SpinSystem(nx.complete_graph(24), [[1, 2], [2, 1]]).partition_function
    ),
    Case("Listing the states", ll.ColoringChain(EDGE, 10**8).colorings),
    Case(
        "a shorter horizon",
        lambda: FLIP.to_float().first_passage("a", "b", 10**12),
        lambda m: FLIP.to_float().first_passage("a", "b", 1)[1] == 1,
    ),
    Case(
        "At this rate",
        lambda: MarkovChain(np.eye(2)).passage_times(0, 1, runs=1, horizon=10**12),
        slow=True,
    ),
    Case("no default start", lambda: Z.simulate(1)),
    Case(
        "give None",
        lambda: GAS.first_passage((1, 0), horizon=1),
        lambda m: GAS.first_passage(None, (1, 0), 1)[1] == F(1, 4),
    ),
]


def test_a_question_for_listed_states_names_the_call_that_lists_them():
    with pytest.raises(AttributeError, match=r"\.markov_chain\(start\)\.stationary"):
        BIT.stationary()
    with pytest.raises(AttributeError, match=r"\.markov_chain\(\)\.mixing_time"):
        GAS.mixing_time()
    with pytest.raises(AttributeError, match=r"\.stationary_probability"):
        ll.ReflectingWalk("1/3").stationary()


LINE_WALK = ll.random_walk(nx.path_graph(3))
BOUNDS = [
    Case(
        "f is constant",
        lambda: FLIP.rayleigh_quotient([1, 1]),
        lambda m: FLIP.rayleigh_quotient([0, 1]) == 2,
    ),
    Case(
        "List both its ends",
        lambda: FLIP.congestion(lambda x, y: [y]),
        lambda m: FLIP.congestion(lambda x, y: [x, y]).ratio == F(1, 2),
    ),
    Case("takes the step (0, 2)", lambda: LINE_WALK.congestion(lambda x, y: [x, y])),
    Case("Following every path", lambda: ll.random_walk(nx.path_graph(3001)).congestion(min)),
    Case(
        "does not contract",
        lambda: Coupling.best(FLIP, ll.hamming).mixing_bound(ll.hamming, [("a", "b")]),
    ),
    Case(
        "leads to",
        lambda: UpdateChain(max, [5]).coupling().mixing_bound(max, [(0, 1)]),
        lambda m: (
            UpdateChain(max, [5]).coupling().mixing_bound(lambda x, y: 1, [(0, 1), (1, 5)]) == 3
        ),
    ),
    Case("has the state 2", lambda: Coupling.best(LINE_WALK, max).mixing_bound(max, [(0, 1)])),
    Case("No path of pairs", lambda: BIT.coupling().mixing_bound(max, [(0, 1), (2, 3)])),
    Case(
        "Check a smaller case",
        lambda: BIT.coupling().mixing_bound(max, pairwise(range(80_000))),
        slow=True,
    ),
    Case(
        "condition fails",
        ll.hard_core(nx.cycle_graph(5)).mixing_bound,
        lambda m: ll.hard_core(nx.cycle_graph(5)).markov_chain().mixing_time() < 99,
    ),
    Case(
        "not permissive",
        SpinSystem(nx.path_graph(3), [[0, 1], [1, 0]]).influence,
        lambda m: SpinSystem(nx.path_graph(3), 1 - np.eye(3, dtype=int)).influence() == 1,
    ),
    Case("bound it by hand", SpinSystem(nx.star_graph(30), np.ones((9, 9))).influence),
    Case(
        "past the range of a float",
        ll.metropolis_chain(nx.path_graph(3), log_weights=[0, -800, 0]).spectral_gap,
    ),
    Case(
        "lost in rounding",
        lambda: wells().spectral_gap(),
        lambda m: 0 < wells().bottleneck_ratio(range(3000)) < 1e-40,
        slow=True,
    ),
]


def wells():
    return ll.metropolis_chain(nx.path_graph(6001), log_weights=lambda x: -99 * (x == 3000))


CASES = BOUNDS + READINGS + STATES + VALUES + SETS + METROPOLIS + RULES + SPINS


@each(CASES)
def test_the_remedy_works(case):
    case.check()
