"""Waits on a spin system."""

import math
import random
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, product

import networkx as nx
import numpy as np
from scipy import sparse

import lecturelib as ll
from tests.benchmarks import inputs
from tests.benchmarks.waits import BARE, LOOP, job


def heat_bath(graph):
    """The matrix of Ising's model at β = 0.4."""
    n, around, entries = len(graph), [list(graph[v]) for v in graph], []
    for k, x in enumerate(product((-1, 1), repeat=n)):
        for v in range(n):
            p = 1 / (1 + math.exp(0.8 * x[v] * sum(x[w] for w in around[v])))
            entries += (p / n, k, k ^ (1 << n - 1 - v)), ((1 - p) / n, k, k)
    p, x, y = zip(*entries, strict=True)
    return sparse.csr_array((p, (x, y)))


@job("`markov_chain` of Ising on {} × 4", LOOP, 3, 4)
def listing(side):
    graph, down = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, 4)), (-1,) * side * 4
    return lambda: ll.ising(graph, 0.4).markov_chain()[down, down], lambda: heat_bath(graph)[0, 0]


@job("`passage_times` of Ising on 20 × 20 to a tie, {} runs", LOOP, 10, 100, within=0.4)
def balancing(runs):
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(20, 20))
    around = [list(graph[v]) for v in graph]

    def is_tied(x):
        return sum(x) == 0

    def theirs():
        steps = 0
        for _ in range(runs):
            x = [-1] * 400
            while not is_tied(x):
                v = random.randrange(400)
                field = sum(x[w] for w in around[v])
                x[v], steps = (
                    1 if random.random() < 1 / (1 + math.exp(-0.4 * field)) else -1,
                    steps + 1,
                )
        return steps

    magnet = ll.ising(graph, 0.2)
    return lambda: magnet.passage_times(
        None, is_tied, runs=runs, horizon=10**7, rng=0
    ).sum(), theirs


@job(
    "`simulate_sweeps` of Ising on 100 × 100, {:,} sweeps",
    "a checkerboard in NumPy",
    200,
    2_000,
    within=0.03,
)
def sweeping(sweeps):
    graph, black = inputs.torus(100), np.indices((100, 100)).sum(axis=0) % 2 == 0

    def theirs():
        x, rng = -np.ones((100, 100)), np.random.default_rng(0)
        for color in [black, ~black] * sweeps:
            field = sum(np.roll(x, shift, axis) for shift in (-1, 1) for axis in (0, 1))[color]
            x[color] = np.where(rng.random(5000) < 1 / (1 + np.exp(-1.2 * field)), 1, -1)
        return x.sum()

    return lambda: ll.ising(graph, 0.6).simulate_sweeps(sweeps, record=sum, every=sweeps, rng=0)[
        -1
    ], theirs


def independent_sets(graph):
    """By leaving the first free vertex out, or taking it."""
    graph = nx.convert_node_labels_to_integers(graph)
    blocked = [sum(1 << w for w in [v, *graph[v]]) for v in graph]

    @cache
    def count(free):
        v = (free & -free).bit_length() - 1
        return count(free & ~(1 << v)) + count(free & ~blocked[v]) if free else 1

    return count(2 ** len(graph) - 1)


@job(
    "`partition_function`, the matchings of the complete graph on {}", "a cached recursion", 11, 16
)
def matching(n):
    graph = nx.line_graph(nx.complete_graph(n))
    return lambda: ll.hard_core(graph).partition_function(), lambda: independent_sets(graph)


@job("`partition_function`, hard-core on {0} × {0}", "a cached recursion", 12, 15)
def packing(side):
    graph = nx.grid_2d_graph(side, side)
    return lambda: ll.hard_core(graph).partition_function(), lambda: independent_sets(graph)


@job("`perfect_sample` of Ising on {0} × {0}", LOOP, 30, 95, within=0.1)
def coalescing(side):
    graph = inputs.torus(side)
    n, around = len(graph), [list(graph[v]) for v in graph]

    def agreement(x):
        return np.mean([x[v] == x[w] for v, w in graph.edges])

    def theirs():
        past, copies = [], [[-1], [1]]
        while copies[0] != copies[1]:
            past = [(random.randrange(n), random.random()) for _ in range(len(past) or n)] + past
            copies = [[-1] * n, [1] * n]
            for x, (v, u) in product(copies, past):
                x[v] = 1 if u < 1 / (1 + math.exp(-0.4 * sum(x[w] for w in around[v]))) else -1
        return agreement(copies[0])

    return lambda: agreement(ll.ising(graph, 0.2).perfect_sample(rng=0)), theirs


def by_transfer(side, A):
    """ln Z on a square grid, with one axis for each column's latest spin."""
    table, log = np.ones([len(A)] * side), 0
    for i, j in np.ndindex(side, side):
        if i:
            table = A @ table.reshape(len(A) ** j, len(A), -1)
        if j:
            table = table.reshape(len(A) ** (j - 1), len(A), len(A), -1) * A[:, :, None]
        log += math.log(total := table.sum())
        table /= total
    return log


@job("`log_partition` of Ising on {0} × {0}", "a transfer matrix in NumPy", 15, 18)
def summing(side):
    graph, A = nx.grid_2d_graph(side, side), np.exp([[0.4, -0.4], [-0.4, 0.4]])
    return lambda: ll.ising(graph, 0.4).log_partition(), lambda: by_transfer(side, A)


POTTS = [[2, 1, 1], [1, 2, 1], [1, 1, 2]]


def by_contraction(graph, A):
    """Z on any graph. A vertex keeps its axis until all its neighbors have come."""
    table, axes, seen = np.ones((), A.dtype), [], set()
    for v in nx.utils.reverse_cuthill_mckee_ordering(graph):
        table, axes = np.stack([table] * len(A), axis=-1), [*axes, v]
        for w in seen.intersection(graph[v]):
            table = table * A.reshape([len(A) if u in (v, w) else 1 for u in axes])
        seen.add(v)
        done = tuple(k for k, u in enumerate(axes) if seen.issuperset(graph[u]))
        table, axes = table.sum(axis=done), [u for u in axes if not seen.issuperset(graph[u])]
    return table


@job("Exact `partition_function` of Potts on a triangular grid of {} rows", "NumPy", 6, 8)
def summing_exactly(rows):
    graph = nx.triangular_lattice_graph(rows - 1, 2 * rows - 2)
    return (
        lambda: ll.SpinSystem(graph, POTTS).partition_function(),
        lambda: by_contraction(graph, np.array(POTTS, object)),
    )


def total_influence(graph, A):
    """It tries each multiset of the other neighbors' spins, once for each degree."""

    @cache
    def on(degree):
        others = np.array(list(combinations_with_replacement(range(len(A)), degree - 1)), int)
        weights = A[others].prod(axis=1) * A[:, None]
        laws = weights / weights.sum(axis=2, keepdims=True)
        return max(abs(mu - nu).sum(axis=1).max() / 2 for mu, nu in combinations(laws, 2))

    degree = dict(graph.degree)
    return max(sum(on(degree[v]) for v in graph[u]) for u in graph)


@job("`influence` of Ising on a network of {:,} vertices", "NumPy", 2_000, 20_000)
def influencing(n):
    graph, A = nx.barabasi_albert_graph(n, 3, seed=0), np.exp([[0.1, -0.1], [-0.1, 0.1]])
    return lambda: ll.ising(graph, 0.1).influence(), lambda: total_influence(graph, A)


@job("Exact `SpinSystem.mixing_bound`, Potts with {} spins on a torus", "NumPy and FLINT", 6, 9)
def dobrushin(q):
    from flint import fmpq

    graph, A = inputs.torus(30), (1 + np.eye(q, dtype=int)).tolist()

    def theirs():
        total = total_influence(graph, np.array(A, object) * fmpq(1))
        return math.ceil(900 / float(1 - total) * math.log(4 * 900))

    return lambda: ll.SpinSystem(graph, A).mixing_bound(), theirs


@job("`simulate` Ising on 20 × 20, recording {:,} sums", BARE, 10**4, 10**5, within=0.1)
def recording(steps):
    graph = inputs.torus(20)
    around = [list(graph[v]) for v in graph]

    def theirs():
        x, sums = [-1] * 400, [-400]
        for v in random.choices(range(400), k=steps):
            field = sum(x[w] for w in around[v])
            x[v] = 1 if random.random() < 1 / (1 + math.exp(-1.2 * field)) else -1
            sums.append(sum(tuple(x)))
        return np.mean(sums)

    return lambda: ll.ising(graph, 0.6).simulate(steps, record=sum, rng=0).mean(), theirs


@job("`run` Potts on 50 × 50, {:,} steps", LOOP, 30_000, 300_000, within=0.1)
def running(steps):
    graph = inputs.torus(50)
    around = [list(graph[v]) for v in graph]

    def agreement(x):
        return np.mean([x[v] == x[w] for v, w in graph.edges])

    def theirs():
        x = [0] * 2500
        for v in random.choices(range(2500), k=steps):
            weights = [math.prod([row[x[w]] for w in around[v]]) for row in POTTS]
            [x[v]] = random.choices(range(3), weights)
        return agreement(x)

    return lambda: agreement(ll.SpinSystem(graph, POTTS).run(steps, rng=0)), theirs


@job("`distribution` of Ising on 3 × {}, 20 steps", "a loop and SciPy", 3, 4)
def following(side):
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, side))

    def theirs():
        P = heat_bath(graph)
        return reduce(lambda mu, _: mu @ P, range(20), np.eye(1, P.shape[0])[0])[0]

    return lambda: ll.ising(graph, 0.4).distribution(20)[(-1,) * len(graph)], theirs
