"""Counting by sampling.

Adding an edge multiplies the count by the chance that a uniform coloring of the graph so far is
proper on that edge. The edges of a spanning forest come first: each joins two components, so by
symmetry its chance is exactly (q − 1)/q. The chance of every other edge is measured.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from lecturelib._progress import batches
from lecturelib.coloring._coupling import mixing_bound
from lecturelib.coloring._rule import Coloring, Rule
from lecturelib.coloring._running import check_wait, draw_moves, run


@dataclass(frozen=True)
class Estimate:
    """An estimated count and its standard error, which is an int if a float is too small for it."""

    value: int
    standard_error: float

    def __repr__(self) -> str:
        value, error = Decimal(self.value), Decimal(self.standard_error)
        return f"Estimate(value={value:.6g}, standard_error={error:.3g})"


@dataclass(frozen=True)
class _Plan:
    """How each edge of a component is measured: in runs that first mix, and then watch it."""

    component: Rule
    runs: int
    mixing: int
    watching: int


def estimate_count(rule: Rule, eps: Fraction, rng: np.random.Generator, progress: bool) -> Estimate:
    import networkx as nx

    rule.require_colors(
        2 * rule.max_degree + 1, "q > 2Δ", "Estimating the count", "On a small graph, use .count."
    )
    graph = rule.graph()
    components = list(nx.connected_components(graph))
    edges = graph.number_of_edges() - rule.n + len(components)
    cyclic = (part for part in components if rule.degrees[list(part)].sum() >= 2 * len(part))
    plans = [_plan(Rule(graph.subgraph(part), rule.q), edges, eps) for part in cyclic]
    check_wait(rule, sum(map(_steps, plans)), "This estimate", progress, stacklevel=3)

    value = Fraction(rule.q ** len(components) * (rule.q - 1) ** (rule.n - len(components)))
    relative_variance = 0.0
    measurements = (times for plan in plans for times in _measure(plan, rng))
    for _, chances in zip(batches(edges, progress, size=1, unit="edge"), measurements, strict=True):
        value *= Fraction(chances.mean())
        relative_variance += chances.var(ddof=1) / len(chances) / chances.mean() ** 2
    error = value * Fraction(math.sqrt(relative_variance))
    return Estimate(round(value), float(error) if value < 10**300 else round(error))


def _plan(component: Rule, edges: int, eps: Fraction) -> _Plan:
    """Share a relative variance of eps² among all the measured `edges` of the graph."""
    n, q = component.n, component.q
    # The spread of the runs gives the standard error, so there are about 100 or more in all.
    runs = max(4, 100 // edges)
    # An edge clashes about 1/q of the time, and its ends forget their colors in about
    # nq/(q − Δ) steps. The second term sees a few hundred clashes, however rare they are.
    steps = max(edges * n / ((q - component.max_degree) * eps**2), Fraction(100 * n * q, edges))
    # So near to uniform, the bias of the whole product is far below its standard error.
    mixing = mixing_bound(component, eps / (100 * edges * q), "path")
    return _Plan(component, runs, mixing, math.ceil(steps / runs))


def _steps(plan: _Plan) -> int:
    edges = len(plan.component.adjacent) // 2 - plan.component.n + 1
    return edges * plan.runs * (plan.mixing + plan.watching)


def _measure(plan: _Plan, rng: np.random.Generator) -> Iterator[NDArray[np.float64]]:
    """For each edge outside a spanning tree in turn, its chance as measured by each run."""
    import networkx as nx

    graph, start = plan.component.graph(), plan.component.greedy()
    so_far = nx.empty_graph(len(graph))
    so_far.add_edges_from(nx.bfs_edges(graph, 0))
    for v, w in graph.edges:
        if not so_far.has_edge(v, w):
            rule = Rule(so_far, plan.component.q)
            mixed = (run(rule, plan.mixing, start, rng) for _ in range(plan.runs))
            yield np.array([_watch(rule, x, v, w, plan.watching, rng) for x in mixed])
            so_far.add_edge(v, w)


def _watch(
    rule: Rule, start: Coloring, v: int, w: int, steps: int, rng: np.random.Generator
) -> float:
    """The share of the next steps after which v and w have different colors."""
    from lecturelib.coloring import _loops

    x = np.array(start, np.uint32)
    proper = 0
    for _, vertices, colors in draw_moves(rule, steps, rng):
        proper += _loops.count_proper(rule.first, rule.adjacent, x, vertices, colors, v, w)
    return proper / steps
