"""The weights of a graph's edges, as a matrix."""

from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturelib._core.data import Matrix, Numbers, States
from lecturelib._core.reading.distributions import read_nonnegative
from lecturelib._core.reading.graphs import Graph

if TYPE_CHECKING:
    import networkx as nx


def read_adjacency(graph: "nx.Graph[Any]", weight: Any) -> tuple[States, Matrix]:
    """The vertices, and the weight from each to each: 1 for each edge, if no weight is named."""
    read = Graph(graph)
    states, A = read.vertices, Matrix(read.starts, read.targets, Numbers(read.sources >= 0))
    if isinstance(weight, bool):
        raise TypeError('weight is the name of an edge attribute. Give, say, weight="weight".')
    if weight is not None or graph.is_multigraph():
        A = _weights(graph, states, weight)
    if weight is None and graph.is_directed() and _holds_a_chain(graph):
        fault = "The weights of the edges are a chain's probabilities."
        other = "For the walk that ignores them, pass nx.DiGraph(list(graph.edges))."
        raise ValueError(f'{fault} For that chain, pass weight="weight". {other}')
    if not (degrees := A.lengths).all():
        x = states.labels[degrees.argmin()]
        kind = "" if weight is None else " of positive weight"
        data = "" if weight is None else f", **{{{weight!r}: 1}}"
        remedy = f"Remove it, or give it a loop: graph.add_edge({x!r}, {x!r}{data})."
        raise ValueError(f"The walk cannot leave {x!r}, which has no outgoing edge{kind}. {remedy}")
    return states, A


def _holds_a_chain(graph: "nx.Graph[Any]") -> bool:
    """Whether the weights out of each vertex sum to 1, and those out of some vertex differ."""
    differ = False
    for _, around in graph.adjacency():
        row: list[Any] = [data.get("weight") for data in around.values()]
        if not all(isinstance(p, Real) for p in row) or abs(sum(row) - 1) > 1e-6:
            return False
        differ |= min(row) != max(row)
    return differ


def _weights(graph: "nx.Graph[Any]", states: States, weight: Any) -> Matrix:
    edges, moves, given = list(graph.edges(data=True)), [], []
    for k, (u, v, data) in enumerate(edges):
        if weight is not None and weight not in data:
            raise ValueError(f"The edge {(u, v)!r} has no {weight!r}. Give every edge one.")
        given.append(1 if weight is None else data[weight])
        i, j = states.positions[u], states.positions[v]
        moves += [(i, j, k)] if i == j or graph.is_directed() else [(i, j, k), (j, i, k)]
    x, y, edge = np.array(moves, dtype=int).reshape(-1, 3).T
    advice = "A weight cannot be negative."
    w, error = read_nonnegative(given, lambda k: f"The {weight!r} of edge {edges[k][:2]}", advice)
    return Matrix.of(len(states), x, y, w[edge], error).only()
