"""The one linear system behind stationary distributions and hitting problems.

Let Q hold the moves among some states, and let every other move be a leak. The system is
x = b + Qx, or x = b + xQ. Elimination would take 1 - Q[i, i] as its pivot, and that subtraction
destroys small entries. Grassmann, Taksar and Heyman (GTH) add up the rest of row i instead, leak
included. Then nothing is ever subtracted, and every entry of x has a small relative error.
"""

import numpy as np

from lecturelib.finite import _dense, _exact, _sparse
from lecturelib.finite._moves import DENSE, Moves
from lecturelib.finite._numbers import Array, Numbers, whole


def solve(moves: Moves, unknown: Array, stop: Array, b: Numbers, left: bool = False) -> Numbers:
    """x on the `unknown` states and 0 elsewhere. A move into `stop` is a leak too."""
    x = whole(np.zeros(moves.n, dtype=int), moves.is_exact)
    if unknown.any():
        x[unknown] = _solution(moves, unknown, unknown & ~stop, b[unknown], left)
    return x


def _solution(moves: Moves, unknown: Array, onward: Array, b: Numbers, left: bool) -> Numbers:
    floating = not moves.is_exact and moves.faint is None
    dense_first = floating and DENSE.most >= moves.n and (moves.n <= 1000 or moves.density > 0.02)
    if dense_first:
        matrix = moves.dense()
        leak = matrix @ ~onward
        matrix = matrix if unknown.all() else matrix[np.ix_(unknown, unknown)]
        if (x := _dense.solve(matrix, onward[unknown], leak[unknown], b, left)) is not None:
            return x
    Q, leak = _restricted(moves, unknown, onward)
    if moves.is_exact:
        return _exact.solve(Q, leak, b, left)
    return _sparse.solve(Q, leak, b, left, dense_may_serve=floating and not dense_first)


def _restricted(moves: Moves, unknown: Array, onward: Array) -> tuple[Moves, Numbers]:
    """Q without its diagonal, on the unknown states renumbered, and the leak of each."""
    inside, continues = unknown[moves.sources], onward[moves.targets]
    kept = moves.only(inside & continues & (moves.sources != moves.targets))
    starts = kept.starts[np.append(unknown, True)]
    targets = (np.cumsum(unknown, dtype=np.int32) - 1)[kept.targets]
    leak = moves.row_sums(inside & ~continues)[unknown]
    return Moves(starts, targets, kept.values, faint=kept.faint), leak
