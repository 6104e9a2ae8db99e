"""Counting and listing the proper colorings exactly, one vertex at a time.

The *pattern* of a coloring is what is left when the names of its colors are forgotten: here, the
coloring renamed so that its colors first appear in the order 0, 1, 2, ...
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from lecturelib._limits import Limit
from lecturelib.coloring._rule import Coloring, Rule

VERTICES = Limit(10_000, "vertices")
COUNTING = Limit(10_000_000, "operations or more")
COLORINGS = Limit(1_000_000, "partial colorings or more")
LISTING = Limit(300_000_000, "operations or more")


def _pattern(x: Iterable[int]) -> Coloring:
    names: dict[int, int] = {}
    return tuple([names.setdefault(color, len(names)) for color in x])


def count(rule: Rule) -> int:
    """The number of proper colorings.

    The ways to finish a partial coloring depend only on its pattern on the *boundary*, the colored
    vertices that have an uncolored neighbor. So it is enough to keep a count for each pattern.
    """
    refusal = "Counting the colorings exactly", "Use .estimate_count."
    VERTICES.check(rule.n, *refusal)
    ways = Counter[Coloring]({(): 1})
    boundary: list[int] = []
    uncolored = rule.degrees.copy()
    work = 0
    for v in _narrow_order(rule):
        work += len(ways) * min(len(boundary) + 1, rule.q) * (len(boundary) + 5)
        COUNTING.check(work, *refusal)
        around = np.flatnonzero(np.isin(boundary, rule.neighbors[v])).tolist()
        uncolored[rule.neighbors[v]] -= 1
        boundary.append(v)
        kept = [i for i, w in enumerate(boundary) if uncolored[w]]
        boundary = [boundary[i] for i in kept]
        ways = _color_next(ways, around, kept, rule.q)
        if not ways:
            break
    return ways[()]


def _color_next(
    ways: Counter[Coloring], around: list[int], kept: list[int], q: int
) -> Counter[Coloring]:
    """Add a vertex whose neighbors are at the places `around`, and keep the places `kept`."""
    longer = Counter[Coloring]()
    for x, number in ways.items():
        used = len(set(x))
        for c in set(range(min(used + 1, q))) - {x[i] for i in around}:
            y = (*x, c)
            # The color `used` stands for all of the q - used that are not on the boundary.
            longer[_pattern([y[i] for i in kept])] += number * (q - used if c == used else 1)
    return longer


def _narrow_order(rule: Rule) -> list[int]:
    """Of three orders of the vertices, the one that keeps the boundary smallest."""
    import networkx as nx

    def width(order: list[int]) -> int:
        place = np.argsort(order)
        leaves = place.copy()
        np.maximum.at(leaves, rule.adjacent, np.repeat(place, rule.degrees))
        return int((1 - np.bincount(leaves, minlength=rule.n)).cumsum().max())

    graph = rule.graph()
    breadth_first = list(nx.utils.cuthill_mckee_ordering(graph))
    return min(breadth_first, list(nx.dfs_preorder_nodes(graph)), list(graph), key=width)


def colorings(rule: Rule) -> NDArray[np.int32]:
    """The proper colorings, as rows in lexicographic order."""
    refusal = "Listing the colorings", "Use .sample or .run to draw some, or .count to count them."
    VERTICES.check(rule.n, *refusal)
    order = _constrained_order(rule)
    place = np.argsort(order)
    rows = np.zeros((1, 0), np.int32)
    work = 0
    for colored, v in enumerate(order):
        around = [place[w] for w in rule.neighbors[v] if place[w] < colored]
        COLORINGS.check(len(rows) * (rule.q - len(around)), *refusal)
        work += len(rows) * (rule.q + 2 * colored)
        LISTING.check(work, *refusal)
        free = np.ones((len(rows), rule.q), bool)
        np.put_along_axis(free, rows[:, around], False, axis=1)
        COLORINGS.check(int(free.sum()), *refusal)
        parents, colors = free.nonzero()
        rows = np.column_stack([rows[parents], colors.astype(np.int32)])
    rows = rows[:, place]
    return rows[np.lexsort(rows.T[::-1])]


def _constrained_order(rule: Rule) -> list[int]:
    """Next comes the vertex with the most colored neighbors, so that dead ends show early."""
    priority = rule.degrees / rule.n
    order = []
    for _ in range(rule.n):
        order.append(v := int(priority.argmax()))
        priority[v] = -np.inf
        priority[rule.neighbors[v]] += 1
    return order
