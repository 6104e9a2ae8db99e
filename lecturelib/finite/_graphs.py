"""Chains on the vertices of a NetworkX graph."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lecturelib._arguments import number
from lecturelib.finite._chain import MarkovChain
from lecturelib.finite._checking import stochastic
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import Array, packed, whole
from lecturelib.finite._reading import rounding_of
from lecturelib.finite._states import States

if TYPE_CHECKING:
    import networkx as nx


def read_graph(graph: "nx.Graph[Any]") -> tuple[States, Array, Array]:
    """The vertices, and each pair of a vertex and a neighbor, once."""
    if not hasattr(graph, "adj"):
        raise TypeError(
            f"The graph has type {type(graph).__name__}. Give a NetworkX graph, "
            "such as nx.Graph([('a', 'b'), ('b', 'c')])."
        )
    if len(graph) == 0:
        raise ValueError("The graph has no vertices. A chain needs at least one state.")
    states = States(graph)
    around = [[states.positions[v] for v in graph.adj[u]] for u in graph]
    sources = np.repeat(np.arange(len(states)), [len(neighbors) for neighbors in around])
    return states, sources, np.array([j for neighbors in around for j in neighbors], dtype=int)


def random_walk(graph: "nx.Graph[Any]", *, weight: Any = None) -> MarkovChain:
    """The walk that moves from a vertex to a random neighbor.

    On a directed graph it follows the arrows. A loop makes a vertex its own neighbor, once.

    Args:
        graph: Any NetworkX graph.
        weight: The name of an edge attribute. The walk takes an edge in proportion to it, so the
            weights of parallel edges add up. Without it all neighbors are equally likely,
            however many edges lead to each.

    Returns:
        A chain on the vertices, exact unless some weight is a float.

    Raises:
        ValueError: If the graph is empty, the walk cannot leave some vertex, or an edge's weight
            is missing or negative.

    Examples:
        >>> import networkx as nx
        >>> random_walk(nx.path_graph("abc"))
             a  b    c
        a    0  1    0
        b  1/2  0  1/2
        c    0  1    0
        >>> roads = nx.Graph([("a", "b", {"lanes": 3}), ("a", "c", {"lanes": 1})])
        >>> random_walk(roads, weight="lanes")["a", "b"]
        Fraction(3, 4)
    """
    states, sources, targets = read_graph(graph)
    if weight is None:
        moves = Moves.of(len(states), sources, targets, whole(np.ones_like(sources), exact=True))
    else:
        moves = _weighted(graph, states, weight)
    if not (degrees := np.diff(moves.starts)).all():
        x = states.labels[degrees.argmin()]
        raise ValueError(
            f"The walk cannot leave {x!r}, which has no outgoing edge"
            f"{'' if weight is None else ' of positive weight'}. "
            f"Remove it, or give it a loop: graph.add_edge({x!r}, {x!r})."
        )
    return MarkovChain._of(states, stochastic(moves, states, normalize=True))


def _weighted(graph: "nx.Graph[Any]", states: States, weight: Any) -> Moves:
    ends, values, kinds = [], [], set()
    for u, v, data in graph.edges(data=True):
        if weight not in data:
            raise ValueError(f"The edge {(u, v)!r} has no {weight!r}. Give every edge one.")
        value = number(data[weight], name := f"The {weight!r} of the edge {(u, v)!r}")
        if value < 0:
            raise ValueError(f"{name} is {value}. A weight cannot be negative.")
        i, j = states.positions[u], states.positions[v]
        for pair in {(i, j)} if graph.is_directed() else {(i, j), (j, i)}:
            ends.append(pair)
            values.append(value)
        kinds.add(type(data[weight]))
    sources, targets = np.array(ends, dtype=int).reshape(-1, 2).T
    return Moves.of(len(states), sources, targets, packed(values), rounding_of(kinds))
