"""Chains too large to solve or to diagonalize, and eigenvalues that rounding spoils."""

import math

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import eigsh

from lecturelib import MarkovChain, random_walk
from tests.package.finite.chains import scattered


def with_known_law(n, seed):
    """Random flows along five permutations. What leaves a state also enters it, so pi is known."""
    rng = np.random.default_rng(seed)
    moves = [sparse.coo_array((np.full(n, k), (range(n), rng.permutation(n)))) for k in range(1, 6)]
    flows = sum(moves) + sparse.diags_array(rng.uniform(0, 9, n))
    return flows, flows.sum(axis=1) / flows.sum()


def test_a_tangled_chain_is_run_to_its_limit():
    flows, pi = with_known_law(20_000, seed=0)
    chain, law = MarkovChain(flows, normalize=True), np.eye(1, 20_000)[0]
    assert np.abs(np.asarray(chain.stationary()) - pi).sum() < 1e-12
    for distance in chain.tv_distances(50, 0):
        assert distance == pytest.approx(np.abs(law - pi).sum() / 2, abs=1e-12)
        law = law / flows.sum(axis=1) @ flows


def test_each_closed_class_is_run_to_its_own():
    (one, pi), (other, nu) = with_known_law(20_000, seed=1), with_known_law(50, seed=2)
    chain = MarkovChain(sparse.block_diag([one, other]), normalize=True)
    first, second = map(np.asarray, chain.stationary_distributions())
    assert np.abs(first - np.append(pi, 0 * nu)).sum() < 1e-12
    assert np.abs(second - np.append(0 * pi, nu)).sum() < 1e-12


@pytest.mark.slow
def test_a_nearly_split_chain_is_refused_though_its_residual_is_tiny():
    P = sparse.block_diag([scattered(20_000, seed) for seed in (0, 1)]).tolil()
    P[0, 20_000], P[20_000, 0] = 1e-13, 9e-13
    with pytest.raises(ValueError, match="past the limit"):
        MarkovChain(P, normalize=True).stationary()


@pytest.mark.parametrize(("n", "lazy"), [(6_001, True), (6_001, False)])
def test_the_gap_of_a_long_cycle(n, lazy):
    walk = random_walk(nx.cycle_graph(n))
    # The eigenvalues are cos(2πk/n). Without laziness, the one nearest -1 decides.
    gap = (1 - math.cos(2 * math.pi / n)) / 2 if lazy else 1 - math.cos(math.pi / n)
    assert (walk.lazy() if lazy else walk).absolute_gap() == pytest.approx(gap, rel=1e-7)


def test_the_gap_of_a_large_grid():
    graph = nx.grid_2d_graph(100, 100)
    laplacian = nx.normalized_laplacian_matrix(graph).tocsc()  # Similar to I - P.
    second = max(eigsh(laplacian, k=2, sigma=-1e-3, v0=np.arange(10_000.0))[0])
    assert random_walk(graph).lazy().absolute_gap() == pytest.approx(second / 2, rel=1e-7)


@pytest.mark.parametrize("n", [10, 100])
@pytest.mark.parametrize("method", [MarkovChain.absolute_gap, MarkovChain.eigenvalues])
def test_ill_conditioned_eigenvalues_come_with_a_warning(n, method):
    # After n steps a streak has forgotten its start, so every eigenvalue but one is 0.
    streak = MarkovChain({i: {0: "1/10", min(i + 1, n): "9/10"} for i in range(n + 1)})
    with pytest.warns(RuntimeWarning, match="cannot be trusted") as caught:
        method(streak)
    assert caught[0].filename == __file__


def test_the_gap_of_a_large_random_graph():
    graph = nx.random_regular_graph(3, 20_000, seed=0)
    second = min(eigsh(nx.adjacency_matrix(graph) / 3, k=2, which="LA", v0=np.arange(20_000.0))[0])
    assert random_walk(graph).spectral_gap() == pytest.approx(1 - second, rel=1e-10)


def test_a_tangled_chain_has_its_mean_return_times():
    flows, pi = with_known_law(30_000, seed=3)
    assert MarkovChain(flows, normalize=True).mean_hitting_times(7)[7] == pytest.approx(
        1 / pi[7], rel=1e-11
    )


@pytest.mark.parametrize("shape", [(60, 60), (15, 15, 15)])
def test_a_walk_in_a_box_is_a_fair_game(shape):
    walk, last = random_walk(nx.grid_graph(shape)).to_float(), shape[0] - 1
    h = walk.hitting_probabilities(lambda x: x[0] == last, avoid=lambda x: x[0] == 0, from_time=0)
    assert h == pytest.approx({x: x[0] / last for x in walk.states}, rel=1e-11)
