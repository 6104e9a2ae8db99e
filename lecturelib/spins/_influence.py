r"""Dobrushin's condition.

The *influence* of $u$ on $v$ is the most that a change of $u$'s spin can move the distribution of
$v$'s new spin, in total variation. The *total influence* of $u$ is the sum over its neighbors $v$.
"""

import math
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np

from lecturelib._core.data import OPERATIONS, Number, Numbers, answer
from lecturelib.spins._model import FORBIDDEN, Model


def largest_total(model: Model, in_floats: bool = False) -> tuple[Number, Any]:
    """The largest total influence, and the first vertex that has it."""
    graph, exact = model.graph, model.is_exact and not in_floats
    _, firsts, kind = np.unique(graph.degrees, return_index=True, return_inverse=True)
    influence = Numbers(np.array([_influence_on(model, v, exact) for v in firsts]))[kind]
    totals = influence[graph.targets].sum_by(graph.sources, graph.n).entries()
    return answer(totals.max()), graph.vertices.label(totals.argmax())


def _influence_on(model: Model, v: int, exact: bool) -> Any:
    """All edges interact alike, so it matters only how many other neighbors have each spin."""
    degree, spins = int(model.graph.degrees[v]), np.flatnonzero(np.isfinite(model.log_b))
    k, zero = len(spins), 0 * model.b.array[0] if exact else 0.0
    if not degree:
        return zero
    cases = math.comb(k + degree - 2, k - 1) * k * model.q
    work = cases * (2000 * (k + degree) if exact else 100 * (k + min(degree, 50)))
    OPERATIONS.check(work, "Trying all the neighbors' spins", "Give floats, or bound it by hand.")
    cuts = combinations_with_replacement(range(degree), k - 1)
    counts = np.diff([(0, *cut, degree - 1) for cut in cuts])
    # The axes are one neighbor's spin, the counts of the others, and v's new spin.
    if exact:
        A = model.A.array.reshape(model.q, -1)[spins]
        weights = model.b.array * (A ** counts[..., None]).prod(axis=1) * A[:, None]
    else:
        log_A = model.finite_logs[0][spins]
        logs = model.log_b + counts @ log_A + log_A[:, None]
        weights = np.exp(logs - logs.max(axis=2, keepdims=True, initial=FORBIDDEN / 2))
    for s, case in np.argwhere(~weights.astype(bool).any(axis=2)):
        around = model.written(np.append(spins.repeat(counts[case]), spins[s]))
        fault = f"vertex {model.graph.vertices.label(v)!r} has no spin left beside {around}"
        raise ValueError(f"The system is not permissive: {fault}. Give more spins.")
    laws = combinations(weights / weights.sum(axis=2, keepdims=True), 2)
    return max((abs(mu - nu).sum(axis=1).max() / 2 for mu, nu in laws), default=zero)
