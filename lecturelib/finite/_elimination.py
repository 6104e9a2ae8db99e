"""The compiled loops of sparse GTH elimination.

Between two likely regions, a chain can cross with a probability far below the smallest float. So
a number here is a pair (m, e), stored as a complex number, that stands for m * 2**(256 * e).
"""

import numpy as np
from numba import njit

from lecturelib.finite._numbers import Array, Wide

_BITS = 256
_ZERO = complex(0, -1e30)
_SCALES = np.ldexp(1.0, -_BITS * np.arange(6))  # The last is 0.
_LARGE = 2.0 ** (_BITS // 2)


def packed(values: Wide) -> Array:
    e, shift = np.divmod(values.exponent + _BITS // 2, _BITS)
    pairs = np.ldexp(values.mantissa, (shift - _BITS // 2).astype(np.int32)) + 1j * e
    return np.where(values.mantissa == 0, _ZERO, pairs)


def unpacked(pairs: Array) -> Wide:
    return Wide.of(pairs.real, np.where(pairs.real == 0, 0, pairs.imag).astype(np.int64) * _BITS)


@njit(cache=True)
def _add_product(total: complex, a: complex, b: complex) -> complex:
    m, e = a.real * b.real, a.imag + b.imag
    if e == total.imag:
        return complex(total.real + m, e)
    scale = _SCALES[int(min(abs(e - total.imag), 5.0))]
    if e < total.imag:
        return complex(total.real + m * scale, total.imag)
    return complex(total.real * scale + m, e)


@njit(cache=True)
def _quotient(a: complex, b: complex) -> complex:
    """a / b, with m brought back near 1."""
    m, e = a.real / b.real, a.imag - b.imag
    while m > _LARGE:
        m, e = m / _LARGE**2, e + 1
    while 0 < m < 1 / _LARGE:
        m, e = m * _LARGE**2, e - 1
    return complex(m, e) if m else _ZERO


@njit(cache=True)
def count_fill(starts: Array, neighbors: Array, most: int) -> tuple[Array, Array]:
    """The elimination tree, and how many later neighbors each state has when its turn comes."""
    n = len(starts) - 1
    parent, seen, counts = np.full(n, -1), np.full(n, -1), np.full(n, 0)
    for i in range(n):
        for k in neighbors[starts[i] : starts[i + 1]]:
            while k < i and seen[k] != i:
                if parent[k] < 0:
                    parent[k] = i
                seen[k] = i
                counts[k] += 1
                most -= 1
                k = parent[k]
        if most < 0:
            break
    return parent, counts


@njit(cache=True)
def list_fill(starts: Array, neighbors: Array, parent: Array, first: Array) -> Array:
    """Those later neighbors, in order: state k's go from first[k] up to first[k + 1]."""
    later, end = np.empty(first[-1], np.int32), first.copy()
    for i in range(len(parent)):
        for k in neighbors[starts[i] : starts[i + 1]]:
            while k < i and (end[k] == first[k] or later[end[k] - 1] != i):
                later[end[k]] = i
                end[k] += 1
                k = parent[k]
    return later


@njit(cache=True)
def factor(
    Q: tuple[Array, Array, Array],
    leak: Array,
    first: Array,
    later: Array,
    rows: tuple[Array, Array],
) -> tuple[Array, Array, Array]:
    """I - Q as (I - lower) diag(pivots) (I - upper). `rows` has the earlier neighbors."""
    (starts, targets, values), (row_starts, earlier), n = Q, rows, len(leak)
    lower, upper = np.full(len(later), _ZERO), np.full(len(later), _ZERO)
    row, pivots, place = np.full(n, _ZERO), np.full(n, _ZERO), first.copy()
    for i in range(n):
        for p in range(starts[i], starts[i + 1]):
            row[targets[p]] = values[p]
        for k in earlier[row_starts[i] : row_starts[i + 1]]:
            # A move from i to k continues to wherever k leads.
            entering, row[k] = _quotient(row[k], 1 + 0j), _ZERO
            lower[place[k]] = _quotient(entering, pivots[k])
            place[k] += 1
            if entering.real:
                leak[i] = _add_product(leak[i], entering, leak[k])
                for p in range(np.uint64(first[k]), np.uint64(first[k + 1])):
                    row[later[p]] = _add_product(row[later[p]], entering, upper[p])
        pivot, row[i] = leak[i], _ZERO
        for p in range(first[i], first[i + 1]):
            pivot = _add_product(pivot, row[later[p]], 1 + 0j)
        pivots[i], leak[i] = _quotient(pivot, 1 + 0j), _quotient(leak[i], pivot)
        for p in range(first[i], first[i + 1]):
            upper[p], row[later[p]] = _quotient(row[later[p]], pivot), _ZERO
    return lower, pivots, upper


@njit(cache=True)
def substitute(
    first: Array, later: Array, forward: Array, pivots: Array, backward: Array, x: Array
) -> Array:
    for k in range(len(x)):
        x[k] = _quotient(x[k], 1 + 0j)
        for p in range(first[k], first[k + 1]):
            x[later[p]] = _add_product(x[later[p]], forward[p], x[k])
    for k in range(len(x) - 1, -1, -1):
        total = _quotient(x[k], pivots[k])
        for p in range(first[k], first[k + 1]):
            total = _add_product(total, backward[p], x[later[p]])
        x[k] = _quotient(total, 1 + 0j)
    return x
