r"""Dobrushin's condition.

The *influence* of $u$ on $v$ is the most that a change of $u$'s spin can move the distribution of
$v$'s new spin, in total variation. The *total influence* of $u$ is the sum over its neighbors $v$.
"""

import math
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import OPERATIONS
from lecturelib._core.data.numbers import Number, Numbers, answer
from lecturelib.spins._model import Model
from lecturelib.spins._moves import conditional


def largest_total(model: Model) -> tuple[Number, Any]:
    """The largest total influence, and the first vertex that has it."""
    graph = model.graph
    _, firsts, kind = np.unique(graph.degrees, return_index=True, return_inverse=True)
    influence = Numbers(np.array([_influence_on(model, v) for v in firsts]))[kind]
    totals = influence[graph.targets].sum_by(graph.sources, graph.n).entries()
    return answer(totals.max()), graph.vertices.label(totals.argmax())


def _influence_on(model: Model, v: int) -> Any:
    """All edges interact alike, so it matters only how many neighbors have each spin."""
    degree, largest = int(model.graph.degrees[v]), model.b.like(0).entries()[0]
    if not degree:
        return largest
    spins = np.flatnonzero(model.b.is_positive()).tolist()
    cases = math.comb(len(spins) + degree - 2, degree - 1) * len(spins) * model.q
    work = cases * (degree + len(spins)) * (2000 if model.is_exact else 100)
    OPERATIONS.check(work, "Trying all the neighbors' spins", "Give floats, or bound it by hand.")
    others = list(combinations_with_replacement(spins, degree - 1))
    around = np.array([(*rest, s) for s in spins for rest in others])
    mu = conditional(model, around).entries().reshape(len(spins), len(others), model.q)
    for k in np.flatnonzero(~mu.astype(bool).any(axis=2)):
        raise ValueError(
            f"The system is not permissive: vertex {model.graph.vertices.label(v)!r} has no spin "
            f"left if its neighbors have {model.written(around[k])}. Give more spins."
        )
    distances = (abs(first - second).sum(axis=1).max() / 2 for first, second in combinations(mu, 2))
    return max(distances, default=largest)
