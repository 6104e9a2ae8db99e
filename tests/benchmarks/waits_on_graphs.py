"""Waits on a graph: building its chains, and its colorings and spins."""

import math
import random
from collections import Counter
from functools import cache
from itertools import product

import networkx as nx
import numpy as np
from scipy import sparse

import lecturelib as ll
from tests.benchmarks import inputs
from tests.benchmarks.waits import job

LOOP = "a plain loop"


@job("`random_walk`, a torus of {0} × {0}", "NetworkX and SciPy", 100, 316)
def walking(side):
    graph = inputs.torus(side)

    def theirs():
        A = nx.to_scipy_sparse_array(graph, weight=None)
        return (A / A.sum(axis=1)[:, None]).tocsr()[0, 1]

    return lambda: ll.random_walk(graph)[0, 1], theirs


@job("`metropolis_chain`, a torus of {0} × {0}", "NetworkX and SciPy", 100, 316)
def weighting(side):
    graph, w = inputs.torus(side), np.random.default_rng(0).random(side**2)

    def theirs():
        x, y = nx.to_scipy_sparse_array(graph, weight=None).nonzero()
        P = sparse.csr_array((np.minimum(1, w[y] / w[x]) / 5, (x, y)))
        return (P + sparse.diags_array(1 - P.sum(axis=1)))[0, 1]

    return lambda: ll.metropolis_chain(graph, w)[0, 1], theirs


@job("`markov_chain` of Ising on {} × 4", LOOP, 3, 4)
def listing(side):
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, 4))
    n, around = len(graph), [list(graph[v]) for v in graph]

    def theirs():
        states, entries = list(product((-1, 1), repeat=n)), []
        for k, x in enumerate(states):
            for v in range(n):
                p = 1 / (1 + math.exp(0.8 * x[v] * sum(x[w] for w in around[v])))
                entries += (p / n, k, k ^ (1 << n - 1 - v)), ((1 - p) / n, k, k)
        p, x, y = zip(*entries, strict=True)
        return sparse.csr_array((p, (x, y)))[0, 0]

    return lambda: ll.ising(graph, 0.4).markov_chain()[(-1,) * n, (-1,) * n], theirs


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


@job("`partition_function`, the matchings of the complete graph on {}", "a cached recursion", 9, 11)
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


def proper(graph, q):
    found = [()]
    for v in graph:
        found = [
            (*x, c) for x in found for c in range(q) if all(x[w] != c for w in graph[v] if w < v)
        ]
    return found


@job("`colorings` of a cycle of {}, with 4 colors", LOOP, 10, 12)
def coloring(n):
    graph = nx.cycle_graph(n)
    return lambda: len(ll.ColoringChain(graph, 4).colorings()), lambda: len(proper(graph, 4))


@job("`count` the 4-colorings of a grid of {0} × {0}", "a count for each boundary", 6, 8)
def counting(side):
    def theirs():
        ways = Counter({(-1,) * side: 1})
        for _, j in np.ndindex(side, side):
            before, ways = ways, Counter()
            for (x, number), c in product(before.items(), range(4)):
                if c != x[j] and (not j or c != x[j - 1]):
                    ways[*x[:j], c, *x[j + 1 :]] += number
        return ways.total()

    return ll.ColoringChain(nx.grid_2d_graph(side, side), 4).count, theirs


@job("`ColoringChain.tv_distances`, a cycle of {} with 5 colors", LOOP, 6, 8)
def recoloring(n):
    graph = nx.cycle_graph(n)

    def theirs():
        place = {x: k for k, x in enumerate(proper(graph, 5))}
        ends = [
            place.get((*x[:v], c, *x[v + 1 :]), k)
            for x, k in place.items()
            for v in graph
            for c in range(5)
        ]
        P = sparse.csr_array(
            (np.ones(len(ends)) / (5 * n), (ends, np.arange(len(ends)) // (5 * n)))
        )
        mu = np.eye(1, len(place))[0]
        return [abs((mu := P @ mu) - 1 / len(mu)).sum() / 2 for _ in range(100)]

    chain = ll.ColoringChain(graph, 5)
    return lambda: chain.tv_distances(100, chain.greedy())[1:], theirs


@job("`couple` two colorings of a torus, {:,} steps", LOOP, 10**5, 10**6)
def coupling(steps):
    graph = inputs.torus(20)
    chain = ll.ColoringChain(graph, 17)
    first, around = chain.greedy(), [list(graph[v]) for v in graph]
    second = tuple(c + 5 for c in first)

    def theirs():
        x, y, distances = list(first), list(second), [400]
        for _ in range(steps):
            v, c = random.randrange(400), random.randrange(17)
            before = x[v] != y[v]
            for z in x, y:
                z[v] = c if all(z[w] != c for w in around[v]) else z[v]
            distances.append(distances[-1] - before + (x[v] != y[v]))
        return distances[-1]

    return lambda: chain.couple(first, second, steps, rng=0)[-1], theirs
