"""Spin systems, against the plain sum over all states."""

import math
from collections import Counter
from fractions import Fraction as F
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import chisquare

from lecturelib import ColoringChain, SpinSystem, hard_core, ising

HOUSE = nx.Graph([*nx.cycle_graph(3).edges, (2, 3)])  # An odd cycle, and three degrees.
HOUSE.add_node(4)


def weights(graph, A, b):
    states = product(range(len(b)), repeat=len(graph))
    return {
        x: math.prod(b[s] for s in x) * math.prod(A[x[u]][x[v]] for u, v in graph.edges)
        for x in states
    }


@st.composite
def systems(draw):
    q, n, weight = (
        draw(st.integers(1, 3)),
        draw(st.integers(1, 4)),
        st.sampled_from([0, 1, 2, F(1, 3)]),
    )
    graph = nx.gnp_random_graph(n, 0.6, seed=draw(st.integers(0, 99)))
    upper = [[draw(weight) for _ in range(q)] for _ in range(q)]
    A = [[upper[min(s, t)][max(s, t)] for t in range(q)] for s in range(q)]
    b = [draw(weight) for _ in range(q)]
    assume(any(b) and any(map(any, A)))
    return graph, A, b


@given(systems())
def test_elimination_equals_the_plain_sum(parts):
    system, listed = SpinSystem(*parts), weights(*parts)
    assert system.partition_function() == sum(listed.values())
    assert math.exp(system.log_partition()) == pytest.approx(float(sum(listed.values())))
    assert {x: system.weight(x) for x in listed} == listed


@given(systems())
def test_the_heat_bath_is_reversible_for_its_weight(parts):
    listed = {x: F(w) for x, w in weights(*parts).items() if w}
    assume(listed)
    chain = SpinSystem(*parts).markov_chain()
    assert set(chain.states) == set(listed)
    assert chain.is_reversible({x: w / sum(listed.values()) for x, w in listed.items()})


def test_known_counts():
    assert hard_core(nx.grid_2d_graph(8, 8)).partition_function() == 660_647_962_955
    assert hard_core(nx.line_graph(nx.grid_2d_graph(3, 3))).partition_function() == 131
    assert SpinSystem(nx.petersen_graph(), 1 - np.eye(3, dtype=int)).partition_function() == 120
    fibonacci = 1, 2
    for _ in range(9_999):
        fibonacci = fibonacci[1], sum(fibonacci)
    assert hard_core(nx.path_graph(10_000)).partition_function() == fibonacci[1]
    tree = ising(nx.balanced_tree(3, 6), beta=800)
    assert tree.log_partition() == pytest.approx(math.log(2) + 1092 * 800)


def test_the_ising_weight_and_gap():
    magnet = ising(nx.path_graph(3), 0.3, field=2)
    assert magnet.weight((1, 1, -1)) == pytest.approx(math.exp(0.3 * (0 + 2 * 1)))
    assert ising(nx.cycle_graph(8), math.log(1.5) / 4).markov_chain().mixing_time() == 14


@pytest.mark.parametrize(
    "table",
    [
        {"u": {"u": 2, "d": 1}, "d": {"d": 3, "u": 1}},
        pd.DataFrame([[1, 2], [3, 1]], list("ud"), list("du")),
    ],
)
def test_a_table_may_name_its_spins(table):
    system = SpinSystem(nx.path_graph("ab"), table, {"d": 1, "u": 5})
    assert (system.weight(("u", "u")), system.weight({"b": "d", "a": "d"})) == (50, 3)


MODELS = {
    "hard-core": ([[1, 1], [1, 0]], [1, 2]),
    "hard-core, reversed": ([[0, 1], [1, 1]], [2, 1]),
    "attracting": ([[3, 1], [1, 2]], [1, 2]),
    "repelling": ([[1, 3], [3, 1]], [2, 1]),
    "three spins": ([[0, 1, 2], [1, 1, 1], [2, 1, 3]], [3, 2, 1]),
}


def assert_follows(states, name):
    law = {x: w for x, w in weights(HOUSE, *MODELS[name]).items() if w}
    seen, scale = Counter(states), len(states) / sum(law.values())
    assert set(seen) <= set(law)
    assert chisquare([seen[x] for x in law], [w * scale for w in law.values()]).pvalue > 0.001


@pytest.mark.parametrize("name", MODELS)
def test_runs_and_sweeps_have_the_gibbs_distribution(name):
    system = SpinSystem(HOUSE, *MODELS[name])
    assert_follows(system.simulate(2_000_000, every=200, rng=0)[1:].tolist(), name)
    assert_follows(system.simulate_sweeps(16_000, every=8, rng=0)[1:].tolist(), name)


@pytest.mark.parametrize("name", MODELS)
def test_one_update_has_the_law_of_the_row(name):
    system, rng = SpinSystem(HOUSE, *MODELS[name]), np.random.default_rng(0)
    start = system.run(50, rng=0)
    law, seen = (
        system.distribution(1, start),
        Counter(system.run(1, start, rng=rng) for _ in range(2000)),
    )
    assert chisquare([seen[x] for x in law], [2000 * float(p) for p in law.values()]).pvalue > 0.001


@pytest.mark.filterwarnings("ignore:Perfect sampling")
@pytest.mark.parametrize("name", list(MODELS)[:4])
def test_perfect_samples_have_the_exact_law(name):
    system, rng = SpinSystem(HOUSE, *MODELS[name]), np.random.default_rng(0)
    assert_follows([system.perfect_sample(rng=rng) for _ in range(2500)], name)


@pytest.mark.filterwarnings("ignore:Perfect sampling")
def test_a_perfect_sample_of_a_large_grid_has_the_hard_square_density():
    x = hard_core(nx.grid_2d_graph(40, 40, periodic=True)).perfect_sample(rng=0)
    assert np.mean(x) == pytest.approx(0.2266, abs=0.02)


def test_run_and_simulate_are_one_run():
    magnet = ising(nx.petersen_graph(), 0.2)
    path = magnet.simulate(40_003, rng=0)
    assert magnet.run(40_003, rng=0) == path[-1]
    assert magnet.simulate(40_003, record=sum, every=7, rng=0).tolist() == list(map(sum, path[::7]))


def test_a_greedy_start_is_that_of_the_colorings():
    graph = nx.petersen_graph()
    assert SpinSystem(graph, 1 - np.eye(4)).run(0) == ColoringChain(graph, 4).greedy()


def test_hard_constraints_on_a_dense_graph_are_counted():
    matchings = hard_core(nx.line_graph(nx.complete_graph(9)), 2)
    by_size = [math.comb(9, 2 * k) * math.prod(range(1, 2 * k, 2)) for k in range(5)]
    assert sum(by_size) == 2620
    assert matchings.partition_function() == sum(count * 2**k for k, count in enumerate(by_size))
    assert matchings.log_partition() == pytest.approx(math.log(matchings.partition_function()))
    colorings = SpinSystem(nx.complete_graph(9), 1 - np.eye(10, dtype=int))
    assert colorings.partition_function() == math.factorial(10)


def test_the_matchings_of_18_points_are_counted_in_any_order():
    edges = np.random.default_rng(0).permutation(list(nx.complete_graph(18).edges)).tolist()
    graph = nx.empty_graph(map(tuple, edges))
    graph.add_edges_from(nx.line_graph(nx.complete_graph(18)).edges)
    count = sum(math.comb(18, 2 * k) * math.prod(range(1, 2 * k, 2)) for k in range(10))
    assert hard_core(graph).partition_function() == count
    assert hard_core(graph).log_partition() == pytest.approx(math.log(count), rel=1e-13)


def test_bans_that_leave_no_state_give_zero():
    system = SpinSystem(nx.complete_graph(30), 1 - np.eye(3, dtype=int))
    assert (system.partition_function(), system.log_partition()) == (0, -math.inf)


def test_a_weight_that_rounds_to_1_is_not_taken_for_1():
    a = 1 + F(1, 10**30)
    system = SpinSystem(nx.complete_graph(15), [[1, a], [a, 0]])
    assert system.partition_function() == 1 + 15 * a**14


def test_the_influence_of_a_hub():
    # The hub moves each leaf's chance from 0 to λ / (1 + λ).
    gas = hard_core(nx.star_graph(10_000), 1 / 19_999)
    assert gas.influence() == pytest.approx(1 / 2)
    assert gas.weight(gas.perfect_sample(rng=0)) > 0


def test_the_chain_of_a_4_by_4_magnet_is_listed():
    magnet = ising(nx.grid_2d_graph(4, 4), 0.4)
    pi, aligned = magnet.markov_chain().stationary(), (1,) * 16
    assert len(pi) == 2**16
    assert pi[aligned] == pytest.approx(math.exp(0.4 * 24 - magnet.log_partition()))
