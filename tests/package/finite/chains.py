"""Chains, strategies and slow but plain answers that the tests share."""

from fractions import Fraction as F

import networkx as nx
import numpy as np
from hypothesis import strategies as st
from scipy import sparse, stats

from lecturelib import MarkovChain


def reflecting(n, p):
    """The walk on 0..n-1 that goes up with probability p, and stays instead of leaving."""
    rows = {i: {} for i in range(n)}
    for i in range(n):
        rows[i][min(i + 1, n - 1)] = p
        rows[i][max(i - 1, 0)] = 1 - p
    return rows


def shuffled(rows, seed=0):
    """The same chain, with its states in a random order."""
    return MarkovChain(rows, np.random.default_rng(seed).permutation(list(rows)))


def scattered(n, seed=0):
    """A sparse matrix with five moves from each state, one of which makes it irreducible."""
    rng = np.random.default_rng(seed)
    targets = rng.integers(n, size=(n, 5))
    targets[:, 0] = (np.arange(n) + 1) % n
    places = (np.repeat(np.arange(n), 5), targets.ravel())
    return sparse.coo_array((rng.dirichlet(np.ones(5), n).ravel(), places), shape=(n, n))


@st.composite
def matrices(draw, irreducible=False, weights=(0, 0, 0, 1, 1, 2, 5)):
    """Rows of Fractions, with many zeros."""
    n = draw(st.integers(1, 6))
    rows = [draw(st.lists(st.sampled_from(weights), min_size=n, max_size=n)) for _ in range(n)]
    for i, row in enumerate(rows):
        if irreducible or not any(row):
            row[(i + 1) % n] += weights[-1]
    return [[F(w) / sum(row) for w in row] for row in rows]


@st.composite
def graphs(draw, connected=False):
    """Graphs that may have loops and isolated vertices."""
    n = draw(st.integers(1, 6))
    graph = nx.path_graph(n) if connected else nx.empty_graph(n)
    vertex = st.integers(0, n - 1)
    graph.add_edges_from(draw(st.lists(st.tuples(vertex, vertex), max_size=10)))
    return graph


def worst_distance(rows, pi, t):
    power = np.linalg.matrix_power(np.array(rows, dtype=object), t)
    return max(sum(abs(row - pi)) / 2 for row in power)


def assert_close(found, expected, rtol=1e-12):
    """Entry by entry, relative to each, down to where floats run out."""
    found, expected = np.asarray(found, dtype=float), np.asarray(expected, dtype=float)
    np.testing.assert_allclose(found, expected, rtol=rtol, atol=1e-305, equal_nan=False)


def assert_fits(counts, law):
    """A chi-square test, after checking that nothing impossible happened."""
    counts, law = np.asarray(counts), np.asarray(law, dtype=float)
    assert not counts[law == 0].any()
    assert stats.chisquare(counts[law > 0], counts.sum() * law[law > 0]).pvalue > 1e-4


def with_a_rare_state(P):
    """A chain in which state 0 is so seldom entered that no iteration can prove its answer."""
    rarely = np.r_[1e-30, np.ones(P.shape[0] - 1)]
    return MarkovChain(P @ sparse.diags_array(rarely), normalize=True)
