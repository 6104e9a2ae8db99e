"""The one linear system behind stationary distributions and hitting problems.

Let Q hold the moves among some states, and let every other move be a leak. The system is
x = b + Qx, or x = b + xQ. Elimination would take 1 - Q[i, i] as its pivot, and that subtraction
destroys small entries. Grassmann, Taksar and Heyman (GTH) add up the rest of row i instead, leak
included. Then nothing is ever subtracted, and every entry of x has a small relative error.

Fractions, dense floats and sparse floats each have a method, and so has π of a small chain. The
page on speed has the reason.
"""

from contextlib import suppress
from functools import reduce
from itertools import chain
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat, fmpz

from lecturelib._core.data import DENSE, DIGITS, Array, ArrayLoop, Matrix, Numbers, objects
from lecturelib._core.data.budgets import OPERATIONS, TO_FLOAT
from lecturelib._core.linalg import iteration, sparse_elimination

# No product of two numbers between this and its inverse can underflow or overflow.
_SAFE = 1e-150

Equations = dict[int, dict[int, Any]]


def solve(P: Matrix, b: Numbers | Array, *, on: Array, stop: Array, left: bool = False) -> Numbers:
    """x = b + Px, or x = b + xP if `left`, on some states. Elsewhere x is 0.

    A move into `stop` counts for nothing.
    """
    b = (b if isinstance(b, Numbers) else P.values.like(b))[on]
    x = _solution(P, b, on, on & ~stop, left) if on.any() else b
    return x.followed_by(0)[np.where(on, np.cumsum(on) - 1, -1)]


def small_stationary(P: Matrix) -> Numbers | None:
    """π of an irreducible chain so small that `solve` would spend its time on setting up."""
    if P.n > 150 or P.is_exact or P.values.is_wide:
        return None
    A, x = P.dense().copy(), np.ones(P.n)
    with suppress(FloatingPointError, ZeroDivisionError), np.errstate(all="raise"):
        _gth.prepared(100 * P.n + P.n**3 // 100)(A, x)
        _safe(A)  # It still holds every factor, so nothing has underflowed.
        return Numbers(_safe(x) / x.sum())
    return None


@ArrayLoop
def _gth(A: Array, x: Array) -> None:
    """Take out the last state, the one before, and so on. Then put them back, the first at 1."""
    for k in range(len(A) - 1, 0, -1):
        # Unlike sum, cumsum adds in the same order whether it is compiled or not.
        A[:k, k] /= A[k, :k].cumsum()[-1]
        rest = A[:k, :k]  # Given a name, it is changed in place, which is far quicker in Numba.
        rest += np.outer(A[:k, k], A[k, :k])
    for k in range(1, len(A)):
        x[k] = (x[:k] * A[:k, k]).cumsum()[-1]


def _solution(P: Matrix, b: Numbers, on: Array, onward: Array, left: bool) -> Numbers:
    in_floats = not (P.is_exact or P.values.is_wide or b.is_wide)
    dense_first = in_floats and P.n <= DENSE.most and (P.n <= 400 or P.density > 0.02)
    if dense_first:
        array = P.dense()
        part, exits = array if on.all() else array[np.ix_(on, on)], (array @ ~onward)[on]
        if (x := _dense(part, onward[on], exits, b.array, left)) is not None:
            return x
    inside, continues = on[P.sources], onward[P.targets]
    Q = P.within(on, continues & (P.sources != P.targets))
    leak = P.only(inside & ~continues).row_sums()[on]
    if P.is_exact:
        return _exact(Q, leak.array, b.array.copy(), left)
    is_sparse = in_floats and not dense_first
    if is_sparse and (x := iteration.solve(Q, leak.floats(), b.array, left)):
        return x
    plan, x = sparse_elimination.Plan(Q), None
    if is_sparse and Q.n <= DENSE.most and (Q.n <= 1000 or plan.work > Q.n**3 / 200):
        x = _dense(Q.dense(), np.ones(Q.n, bool), leak.floats(), b.array, left)
    return x or sparse_elimination.solve(Q, plan, leak, b, left)


def _exact(Q: Matrix, leak: Array, b: Array, left: bool) -> Numbers:
    """Equation i reads pivot[i] x[i] = b[i] + the sum of rows[i][j] x[j]."""
    pivot = leak + Q.row_sums().array
    rows: Equations = {i: {} for i in range(Q.n)}
    users: list[set[int]] = [set() for _ in range(Q.n)]
    ends = (Q.targets, Q.sources) if left else (Q.sources, Q.targets)
    for i, j, value in zip(ends[0].tolist(), ends[1].tolist(), Q.entries, strict=True):
        rows[i][j] = value
        users[j].add(i)
    substituted = _substitute(rows, users, pivot, b)
    x, length = np.full(Q.n, fmpq(0)), 0.0
    x[list(rows)] = _coupled(rows, pivot, b, left)
    for k, row in reversed(substituted.items()):
        x[k] = sum((value * x[j] for j, value in row.items()), b[k]) / pivot[k]
        DIGITS.check(length := length + 0.3 * x[k].height_bits(), "The exact answer", TO_FLOAT)
    return Numbers(x)


def _substitute(rows: Equations, users: list[set[int]], pivot: Array, b: Array) -> Equations:
    """Remove each unknown whose removal adds no terms. That solves paths and trees."""
    substituted, waiting, length = {}, list(rows), 0.0
    while waiting:
        k = waiting.pop()
        if k not in rows or (len(rows[k]) - 1) * (len(users[k]) - 1) > 1:
            continue
        row = substituted[k] = rows.pop(k)
        length += 0.3 * (pivot[k].height_bits() + b[k].height_bits())
        DIGITS.check(length, "The exact answer", TO_FLOAT)
        for i in users[k]:
            share = rows[i].pop(k) / pivot[k]
            b[i] += share * b[k]
            for j, value in row.items():
                if j == i:
                    pivot[i] -= share * value
                else:
                    rows[i][j] = rows[i].get(j, 0) + share * value
                    users[j].add(i)
        for j in row:
            users[j].remove(k)
        waiting += [*row, *users[k]]
    return substituted


def _coupled(rows: Equations, pivot: Array, b: Array, left: bool) -> Array:
    """FLINT solves what substitution leaves."""
    n, place = len(rows), {i: k for k, i in enumerate(rows)}
    # By Cramer's rule, each unknown is about as long as one entry from every row together.
    bits = sum(max(map(fmpq.height_bits, [pivot[i], *row.values()])) for i, row in rows.items())
    OPERATIONS.check(6 * n * n * bits, "The exact answer", TO_FLOAT)
    # FLINT clears denominators by rows, but in x = b + xQ it is each column that shares one.
    scale: dict[int, Any] = dict.fromkeys(rows, 1)
    if left and n > 50:  # A small system is quick either way.
        below = {j: {pivot[j].q} for j in rows}
        for j, value in chain.from_iterable(map(dict.items, rows.values())):
            below[j].add(value.q)
        scale = {j: reduce(fmpz.lcm, below[j]) for j in rows}
    A = fmpq_mat(n, n)
    for i, row in rows.items():
        A[place[i], place[i]] = -pivot[i] * scale[i]
        for j, value in row.items():
            A[place[i], place[j]] = value * scale[j]
    x = A.solve(fmpq_mat(n, 1, [-b[i] for i in rows])).entries() if n else []
    return objects(value * scale[i] for i, value in zip(rows, x, strict=True))


def _dense(Q: Array, onward: Array, leak: Array, b: Array, left: bool) -> Numbers | None:
    """The solution, using the `onward` columns of Q, or None if floats lack the range for it.

    States go a block at a time, so that matrix products do nearly all the work.
    """
    n, A = len(Q), np.column_stack([Q, leak])
    A[:, np.flatnonzero(~onward)] = 0
    size = min(max(n // 16, 24), 96)
    blocks = [slice(k, min(k + size, n)) for k in range(0, n, size)]
    with suppress(FloatingPointError), np.errstate(all="raise"):
        _factor(A, blocks)
        return Numbers(_undo_factors(A[:, :n].T if left else A[:, :n], blocks, b.copy(), left))
    return None


def _safe(values: Array) -> Array:
    """Errors in a threaded matrix product go unreported, so keep its factors in a safe range."""
    tiny = values.min(initial=1) < _SAFE and ((values < _SAFE) & (values > 0)).any()
    if tiny or not values.max(initial=0) < 1 / _SAFE:
        raise FloatingPointError
    return values


def _factor(A: Array, blocks: list[slice]) -> None:
    """Watch the chain only on each block and those after it.

    Afterward a diagonal block holds the expected visits before the chain leaves that block, the
    rows to its right say where it lands, and the columns below say how it enters.
    """
    for block in blocks:
        before, after = slice(block.start), slice(block.stop, None)
        A[block, block.start :] += A[block, before] @ A[before, block.start :]
        A[after, block] += A[after, before] @ A[before, block]
        A[block, block] = _safe(_visits(A[block, block], _safe(A[block, after]).sum(axis=1)))
        A[block, after] = _safe(A[block, block] @ A[block, after])
        _safe(A[after, block])


def _visits(Q: Array, leak: Array) -> Array:
    """The inverse of I - Q, by Gauss-Jordan elimination with GTH's pivots."""
    n = len(Q)
    columns, factors = np.vstack([Q.T, leak, np.eye(n)]), np.zeros((n, 2 * n + 1))
    _jordan.prepared(100 * n)(columns, factors)
    _safe(factors)  # So no product has underflowed, which compiled code would not report.
    return columns[n + 1 :].T


@ArrayLoop
def _jordan(columns: Array, factors: Array) -> None:
    n = len(factors)
    for i in range(n):
        active = columns[i + 1 : n + i + 2]
        row = active[:, i] / active[: n - i, i].cumsum()[-1]
        columns[i, i] = 0
        factors[i, :n], factors[i, n:] = columns[i], row
        active += np.outer(row, columns[i])
        active[:, i] = row


def _undo_factors(A: Array, blocks: list[slice], x: Array, left: bool) -> Array:
    """Sweep down and then up. The visits go with the lower factor, or if transposed the upper."""
    for block in blocks:
        entering = _safe(_safe(x[block]) + A[block, : block.start] @ x[: block.start])
        x[block] = entering if left else _safe(A[block, block] @ entering)
    for block in reversed(blocks):
        entering = _safe(x[block] + A[block, block.stop :] @ x[block.stop :])
        x[block] = _safe(A[block, block] @ entering) if left else entering
    return x
