"""The rule of the chain: vertex v takes color c unless a neighbor has it.

The algorithms know a vertex by its position 0..n-1. Labels are translated here.
"""

from __future__ import annotations

import reprlib
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._arguments import whole_number
from lecturelib._limits import Limit

if TYPE_CHECKING:
    import networkx as nx

Coloring = tuple[int, ...]
ColoringLike = Sequence[int] | Mapping[Any, int] | NDArray[np.integer[Any]]

COLORS = Limit(10**9, "colors")

_REAL: Any = (int, float, np.bool_, Real)


class Rule:
    """A copy of a graph's adjacency, without directions or repeated edges, and q colors."""

    def __init__(self, graph: nx.Graph[Any], q: int) -> None:
        import networkx as nx

        _check_graph(graph)
        self.q = whole_number(q, "q", least=1)
        COLORS.check(self.q, "This chain", "Give a smaller q.")
        self.vertices: tuple[Hashable, ...] = tuple(graph)
        self.n = len(self.vertices)
        self._positions = {vertex: v for v, vertex in enumerate(self.vertices)}
        self.neighbors = [
            sorted({self._positions[other] for other in nx.all_neighbors(graph, vertex)})
            for vertex in self.vertices
        ]
        self.degrees = np.array([len(around) for around in self.neighbors])
        self.max_degree = int(self.degrees.max())
        # For array code, the neighbors of v are adjacent[first[v] : first[v + 1]].
        self.first = np.append(0, self.degrees.cumsum()).astype(np.uint32)
        self.adjacent = np.fromiter(chain.from_iterable(self.neighbors), np.uint32)

    def graph(self) -> nx.Graph[int]:
        """The simple graph on the positions."""
        import networkx as nx

        graph: nx.Graph[int] = nx.from_dict_of_lists(dict(enumerate(self.neighbors)))
        return graph

    def position(self, vertex: Hashable) -> int:
        try:
            return self._positions[vertex]
        except (KeyError, TypeError):
            raise ValueError(
                f"{vertex!r} is not a vertex. The vertices are {reprlib.repr(self.vertices)}."
            ) from None

    def color(self, value: Any, vertex: Hashable) -> int:
        if isinstance(value, _REAL) and 0 <= value < self.q and value == int(value):
            return int(value)
        raise ValueError(
            f"Vertex {vertex!r} is given the color {value!r}. "
            f"The colors are the whole numbers 0 to {self.q - 1}."
        )

    def coloring(self, x: Any) -> Coloring:
        """One color for each vertex, proper or not."""
        if hasattr(x, "keys"):
            given = {self.position(vertex): color for vertex, color in x.items()}
            for v, vertex in enumerate(self.vertices):
                if v not in given:
                    raise ValueError(f"Vertex {vertex!r} has no color. Give one to every vertex.")
            x = [given[v] for v in range(self.n)]
        if isinstance(x, np.ndarray):
            x = x.tolist()
        if isinstance(x, str) or not isinstance(x, Sequence):
            raise TypeError(
                f"{reprlib.repr(x)} is not a coloring. Give a tuple or list of colors in the "
                "order of .vertices, or a dict from vertex to color."
            )
        if len(x) != self.n:
            raise ValueError(
                f"The coloring has length {len(x)}. Give one color for each of the {self.n} "
                "vertices, in the order of .vertices."
            )
        return tuple(map(self.color, x, self.vertices))

    def clash(self, x: Coloring) -> tuple[int, int] | None:
        """An edge whose ends have the same color, if there is one."""
        edges = ((v, w) for v, around in enumerate(self.neighbors) for w in around)
        return next(((v, w) for v, w in edges if x[v] == x[w]), None)

    def proper(self, x: Any) -> Coloring:
        """A state of the chain."""
        coloring = self.coloring(x)
        if edge := self.clash(coloring):
            v, w = edge
            raise ValueError(
                f"The neighbors {self.vertices[v]!r} and {self.vertices[w]!r} both have color "
                f"{coloring[v]}. Start from a proper coloring, such as .greedy()."
            )
        return coloring

    def step(self, x: Coloring, v: int, c: int) -> Coloring:
        return x if any(x[w] == c for w in self.neighbors[v]) else (*x[:v], c, *x[v + 1 :])

    def greedy(self) -> Coloring:
        x: list[int] = []
        for v, around in enumerate(self.neighbors):
            taken = {x[w] for w in around if w < v}
            x.append(min(set(range(len(taken) + 1)) - taken))
            if x[v] == self.q:
                raise ValueError(
                    f"Greedy coloring runs out of its {self.q} colors at vertex "
                    f"{self.vertices[v]!r}, though a proper coloring may exist. Use "
                    f"q > Δ = {self.max_degree}, or find a coloring and pass it as start."
                )
        return tuple(x)

    def require_colors(self, least: int, hypothesis: str, work: str, remedy: str) -> None:
        """Refuse `work` outside the hypothesis of its theorem."""
        if self.q < least:
            raise ValueError(
                f"{work} needs {hypothesis}, but q = {self.q} and Δ = {self.max_degree}. "
                f"Use q ≥ {least}. {remedy}"
            )


def _check_graph(graph: nx.Graph[Any]) -> None:
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise TypeError(
            f"graph is {reprlib.repr(graph)}. Give a NetworkX graph, such as nx.Graph(edges)."
        )
    if len(graph) == 0:
        raise ValueError("The graph has no vertices, so there is none to recolor. Add a vertex.")
    for vertex in nx.nodes_with_selfloops(graph):
        raise ValueError(
            f"Vertex {vertex!r} has a loop, so no coloring is proper. Remove the loops with "
            "graph.remove_edges_from(list(nx.selfloop_edges(graph)))."
        )
