r"""Path coupling: it is enough that the copies come closer from the two ends of each edge.

Take a connected graph on the states, with a length $\ell$ on each edge, and let $d$ be the length
of a shortest path. If a step from each edge has $\mathbb{E}[d(X', Y')] \le (1 - \alpha) \ell$, the
mixing time is at most $\lceil \ln(L / \varepsilon) / \alpha \rceil$. Here $L$ is the largest $d$
over the least $\ell$.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import OPERATIONS
from lecturelib._core.data.numbers import Number, ceil_of_log, number_text
from lecturelib._core.data.states import States
from lecturelib._core.reading.rules import Row, Rule

Lengths = Mapping[tuple[Any, Any], Number]


def mixing_bound(states: States, edges: Lengths, step: Rule, eps: Fraction) -> int:
    rows = {pair: step(pair) for pair in edges}
    d, diameter = _shortest_paths(states, edges, rows)
    factor, (x, y) = max(
        (
            (sum(p * d[after] for after, p in rows[pair].items()) / edges[pair], pair)
            for pair in edges
        ),
        key=lambda found: found[0],
    )
    if factor >= (1 - 1e-12 if isinstance(factor, float) else 1):
        raise ValueError(
            f"The coupling does not contract: from {x!r} and {y!r}, a step multiplies the mean "
            f"distance along the pairs by {number_text(factor)}. Try another partner, "
            "Coupling.best, or other lengths."
        )
    alpha, L = 1 - Fraction(factor), Fraction(diameter) / Fraction(min(edges.values()))
    return ceil_of_log(1 / alpha, L / eps)


def _shortest_paths(
    states: States, edges: Lengths, rows: Mapping[Any, Row]
) -> tuple[dict[Any, Any], Number]:
    """The distance within each pair that a step leads to, and the largest between any two."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    n, wanted, diameter = len(states), defaultdict(set), 0.0
    d: dict[Any, Any] = {}
    OPERATIONS.check(40 * n * len(edges), "Finding the shortest paths", "Check a smaller case.")
    for pair, (a, b) in ((pair, after) for pair, row in rows.items() for after in row):
        for z in (z for z in (a, b) if z not in states):
            raise ValueError(f"A step from {pair!r} leads to {z!r}, which is in no pair. Add one.")
        wanted[states.positions[a]].add((a, b))
    # Floats add whole numbers exactly, so exact lengths go over one denominator, if they fit.
    unit: Any = Fraction(1, math.lcm(*(x.as_integer_ratio()[1] for x in edges.values())))
    is_exact = float not in map(type, edges.values()) and sum(edges.values()) / unit < 2**53
    unit, number = (unit, int) if is_exact else (1, float)
    ends = np.array([[states.positions[z] for z in pair] for pair in edges], np.int32).T
    graph = csr_array(([float(x / unit) for x in edges.values()], tuple(ends)), shape=(n, n))
    for block in np.array_split(np.arange(n), n // 256 + 1):
        for k, row in zip(block, dijkstra(graph, directed=False, indices=block), strict=True):
            if (diameter := max(diameter, row.max())) == math.inf:
                x, y = states.label(k), states.label(row.argmax())
                raise ValueError(f"No path of pairs joins {x!r} to {y!r}. Add pairs that do.")
            d |= {(a, b): number(row[states.positions[b]]) * unit for a, b in wanted[k]}
    return d, number(diameter) * unit
