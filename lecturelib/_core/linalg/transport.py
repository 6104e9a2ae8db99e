"""The cheapest way to move one distribution onto another."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from lecturelib._core.data.budgets import LISTED
from lecturelib._core.data.numbers import Number

_PAIRS = LISTED.per(4, "pairs of next states")


def cheapest_plan(
    mu: Mapping[Any, Number], nu: Mapping[Any, Number], cost: Callable[[Any, Any], Number]
) -> dict[tuple[Any, Any], Number]:
    """The joint law with these marginals and the least mean cost. Ties go to equal pairs."""
    import networkx as nx

    _PAIRS.check(len(mu) * len(nu), "The best coupling", "Write a coupling of the moves instead.")
    # The flow is exact on integers, and a float is a fraction too.
    supply, demand = _whole(list(mu.values())), _whole(list(nu.values()))
    total, pairs, m = sum(supply) * sum(demand), list(product(mu, nu)), len(mu)
    amounts = [-a * sum(demand) for a in supply] + [a * sum(supply) for a in demand]
    network: Any = nx.DiGraph()
    network.add_nodes_from((k, {"demand": a}) for k, a in enumerate(amounts))
    edges = list(product(range(m), range(m, len(amounts))))
    for edge, (x, y), c in zip(edges, pairs, _whole([cost(*pair) for pair in pairs]), strict=True):
        # Without a capacity, an edge would get a float's infinity, which a long integer overflows.
        network.add_edge(*edge, weight=c * (total + 1) + (x != y), capacity=total)
    flow = nx.min_cost_flow(network)
    kind: Any = float if float in map(type, [*mu.values(), *nu.values()]) else Fraction
    moved = zip(pairs, (flow[i][j] for i, j in edges), strict=True)
    return {pair: kind(Fraction(a, total)) for pair, a in moved if a}


def _whole(values: list[Number]) -> list[int]:
    """Whole numbers in the same proportions."""
    ratios = [value.as_integer_ratio() for value in values]
    scale = math.lcm(*(below for _, below in ratios))
    return [above * (scale // below) for above, below in ratios]
