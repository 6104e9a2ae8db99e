import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturelib import ColoringChain
from lecturelib.coloring._stepping import _steps_left
from tests.package.coloring import brute

# For each q, the mixing times at 1/4 and 1/100.
TIMES = {
    "K2": {3: (6, 24), 4: (5, 16), 5: (4, 13), 6: (4, 11)},
    "P3": {3: (19, 77), 4: (10, 37), 5: (8, 27), 7: (7, 21), 9: (7, 19)},
    "triangle": {4: (16, 53), 5: (11, 34), 7: (9, 24), 9: (8, 21)},
    "C4": {3: (33, 140), 4: (20, 75), 5: (15, 51), 7: (12, 36), 9: (11, 30)},
    "C5": {4: (27, 88), 5: (20, 60), 9: (15, 38)},
}


@pytest.mark.parametrize(("name", "q"), [(name, q) for name in TIMES for q in TIMES[name]])
def test_known_mixing_times(name, q):
    chain = ColoringChain(brute.NAMED[name], q)
    assert (chain.mixing_time(), chain.mixing_time(0.01)) == TIMES[name][q]


@pytest.mark.parametrize(
    ("name", "q", "classes"),
    [("K2", 2, 2), ("triangle", 3, 6), ("C4", 2, 2), ("C5", 3, 2), ("petersen", 3, 60)],
)
def test_a_chain_that_splits_never_mixes(name, q, classes):
    chain = ColoringChain(brute.NAMED[name], q)
    assert chain.mixing_time() == math.inf
    assert len(chain.markov_chain().classes()) == classes
    assert chain.tv_distances(500)[-1] == pytest.approx(1 - 1 / classes)


@pytest.mark.parametrize(
    ("name", "q", "gap"),
    [("P3", 3, 0.053984785629), ("C4", 5, 0.08435606966), ("C5", 4, 0.051324961184)],
)
def test_known_gaps(name, q, gap):
    chain = ColoringChain(brute.NAMED[name], q)
    assert chain.markov_chain().absolute_gap() == pytest.approx(gap, abs=1e-10)
    # Far below the rounding error of a probability, the distance still shrinks by 1 − gap a step.
    *_, before, after = chain.tv_distances(3000)
    assert before < 1e-60
    assert 1 - after / before == pytest.approx(gap, abs=1e-9)


@settings(max_examples=40)
@given(brute.graphs(), st.integers(1, 2))
def test_the_chain_matches_its_definition(graph, spare):
    q = brute.max_degree(graph) + spare
    chain = ColoringChain(graph, q).markov_chain()
    assert list(chain.states) == brute.colorings(graph, q)
    assert chain.is_exact
    assert np.array_equal(chain.matrix.astype(float), brute.matrix(graph, q))
    assert chain.is_reversible(brute.uniform(chain.states))
    assert chain.is_irreducible() or spare == 1


def _distances(graph, q, steps):
    """The distance at each time from each start."""
    matrix = brute.matrix(graph, q)
    powers = (np.linalg.matrix_power(matrix, t) for t in range(steps + 1))
    return np.array([np.abs(power - 1 / len(matrix)).sum(axis=1) / 2 for power in powers])


@settings(max_examples=40)
@given(brute.graphs(), st.integers(1, 2), st.data())
def test_distances_match_matrix_powers(graph, spare, data):
    q = brute.max_degree(graph) + spare
    chain, expected = ColoringChain(graph, q), _distances(graph, q, 6)
    i, start = data.draw(st.sampled_from(list(enumerate(brute.colorings(graph, q)))))
    assert chain.tv_distances(6) == pytest.approx(expected.max(axis=1))
    assert chain.tv_distances(6, start) == pytest.approx(expected[:, i])


@pytest.mark.parametrize(
    ("graph", "q"), [(nx.star_graph(4), 5), (nx.bull_graph(), 5), (nx.cycle_graph(6), 4)]
)
def test_symmetries_lose_no_start(graph, q):
    matrix = brute.matrix(graph, q)
    expected = np.abs(np.linalg.matrix_power(matrix, 16) - 1 / len(matrix)).sum(axis=1).max() / 2
    assert ColoringChain(graph, q).tv_distances(16)[-1] == pytest.approx(expected)


@pytest.mark.parametrize("t", [0, 1, 5, 12])
def test_a_tie_is_settled_exactly(t):
    graph, states = nx.path_graph(3), brute.colorings(nx.path_graph(3), 3)
    laws = (brute.law(graph, 3, x, t) for x in states)
    tie = max(sum(abs(law.get(y, 0) - Fraction(1, 12)) for y in states) / 2 for law in laws)
    assert ColoringChain(graph, 3).mixing_time(tie) == t
    assert ColoringChain(graph, 3).mixing_time(tie - Fraction(1, 10**40)) == t + 1


@pytest.mark.parametrize("q", [3, 7, 10, 49])
def test_one_vertex_mixes_in_one_step(q):
    assert ColoringChain(nx.empty_graph(1), q).mixing_time(1e-100) == 1


@pytest.mark.parametrize("eps", [0.25, 1e-6])
def test_the_forecast_of_the_work_never_overshoots(eps):
    matrix = brute.matrix(nx.star_graph(4), 3)
    excess = [np.eye(len(matrix))[0] - 1 / len(matrix)]
    while np.abs(excess[-1]).sum() / 2 > eps:
        excess.append(excess[-1] @ matrix)
    ends = [t + _steps_left(*excess[t - 1 : t + 1], eps) for t in range(1, len(excess))]
    assert max(ends) == len(excess) - 1


def test_a_hundred_thousand_colorings():
    # Without edges, the law of a coloring depends only on how many vertices have their first color.
    n, q = 5, 10
    lumped = np.zeros((n + 1, n + 1))
    for k in range(n):
        lumped[k, k + 1], lumped[k + 1, k] = (n - k) / (n * q), (k + 1) * (q - 1) / (n * q)
    lumped += np.diag(1 - lumped.sum(axis=1))
    binomial = [math.comb(n, k) * (q - 1) ** (n - k) / q**n for k in range(n + 1)]
    tv = [np.abs(np.linalg.matrix_power(lumped, t)[n] - binomial).sum() / 2 for t in range(50)]
    assert ColoringChain(nx.empty_graph(n), q).mixing_time() == np.argmax(np.array(tv) <= 0.25)


def test_no_colorings_no_chain():
    chain = ColoringChain(nx.complete_graph(3), 2)
    for method in (chain.markov_chain, chain.mixing_time, lambda: chain.tv_distances(1)):
        with pytest.raises(ValueError, match="no proper coloring with q = 2"):
            method()


@pytest.mark.parametrize(
    ("graph", "q", "work"),
    [
        (nx.cycle_graph(5), 13, ColoringChain.mixing_time),
        (nx.path_graph(16), 3, ColoringChain.mixing_time),
        (nx.star_graph(15), 3, ColoringChain.mixing_time),
        (nx.path_graph(2), 300, ColoringChain.markov_chain),
        (nx.path_graph(2), 3, lambda chain: chain.tv_distances(10**12)),
        (nx.path_graph(2), 3, lambda chain: chain.mixing_time("1e-400")),
    ],
)
def test_too_much_is_refused(graph, q, work):
    with pytest.raises(ValueError, match=r"past the limit.*Use \."):
        work(ColoringChain(graph, q))


@pytest.mark.parametrize("eps", [0.5, 0.25, 0.01, 1e-4])
@pytest.mark.parametrize(
    ("graph", "q"), [(nx.path_graph(7), 3), (nx.bull_graph(), 4), (nx.lollipop_graph(3, 2), 4)]
)
def test_no_slow_start_is_passed_over(graph, q, eps):
    t, matrix = ColoringChain(graph, q).mixing_time(eps), brute.matrix(graph, q)
    gaps = (np.linalg.matrix_power(matrix, s) - 1 / len(matrix) for s in (t - 1, t))
    before, after = (np.abs(gap).sum(axis=1).max() / 2 for gap in gaps)
    assert after <= eps < before
