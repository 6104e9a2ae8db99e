"""Graphs as people pass them."""

import reprlib
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturelib._core.data.labels import (
    MISSING_TEXT,
    parts,
    refuse_missing,
    refuse_twins,
    spelling,
)
from lecturelib._core.data.numbers import Array
from lecturelib._core.data.states import States

if TYPE_CHECKING:
    import networkx as nx


class Graph:
    """A copy of a NetworkX graph on the positions 0..n-1, with repeated edges counted once.

    `sources` and `targets` list each pair of a vertex and a neighbor. The pairs of v are those
    numbered from `starts[v]` up to `starts[v + 1]`.
    """

    def __init__(self, graph: "nx.Graph[Any]", *, undirected: bool = False) -> None:
        if not hasattr(graph, "adj"):
            raise TypeError(
                f"The graph has type {type(graph).__name__}. Give a NetworkX graph, "
                "such as nx.Graph([('a', 'b'), ('b', 'c')])."
            )
        if len(graph) == 0:
            raise ValueError("The graph has no vertices. Add at least one.")
        self.vertices, self.n = _read_vertices(graph), len(graph)
        ahead = dict(graph.adjacency())
        behind, place = (
            getattr(graph, "pred", None) if undirected else None,
            self.vertices.positions,
        )
        self.neighbors = [
            sorted(map(place.__getitem__, {*ahead[v], *behind[v]} if behind else ahead[v]))
            for v in self.vertices
        ]
        self.degrees = np.array([len(around) for around in self.neighbors])
        self.max_degree = int(self.degrees.max())
        self.starts = np.append(0, self.degrees.cumsum())
        self.sources = np.repeat(np.arange(self.n, dtype=np.int32), self.degrees)
        self.targets = np.fromiter(chain.from_iterable(self.neighbors), np.int32)

    def to_networkx(self) -> "nx.Graph[int]":
        import networkx as nx

        graph: nx.Graph[int] = nx.from_dict_of_lists(dict(enumerate(self.neighbors)))
        return graph

    def position(self, vertex: Any) -> int:
        if vertex not in self.vertices:
            shown = reprlib.repr(self.vertices.labels)
            raise ValueError(f"{vertex!r} is not a vertex. The vertices are {shown}.")
        return self.vertices.positions[vertex]


def _read_vertices(graph: "nx.Graph[Any]") -> States:
    remedy = "Remove that vertex or rename it, or clean the table that the graph was made from."
    labels = list(graph)
    refuse_missing(labels, remedy, MISSING_TEXT if str in parts(labels)[1] else ())
    refuse_twins(labels, remedy)
    # A view may follow a set, and the order of a set of strings changes with each process.
    if getattr(graph, "frozen", False) and not parts(labels)[1] <= {int, float, np.int64}:
        vertices = States(sorted(labels, key=spelling))
        vertices.doubt = "the graph is frozen, as a view is, whose order may change from run to run"
    else:
        vertices = States(labels)
        vertices.doubt += "its places, counted from 1, are labels too" * vertices.is_shuffled(1)
    return vertices


def read_edges(graph: "nx.Graph[Any]") -> tuple[States, Array, Array]:
    """The vertices of an undirected graph, and each edge both ways. Loops are left out."""
    read = Graph(graph)
    if graph.is_directed():
        raise ValueError(
            "The graph is directed, but the Metropolis chain must be able to undo each move. "
            "Use graph.to_undirected()."
        )
    edges = read.sources != read.targets
    return read.vertices, read.sources[edges], read.targets[edges]


def read_colorable(graph: "nx.Graph[Any]") -> Graph:
    """A graph without its directions, if it has no loop."""
    read = Graph(graph, undirected=True)
    for v in read.sources[read.sources == read.targets]:
        raise ValueError(
            f"Vertex {read.vertices.labels[v]!r} has a loop, so no coloring is proper. Remove the "
            "loops with graph.remove_edges_from(list(nx.selfloop_edges(graph)))."
        )
    return read
