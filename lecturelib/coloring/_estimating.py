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

from lecturelib._core.data import Array, batches
from lecturelib._core.reading import Graph, Run
from lecturelib.coloring._counting import greedy
from lecturelib.coloring._coupling import mixing_bound
from lecturelib.coloring._recoloring import check_wait, last_of, require_colors, share_apart


@dataclass(frozen=True)
class CountEstimate:
    """What `ColoringChain.estimate_count` found.

    Attributes:
        value: The estimated number of proper colorings.
        standard_error: As measured from independent runs. It is a float, or an int once the value
            passes $10^{300}$.
    """

    value: int
    standard_error: float

    def __repr__(self) -> str:
        value, error = Decimal(self.value), Decimal(self.standard_error)
        return f"CountEstimate(value={value:.6g}, standard_error={error:.3g})"


def estimate_count(
    graph: Graph, q: int, eps: Fraction, rng: np.random.Generator, progress: bool
) -> CountEstimate:
    import networkx as nx

    require_colors(graph, q, 2, "Estimating the count", "On a small or thin graph, use .count.")
    simple = graph.to_networkx()
    components = list(nx.connected_components(simple))
    edges = simple.number_of_edges() - graph.n + len(components)  # Those outside a forest.
    cyclic = (part for part in components if graph.degrees[list(part)].sum() >= 2 * len(part))
    plans = [_Plan(Graph(simple.subgraph(part)), q, edges, eps) for part in cyclic]
    change = max(plans, key=lambda plan: plan.steps).change if plans else ""
    check_wait(graph, sum(plan.steps for plan in plans), "This estimate", progress, change)

    value = Fraction(q ** len(components) * (q - 1) ** (graph.n - len(components)))
    relative_variance = 0.0
    measurements = (chances for plan in plans for chances in plan.measure(rng))
    for _, chances in zip(batches(edges, progress, size=1, unit="edge"), measurements, strict=True):
        value *= Fraction(chances.mean())
        relative_variance += chances.var(ddof=1) / len(chances) / chances.mean() ** 2
    error = value * Fraction(math.sqrt(relative_variance))
    return CountEstimate(round(value), float(error) if value < 10**300 else round(error))


class _Plan:
    """How each edge of a component is measured: in runs that first mix, and then watch it."""

    def __init__(self, component: Graph, q: int, edges: int, eps: Fraction) -> None:
        """Share a relative variance of eps² among all the measured `edges` of the graph."""
        self.component, self.q, n = component, q, component.n
        # The spread of the runs gives the standard error, so there are about 100 or more in all.
        self.runs = max(4, 100 // edges)
        # An edge clashes about 1/q of the time, and its ends forget their colors in about
        # nq/(q − Δ) steps. The second term sees a few hundred clashes, however rare they are.
        steps = max(edges * n / ((q - component.max_degree) * eps**2), Fraction(100 * n * q, edges))
        self.watching = math.ceil(steps / self.runs)
        # So near to uniform, the bias of the whole product is far below its standard error.
        self.mixing = mixing_bound(component, q, eps / (100 * edges * q), "path")
        own_edges = len(component.targets) // 2 - n + 1
        self.steps = own_edges * self.runs * (self.mixing + self.watching)
        change = "a larger eps" if steps * edges > 100 * n * q else "fewer colors"
        self.change = change if self.watching > self.mixing else ""  # What would save steps.

    def measure(self, rng: np.random.Generator) -> Iterator[Array]:
        """For each edge outside a spanning tree in turn, its chance as measured by each run."""
        import networkx as nx

        simple, q, start = self.component.to_networkx(), self.q, greedy(self.component, self.q)
        mixing, watching = Run(self.mixing, rng), Run(self.watching, rng)
        so_far = nx.empty_graph(len(simple))
        so_far.add_edges_from(nx.bfs_edges(simple, 0))
        for v, w in simple.edges:
            if not so_far.has_edge(v, w):
                graph = Graph(so_far)
                mixed = (last_of(graph, q, start, mixing) for _ in range(self.runs))
                yield np.array([share_apart(graph, q, x, v, w, watching) for x in mixed])
                so_far.add_edge(v, w)
