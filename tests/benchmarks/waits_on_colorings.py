"""Waits on the colorings of a graph."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import islice, product

import networkx as nx
import numpy as np
from scipy import sparse

import lecturelib as ll
from tests.benchmarks import inputs
from tests.benchmarks.waits import BARE, LOOP, job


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


def recolorings(graph, q):
    """The proper colorings, and the chain's matrix, which is symmetric."""
    place, moves = {x: k for k, x in enumerate(proper(graph, q))}, q * len(graph)
    ends = [
        place.get((*x[:v], c, *x[v + 1 :]), k)
        for x, k in place.items()
        for v in graph
        for c in range(q)
    ]
    starts = np.arange(len(ends)) // moves
    return list(place), sparse.csr_array((np.ones(len(ends)) / moves, (ends, starts)))


@job("`ColoringChain.tv_distances`, a cycle of {} with 5 colors", LOOP, 6, 8)
def recoloring(n):
    graph = nx.cycle_graph(n)

    def theirs():
        states, P = recolorings(graph, 5)
        mu = np.eye(1, len(states))[0]
        return [abs((mu := P @ mu) - 1 / len(mu)).sum() / 2 for _ in range(100)]

    chain = ll.ColoringChain(graph, 5)
    return lambda: ll.ColoringChain(graph, 5).tv_distances(100, chain.greedy())[1:], theirs


@job("`ColoringChain.markov_chain`, a path of {} with 4 colors", LOOP, 7, 9)
def listing(n):
    graph, first = nx.path_graph(n), tuple(v % 2 for v in range(n))
    return (
        lambda: ll.ColoringChain(graph, 4).markov_chain()[first, first],
        lambda: recolorings(graph, 4)[1][0, 0],
    )


@job("`ColoringChain.mixing_time`, a cycle of {} with 4 colors", "a loop and SciPy", 7, 8)
def mixing(n):
    graph = nx.cycle_graph(n)

    def theirs():
        states, P = recolorings(graph, 4)
        # Colorings that differ only in the names of the colors are equally slow starts.
        starts = list({tuple(map(x.index, x)): k for k, x in enumerate(states)}.values())
        laws, t = 1.0 * np.equal.outer(range(len(states)), starts), 0
        while abs(laws - 1 / len(states)).sum(axis=0).max() > 1 / 2:
            laws, t = P @ laws, t + 1
        return t

    return lambda: ll.ColoringChain(graph, 4).mixing_time(), theirs


@job("Exact `ColoringChain.distribution`, a cycle of {}, 10 steps", LOOP, 6, 8)
def following(n):
    graph, first = nx.cycle_graph(n), (0, 1) * (n // 2)
    around = [list(graph[v]) for v in graph]

    def theirs():
        ways = Counter([first])
        for _ in range(10):
            before, ways = ways, Counter()
            for (x, number), v, c in product(before.items(), graph, range(4)):
                is_free = all(x[w] != c for w in around[v])
                ways[(*x[:v], c, *x[v + 1 :]) if is_free else x] += number
        return {x: Fraction(number, (4 * n) ** 10) for x, number in ways.items()}[first]

    return lambda: ll.ColoringChain(graph, 4).distribution(10, first)[first], theirs


def run(graph, q, x, steps):
    """The list `x` after each step."""
    around = [list(graph[v]) for v in range(len(graph))]
    for _ in range(steps):
        v, c = divmod(int(random.random() * q * len(x)), q)
        if c not in [x[w] for w in around[v]]:
            x[v] = c
        yield x


def greedy(graph):
    colors = nx.greedy_color(graph)
    return [colors[v] for v in range(len(graph))]


def mixing_bound(graph, q, eps):
    margin = q - 2 * max(degree for _, degree in graph.degree)
    return math.ceil(len(graph) * q / margin * math.log(len(graph) / eps))


@job("`sample` a 9-coloring of a torus of {0} × {0}", LOOP, 32, 90, within=0.1)
def sampling(side):
    graph = inputs.torus(side)

    def theirs():
        *_, x = run(graph, 9, greedy(graph), mixing_bound(graph, 9, 0.01))
        return np.mean(x)

    return lambda: np.mean(ll.ColoringChain(graph, 9).sample(rng=0)), theirs


@job("`ColoringChain.simulate`, 100 vertices, {:,} steps", LOOP, 20_000, 200_000, within=0.1)
def simulating(steps):
    graph = inputs.torus(10)

    def theirs():
        path = np.empty((steps, 100), int)
        for t, x in enumerate(run(graph, 9, greedy(graph), steps)):
            path[t] = x
        return path[::100].mean()

    return lambda: ll.ColoringChain(graph, 9).simulate(steps, rng=0)[::100].mean(), theirs


@job("`passage_times` to a coloring without 0, {} runs", BARE, 100, 1000, within=0.3)
def waiting(runs):
    graph = inputs.torus(6)
    start = ll.ColoringChain(graph, 9).greedy()

    def is_without(x):
        return 0 not in x

    def theirs():
        steps = 0
        for _ in range(runs):
            for x in run(graph, 9, list(start), 10**6):
                steps += 1
                if is_without(tuple(x)):
                    break
        return steps

    return (
        lambda: (
            ll.ColoringChain(graph, 9)
            .passage_times(start, is_without, runs=runs, horizon=10**6, rng=0)
            .sum()
        ),
        theirs,
    )


@job("`estimate_count` of the 9-colorings of {0} × {0}", LOOP, 5, 7, within=0.4)
def estimating(side):
    graph, q, eps = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side)), 9, 0.1

    def theirs():
        """The same plan: from a spanning tree, add each edge, mix, and watch its ends."""
        so_far, n = nx.minimum_spanning_tree(graph), len(graph)
        edges = [edge for edge in graph.edges if edge not in so_far.edges]
        value, m, runs = q * (q - 1) ** (n - 1), len(edges), max(4, 100 // len(edges))
        mix = mixing_bound(graph, q, eps / (100 * m * q))
        steps = mix + math.ceil(max(m * n / ((q - 4) * eps**2), 100 * n * q / m) / runs)
        for v, w in edges:
            paths = (islice(run(so_far, q, greedy(graph), steps), mix, None) for _ in range(runs))
            value *= np.mean([x[v] != x[w] for path in paths for x in path])
            so_far.add_edge(v, w)
        return value

    return lambda: ll.ColoringChain(graph, q).estimate_count(eps, rng=0).value, theirs


@job("`perfect_sample` of a 25-coloring of {0} × {0}", LOOP, 20, 60, within=0.1)
def coalescing(side):
    graph = inputs.torus(side)
    n, around = len(graph), [list(graph[v]) for v in graph]

    def theirs():
        """Huber's bounding chain."""
        past, sets = [], [set(range(25))]
        while any(len(colors) > 1 for colors in sets):
            earlier = range(len(past) or n)
            past = [(random.randrange(n), random.sample(range(25), 5)) for _ in earlier] + past
            sets = [set(range(25))] * n
            for v, order in past:
                near, sets[v] = [sets[w] for w in around[v]], set()
                for c in order:
                    if {c} not in near:
                        sets[v].add(c)
                    if not any(c in colors for colors in near):
                        break
        return np.mean([min(colors) for colors in sets])

    return lambda: np.mean(ll.ColoringChain(graph, 25).perfect_sample(rng=0)), theirs


@job("`moves` of two 17-colorings of a torus of {0} × {0}", LOOP, 60, 190)
def trying(side):
    graph = inputs.torus(side)
    x, y = (ll.ColoringChain(graph, 17).run(10 * side**2, rng=seed) for seed in (0, 1))

    def theirs():
        changes = {}
        for v in graph:
            near_x, near_y = ({z[w] for w in graph[v]} for z in (x, y))
            for c in range(17):
                differ = (x[v] if c in near_x else c) != (y[v] if c in near_y else c)
                changes[v, c] = differ - (x[v] != y[v])
        return sum(changes.values())

    return lambda: sum(ll.ColoringChain(graph, 17).moves(x, y).values()), theirs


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
