"""Graphs as people pass them."""

from itertools import chain
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from lecturelib._core.data import Array, States, labels

if TYPE_CHECKING:
    import networkx as nx


class Graph:
    """A copy of a NetworkX graph on the positions 0..n-1, with repeated edges counted once.

    `sources` and `targets` list each pair of a vertex and a neighbor. The pairs of v are those
    numbered from `starts[v]` up to `starts[v + 1]`.
    """

    def __init__(self, graph: "nx.Graph[Any]", *, undirected: bool = False) -> None:
        if not hasattr(graph, "adj"):
            remedy = "Give a NetworkX graph, such as nx.Graph([('a', 'b'), ('b', 'c')])."
            raise TypeError(f"The graph has type {type(graph).__name__}. {remedy}")
        if len(graph) == 0:
            raise ValueError("The graph has no vertices. Add at least one.")
        self.vertices, self.n = _read_vertices(graph), len(graph)
        around: Any = dict(graph.adjacency())
        if undirected and hasattr(graph, "pred"):
            around = {v: {*around[v], *graph.pred[v]} for v in graph}
        place = self.vertices.positions.__getitem__
        self.neighbors = [sorted(map(place, around[v])) for v in self.vertices]
        self.degrees = np.array(list(map(len, self.neighbors)))
        self.max_degree = int(self.degrees.max())
        self.starts = np.append(0, self.degrees.cumsum())
        self.sources = np.repeat(np.arange(self.n, dtype=np.int32), self.degrees)
        self.targets = np.fromiter(chain.from_iterable(self.neighbors), np.int32)

    def to_networkx(self) -> "nx.Graph[int]":
        import networkx as nx

        return cast("nx.Graph[int]", nx.from_dict_of_lists(dict(enumerate(self.neighbors))))

    def position(self, vertex: Any) -> int:
        if vertex not in self.vertices:
            shown = labels.listed(self.vertices.labels)
            raise ValueError(f"{vertex!r} is not a vertex. The vertices are {shown}.")
        return self.vertices.positions[vertex]


def _read_vertices(graph: "nx.Graph[Any]") -> States:
    remedy = "Remove that vertex or rename it, or clean the table that the graph was made from."
    kinds = labels.parts(given := list(graph))[1]
    labels.refuse_missing(given, remedy, labels.MISSING_TEXT if str in kinds else ())
    labels.refuse_twins(given, remedy)
    # A view may follow a set, and the order of a set of strings changes with each process.
    if getattr(graph, "frozen", False) and not kinds <= {int, float, np.int64}:
        vertices = States(sorted(given, key=labels.spelling))
        vertices.doubt = "the graph is frozen, as a view is, whose order may change from run to run"
    else:
        vertices = States(given)
        vertices.doubt += "its places, counted from 1, are labels too" * vertices.is_shuffled(1)
    return vertices


def read_edges(graph: "nx.Graph[Any]") -> tuple[States, Array, Array]:
    """The vertices of an undirected graph, and each edge both ways. Loops are left out."""
    read = Graph(graph)
    if graph.is_directed():
        reason = "the Metropolis chain must be able to undo each move"
        raise ValueError(f"The graph is directed, but {reason}. Use graph.to_undirected().")
    edges = read.sources != read.targets
    return read.vertices, read.sources[edges], read.targets[edges]


def read_colorable(graph: "nx.Graph[Any]", why: str = "so no coloring is proper") -> Graph:
    """A graph without its directions, if it has no loop."""
    read = Graph(graph, undirected=True)
    for v in read.sources[read.sources == read.targets]:
        fault = f"Vertex {read.vertices.labels[v]!r} has a loop, {why}."
        raise ValueError(f"{fault} Use graph.remove_edges_from(list(nx.selfloop_edges(graph))).")
    return read
