r"""Path coupling: it is enough that the copies come closer from the two ends of each edge.

Take a connected graph on the states, with a length $\ell$ on each edge, and let $d$ be the length
of a shortest path. If a step from each edge has $\mathbb{E}[d(X', Y')] \le (1 - \alpha) \ell$, the
mixing time is at most $\lceil \ln(L / \varepsilon) / \alpha \rceil$. Here $L$ is the largest $d$
over the least $\ell$.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from lecturelib._core.data import OPERATIONS, Array, Number, States, number_text
from lecturelib._core.data.numbers import ceil_of_log, over_one_denominator, ratio_of_mean
from lecturelib._core.reading import Rule

Lengths = Mapping[tuple[Any, Any], Number]


def largest_factor(edges: Lengths, step: Rule, d: Callable[[Any], Any]) -> tuple[Number, Any]:
    """The largest mean distance after a step from an edge, over its length, and that edge."""
    rows = zip(edges, map(step, edges), strict=True)
    factors = ((ratio_of_mean(row.values(), map(d, row), edges[z]), z) for z, row in rows)
    return max(factors, key=itemgetter(0))


def mixing_bound(states: States, edges: Lengths, step: Rule, eps: Fraction) -> int:
    # Only the proportions of the lengths matter, and floats add whole numbers exactly.
    whole = over_one_denominator(edges.values())[0]
    number = int if float not in map(type, edges.values()) and sum(whole) < 2**53 else float
    unit = 2 ** ((min(whole) * max(whole)).bit_length() // 2)  # So that none over- or underflows.
    lengths = {z: w if number is int else w / unit for z, w in zip(edges, whole, strict=True)}
    work = 40 * len(states) * len(edges)
    OPERATIONS.check(work, "Finding the shortest paths", "Check a smaller case.")
    after: dict[Any, int] = {}  # The pairs that a step leads to. Numbered, each is held only once.
    rows = {e: {after.setdefault(z, len(after)): p for z, p in step(e).items()} for e in edges}
    for z in (z for z in chain(*after) if z not in states):
        pair = next(pair for pair in edges if z in chain(*step(pair)))
        raise ValueError(f"A step from {pair!r} leads to {z!r}, which is in no pair. Add one.")
    found, diameter = _shortest_paths(states, lengths, list(after))
    d = list(map(number, found.tolist()))
    factor, (x, y) = largest_factor(lengths, rows.__getitem__, d.__getitem__)
    if factor >= (1 - 1e-12 if isinstance(factor, float) else 1):
        raise ValueError(
            f"The coupling does not contract: from {x!r} and {y!r}, a step multiplies the mean "
            f"distance along the pairs by {number_text(factor)}. Try another partner, "
            "Coupling.best, or other lengths."
        )
    alpha, L = 1 - Fraction(factor), Fraction(diameter) / Fraction(min(lengths.values()))
    return ceil_of_log(1 / alpha, L / eps)


def _shortest_paths(states: States, edges: Lengths, pairs: list[Any]) -> tuple[Array, float]:
    """The distance within each of the pairs, and the largest between any two states."""
    from scipy.sparse import csgraph, csr_array

    x, y = (states.places(end).astype(np.int32) for end in zip(*edges, strict=True))
    a, b = map(states.places, zip(*pairs, strict=True))
    n, found, diameter = len(states), np.zeros(len(pairs)), 0.0
    graph: Any = csr_array((np.array(list(edges.values()), float), (x, y)), shape=(n, n))
    for block in np.array_split(np.arange(n), n // 256 + 1):  # All n² distances may not fit.
        d = csgraph.dijkstra(graph, directed=False, indices=block)
        if (diameter := max(diameter, d.max())) == math.inf:
            first, cut_off = states.label(0), states.label(d[0].argmax())
            raise ValueError(f"No path of pairs joins {first!r} to {cut_off!r}. Add pairs that do.")
        here = (block[0] <= a) & (a <= block[-1])
        found[here] = d[a[here] - block[0], b[here]]
    return found, diameter
