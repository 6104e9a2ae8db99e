"""Healthy input of each kind is answered, and rightly. The slips beside it are in `remedies/`."""

import io
import math
import os
import subprocess
import sys
from fractions import Fraction as F
from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import loadmat, savemat
from scipy.stats import binom

import lecturelib as ll
from tests.package.finite.chains import graphs, matrices
from tests.package.test_estimating import autoregressive

SEEDS = st.integers(0, 2**32)
DECIMALS = st.integers(-99, 99).map(lambda k: k / 10)


@given(st.permutations(range(6)), st.sampled_from([list, tuple, np.array, np.int8]), SEEDS)
def test_a_salesman_may_reverse_part_of_a_tour(tour, form, seed):
    def propose(x, rng):
        y, (i, j) = np.array(x), sorted(rng.integers(7, size=2))
        y[i:j] = y[i:j][::-1]
        return form(y.tolist())

    run = ll.metropolis_sample(form(tour), propose, lambda x: -abs(x[0] - x[-1]), 30, rng=seed)
    assert (np.sort(run.array) == np.arange(6)).all()


@pytest.mark.parametrize("start", [[0, 0], (0, 0), [0.0, 0], np.zeros(2)])
def test_integers_are_a_start_where_the_proposal_keeps_fractions(start):
    def propose(x, rng):
        y = np.array(x, float)
        y[rng.integers(2)] += 2 * rng.normal()
        return y

    run = ll.metropolis_sample(
        start, propose, lambda x: -sum((y - 3) ** 2 for y in x) / 2, 20_000, rng=0
    )
    assert run.array.mean() == pytest.approx(3, abs=0.1)


class Pair(NamedTuple):
    graph: nx.Graph
    k: int


class Holder:
    def __init__(self, graph):
        self.graph = graph


@pytest.mark.parametrize(
    ("wrap", "inside"),
    [
        (lambda g: (g, 1), lambda x: x[0]),
        (lambda g: Pair(g, 1), lambda x: x.graph),
        (lambda g: {"a": [(0, (g,))]}, lambda x: x["a"][0][1][0]),
        (lambda g: (Holder(g), 1), lambda x: x[0].graph),
        (lambda g: frozenset([g]), lambda x: next(iter(x))),
    ],
)
def test_a_refused_move_leaves_no_trace_however_the_state_is_nested(wrap, inside):
    def propose(x, rng):
        inside(x).add_edge(0, 1)
        return x

    start = wrap(nx.empty_graph(2))
    run = ll.metropolis_sample(start, propose, lambda x: -1e9 * inside(x).size(), 5, rng=0)
    assert [inside(x).size() for x in [start, *run.path]] == [0] * 7


def test_objects_may_be_labels():
    a, b = Holder(None), Holder(None)
    other, logs = {a: b, b: a}, {a: 0, b: math.log(3)}
    run = ll.metropolis_sample(
        a, lambda x, rng: other[x], logs.get, 9999, record=lambda x: x is b, rng=0
    )
    assert (~run.path).mean() == pytest.approx(1 / 4, abs=0.02)


@given(st.lists(DECIMALS, min_size=1, max_size=4), SEEDS)
def test_decimal_steps_can_be_simulated(steps, seed):
    for update in (lambda w, m: max(0, w + m), lambda x, m: x * 1.1 ** np.sign(m)):
        rule = ll.CountableChain(lambda x, f=update: [(f(x, m), F(1, len(steps))) for m in steps])
        for chain in (ll.UpdateChain(update, steps), rule):
            path = chain.simulate(60, 1, rng=seed)
            assert path.dtype != object
            assert all(path[t + 1] in [update(path[t], m) for m in steps] for t in range(60))


def test_a_target_that_rounding_does_not_decide_is_hit_as_with_fractions():
    def law(kind):
        queue = ll.UpdateChain(lambda w, m: max(0, w + m), [kind("-0.7"), kind("0.4")])
        times = queue.passage_times(0, lambda w: w > 1.25, runs=50, horizon=99, rng=0)
        return [*queue.first_passage(0, lambda w: w > 1.25, 12), *times]

    assert law(float) == law(F)


@given(graphs())
def test_the_views_of_a_graph_are_collections(graph):
    graph.add_edges_from((v, v) for v in list(graph))
    walk, v = ll.random_walk(graph), next(iter(graph))
    assert walk.mean_hitting_times(graph[v]) == walk.mean_hitting_times(set(graph[v]))
    assert set(walk.mean_hitting_times(graph.nodes).values()) == {1}
    for view in (graph.nodes, graph.edges, graph[v]):
        jump = ll.UpdateChain(lambda x, move: move, view)
        assert jump.row(None) == {move: F(1, len(view)) for move in view}
        assert jump.first_passage(next(iter(view)), view, 1)[1] == 1


@given(st.sets(st.text("01.", max_size=4), min_size=2), st.sampled_from([str, lambda x: (x, 0)]))
def test_different_texts_are_different_states(texts, form):
    assert len(ll.random_walk(nx.cycle_graph(map(form, sorted(texts))))) == len(texts)


@given(st.data(), matrices())
def test_a_typed_order_is_not_in_doubt(data, P):
    chain = ll.MarkovChain(P, states=data.draw(st.permutations(range(len(P)))))
    first = [1] + [0] * (len(P) - 1)
    for start in (first, np.array(first), chain.distribution(0, first).array.copy()):
        assert chain.distribution(1, start).array.tolist() == list(P[0])
    assert ll.total_variation(chain.distribution(0, first), first) == 0


@given(st.permutations(range(4)))
def test_an_array_of_the_package_goes_back_in_and_so_does_its_copy(order):
    walk = ll.random_walk(nx.path_graph(order))
    pi = walk.stationary()
    assert all(map(walk.is_reversible, [pi.array, pi.array.copy(), np.asarray(pi), np.array(pi)]))


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([-1, 0, 1, 2, "a", 2.5])), min_size=1))
def test_pairs_can_be_moves(moves):
    row = ll.UpdateChain(lambda x, move: move, moves).row(None)
    assert row == {move: F(moves.count(move), len(moves)) for move in moves}


@pytest.mark.parametrize("power", range(50, 53))
def test_a_tiny_move_stays_if_the_row_leaves_room_for_it(power):
    e = 2.0**-power
    rows = [[0.7, 0.3 - e, e], [1, 0, 0], [0, 0, 1]]
    assert ll.MarkovChain(rows).hitting_probabilities(2)[0] == 1
    assert len(ll.CountableChain(lambda x: dict(enumerate(rows[x]))).markov_chain(0)) == 3


def test_what_rounding_leaves_of_zero_is_no_move_of_a_rule():
    assert len(ll.CountableChain(lambda x: {0: 0.7, 1: 0.3, 2: 1 - 0.7 - 0.3}).markov_chain(0)) == 2


@given(matrices(), st.data())
def test_the_mixing_time_from_a_start_is_that_of_the_distances(P, data):
    chain, n = ll.MarkovChain(P), len(P)
    weights = np.array(data.draw(st.lists(st.integers(0, 2), min_size=n, max_size=n).filter(any)))
    start, A = weights / weights.sum(), np.array(P, float)
    if len(chain.markov_chain(*np.flatnonzero(weights)).stationary_distributions()) == 1:
        pi = start @ np.linalg.matrix_power((A + np.eye(n)) / 2, 2**14)
        laws = (start @ np.linalg.matrix_power(A, t) for t in range(400))
        time = next(
            (t for t, mu in enumerate(laws) if abs(mu - pi).sum() <= 0.2 * math.e), math.inf
        )
        assert chain.mixing_time(0.1 * math.e, start) == time


def test_a_bishop_mixes_on_its_own_color():
    squares = list(nx.grid_2d_graph(8, 8))
    board = nx.Graph(
        (a, b) for a in squares for b in squares if 0 < abs(a[0] - b[0]) == abs(a[1] - b[1])
    )
    own = ll.random_walk(board.subgraph(nx.node_connected_component(board, (0, 0))).copy())
    assert ll.random_walk(board).mixing_time(start=(0, 0)) == own.mixing_time(start=(0, 0)) == 4
    assert ll.random_walk(nx.cycle_graph(6)).mixing_time(start={0: "1/2", 1: "1/2"}) == 2


def test_the_best_coupling_of_rows_with_tiny_tails():
    copies = np.arange(81)
    chain = ll.MarkovChain(binom.pmf(copies, 80, copies[:, None] / 80))
    best = ll.Coupling.best(chain, lambda x, y: abs(x - y))
    assert best.contraction(lambda x, y: abs(x - y), [(1, 2)]).factor == pytest.approx(1)  # Fair.


def test_a_matrix_from_matlab():
    savemat(file := io.BytesIO(), {"P": np.array([[0.0, 1], [1, 0]])})
    file.seek(0)
    assert ll.MarkovChain(loadmat(file)["P"]).simulate(3, 0).tolist() == [0, 1, 0, 1]


@pytest.mark.slow
def test_a_damaged_cache_of_compiled_code_changes_nothing(tmp_path):
    code = (
        "import lecturelib; print(lecturelib.MarkovChain([[0, 1], [1, 0]]).simulate(1e6, 0).sum())"
    )
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for _ in range(2):
        assert subprocess.check_output([sys.executable, "-c", code], env=env).strip() == b"500000"
        assert [file.write_bytes(b"") for file in tmp_path.rglob("*.nb[ic]")]


@pytest.mark.parametrize(
    "text",
    [
        "from,a,b\na,9,1\n,,\nb,5,5\n,,",
        "from,a,,b,\na,9,,1,\nb,5,,5,",
        ",from,a,b\n,a,9,1\n,b,5,5",
        ",a,b\na,9,1\nb,5,5",
    ],
)
@pytest.mark.parametrize("index", [None, 0])
def test_empty_rows_and_columns_of_a_table_are_no_states(text, index):
    chain = ll.MarkovChain(pd.read_csv(io.StringIO(text), index_col=index), normalize=True)
    assert chain.stationary() == pytest.approx({"a": 5 / 6, "b": 1 / 6})


@pytest.mark.parametrize("steps", [2000, 2001, 20_000])
def test_runs_that_share_a_period_get_a_bar(steps):
    urn = ll.CountableChain(lambda k: [(k - 1, F(k, 4)), (k + 1, F(4 - k, 4))])
    found = ll.estimate([urn.simulate(steps, 0, rng=seed) == 2 for seed in range(4)])
    assert abs(found.mean - 3 / 8) < 3 * found.standard_error < 0.1


@pytest.mark.filterwarnings("ignore:No error bar")
@pytest.mark.parametrize(("rho", "shape"), [(0.9, (100, 200)), (0, (50,)), (0.9, (4, 500))])
def test_short_healthy_runs_get_an_honest_bar(rho, shape):
    bars = [e for e in map(ll.estimate, autoregressive(rho, 150, *shape)) if not e.doubt]
    assert len(bars) > 0.93 * 150
    assert np.mean([abs(e.mean) < 2 * e.standard_error for e in bars]) > 0.9


def test_many_short_runs_with_a_burn_in_get_none():
    runs = autoregressive(0.9, 100, 200) + 6 * 0.9 ** np.arange(200)
    with pytest.warns(RuntimeWarning, match="burn-in"):
        assert ll.estimate(runs).standard_error == math.inf


def test_a_pivot_table_may_have_numbers_for_all_its_names():
    before, after = pd.Series(list("1212"), name="2020"), pd.Series(list("2121"), name="2021")
    assert ll.MarkovChain(pd.crosstab(before, after), normalize=True)["1", "2"] == 1


def test_a_rule_s_numpy_integers_do_not_overflow():
    chain = ll.CountableChain(lambda x: {np.int8(100): 0.5, np.int8(-100): 0.5})
    assert chain.drift(lambda x: x * x, 0) == 10_000
    assert chain.simulate(20, 100, record=lambda x: x * x, rng=0).tolist() == [10_000] * 21
