"""The linear system in rationals: states with few neighbors one by one, then FLINT for the rest."""

import math
from typing import Any

import numpy as np
from flint import fmpq_mat

from lecturelib._limits import Limit
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import ZERO, Array, digits, objects, totals

ALL_DIGITS = Limit(50_000_000, "digits in all")
COUPLED = Limit(1_500, "coupled equations")
SOLVING = Limit(10_000_000_000, "operations on digits")

USE_FLOATS = "Use .to_float() first."

Rows = dict[int, dict[int, Any]]


def solve(Q: Moves, leak: Array, b: Array, left: bool) -> Array:
    """Equation i reads pivot[i] x[i] = b[i] + the sum of rows[i][j] x[j]."""
    pivot, b = leak + totals(Q.values, Q.sources, Q.n), b.copy()
    rows: Rows = {i: {} for i in range(Q.n)}
    users: list[set[int]] = [set() for _ in range(Q.n)]
    ends = (Q.targets, Q.sources) if left else (Q.sources, Q.targets)
    for i, j, value in zip(ends[0].tolist(), ends[1].tolist(), Q.values, strict=True):
        rows[i][j] = value
        users[j].add(i)
    eliminated = _eliminate(rows, users, pivot, b)
    x = np.full(Q.n, ZERO)
    x[list(rows)] = _coupled(rows, pivot, b, left)
    bits = 0
    for k, row in reversed(eliminated.items()):
        x[k] = sum((value * x[j] for j, value in row.items()), b[k]) / pivot[k]
        bits = _counted(bits, x[k])
    return x


def _counted(bits: int, value: Any) -> int:
    bits += int(value.height_bits())
    ALL_DIGITS.check(0.3 * bits, "The exact answer", USE_FLOATS)
    return bits


def _eliminate(rows: Rows, users: list[set[int]], pivot: Array, b: Array) -> Rows:
    """Substitute away each unknown whose removal adds no terms. That solves paths and trees."""
    eliminated, waiting, bits = {}, list(rows), 0
    while waiting:
        k = waiting.pop()
        if k not in rows or (len(rows[k]) - 1) * (len(users[k]) - 1) > 1:
            continue
        row = eliminated[k] = rows.pop(k)
        bits = _counted(_counted(bits, pivot[k]), b[k])
        for i in users[k]:
            share = rows[i].pop(k) / pivot[k]
            b[i] += share * b[k]
            for j, value in row.items():
                if j == i:
                    pivot[i] -= share * value
                else:
                    rows[i][j] = rows[i].get(j, ZERO) + share * value
                    users[j].add(i)
        for j in row:
            users[j].remove(k)
        waiting += [*row, *users[k]]
    return eliminated


def _coupled(rows: Rows, pivot: Array, b: Array, left: bool) -> Array:
    n, place = len(rows), {i: k for k, i in enumerate(rows)}
    COUPLED.check(n, "The exact answer", USE_FLOATS)
    # By Cramer's rule, each unknown is about as long as one entry from every row together.
    length = sum(digits([pivot[i], *row.values()]).max() for i, row in rows.items())
    SOLVING.check(n * n * length, "The exact answer", USE_FLOATS)
    # FLINT clears denominators by rows, but in x = b + xQ it is each column that shares one.
    scale = dict.fromkeys(rows, 1)
    if left and n > 50:  # A small system is quick either way.
        for i, row in rows.items():
            for j, value in [(i, pivot[i]), *row.items()]:
                scale[j] = math.lcm(scale[j], int(value.q))
        rows = {i: {j: value * scale[j] for j, value in row.items()} for i, row in rows.items()}
    A = fmpq_mat(n, n)
    for i, row in rows.items():
        A[place[i], place[i]] = -pivot[i] * scale[i]
        for j, value in row.items():
            A[place[i], place[j]] = value
    x = A.solve(fmpq_mat(n, 1, [-b[i] for i in rows])).entries() if n else []
    return objects(value * scale[i] for i, value in zip(rows, x, strict=True))
