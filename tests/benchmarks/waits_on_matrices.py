"""Waits on a listed chain. Both sides start from the same SciPy matrix, and keep nothing."""

from bisect import bisect
from collections import defaultdict
from random import random

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import eigs, eigsh, matrix_power, spsolve

import lecturelib as ll
from lecturelib import MarkovChain
from tests.benchmarks import inputs
from tests.benchmarks.inputs import grid, tandem, walk
from tests.benchmarks.waits import LOOP, job


def laplacian(P):
    return (sparse.eye_array(P.shape[0]) - P).tocsc()


def pi_of(P):
    pi = np.append(1, spsolve(laplacian(P)[1:, 1:].T, P[[0], 1:].toarray()[0]))
    return pi / pi.sum()


def second_eigenpair(P):
    values, vectors = eigsh(P.sqrt() * P.T.sqrt(), k=2, which="LA")
    return 1 - values[0], vectors[:, 0]


@job("`spectral_gap`, random cubic graph, {:,} states", "`eigsh`", 2_000, 20_000)
def gap_of_an_expander(n):
    P = walk(nx.random_regular_graph(3, n, seed=0))
    return lambda: MarkovChain(P).spectral_gap(), lambda: second_eigenpair(P)[0]


@job("`absolute_gap`, lazy walk on a grid, {:,} states", "`eigsh`", 2_500, 25_600)
def gap_of_a_grid(n):
    P = MarkovChain(grid(n)).lazy().to_sparse()
    return lambda: MarkovChain(P).absolute_gap(), lambda: second_eigenpair(P)[0]


@job("`sweep_cut`, two clusters, {:,} states", "`eigsh` and NumPy", 3_000, 30_000, within=0.01)
def sweep(n):
    graph = nx.disjoint_union(*(nx.random_regular_graph(4, n // 2, seed=k) for k in (0, 1)))
    graph.add_edges_from((k, n - 1 - k) for k in range(n // 100))
    P, degrees = walk(graph), np.array([d for _, d in graph.degree])

    def theirs():
        order = np.argsort(second_eigenpair(P)[1] / np.sqrt(degrees))
        x, y = np.argsort(order)[np.array(P.nonzero())]
        cut, mass = np.bincount(x, np.sign(y - x)).cumsum()[:-1], degrees[order].cumsum()[:-1]
        return 1 + np.argmin(cut / np.minimum(mass, degrees.sum() - mass))

    return lambda: len(MarkovChain(P).sweep_cut()), theirs


@job("`eigenvalues`, reversible, {:,} states", "`eigvalsh`", 900, 2_916)
def spectrum(n):
    P = grid(n)
    return (
        lambda: np.sort(MarkovChain(P).eigenvalues().real),
        lambda: np.linalg.eigvalsh((P.sqrt() * P.T.sqrt()).toarray()),
    )


@job("`mean_hitting_times`, cubic grid, {:,} states", "`spsolve`", 1_000, 10_648)
def hitting_in_space(n):
    P = grid(n, 3)
    return (
        lambda: MarkovChain(P).mean_hitting_times(0).array[1:],
        lambda: spsolve(laplacian(P)[1:, 1:], np.ones(n - 1)),
    )


@job("`hitting_probabilities`, square grid, {:,} states", "`spsolve`", 10_000, 102_400)
def hitting_in_the_plane(n):
    P = grid(n)
    return (
        lambda: MarkovChain(P).hitting_probabilities(0, avoid=n - 1).array[1:-1],
        lambda: spsolve(laplacian(P)[1:-1, 1:-1], P[1:-1, [0]].toarray()[:, 0]),
    )


@job("`stationary`, two queues in a row, {:,} states", "`spsolve`", 10_000, 102_400)
def queues(n):
    P = tandem(n)
    return lambda: MarkovChain(P).stationary().array, lambda: pi_of(P)


@job("`asymptotic_variance`, two queues in a row, {:,} states", "`spsolve`", 2_500, 25_600)
def variance(n):
    P, f = tandem(n), np.arange(n) / n

    def theirs():
        centered = f - (pi := pi_of(P)) @ f
        g = np.append(0, spsolve(laplacian(P)[1:, 1:], centered[1:]))
        return pi @ (centered * (2 * g - centered))

    return lambda: MarkovChain(P).asymptotic_variance(f), theirs


def by_squaring(P, laws):
    pi, powers, t = pi_of(P), [P.toarray()], 0

    def is_far(rows):
        return abs(rows - pi).sum(axis=1).max() > 1 / 2

    while is_far(powers[-1] if len(laws) > 1 else laws @ powers[-1]):
        powers.append(powers[-1] @ powers[-1])
    for k in reversed(range(len(powers) - 1)):
        if is_far(later := laws @ powers[k]):
            t, laws = t + 2**k, later
    return t + 1


@job("`mixing_time`, lazy cycle, {:,} states", "squaring in NumPy", 300, 950)
def mixing(n):
    P = MarkovChain(walk(nx.cycle_graph(n))).lazy().to_sparse()
    return lambda: MarkovChain(P).mixing_time(), lambda: by_squaring(P, np.eye(n))


@job("`mixing_time` from a start, Ising on 3 × 3 at β = {}", "squaring in NumPy", 1, 2, within=1e-3)
def mixing_from(beta):
    P = ll.ising(nx.grid_2d_graph(3, 3), beta).markov_chain().to_sparse()
    return lambda: MarkovChain(P).mixing_time(start=0), lambda: by_squaring(P, np.eye(1, 512))


def laws(P, steps):
    mu, transposed = np.eye(1, P.shape[0])[0], P.T.tocsr()
    for _ in range(steps):
        yield (mu := transposed @ mu)


@job("`tv_distances` from a start, 10,000 states, {:,} steps", LOOP, 1_000, 10_000)
def distances(steps):
    P = MarkovChain(grid(10_000)).lazy().to_sparse()

    def theirs():
        pi = pi_of(P)
        return [abs(mu - pi).sum() / 2 for mu in laws(P, steps)]

    return lambda: MarkovChain(P).tv_distances(steps, 0)[1:], theirs


@job("`distribution`, 10,000 states, {:,} steps", LOOP, 1_000, 10_000)
def distribution(steps):
    P = grid(10_000)
    return lambda: MarkovChain(P).distribution(steps, 0)[0], lambda: [
        mu[0] for mu in laws(P, steps)
    ][-1]


@job("`first_passage`, 10,000 states, {:,} steps", LOOP, 1_000, 10_000)
def passage(steps):
    P = grid(10_000)
    stopped = sparse.diags_array(1.0 * (np.arange(10_000) != 505)) @ P
    return (
        lambda: MarkovChain(P).first_passage(0, 505, steps)[1:],
        lambda: [mu[505] for mu in laws(stopped, steps)],
    )


@job("`power`, dense, {:,} states, 100 steps", "`matrix_power`", 500, 1_500)
def power(n):
    P = inputs.dense(n)
    return lambda: MarkovChain(P).power(100)[0, 1], lambda: np.linalg.matrix_power(P, 100)[0, 1]


@job("`passage_times`, grid of 100 states, {:,} runs", LOOP, 1_000, 10_000, within=0.15)
def runs_on_a_matrix(runs):
    P = grid(100)

    def theirs():
        rows, steps = [(r.indices.tolist(), r.data.cumsum()[:-1].tolist()) for r in P.tocsr()], 0
        for _ in range(runs):
            x = 0
            while x != 99:
                ends, cuts = rows[x]
                x, steps = ends[bisect(cuts, random())], steps + 1
        return steps

    return (
        lambda: MarkovChain(P).passage_times(0, 99, runs=runs, horizon=10**6, rng=0).sum(),
        theirs,
    )


@job("`classes`, a sparse chain of {:,} states", "`connected_components`", 100_000, 1_000_000)
def classes(n):
    P = inputs.sparse(n)

    def theirs():
        count, which = connected_components(P, connection="strong")
        members, depth = (
            defaultdict(list),
            sparse.csgraph.shortest_path(P, unweighted=True, indices=0),
        )
        for x, c in enumerate(which.tolist()):
            members[c].append(x)
        x, y = P.nonzero()
        kept = (which[x] == which[0]) & (which[y] == which[0])
        return count * np.gcd.reduce((depth[x[kept]] + 1 - depth[y[kept]]).astype(int))

    return lambda: len(MarkovChain(P).classes()), theirs


@job("`expected_visits`, a square grid with a trap, {:,} states", "`spsolve`", 6_400, 62_500)
def visits(n):
    P = trapped(grid(n), [0])
    return (
        lambda: MarkovChain(P).expected_visits(n - 1).array[1:],
        lambda: spsolve(laplacian(P)[1:, 1:], np.eye(1, n - 1, n - 2)[0]),
    )


def trapped(P, traps):
    stays = 1.0 * np.isin(np.arange(P.shape[0]), traps)
    return (sparse.diags_array(1 - stays) @ P + sparse.diags_array(stays)).tocsr()


@job("`stationary_distributions`, {} closed classes of 400 states", "`spsolve`", 10, 100)
def mixtures(count):
    P = sparse.block_diag([tandem(400)] * count, "csr")

    def theirs():
        (_, which), (x, y) = connected_components(P, connection="strong"), P.nonzero()
        closed = np.setdiff1d(which, which[x[which[x] != which[y]]])
        found = np.zeros((len(closed), P.shape[0]))
        for pi, c in zip(found, closed, strict=True):
            members = np.flatnonzero(which == c)
            pi[members] = pi_of(P[members][:, members])
        return max(pi[0] for pi in [dict(enumerate(pi.tolist())) for pi in found])

    return lambda: max(pi[0] for pi in MarkovChain(P).stationary_distributions()), theirs


@job("`eigenvalues`, not reversible, {:,} states", "`eigvals`, twice", 350, 750)
def complex_spectrum(n):
    P = inputs.dense(n)

    def theirs():
        """It makes the same check, that the last digits of P do not matter."""
        noise = np.random.default_rng(0).uniform(-1e-13, 1e-13, P.shape)
        first, second = (np.sort(abs(np.linalg.eigvals(A))) for A in (P, P * (1 + noise)))
        assert abs(first - second).max() < 1e-5
        return first

    return lambda: np.sort(abs(MarkovChain(P).eigenvalues())), theirs


@job("`absolute_gap`, two queues in a row, {:,} states", "`eigs`", 400, 900)
def gap_of_queues(n):
    P = tandem(n)
    return (
        lambda: MarkovChain(P).absolute_gap(),
        lambda: 1 - np.sort(abs(eigs(P, k=6, v0=np.arange(n), return_eigenvectors=False)))[-2],
    )


@job("`tv_distances` from the worst start, {:,} states, 100 steps", LOOP, 324, 1_024)
def worst_distances(n):
    P = MarkovChain(grid(n)).lazy().to_sparse()

    def theirs():
        pi, rows = pi_of(P), np.eye(n)
        return [abs((rows := P @ rows) - pi).sum(axis=1).max() / 2 for _ in range(100)]

    return lambda: MarkovChain(P).tv_distances(100)[1:], theirs


@job("`power`, a grid of {:,} states, 10 steps", "SciPy's `matrix_power`", 1_444, 14_400)
def sparse_power(n):
    P = grid(n)
    return lambda: MarkovChain(P).power(10)[0, 0], lambda: matrix_power(P, 10)[0, 0]


@job("`lazy`, a sparse chain of {:,} states", "SciPy", 100_000, 1_000_000)
def slowing(n):
    chain = MarkovChain(P := inputs.sparse(n))
    return lambda: chain.lazy()[0, 0], lambda: ((P + sparse.eye_array(n)) / 2)[0, 0]
