"""Assignments of a value, a color or a spin, to each vertex of a graph.

A value is its position 0..q-1. Row t of the table `banned` lists the values that a neighbor of
value t rules out, padded with q, which is no value. `usable` says which values a vertex may have.
"""

import reprlib
from collections.abc import Set
from typing import Any

import numpy as np

from lecturelib._core.data import LISTED, MEMORY, OPERATIONS, Array, native
from lecturelib._core.reading import Graph, in_order, with_labels

PARTIAL = LISTED.per(1, "states or partial states")


def read_assignment(given: Any, graph: Graph, value: str) -> list[Any]:
    """What is given for each vertex, in order. `value` is the word for it."""
    labels, name = graph.vertices.labels, "coloring" if value == "color" else "state"
    if hasattr(given, "keys"):
        table = {graph.position(v): s for v, s in (with_labels(given, name) or {}).items()}
        for v in set(range(graph.n)) - table.keys():
            raise ValueError(f"Vertex {labels[v]!r} has no {value}. Give one to every vertex.")
        return [native(table[v]) for v in range(graph.n)]
    if isinstance(given, str | Set) or not np.iterable(given):
        raise TypeError(
            f"{reprlib.repr(given)} is not a {name}. Give a tuple or list of {value}s in the order "
            "of .vertices, or a dict by vertex, such as {v: int(v in x) for v in chain.vertices} "
            "for a set x."
        )
    x = list(given) if isinstance(given, tuple) else list(map(native, in_order(given, name)))
    if len(x) != graph.n:
        raise ValueError(
            f"The {name} has length {len(x)}. Give one {value} for each of the {graph.n} vertices, "
            "in the order of .vertices. Of a grid x, give np.array(x).ravel()."
        )
    if not isinstance(given, tuple):  # The package's own states are tuples.
        graph.vertices.require_one_order(given, x, f"The {name}")
    return x


def greedy(graph: Graph, banned: Array, usable: Array, value: str, remedy: str) -> list[int]:
    """Each vertex in turn takes the first value that its earlier neighbors allow."""
    x: list[int] = []
    bans, values = banned.tolist(), np.flatnonzero(usable).tolist()
    for v, around in enumerate(graph.neighbors):
        taken = {s for w in around if w < v for s in bans[x[w]]}
        if (s := next((s for s in values if s not in taken), None)) is None:
            fault = f"The greedy start runs out of {value}s at vertex {graph.vertices.label(v)!r}"
            raise ValueError(f"{fault}, though a state may exist. {remedy}")
        x.append(s)
    return x


def allowed(graph: Graph, banned: Array, usable: Array, remedy: str) -> Array:
    """The assignments that break no ban, as rows in lexicographic order."""
    q, refusal = len(usable), ("Listing the states", remedy)
    rows, place = np.zeros((1, 0), np.int32), np.full(graph.n, graph.n)
    OPERATIONS.check(work := 20 * graph.n**2, *refusal)
    # Next comes the vertex with the most assigned neighbors, so that dead ends show early.
    priority = graph.degrees / graph.n
    for done in range(graph.n):
        v = priority.argmax()
        place[v], priority[v] = done, -np.inf
        priority[graph.neighbors[v]] += 1
        around = [place[w] for w in graph.neighbors[v] if place[w] < done]
        PARTIAL.check(len(rows) * (usable.sum() - len(around) * banned.shape[1]), *refusal)
        OPERATIONS.check(work := work + 50 * len(rows) * (q + 2 * done), *refusal)
        free = np.tile(np.append(usable, False), (len(rows), 1))
        for k in around:
            np.put_along_axis(free, banned[rows[:, k]], False, axis=1)
        PARTIAL.check(int(free.sum()), *refusal)
        MEMORY.check(16 * int(free.sum()) * done, *refusal)
        parents, values = free.nonzero()
        rows = np.column_stack([rows[parents], values.astype(np.int32)])
    rows = rows[:, place]
    return rows[np.lexsort(rows.T[::-1])]
