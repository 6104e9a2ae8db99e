"""GTH elimination on a sparse matrix, in an order that keeps it sparse."""

import math
from typing import Any

import numpy as np

from lecturelib._limits import Limit
from lecturelib.finite import _dense
from lecturelib.finite._moves import DENSE, Moves
from lecturelib.finite._numbers import Array, Wide, floats

FILL = Limit(100_000_000, "entries")
WORK = Limit(50_000_000_000, "operations")

_WORK = "Solving these equations"
_REMEDY = "The matrix fills in as states are eliminated. Use .distribution or .simulate."


def solve(Q: Moves, leak: Wide, b: Wide, left: bool, dense_may_serve: bool) -> Wide:
    from scipy.sparse import csr_array

    from lecturelib.finite import _elimination as loops

    # Entry k of the pattern holds k + 1, so that it can be found again after reordering.
    shape, numbers = (Q.n, Q.n), np.arange(1, len(Q.values) + 1)
    pattern = csr_array((numbers, Q.targets, Q.starts.astype(np.int32)), shape=shape)
    graph = pattern + pattern.T
    _try_parts(graph)
    order, parent, counts = _plan(graph)
    work = np.square(counts, dtype=float).sum()
    if dense_may_serve and DENSE.most >= Q.n and work > Q.n**3 / 200:
        everywhere = np.ones(Q.n, dtype=bool)
        if (x := _dense.solve(Q.dense(), everywhere, floats(leak), b, left)) is not None:
            return x
    WORK.check(work, _WORK, _REMEDY)
    first = np.append(0, np.cumsum(counts))
    later = loops.list_fill(*_lists(graph[order][:, order]), parent, first)
    filled = csr_array((np.ones(len(later), bool), later, first.astype(np.int32)), shape=shape)
    pattern, later = pattern[order][:, order], later.view(np.uint32)
    entries = (*_lists(pattern), loops.packed(Q.numbers(pattern.data - 1)))
    lower, pivots, upper = loops.factor(
        entries, loops.packed(leak[order]), first, later, _lists(filled.tocsc())
    )
    forward, backward = (upper, lower) if left else (lower, upper)
    solution = loops.substitute(first, later, forward, pivots, backward, loops.packed(b[order]))
    return loops.unpacked(solution)[np.argsort(order)]


def _lists(matrix: Any) -> tuple[Array, Array]:
    return matrix.indptr.astype(np.int32, copy=False), matrix.indices.astype(np.int32, copy=False)


def _plan(graph: Any) -> tuple[Array, Array, Array]:
    """An order of elimination, its tree, and the number of entries that each state leaves."""
    from scipy.sparse import eye_array
    from scipy.sparse.linalg import spilu

    from lecturelib.finite._elimination import count_fill

    # SciPy offers COLAMD's order only with a factorization, so ask for one that drops everything.
    matrix = ((graph != 0) * 1e-30 + eye_array(graph.shape[0])).tocsc()
    quick: dict[str, Any] = {"drop_tol": 0.5, "fill_factor": 1, "panel_size": 1, "relax": 1}
    order = np.argsort(spilu(matrix, options={"SymmetricMode": True}, **quick).perm_c)
    parent, counts = count_fill(*_lists(graph[order][:, order]), FILL.most // 2)
    if 2 * counts.sum() > FILL.most:
        FILL.check(math.inf, _WORK, _REMEDY)  # The count stopped at the limit.
    return order, parent, counts


def _try_parts(graph: Any) -> None:
    """Ordering a large tangled graph is itself slow, so first see if a part of it is too much."""
    from scipy.sparse.csgraph import breadth_first_order

    center = int(np.diff(graph.indptr).argmax())
    nearest, size = breadth_first_order(graph, center, return_predecessors=False), 12_000
    while 1.5 * size < len(nearest):
        _plan(graph[nearest[:size]][:, nearest[:size]])
        size *= 2
