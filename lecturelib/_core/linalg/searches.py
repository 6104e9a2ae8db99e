"""Searches in the graph of a matrix: its components and its shortest paths."""

from typing import Any

import numpy as np

from lecturelib._core.data import Array

# A search among so few states ends before SciPy has loaded.
_FEW = 200


def components(n: int, x: Array, y: Array, starts: Array | None = None) -> Array:
    """For each of 0..n-1, the first vertex that it reaches and is reached from, by moves x -> y.

    If the moves are a `Matrix`'s, its `starts` save sorting them.
    """
    if n <= _FEW:
        reaches = np.eye(n, dtype=np.float32)
        reaches[x, y] = 1
        for _ in range(int(n).bit_length()):  # Each squaring doubles the length of the paths.
            reaches = np.sign(reaches @ reaches)
        return np.asarray((reaches * reaches.T).argmax(axis=1))
    from scipy.sparse.csgraph import connected_components

    count, found = connected_components(_sparse(n, x, y, starts), connection="strong")
    first = np.full(count, n)
    np.minimum.at(first, found, np.arange(n))
    return np.asarray(first[found])


def search(n: int, x: Array, y: Array, roots: Array) -> tuple[Array, Array]:
    """The fewest moves x -> y from a root to each vertex, or inf, and the vertex before it."""
    if n > _FEW:
        from scipy.sparse.csgraph import dijkstra

        graph = _sparse(n, x, y)
        found = dijkstra(graph, indices=roots, min_only=True, return_predecessors=True)
        return found[0], np.where(found[1] < 0, np.arange(n), found[1])
    depth, parent, level = np.full(n, np.inf), np.arange(n), 0
    depth[roots] = 0
    while (onward := (depth[x] == level) & np.isinf(depth[y])).any():
        level += 1
        depth[y[onward]], parent[y[onward]] = level, x[onward]
    return depth, parent


def is_thin(A: Any) -> bool:
    """Whether a SciPy matrix is cheap to factor, as those of paths and flat grids are."""
    from scipy.sparse.csgraph import breadth_first_order, reverse_cuthill_mckee

    # The vertices that wait in a breadth-first search cut the graph, and would become a clique.
    order, parent = breadth_first_order(A, int(np.diff(A.indptr).argmax()), directed=False)
    if 2 * len(order) > len(parent):
        place = np.zeros(len(parent), int)
        place[order] = np.arange(len(order))
        width = (place - place[np.where(parent < 0, order[0], parent)]).max()
    else:  # This searches every component, but from its rim, where half as many wait.
        width = 2 * np.ptp(np.argsort(reverse_cuthill_mckee(A))[np.array(A.nonzero())], 0).max()
    return float(width) ** 3 < 3_000 * int(A.nnz)


def _sparse(n: int, x: Array, y: Array, starts: Array | None = None) -> Any:
    from scipy.sparse import csr_array

    x, y, ones = x.astype(np.int32, copy=False), y.astype(np.int32, copy=False), np.ones(len(x))
    parts = (ones, (x, y)) if starts is None else (ones, y, starts.astype(np.int32))
    return csr_array(parts, shape=(n, n))
