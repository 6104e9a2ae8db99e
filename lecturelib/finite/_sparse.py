"""GTH elimination on a sparse matrix, in an order that keeps it sparse."""

from typing import Any

import numpy as np

from lecturelib._limits import Limit
from lecturelib.finite import _dense
from lecturelib.finite._moves import DENSE, Moves
from lecturelib.finite._numbers import TINY, Array, Wide, floats

FILL = Limit(100_000_000, "entries")
WORK = Limit(50_000_000_000, "operations")

_REMEDY = "This chain fills in as states are eliminated. Use .distribution or .simulate."


def solve(Q: Moves, leak: Wide, b: Wide, left: bool, dense_may_serve: bool) -> Wide:
    from scipy.sparse import csr_array

    from lecturelib.finite import _elimination as loops

    # Entry k of the pattern holds k + 1, so that it can be found again after reordering.
    numbered = (np.arange(1, len(Q.values) + 1), Q.targets, Q.starts.astype(np.int32))
    pattern = csr_array(numbered, shape=(Q.n, Q.n))
    order = _ordering(pattern + pattern.T)
    pattern = pattern[order][:, order]
    both = pattern + pattern.T
    graph = (both.indptr.astype(np.int64), both.indices.astype(np.int64))
    parent, counts = loops.count_fill(*graph, FILL.most // 2)
    fill, work = 2 * int(counts.sum()), float(np.square(counts, dtype=float).sum())
    if dense_may_serve and DENSE.most >= Q.n and work > Q.n**3 / 200:
        everywhere = np.ones(Q.n, dtype=bool)
        if (x := _dense.solve(Q.dense(), everywhere, floats(leak), b, left)) is not None:
            return x
    FILL.check(fill if fill <= FILL.most else np.inf, "Solving the equations", _REMEDY)
    WORK.check(work, "Solving the equations", _REMEDY)
    starts = np.append(0, np.cumsum(counts))
    later = loops.list_fill(*graph, parent, starts)
    entries = (pattern.indptr.astype(np.int64), pattern.indices.astype(np.int64))
    values = loops.packed(Q.numbers(pattern.data - 1))
    filled = (np.ones(len(later), dtype=bool), later, starts.astype(np.int32))
    rows = csr_array(filled, shape=(Q.n, Q.n)).tocsc()
    lower, pivots, upper = loops.factor(
        (*entries, values),
        loops.packed(leak[order]),
        starts,
        later.view(np.uint32),
        (rows.indptr, rows.indices),
    )
    first, second = (upper, lower) if left else (lower, upper)
    solution = loops.substitute(starts, later, first, pivots, second, loops.packed(b[order]))
    return loops.unpacked(solution)[np.argsort(order)]


def _ordering(graph: Any) -> Array:
    from scipy.sparse import eye_array
    from scipy.sparse.linalg import spilu

    n = graph.shape[0]
    matrix = ((graph != 0) * TINY + eye_array(n)).tocsc()
    factors = spilu(matrix, drop_tol=0.5, fill_factor=1, permc_spec="COLAMD")
    return np.argsort(factors.perm_c)
