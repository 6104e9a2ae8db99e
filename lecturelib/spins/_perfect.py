"""Coupling from the past for two spins.

Two states, `low` and `high`, bound every copy of the chain at every vertex. The chance of spin 1
rises with the number of neighbors at 1 if the spins attract, and falls if they repel. Either way,
it lies between its values for the two bounds.
"""

from collections.abc import Iterator

import numpy as np

from lecturelib._core.data import Array, Loop, from_the_past
from lecturelib.spins._influence import largest_total
from lecturelib.spins._model import Model


def perfect_sample(model: Model, rng: np.random.Generator, progress: bool) -> Array:
    graph, allowed = model.graph, np.isfinite(model.log_A)
    if model.q != 2 or not allowed[0, 1] or not allowed.diagonal()[np.isfinite(model.log_b)].any():
        raise ValueError(
            "Perfect sampling needs two spins that may be neighbors, one of which may also be its "
            "own. Otherwise use .run, or for colorings ColoringChain.perfect_sample."
        )
    total = largest_total(model, in_floats=True)[0]
    doubt = f"if each vertex's total influence is under 1. Here it reaches {total:.3g}."

    def attempt(eras: Iterator[np.random.Generator]) -> Array | None:
        low, high = np.zeros(graph.n, np.uint8), np.ones(graph.n, np.uint8)
        for era in eras:
            draws = era.random(min(8 * graph.n, 2**20))
            update = _bound.prepared(4 * len(draws))
            update(graph.starts, graph.targets, low, high, *model.chances, draws)
        return low if (low == high).all() else None

    return np.asarray(from_the_past(attempt, rng, progress, doubt if total >= 1 - 1e-12 else ""))


@Loop
def _bound(
    starts: Array, targets: Array, low: Array, high: Array, table: Array, row: Array, draws: Array
) -> None:
    for u in draws:
        spot = u * len(low)
        v = int(spot)
        fewest = most = int(row[v])
        for edge in range(starts[v], starts[v + 1]):
            fewest += int(low[targets[edge]])
            most += int(high[targets[edge]])
        low[v] = spot - v < min(table[fewest], table[most])
        high[v] = spot - v < max(table[fewest], table[most])
