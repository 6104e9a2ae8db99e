"""GTH elimination on a sparse matrix, in an order that keeps it sparse.

Between two likely regions, a chain can cross with a probability far below the smallest float. So
every number here is a wide float.
"""

import math
from typing import Any

import numpy as np

from lecturelib._core.data import ENTRY, MEMORY, OPERATIONS, Array, Loop, Matrix, Numbers
from lecturelib._core.data.numbers import BLOCK, WIDE_ZERO, long_floats, narrow, widen

_FILL = MEMORY.per(ENTRY, "entries")
_FILLS_IN = "The matrix fills in as states are eliminated. Estimate the answer with .simulate."
_REFUSAL = "Solving these equations", _FILLS_IN
_SCALES = np.ldexp(1.0, -BLOCK * np.arange(6))  # The last is 0.
_LARGE = 2.0 ** (BLOCK // 2)


class Plan:
    """An order of elimination, and how many later neighbors each state then has."""

    def __init__(self, Q: Matrix) -> None:
        from scipy.sparse.csgraph import breadth_first_order

        pattern = Q.sparse(np.ones(len(Q.targets), bool))
        graph = pattern + pattern.T
        # Ordering a large tangled graph is itself slow, so first see if a part of it is too much.
        center = int(np.diff(graph.indptr).argmax())
        nearest, size = breadth_first_order(graph, center, return_predecessors=False), 12_000
        while 1.5 * size < len(nearest):
            self._arrange(graph[nearest[:size]][:, nearest[:size]])
            size *= 2
        self._arrange(graph)
        self.work = float(np.square(self.counts, dtype=float).sum())

    def _arrange(self, graph: Any) -> None:
        from scipy.sparse import eye_array
        from scipy.sparse.linalg import spilu

        # SciPy offers COLAMD's order only with a factorization, so ask for one that drops all.
        n = graph.shape[0]
        matrix = (graph * 1e-30 + eye_array(n)).tocsc()
        quick: dict[str, Any] = {"drop_tol": 0.5, "fill_factor": 1, "panel_size": 1, "relax": 1}
        self.order = np.argsort(spilu(matrix, options={"SymmetricMode": True}, **quick).perm_c)
        self.graph = _lists(graph[self.order][:, self.order])
        self.counts, count = np.zeros(n, np.int32), _find_fill.prepared(n * math.isqrt(n))
        count(*self.graph, _FILL.most // 2, *np.full((2, n), -1), self.counts, self.counts[:0])
        if 2 * self.counts.sum(dtype=float) > _FILL.most:
            _FILL.check(math.inf, *_REFUSAL)  # The count stopped at the limit.

    def check_work(self) -> None:
        OPERATIONS.check(4 * self.work, *_REFUSAL)


def solve(Q: Matrix, plan: Plan, leak: Numbers, b: Numbers, left: bool) -> Numbers:
    """Write I - Q as (I - lower) diag(pivots) (I - upper), and undo each factor in turn."""
    from scipy.sparse import csr_array

    plan.check_work()
    n, order = Q.n, plan.order
    # The later neighbors of state k, in order, go from first[k] up to first[k + 1].
    first = np.append(0, np.cumsum(plan.counts)).astype(np.int32)
    later = np.empty(first[-1], np.int32)
    list_fill = _find_fill.prepared(len(later))
    list_fill(*plan.graph, len(later), *np.full((2, n), -1), first.copy(), later)
    earlier = _lists(csr_array((np.ones(len(later), bool), later, first), shape=(n, n)).tocsc())
    # Entry k of this matrix holds k + 1, so that it can be found again after reordering.
    moved = Q.sparse(np.arange(1, len(Q.targets) + 1))[order][:, order]
    entries = (*_lists(moved), widen(Q.values.array)[moved.data - 1])
    fill = first.view(np.uint32), later.view(np.uint32)  # Unsigned indices need no test of sign.
    (lower, upper), (pivots, row) = np.full((2, len(later)), WIDE_ZERO), np.full((2, n), WIDE_ZERO)
    factors = (lower, pivots, upper, widen(leak.array)[order], row, first.copy())
    factor = _factor.prepared(10 * plan.work)
    for done in range(0, n, 64):  # Ctrl-C is seen between calls.
        factor(done, min(done + 64, n), *entries, *earlier, *fill, *factors)
    x = widen(b.array)[order]
    forward, backward = (upper, lower) if left else (lower, upper)
    _substitute.prepared(20 * len(later))(*fill, forward, pivots, backward, x)
    return narrow(x.real, x.imag)[np.argsort(order)]


def _lists(matrix: Any) -> tuple[Array, Array]:
    return matrix.indptr.astype(np.int32, copy=False), matrix.indices.astype(np.int32, copy=False)


@Loop
def _find_fill(
    starts: Array, neighbors: Array, most: int, parent: Array, seen: Array, end: Array, later: Array
) -> None:
    """Count each state's later neighbors in `end`, and list them in `later` if that has room."""
    for i in range(len(parent)):
        for k in neighbors[starts[i] : starts[i + 1]]:
            while k < i and seen[k] != i:
                if parent[k] < 0:
                    parent[k] = i
                if len(later):
                    later[end[k]] = i
                seen[k], end[k] = i, end[k] + 1
                k, most = parent[k], most - 1
        if most < 0:
            break


def _add_product(total: complex, a: complex, b: complex) -> complex:
    m, e = a.real * b.real, a.imag + b.imag
    if e == total.imag:
        return complex(total.real + m, e)
    scale = _SCALES[int(min(abs(e - total.imag) / BLOCK, 5.0))]
    if e < total.imag:
        return complex(total.real + m * scale, total.imag)
    return complex(total.real * scale + m, e)


def _quotient(a: complex, b: complex) -> complex:
    """a / b, with m brought back near 1."""
    m, e = a.real / b.real, a.imag - b.imag
    while m > _LARGE:
        m, e = m / _LARGE**2, e + BLOCK
    while 0 < m < 1 / _LARGE:
        m, e = m * _LARGE**2, e - BLOCK
    return complex(m, e) if m else WIDE_ZERO


@Loop.calling(_add_product, _quotient)
def _factor(
    done: int, stop: int,
    starts: Array, targets: Array, values: Array,
    earlier_starts: Array, earlier: Array,
    first: Array, later: Array,
    lower: Array, pivots: Array, upper: Array, leak: Array, row: Array, place: Array,
) -> None:  # fmt: skip
    for i in range(done, stop):
        for p in range(starts[i], starts[i + 1]):
            row[targets[p]] = values[p]
        for k in earlier[earlier_starts[i] : earlier_starts[i + 1]]:
            # A move from i to k continues to wherever k leads.
            entering, row[k] = _quotient(row[k], 1 + 0j), WIDE_ZERO
            lower[place[k]] = _quotient(entering, pivots[k])
            place[k] += 1
            if entering.real:
                leak[i] = _add_product(leak[i], entering, leak[k])
                for p in range(first[k], first[k + 1]):
                    row[later[p]] = _add_product(row[later[p]], entering, upper[p])
        pivot, row[i] = leak[i], WIDE_ZERO
        for p in range(first[i], first[i + 1]):
            pivot = _add_product(pivot, row[later[p]], 1 + 0j)
        pivots[i], leak[i] = _quotient(pivot, 1 + 0j), _quotient(leak[i], pivot)
        for p in range(first[i], first[i + 1]):
            upper[p], row[later[p]] = _quotient(row[later[p]], pivot), WIDE_ZERO


@Loop.calling(_add_product, _quotient)
def _substitute(
    first: Array, later: Array, forward: Array, pivots: Array, backward: Array, x: Array
) -> None:
    for k in range(len(x)):
        x[k] = _quotient(x[k], 1 + 0j)
        for p in range(first[k], first[k + 1]):
            x[later[p]] = _add_product(x[later[p]], forward[p], x[k])
    for k in range(len(x) - 1, -1, -1):
        total = _quotient(x[k], pivots[k])
        for p in range(first[k], first[k + 1]):
            total = _add_product(total, backward[p], x[later[p]])
        x[k] = _quotient(total, 1 + 0j)


def recurrence(toward: Array, away: Array, term: float, cost: float) -> list[Any]:
    """Put term = (cost + away * term) / toward at each place. Gives the last and their sum."""
    found = widen(np.array([term, 0, cost], float))
    _recur.prepared(20 * len(toward))(widen(toward), widen(away), found)
    return [long_floats().ldexp(z.real, int(z.imag)) for z in found[:2].tolist()]


@Loop.calling(_add_product, _quotient)
def _recur(toward: Array, away: Array, found: Array) -> None:
    for k in range(len(toward)):
        found[0] = _quotient(_add_product(found[2], away[k], found[0]), toward[k])
        found[1] = _add_product(found[1], found[0], 1 + 0j)
