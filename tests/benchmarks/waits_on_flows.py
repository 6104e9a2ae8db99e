"""Waits on the flows π(x) P(x, y) of a listed chain. Neither side is told π."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
from scipy import sparse

from lecturelib import MarkovChain
from tests.benchmarks.inputs import grid, tandem
from tests.benchmarks.waits import LOOP, job
from tests.benchmarks.waits_on_matrices import pi_of

SOLVE = "`spsolve` and SciPy"


def flows(P):
    pi = pi_of(P)
    return pi, sparse.diags_array(pi) @ P


@job("`is_reversible`, a square grid of {:,} states", SOLVE, 6_400, 62_500)
def balancing(n):
    P = grid(n)

    def theirs():
        _, flow = flows(P)
        return abs(flow - flow.T).max() < 1e-9 * flow.max()

    return lambda: MarkovChain(P).is_reversible(), theirs


@job("`balance_violations`, two queues in a row, {:,} states", SOLVE, 4_096, 40_000)
def violating(n):
    P = tandem(n)

    def theirs():
        _, flow = flows(P)
        x, y = sparse.triu(abs(flow - flow.T) > 1e-9 * flow).nonzero()
        return len(list(zip(*(a.tolist() for a in (x, y, flow[x, y], flow[y, x])), strict=True)))

    return lambda: len(MarkovChain(P).balance_violations()), theirs


@job("`reversed`, two queues in a row, {:,} states", SOLVE, 4_096, 40_000)
def reversing(n):
    P = tandem(n)

    def theirs():
        pi, flow = flows(P)
        return (sparse.diags_array(1 / pi) @ flow.T).tocsr()[0, 1]

    return lambda: MarkovChain(P).reversed()[0, 1], theirs


@job("`bottleneck_ratio`, two queues in a row, {:,} states", SOLVE, 4_096, 40_000)
def cutting(n):
    P, subset = tandem(n), set(range(n // 10))

    def theirs():
        (pi, flow), inside = flows(P), np.isin(np.arange(n), list(subset))
        return inside @ flow @ ~inside / min(pi @ inside, pi @ ~inside)

    return lambda: MarkovChain(P).bottleneck_ratio(subset), theirs


@job("`rayleigh_quotient`, a square grid of {:,} states", SOLVE, 6_400, 62_500)
def testing(n):
    P, f = grid(n), np.arange(n) / n

    def theirs():
        pi, flow = flows(P)
        x, y = (flow := flow.tocoo()).coords
        return flow.data @ (f[x] - f[y]) ** 2 / 2 / (pi @ (f - pi @ f) ** 2)

    return lambda: MarkovChain(P).rayleigh_quotient(f), theirs


@job("`congestion`, grid of {:,} states", LOOP, 144, 400)
def congestion(n):
    side, P = round(n**0.5), grid(n)

    def path(x, y):
        corner = x - x % side + y % side
        return [
            *range(x, corner, 1 if x < corner else -1),
            *range(corner, y, side if corner < y else -side),
            y,
        ]

    def theirs():
        pi, load = pi_of(P).tolist(), defaultdict(float)
        for x, y in np.ndindex(n, n):
            weight = pi[x] * pi[y] * (len(states := path(x, y)) - 1)
            for edge in pairwise(states):
                load[edge] += weight
        return max(amount / (pi[a] * P[a, b]) for (a, b), amount in load.items())

    return lambda: MarkovChain(P).congestion(path).ratio, theirs
