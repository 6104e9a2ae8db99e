"""The sum of all the weights, one vertex at a time.

A *factor* is a table with an axis for each of some vertices. To *eliminate* v, multiply the factors
that involve it and sum over its spin. That leaves one factor, on its neighbors.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import OPERATIONS, Limit
from lecturelib._core.data.numbers import Array, long_floats, objects
from lecturelib._core.reading.graphs import Graph
from lecturelib.spins._model import Model

_FLOATS = OPERATIONS.per(1_000, "entries of tables")
_EXACT = OPERATIONS.per(10_000, "entries of tables")
_SETS, _WORK = 2_000_000, "So far, the partition function"


def partition_function(model: Model) -> Fraction:
    """Over one denominator, the weights are whole numbers."""
    scale = math.lcm(*(int(x.q) for x in (*model.A.array, *model.b.array)))
    A, b = (objects(int(x * scale) for x in weights.array) for weights in (model.A, model.b))
    cost, order = _order(model, _EXACT)
    if (total := _with_bans_only(model, b.tolist(), min(cost // 20, _SETS))) is not None:
        return Fraction(total, scale**model.graph.n)
    _EXACT.check(cost, _WORK, "Use .log_partition(), which goes further, or a narrower graph.")
    total = _eliminate(model.graph, order, A.reshape(model.q, -1), b, np.multiply, np.add)
    return Fraction(total, scale ** (model.graph.n + len(model.graph.targets) // 2))


def log_partition(model: Model) -> float:
    (cost, order), floats = _order(model, _FLOATS), long_floats()
    b = list(map(floats.exp, model.log_b.tolist()))
    if (total := _with_bans_only(model, b, min(cost // 200, _SETS // 5))) is not None:
        return float(floats.log(total))
    _FLOATS.check(cost, _WORK, "Give a narrower graph. For a mean, use .simulate instead.")
    return float(_eliminate(model.graph, order, model.log_A, model.log_b, np.add, np.logaddexp))


def _with_bans_only(model: Model, b: list[Any], cost: int) -> Any:
    """The sum, if every edge weighs 1 or 0 and this takes under `cost`. Otherwise None.

    Give the vertices their spins in turn. What is left to count depends only on the spins that are
    still free at each later vertex, so keep a total for each such set, written as bits.
    """
    if cost < 1000 or not np.isin(model.log_A, [0, -np.inf]).all():
        return None
    q, banned = model.q, [sum(1 << s for s in row if s < model.q) for row in model.bans[0].tolist()]
    totals = {-1: 1}
    for v, around in enumerate(model.graph.neighbors):
        before, totals = totals, defaultdict(int)
        if (cost := cost - q * len(before)) < 0:
            return None
        for s in range(q):
            kept = ~sum(banned[s] << q * (w - v) for w in around if w > v)
            for free, total in before.items():
                if free >> s & 1:
                    totals[(free & kept) >> q] += total * b[s]
    return sum(totals.values())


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
