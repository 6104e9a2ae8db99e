"""The sum of all the weights, one vertex at a time.

A *factor* is a table with an axis for each of some vertices. To *eliminate* v, multiply the factors
that involve it and sum over its spin. That leaves one factor, on its neighbors.
"""

import heapq
import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import OPERATIONS, Limit, TooLarge
from lecturelib._core.data.numbers import Array, objects
from lecturelib._core.listing.assignments import allowed
from lecturelib._core.reading.graphs import Graph
from lecturelib.spins._model import Model

_FLOATS, _EXACT = (
    OPERATIONS.per(1_000, "entries of tables"),
    OPERATIONS.per(10_000, "entries of tables"),
)


def partition_function(model: Model) -> Fraction:
    """Over one denominator, the weights are whole numbers."""
    scale = math.lcm(*(int(x.q) for x in (*model.A.array, *model.b.array)))
    A, b = (objects(int(x * scale) for x in weights.array) for weights in (model.A, model.b))
    remedy = "Use .log_partition(), which goes further, or a narrower graph."
    total = _total(model, A.reshape(model.q, -1), b, np.multiply, np.add, _EXACT, remedy)
    return Fraction(total, scale ** (model.graph.n + len(model.graph.targets) // 2))


def log_partition(model: Model) -> float:
    remedy = "Give a narrower graph. For a mean, use .simulate instead."
    return float(_total(model, model.log_A, model.log_b, np.add, np.logaddexp, _FLOATS, remedy))


def _total(
    model: Model, A: Array, b: Array, times: Any, plus: Any, limit: Limit, remedy: str
) -> Any:
    graph, (cost, order) = model.graph, _order(model, limit)
    if cost > 100_000 and np.isinf(model.log_A).any():  # Hard constraints may leave few states.
        with suppress(TooLarge):
            x = allowed(graph, *model.bans, "", Limit(min(cost // 100, 200_000), "")).T
            edges = zip(graph.sources, graph.targets, strict=True)
            pairs = (A[x[v], x[w]] for v, w in edges if v < w)
            return plus.reduce(reduce(times, chain((b[spins] for spins in x), pairs)))
    limit.check(cost, "So far, the partition function", remedy)
    return _eliminate(graph, order, A, b, times, plus)


def _eliminate(graph: Graph, order: list[int], A: Array, b: Array, times: Any, plus: Any) -> Any:
    place = np.argsort(order).tolist()
    # Each factor waits with the first of its vertices to go. Those are named by their places.
    waiting: list[list[tuple[list[int], Array]]] = [[([k], b)] for k in range(graph.n)]
    for k, v in enumerate(order):
        waiting[k] += [([k, place[w]], A) for w in graph.neighbors[v] if place[w] > k]
    totals = []
    for k in range(graph.n):
        factors, waiting[k] = sorted(waiting[k], key=lambda factor: len(factor[0])), []
        axes = sorted({j for own, _ in factors for j in own})
        tables = (t.reshape([len(b) if j in own else 1 for j in axes]) for own, t in factors)
        table = plus.reduce(reduce(times, tables), axis=0)
        if axes[1:]:
            waiting[axes[1]].append((axes[1:], table))
        else:
            totals.append(table)
    return times.reduce(np.array(totals, b.dtype))


def _order(model: Model, limit: Limit) -> tuple[int, list[int]]:
    """The cheapest of three: fewest neighbors first, which suits trees, and two sweeps."""
    import networkx as nx

    graph, q = model.graph, max(model.q, 2)
    place = np.argsort(list(nx.utils.cuthill_mckee_ordering(graph.to_networkx()))).tolist()
    keys = (lambda v, around: len(around)), (lambda v, around: place[v]), (lambda v, around: v)
    return min(_plan(graph, q, key, limit.most) for key in keys)


def _plan(
    graph: Graph, q: int, key: Callable[[int, set[int]], int], most: int
) -> tuple[int, list[int]]:
    """The entries of all the tables, and the order, if the vertex of least key always goes next."""
    around = dict(enumerate(map(set, graph.neighbors)))
    queue, order, cost = sorted((key(v, around[v]), v) for v in around), [], 0
    while queue and cost <= most:
        rank, v = heapq.heappop(queue)
        if v in around and rank == key(v, around[v]):
            order.append(v)
            cost += q ** min(len(others := around.pop(v)) + 1, 64)
            for w in others if cost <= most else ():
                around[w] |= others
                around[w] -= {v, w}
                heapq.heappush(queue, (key(w, around[w]), w))
    return cost, order
