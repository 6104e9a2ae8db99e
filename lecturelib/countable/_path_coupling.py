r"""Path coupling: it is enough that the copies come closer from the two ends of each edge.

Take a connected graph on the states, with a length $\ell$ on each edge, and let $d$ be the length
of a shortest path. If a step from each edge has $\mathbb{E}[d(X', Y')] \le (1 - \alpha) \ell$, the
mixing time is at most $\lceil \ln(L / \varepsilon) / \alpha \rceil$. Here $L$ is the largest $d$
over the least $\ell$.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from operator import itemgetter
from typing import Any

import numpy as np

from lecturelib._core.data import MEMORY, OPERATIONS, Array, Number, States, number_text
from lecturelib._core.data.numbers import ceil_of_log, over_one_denominator, ratio_of_mean
from lecturelib._core.reading import Row, Rule

Lengths = Mapping[tuple[Any, Any], Number]
Distances = Callable[[Any, Row], Iterable[Any]]  # Of the pairs that an edge's row leads to.


def largest_factor(edges: Lengths, step: Rule, distances: Distances) -> tuple[Number, Any]:
    """The largest mean distance after a step from an edge, over its length, and that edge."""
    rows = zip(edges, map(step, edges), strict=True)
    factors = ((ratio_of_mean(row.values(), distances(z, row), edges[z]), z) for z, row in rows)
    return max(factors, key=itemgetter(0))


def mixing_bound(states: States, edges: Lengths, step: Rule, eps: Fraction) -> int:
    # Only the proportions of the lengths matter, and floats add whole numbers exactly.
    whole = over_one_denominator(edges.values())[0]
    number = int if float not in map(type, edges.values()) and sum(whole) < 2**53 else float
    unit = 2 ** ((min(whole) * max(whole)).bit_length() // 2)  # So that none over- or underflows.
    lengths = {z: w if number is int else w / unit for z, w in zip(edges, whole, strict=True)}
    d, place = _shortest_paths(states, lengths), states.positions

    def distances(pair: Any, row: Row) -> list[Any]:
        try:
            return [number(d.item(place[a], place[b])) for a, b in row]
        except KeyError as z:
            fault = f"A step from {pair!r} leads to {z}, which is in no pair."
            raise ValueError(f"{fault} Add one.") from None

    factor, (x, y) = largest_factor(lengths, step, distances)
    if factor >= (1 - 1e-12 if isinstance(factor, float) else 1):
        raise ValueError(
            f"The coupling does not contract: from {x!r} and {y!r}, a step multiplies the mean "
            f"distance along the pairs by {number_text(factor)}. Try another partner, "
            "Coupling.best, or other lengths."
        )
    alpha, L = 1 - Fraction(factor), Fraction(d.max()) / Fraction(min(lengths.values()))
    return ceil_of_log(1 / alpha, L / eps)


def _shortest_paths(states: States, edges: Lengths) -> Array:
    from scipy.sparse import csgraph, csr_array

    n, refusal = len(states), ("Finding the shortest paths", "Check a smaller case.")
    OPERATIONS.check(40 * n * len(edges), *refusal)
    MEMORY.check(8 * n * n, *refusal)
    x, y = (states.places(end).astype(np.int32) for end in zip(*edges, strict=True))
    graph: Any = csr_array((np.array(list(edges.values()), float), (x, y)), shape=(n, n))
    d = csgraph.dijkstra(graph, directed=False)
    if d[0].max() == math.inf:
        a, b = states.label(0), states.label(d[0].argmax())
        raise ValueError(f"No path of pairs joins {a!r} to {b!r}. Add pairs that do.")
    return np.asarray(d)
