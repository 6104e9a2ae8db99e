"""Finding, counting and listing the proper colorings exactly, one vertex at a time.

The *pattern* of a coloring is what is left when the names of its colors are forgotten: here, the
coloring renamed so that its colors first appear in the order 0, 1, 2, ...
"""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from lecturelib._core.data import OPERATIONS, Array, TooLarge
from lecturelib._core.listing import assignments
from lecturelib._core.reading import Graph
from lecturelib.coloring._colorings import Coloring


def _bans(q: int) -> tuple[Array, Array]:
    """A neighbor rules out its own color, and a vertex may have any."""
    return np.arange(q)[:, None], np.ones(q, bool)


def greedy(graph: Graph, q: int) -> Coloring:
    remedy = f"Use q > Δ = {graph.max_degree}, or find a coloring and pass it as start."
    return tuple(assignments.greedy(graph, *_bans(min(q, graph.max_degree + 1)), "color", remedy))


def count(graph: Graph, q: int) -> int:
    """The number of proper colorings.

    Cut vertices split the graph into blocks. Color one vertex of each component, and then the
    blocks in turn. Each has one vertex colored already, which leaves 1/q of its colorings.
    """
    import networkx as nx

    smaller = f"Count a smaller graph. An estimate takes q > 2Δ = {2 * graph.max_degree}."
    remedy = "Use .estimate_count." if q > 2 * graph.max_degree else smaller
    simple, factors = graph.to_networkx(), Counter[int]()
    factors[q] = nx.number_connected_components(simple)
    for edges in nx.biconnected_component_edges(simple):
        if len(edges) == 1:
            factors[q - 1] += 1
            continue
        block = nx.empty_graph(sorted({v for edge in edges for v in edge}))
        block.add_edges_from(edges)
        if not (ways := _count_block(Graph(block), q, remedy)):
            return 0
        factors[ways // q] += 1
    return math.prod(factor**times for factor, times in factors.items())


def _count_block(graph: Graph, q: int, remedy: str) -> int:
    """The colorings of one block.

    The ways to finish a partial coloring depend only on its pattern on the *boundary*, the colored
    vertices that have an uncolored neighbor. So it is enough to keep a count for each pattern.
    """
    ways = Counter[Coloring]({(): 1})
    boundary: list[int] = []
    uncolored, work = graph.degrees.copy(), 0
    for done, v in enumerate(_narrow_order(graph)):
        cost = 500 * len(ways) * min(len(boundary) + 1, q) * (len(boundary) + 5)
        if (work := work + cost) > OPERATIONS.most / 40:  # By now, the rate can be trusted.
            OPERATIONS.check(work + cost * (graph.n - done), "At this rate, counting", remedy)
        around = np.flatnonzero(np.isin(boundary, graph.neighbors[v])).tolist()
        uncolored[graph.neighbors[v]] -= 1
        boundary.append(v)
        kept = [i for i, w in enumerate(boundary) if uncolored[w]]
        boundary = [boundary[i] for i in kept]
        before, ways = ways, Counter[Coloring]()
        for x, number in before.items():
            used = len(set(x))
            for c in set(range(min(used + 1, q))) - {x[i] for i in around}:
                y = (*x, c)
                # The color `used` stands for all of the q - used that are not on the boundary.
                ways[_pattern([y[i] for i in kept])] += number * (q - used if c == used else 1)
        if not ways:
            break
    return ways[()]


def _pattern(x: Iterable[int]) -> Coloring:
    names: dict[int, int] = {}
    return tuple([names.setdefault(color, len(names)) for color in x])


def _narrow_order(graph: Graph) -> list[int]:
    """Of three orders of the vertices, the one that keeps the boundary smallest."""
    import networkx as nx

    def width(order: list[int]) -> int:
        place = np.argsort(order)
        leaves = place.copy()
        np.maximum.at(leaves, graph.targets, place[graph.sources])
        return int((1 - np.bincount(leaves, minlength=graph.n)).cumsum().max())

    simple = graph.to_networkx()
    breadth_first = list(nx.utils.cuthill_mckee_ordering(simple))
    return min(breadth_first, list(nx.dfs_preorder_nodes(simple)), list(simple), key=width)


def colorings(graph: Graph, q: int, remedy: str) -> Array:
    """The proper colorings, as rows in lexicographic order."""
    try:
        assignments.PARTIAL.check(q, "Listing the states", remedy)
        return assignments.allowed(graph, *_bans(q), remedy)
    except TooLarge:
        with suppress(TooLarge):  # Many partial colorings may all be dead ends.
            if q <= graph.max_degree and not count(graph, q):
                return np.zeros((0, graph.n), np.int32)
        raise
