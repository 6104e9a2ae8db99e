"""Each bound, beside the exact value, on small chains of every sort."""

import math
from fractions import Fraction as F
from itertools import combinations, pairwise, product

import mpmath
import networkx as nx
import numpy as np
import pytest

import lecturelib as ll

SEEDS = range(6)


def drawn(seed, count=50):
    """Matrices that may be reducible, periodic or irreversible, with exact or float chains."""
    rng = np.random.default_rng(seed)
    for k in range(count):
        n = int(rng.integers(2, 7))
        W = rng.integers(1, 5, (n, n)) * (rng.random((n, n)) < rng.choice([0.3, 0.6, 1]))
        W = W + W.T if k % 3 else W
        W = W * (np.add.outer(range(n), range(n)) % 2) if k % 5 == 0 else W
        W = W + np.diag(W.sum(axis=1) == 0)
        chain = ll.MarkovChain(W, normalize=True)
        yield W / W.sum(axis=1, keepdims=True), chain.to_float() if k % 2 else chain, rng


def gap_of(P):
    """None unless the chain is irreducible and reversible."""
    if not nx.is_strongly_connected(nx.DiGraph(P)):
        return None
    pi = np.linalg.matrix_power((P + np.eye(len(P))) / 2, 4096)[0]
    flows = pi[:, None] * P
    return 1 - np.sort(np.linalg.eigvals(P).real)[-2] if np.allclose(flows, flows.T) else None


def mixing_time(P, eps):
    """By brute force, or inf if the rows still differ after 3,000 steps."""
    limit = np.linalg.matrix_power(P, 3001)[0]
    powers = (np.linalg.matrix_power(P, t) for t in range(3000))
    is_mixed = abs(np.linalg.matrix_power(P, 3000) - limit).max() < 1e-6
    return (
        next(t for t, A in enumerate(powers) if abs(A - limit).sum(1).max() <= 2 * eps + 1e-9)
        if is_mixed
        else math.inf
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_gap_lies_between_its_two_bounds(seed):
    for P, chain, rng in drawn(seed):
        f, graph = rng.permutation(len(P)).tolist(), nx.DiGraph(P)

        def path(x, y, graph=graph):
            return nx.shortest_path(graph, x, y)

        if (gap := gap_of(P)) is None:
            for bound in (
                lambda c=chain, f=f: c.rayleigh_quotient(f),
                lambda c=chain: c.congestion(path),
            ):
                with pytest.raises(ValueError, match=r"\d -> \d|\d is transient|\d cannot reach"):
                    bound()
            continue
        pi, load = np.asarray(chain.stationary()), np.zeros_like(P)
        for x, y in product(range(len(P)), repeat=2):
            for edge in pairwise(path(x, y)):
                load[edge] += pi[x] * pi[y] * (len(path(x, y)) - 1)
        ratios = load / np.where(P > 0, pi[:, None] * P, 1)
        found, quotient = chain.congestion(path), chain.rayleigh_quotient(f)
        assert found.ratio == pytest.approx(ratios.max()) == ratios[found.edge]
        assert quotient == pytest.approx((pi * f) @ (f - P @ f) / np.cov(f, aweights=pi, ddof=0))
        assert 1 / found.ratio - 1e-12 <= gap <= quotient + 1e-12
        assert type(found.ratio) is type(quotient) is (F if chain.is_exact else float)
        assert chain.spectral_gap() == pytest.approx(gap)


@pytest.mark.parametrize("seed", SEEDS)
def test_path_coupling_gives_a_true_bound_whenever_it_applies(seed):
    given = 0
    for P, chain, rng in drawn(seed):
        graph = nx.gnp_random_graph(len(P), 0.8, seed=int(rng.integers(99)))
        graph.add_edge(0, 1)
        nx.set_edge_attributes(graph, {e: int(rng.integers(1, 4)) for e in graph.edges}, "weight")
        d = nx.floyd_warshall_numpy(graph)
        best = ll.Coupling.best(chain, lambda x, y, d=d: int(min(d[x, y], 99)))
        means = {e: sum(p * min(d[z], 99) for z, p in best.row(e).items()) for e in graph.edges}
        factor = max(means[x, y] / w for x, y, w in graph.edges(data="weight"))
        arguments = lambda x, y, g=graph: g[x][y]["weight"], graph.edges, 0.1
        if factor > 1 - 1e-9 or not nx.is_connected(graph):
            with pytest.raises(ValueError, match=r"does not contract|in no pair|No path"):
                best.mixing_bound(*arguments)
            continue
        theorem = math.log(d.max() / d[d > 0].min() / 0.1) / (1 - factor)
        assert mixing_time(P, 0.1) <= best.mixing_bound(*arguments) == math.ceil(theorem)
        given += 1
    assert given >= 5


def test_a_distance_that_is_too_short_off_the_edges_proves_nothing():
    # Copies side by side jump 2 apart, which a careless distance calls 0.
    doubling = ll.UpdateChain(lambda x, _: 2 * x % 5, [0]).coupling()
    edges, careless = list(nx.cycle_graph(5).edges), lambda x, y: abs(x - y) in (1, 4)
    assert doubling.contraction(careless, edges).factor == 0
    with pytest.raises(ValueError, match="by 2"):
        doubling.mixing_bound(careless, edges)


def test_a_factor_of_1_but_for_rounding_is_no_contraction():
    for n in range(3, 12):
        turn = ll.UpdateChain(lambda x, k, n=n: (x + k) % n, dict.fromkeys(range(10), 0.1))
        with pytest.raises(ValueError, match="does not contract"):
            turn.coupling().mixing_bound(lambda x, y: 0.1, nx.cycle_graph(n).edges)


@pytest.mark.parametrize("chance", [F(1, 6), 1 / 6])
@pytest.mark.parametrize(
    "lengths",
    [(5e-324,) * 3, (1e308,) * 3, (10**400,) * 3, (1, 0.5, F(1, 3)), (F(1, 10**400), 1, 1)],
)
def test_only_the_proportions_of_the_lengths_matter(chance, lengths):
    # Whatever the lengths, a step on the cube closes an edge with the chance 1/3.
    moves = dict.fromkeys(product(range(3), (0, 1)), chance)
    cube = ll.UpdateChain(lambda x, move: (*x[: move[0]], move[1], *x[move[0] + 1 :]), moves)
    corners = product((0, 1), repeat=3)
    edges = {(x, (*x[:k], 1, *x[k + 1 :])): lengths[k] for x in corners for k in range(3)}
    L = sum(map(F, lengths)) / F(min(lengths))
    theorem = 3 * (math.log(4 * L.numerator) - math.log(L.denominator))
    assert cube.coupling().mixing_bound(lambda *edge: edges[edge], edges) == math.ceil(theorem)


def test_path_coupling_on_a_long_line():
    # Under these lengths x lies x² from 0. Two steps in three bring the copies together.
    chain = ll.UpdateChain(lambda x, stays: x * stays, [0, 0, 1])
    bound = chain.coupling().mixing_bound(lambda x, y: x + y, pairwise(range(700)))
    assert bound == math.ceil(math.log(4 * 699**2) / (2 / 3))


def test_the_colorings_need_every_assignment():
    chain = ll.ColoringChain(nx.complete_graph(3), 5)
    pairs = [p for p in combinations(product(range(5), repeat=3), 2) if ll.hamming(*p) == 1]

    def swap(x, y, move):
        (v, c), [w] = move, [w for w in range(3) if x[w] != y[w]]
        return move if v == w else (v, {x[w]: y[w], y[w]: x[w]}.get(c, c))

    assert chain.coupling(swap).mixing_bound(ll.hamming, pairs) == math.ceil(15 * math.log(12))
    with pytest.raises(ValueError, match="16/15"):
        chain.coupling(swap).mixing_bound(
            ll.hamming, [p for p in pairs if all(map(chain.is_proper, p))]
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_dobrushin_s_condition_by_brute_force(seed):
    rng, given = np.random.default_rng(seed), 0
    for k in range(25):
        q, graph = int(rng.integers(2, 4)), nx.gnp_random_graph(3, 0.7, seed=int(rng.integers(99)))
        A, b = rng.choice([0, 2, 3, 3, 4], (q, q)), rng.integers(1, 4, q)
        A = np.minimum(A, A.T) + np.eye(q, dtype=int) * (not np.minimum(A, A.T).any())
        system = ll.SpinSystem(graph, A / 7 if k % 2 else A, b)
        w = {
            (v, x): b * np.prod([A[x[u]] for u in graph[v]], axis=0)
            for v in graph
            for x in np.ndindex(q, q, q)
        }
        if not all(weights.any() for weights in w.values()):
            with pytest.raises(ValueError, match="not permissive: vertex"):
                system.mixing_bound()
            continue
        influence = np.zeros((3, 3))
        for (v, x), u, s in product(w, graph, range(q)):
            first, second = w[v, x], w[v, (*x[:u], s, *x[u + 1 :])]
            influence[u, v] = max(
                influence[u, v], abs(first / first.sum() - second / second.sum()).sum() / 2
            )
        total = influence.sum(axis=1).max()
        assert system.influence() == pytest.approx(total, abs=1e-12)
        if total > 1 - 1e-9:
            with pytest.raises(ValueError, match="condition fails: vertex"):
                system.mixing_bound()
            continue
        exact = mixing_time(np.asarray(system.markov_chain()), 0.25)
        assert exact <= system.mixing_bound() == math.ceil(3 / (1 - total) * math.log(12))
        given += 1
    assert given >= 5


def test_huge_weights_do_not_overflow():
    A = np.exp([[20, 19], [19, 20]])
    # With the other 38 neighbors split evenly, one neighbor moves the chance by tanh(1/2).
    assert ll.SpinSystem(nx.complete_graph(40), A).influence() == pytest.approx(39 * math.tanh(0.5))


def long_gap(chain):
    with mpmath.workdps(400):
        P = mpmath.matrix(np.asarray(chain).tolist())
        S = mpmath.matrix(len(chain))
        for x, y in product(range(len(chain)), repeat=2):
            S[x, y] = -mpmath.sqrt(P[x, y] * P[y, x]) if x != y else sum(P[x, :]) - P[x, x]
        return float(sorted(mpmath.eigsy(S, eigvals_only=True))[1])


@pytest.mark.parametrize(
    "logs",
    [
        [0, -38, 0, -45, 0],
        [0, -5, -1, -400, -3, -2],
        [-300, -600, 0, -20, -2, -9],
        [0, -19, 0],
        [-1, -15, 0, 0],
    ],
)
def test_a_tiny_gap_keeps_its_digits(logs):
    chain = ll.metropolis_chain(nx.path_graph(len(logs)), log_weights=logs)
    assert (
        chain.spectral_gap()
        == chain.absolute_gap()
        == pytest.approx(long_gap(chain), rel=1e-10, abs=0)
    )
    cuts = [chain.bottleneck_ratio(range(k)) for k in range(1, len(logs))]
    assert chain.bottleneck_ratio(chain.sweep_cut()) == pytest.approx(min(cuts), rel=1e-9, abs=0)


@pytest.mark.parametrize(("n", "beta"), [(8, 20), (6, 100), (9, 8), (4, 4)])
def test_the_gap_of_a_cold_magnet(n, beta):
    chain = ll.ising(nx.cycle_graph(n), beta).markov_chain()
    gap = 2 / (math.exp(4 * beta) + 1) / n  # (1 - tanh 2β) / n, by Glauber's solution.
    assert chain.spectral_gap() == pytest.approx(gap, rel=1e-10, abs=0)
    assert gap / 2 <= chain.bottleneck_ratio(chain.sweep_cut()) <= math.sqrt(2 * gap)
    assert chain.rayleigh_quotient(sum) == pytest.approx(gap, rel=1e-10, abs=0)
