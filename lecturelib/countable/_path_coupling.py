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
from lecturelib._core.data.numbers import Number, ceil_of_log, mean, number_text
from lecturelib._core.data.states import States
from lecturelib._core.reading.rules import Row, Rule

Lengths = Mapping[tuple[Any, Any], Number]


def mixing_bound(states: States, edges: Lengths, step: Rule, eps: Fraction) -> int:
    rows = {pair: step(pair) for pair in edges}
    d, diameter, unit = _shortest_paths(states, edges, rows)
    factors = {z: mean(row.values(), map(d.get, row)) * unit / edges[z] for z, row in rows.items()}
    factor, (x, y) = max(factors.values()), max(factors, key=factors.__getitem__)
    if factor >= (1 - 1e-12 if isinstance(factor, float) else 1):
        raise ValueError(
            f"The coupling does not contract: from {x!r} and {y!r}, a step multiplies the mean "
            f"distance along the pairs by {number_text(factor)}. Try another partner, "
            "Coupling.best, or other lengths."
        )
    alpha, L = 1 - Fraction(factor), Fraction(diameter * unit) / Fraction(min(edges.values()))
    return ceil_of_log(1 / alpha, L / eps)


def _shortest_paths(
    states: States, edges: Lengths, rows: Mapping[Any, Row]
) -> tuple[dict[Any, Any], Any, Any]:
    """The distance within each pair that a step leads to, the largest of all, and their unit."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    n, wanted, diameter = len(states), defaultdict(set), 0.0
    d: dict[Any, Any] = {}
    OPERATIONS.check(40 * n * len(edges), "Finding the shortest paths", "Check a smaller case.")
    for (a, b), pair in {after: pair for pair, row in rows.items() for after in row}.items():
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
            d |= {(a, b): number(row[states.positions[b]]) for a, b in wanted[k]}
    return d, number(diameter), unit
