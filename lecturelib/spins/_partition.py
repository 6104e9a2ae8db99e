"""The sum of all the weights, one vertex at a time.

A *factor* is a table with an axis for each of some vertices. To *eliminate* v, multiply the factors
that involve it and sum over its spin. That leaves one factor, on its neighbors.

The weights are whole numbers or logarithms, and `times` and `plus` are their arithmetic. Once the
vertices have an order they are named by their places, and `later[k]` lists k's later neighbors.
"""

import heapq
import math
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from lecturelib._core.data import OPERATIONS, Array, objects
from lecturelib._core.reading import Graph
from lecturelib.spins._model import Model

_FLOATS = OPERATIONS.per(1_000, "entries of tables")
_EXACT = OPERATIONS.per(10_000, "entries of tables")
_SETS = 2_000_000


def partition_function(model: Model) -> Fraction:
    graph, A, b = model.graph, model.A.array, model.b.array
    edge, vertex = (math.lcm(*(int(x.q) for x in weights)) for weights in (A, b))
    A, b = objects(map(int, A * edge)).reshape(model.q, -1), objects(map(int, b * vertex))
    remedy = "Use .log_partition(), which goes further, or a narrower graph."
    total = _total(graph, A, b, np.multiply, np.add, remedy)
    return Fraction(total, vertex**graph.n * edge ** (len(graph.targets) // 2))


def log_partition(model: Model) -> float:
    remedy = "Give a narrower graph. For a mean, use .simulate instead."
    return float(_total(model.graph, model.log_A, model.log_b, np.add, np.logaddexp, remedy))


def _total(graph: Graph, A: Array, b: Array, times: Any, plus: Any, remedy: str) -> Any:
    """Elimination takes the cheapest of three orders: fewest neighbors first, and two sweeps."""
    import networkx as nx

    limit, given = _EXACT if b.dtype == object else _FLOATS, list(range(graph.n))
    cost, order = _plan(graph, len(b), limit.most)
    if np.isin(A, [plus.identity, times.identity]).all():
        most = min(cost // 4, _SETS)
        for sweep in [_cliques_first(graph), given] if graph.n**2 < most else [given]:
            if (total := _with_bans(_later(graph, sweep), A, b, times, plus, most)) is not None:
                return total
    for sweep in list(nx.utils.cuthill_mckee_ordering(graph.to_networkx())), given:
        cost, order = min((cost, order), _plan(graph, len(b), min(cost, limit.most), sweep))
    limit.check(cost, "So far, the partition function", remedy)
    return _eliminate(_later(graph, order), A, b, times, plus)


def _with_bans(later: list[list[int]], A: Array, b: Array, times: Any, plus: Any, most: int) -> Any:
    """The sum where every edge weighs 1 or 0, or None if that takes too many sets.

    Give the vertices their spins in turn. What is left to count depends only on the spins that are
    ruled out at each later vertex, so keep a total for each such set, written as q bits a vertex.
    """
    q, reach = len(b), max(max(around, default=k) - k + 1 for k, around in enumerate(later))
    bits = np.array([1 << s for s in range(q)], np.int64 if q * reach < 64 else object)
    bans = np.equal(A, plus.identity) @ bits
    sets, totals = np.zeros(1, bits.dtype), np.full(1, times.identity, b.dtype)
    for k, around in enumerate(later):
        if (most := most - q * len(sets) * (1 + q * reach // 2048)) < 0:
            return None
        s, x = np.nonzero(sets & bits[:, None] == 0)
        after = (sets[x] | (bans * sum(1 << q * (j - k) for j in around))[s]) >> q
        ranks = after.argsort(kind="stable")  # This kind is quick on runs that are in order.
        sets, firsts = np.unique(after[ranks], return_index=True)
        totals = plus.reduceat(times(totals[x], b[s])[ranks], firsts)
    return plus.reduce(totals)


def _eliminate(later: list[list[int]], A: Array, b: Array, times: Any, plus: Any) -> Any:
    # A factor waits with the first of its vertices to go, which is its last axis: NumPy is slow to
    # spread a table along new last axes. A factor with no vertex left waits at the end.
    waiting = [[([k], b), *(([j, k], A) for j in around)] for k, around in enumerate(later)] + [[]]
    for k in range(len(later)):
        factors, waiting[k] = sorted(waiting[k], key=lambda factor: len(factor[0])), []
        axes = sorted({j for own, _ in factors for j in own}, reverse=True)
        tables = [t.reshape([len(b) if j in own else 1 for j in axes]) for own, t in factors]
        terms = (reduce(times, (t[..., s, None] for t in tables)) for s in range(len(b)))
        waiting[min(axes[:-1], default=-1)].append((axes[:-1], reduce(plus, terms)))
    return times.reduce(np.concatenate([table for _, table in waiting[-1]]))


def _later(graph: Graph, order: list[int]) -> list[list[int]]:
    place = np.argsort(order).tolist()
    return [[place[w] for w in graph.neighbors[v] if place[w] > place[v]] for v in order]


def _cliques_first(graph: Graph) -> list[int]:
    """Lexicographic breadth-first search: next is the vertex whose neighbors came earliest.

    Vertices with the same neighbors behind them are under the same bans, so the sets are few.
    """
    marks, order = dict.fromkeys(range(graph.n), 0), []
    while marks:
        order.append(v := max(marks, key=marks.__getitem__))
        del marks[v]
        marks |= {w: marks[w] + 2 ** len(marks) for w in graph.neighbors[v] if w in marks}
    return order


def _plan(graph: Graph, q: int, most: int, sweep: list[int] | None = None) -> tuple[int, list[int]]:
    """The entries of all the tables, and the order: the sweep, or else fewest neighbors first."""
    around, order, cost = dict(enumerate(map(set, graph.neighbors))), [], 0
    queue = list(enumerate(sweep)) if sweep else sorted((len(around[v]), v) for v in around)
    while queue and cost <= most:
        rank, v = heapq.heappop(queue)
        if v in around and (sweep or rank == len(around[v])):
            order.append(v)
            cost += max(q, 2) ** min(len(others := around.pop(v)) + 1, 64)
            for w in others if cost <= most else ():
                around[w] |= others
                around[w] -= {v, w}
                if not sweep:
                    heapq.heappush(queue, (len(around[w]), w))
    return cost, order
