"""Colorings as people pass them. In the package, a coloring is a tuple of the colors 0..q-1."""

from numbers import Real
from typing import Any

import numpy as np

from lecturelib._core.listing.assignments import read_assignment
from lecturelib._core.reading import Graph

Coloring = tuple[int, ...]

_REAL: Any = (int, float, np.bool_, Real)


def read_color(value: Any, vertex: Any, q: int) -> int:
    if isinstance(value, _REAL) and 0 <= value < q and value == int(value):
        return int(value)
    fault = f"Vertex {vertex!r} is given the color {value!r}."
    raise ValueError(f"{fault} The colors are the whole numbers 0 to {q - 1}.")


def read_coloring(x: Any, graph: Graph, q: int) -> Coloring:
    """One color for each vertex, proper or not."""
    colors = zip(read_assignment(x, graph, "color"), graph.vertices, strict=True)
    return tuple([read_color(c, vertex, q) for c, vertex in colors])


def require_proper(x: Coloring, graph: Graph) -> Coloring:
    colors, labels = np.array(x), graph.vertices.labels
    for k in np.flatnonzero(colors[graph.sources] == colors[graph.targets]):
        v, w = graph.sources[k], graph.targets[k]
        fault = f"The neighbors {labels[v]!r} and {labels[w]!r} both have color {x[v]}."
        raise ValueError(f"{fault} Start from a proper coloring, such as .greedy().")
    return x
