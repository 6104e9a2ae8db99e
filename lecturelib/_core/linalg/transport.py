"""The cheapest way to move one distribution onto another."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from lecturelib._core.data import LISTED, Number
from lecturelib._core.data.numbers import over_one_denominator

_PAIRS = LISTED.per(4, "pairs of next states")


def cheapest_plan(
    mu: Mapping[Any, Number], nu: Mapping[Any, Number], cost: Callable[[Any, Any], Number]
) -> dict[tuple[Any, Any], Number]:
    """The joint law with these marginals and the least mean cost. Ties go to equal pairs."""
    import networkx as nx

    _PAIRS.check(len(mu) * len(nu), "The best coupling", "Write a coupling of the moves instead.")
    # The flow is exact on integers.
    pairs, m, n = list(product(mu, nu)), len(mu), len(nu)
    prices = [cost(*pair) for pair in pairs]
    supply, demand, costs = (over_one_denominator(x)[0] for x in (mu.values(), nu.values(), prices))
    amounts = [-a * sum(demand) for a in supply] + [a * sum(supply) for a in demand]
    total, edges = sum(amounts[m:]), list(product(range(m), range(m, m + n)))
    # No cycle has over m + n edges, so the rule for ties cannot outweigh a unit of cost.
    weights = [c * (m + n + 1) + (x != y) for c, (x, y) in zip(costs, pairs, strict=True)]
    network: Any = nx.DiGraph()
    network.add_nodes_from((k, {"demand": a}) for k, a in enumerate(amounts))
    # Without a capacity, an edge would get a float's infinity, which a long integer overflows.
    for weight, edge in sorted(zip(weights, edges, strict=True)):
        network.add_edge(*edge, weight=weight, capacity=total)
    flow = nx.min_cost_flow(network)
    kind: Any = float if float in map(type, [*mu.values(), *nu.values()]) else Fraction
    moved = zip(pairs, (flow[i][j] for i, j in edges), strict=True)
    return {pair: kind(Fraction(a, total)) for pair, a in moved if a}
