"""GTH elimination on a dense matrix, in blocks, so that matrix products do nearly all the work."""

import numpy as np

from lecturelib.finite._numbers import Array, Wide, floats

_BLOCK = 96
# No product of two numbers between this and its inverse can underflow or overflow.
_SAFE = 1e-150


def solve(Q: Array, onward: Array, leak: Array, b: Wide, left: bool) -> Wide | None:
    """The solution, using the `onward` columns of Q, or None if floats lack the range for it."""
    n, x = len(Q), floats(b)
    A = np.empty((n, n + 1))
    A[:, :n], A[:, n] = Q, leak
    A[:, np.flatnonzero(~onward)] = 0
    blocks = [slice(k, min(k + _BLOCK, n)) for k in range(0, n, _BLOCK)]
    try:
        with np.errstate(all="raise"):
            _check(x)
            _factor(A, blocks)
            (_solve_left if left else _solve_right)(A[:, :n], blocks, x)
    except FloatingPointError:
        return None
    return Wide.of(x)


def _check(values: Array) -> Array:
    """Errors in a threaded matrix product go unreported, so keep its factors in a safe range."""
    faint = values.min(initial=1) < _SAFE and ((values < _SAFE) & (values > 0)).any()
    if faint or not values.max(initial=0) < 1 / _SAFE:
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
        A[block, block] = _check(_visits(A[block, block], _check(A[block, after]).sum(axis=1)))
        A[block, after] = _check(A[block, block] @ A[block, after])
        _check(A[after, block])


def _visits(Q: Array, leak: Array) -> Array:
    """The inverse of I - Q, by Gauss-Jordan elimination with GTH's pivots."""
    n = len(Q)
    columns = np.vstack([Q.T, leak, np.eye(n)])
    for i in range(n):
        active = columns[i + 1 : n + i + 2]
        row = active[:, i] / active[: n - i, i].sum()
        columns[i, i] = 0
        active += row[:, None] * columns[i]
        active[:, i] = row
    return columns[n + 1 :].T


def _solve_right(A: Array, blocks: list[slice], x: Array) -> None:
    for block in blocks:
        entering = x[block] + A[block, : block.start] @ x[: block.start]
        x[block] = _check(A[block, block] @ _check(entering))
    for block in reversed(blocks):
        x[block] = _check(x[block] + A[block, block.stop :] @ x[block.stop :])


def _solve_left(A: Array, blocks: list[slice], x: Array) -> None:
    for block in blocks:
        x[block] = _check(x[block] + x[: block.start] @ A[: block.start, block])
    for block in reversed(blocks):
        entering = x[block] + x[block.stop :] @ A[block.stop :, block]
        x[block] = _check(_check(entering) @ A[block, block])
