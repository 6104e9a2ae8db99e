"""Colored graphs: one coloring, and the graph of all of them."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from lecturelib._arguments import whole_number
from lecturelib._limits import Limit
from lecturelib.coloring import ColoringChain
from lecturelib.plots._layout import (
    Positions,
    clearance,
    fit,
    given,
    layout,
    numbered,
    outward,
    spacing,
)
from lecturelib.plots._panel import Points, corners, disks, ink, paper, room, sheet, tinted_disks
from lecturelib.plots._text import SMALL, extents, name, sizes, write

VERTICES = Limit(200, "vertices")
EDGES = Limit(2_000, "edges")
VERTICES_OF_A_COPY = Limit(8, "vertices")
COLORINGS = Limit(40, "colorings")


def coloring(
    graph: "nx.Graph[Any]",
    colors: Any,
    *,
    pos: Positions | None = None,
    highlight: Iterable[Hashable] = (),
    ax: Axes | None = None,
) -> Axes:
    """Draw a colored graph, with each color's number inside its vertex.

    The names of the vertices stand beside them if there is room. An edge whose ends have the same
    color is heavy and has a cross on it.

    Args:
        graph: A graph without loops.
        colors: Numbers 0, 1, ... in the order of the vertices, or a dict from vertex to number.
        pos: A point `(x, y)` for each vertex, in any units.
        highlight: Vertices to put a heavy ring round.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If `colors`, `pos` or `highlight` does not match the vertices, the graph has a
            loop, or there are over 200 vertices or 2,000 edges.

    Examples:
        >>> import networkx as nx
        >>> from lecturelib import plots
        >>> ax = plots.coloring(nx.path_graph("abc"), (0, 1, 0), highlight=["b"])
        >>> [text.get_text() for text in ax.texts]
        ['0', '1', '0', 'a', 'b', 'c']
    """
    simple, vertices = _simple(graph, VERTICES), list(graph)
    numbers = _numbers(colors, vertices)
    ringed = [highlight] if highlight in graph and highlight != () else list(highlight)
    if strangers := [v for v in ringed if v not in graph]:
        raise ValueError(f"highlight has {strangers[0]!r}, which is not a vertex of the graph.")

    box = room(ax, 340 if len(graph) <= 50 else 440) - 4
    shape = layout(simple, box) if pos is None else given(pos, vertices)
    names = [name(v) for v in vertices]
    halves, away = extents(names, SMALL) / 2, outward(simple, shape)
    for named in (True, False):
        radius = float(np.clip(0.3 * spacing(fit(shape, np.maximum(box - 36, 9))), 7, 13))
        rims = np.array([radius + 4.5 * (v in ringed) for v in vertices])[:, None]
        # The same margin with and without rings keeps two panels of one graph alike.
        far = named * away * (radius + 7 + (np.abs(away) * halves).sum(axis=1, keepdims=True))
        low, high = np.minimum(far - named * halves, -radius - 5), far + named * halves
        centers = fit(shape, box, np.stack([low, np.maximum(high, radius + 5)], 1), most=75)
        places = centers + far - away * (radius + 4.5 - rims)
        if named and _clear(simple, centers, radius, places, halves):
            break

    drawn = [corners(centers, radius + 5), corners(centers + far, named * halves)]
    ax = sheet(ax, np.vstack(drawn))
    _lines(ax, [centers[[u, v]] for u, v in simple.edges], 0.6 if len(graph) <= 50 else 0.3, 1.1)
    if clashes := [centers[[u, v]] for u, v in simple.edges if numbers[u] == numbers[v]]:
        _lines(ax, clashes, 1, 2.6)
        ax.plot(*np.mean(clashes, axis=1).T, "X", color=ink(), mec=paper(), ms=radius + 1)
    if ringed:
        rings = centers[[vertices.index(v) for v in ringed]]
        disks(ax, rings, radius + 3.3, facecolors=[paper()], edgecolors=[ink()], lw=2.4, zorder=2.3)
    _vertices(ax, centers, radius, numbers, max(min(sizes()[0], radius), SMALL))
    if named:
        for place, text in zip(places, names, strict=True):
            write(ax, place, text, SMALL, color=ink(0.8))
    return ax


def state_graph(
    graph: "nx.Graph[Any]", q: int, *, pos: Positions | None = None, ax: Axes | None = None
) -> Axes:
    """Draw every proper q-coloring, with a line between two that differ at one vertex.

    The pieces of the picture are the communicating classes of the recoloring chain. Beyond a dozen
    colorings it needs a full-width figure: in less, everything shrinks, the numbers included.

    Args:
        graph: A graph without loops.
        q: The number of colors.
        pos: A point `(x, y)` for each vertex of `graph`, which lays out the small copies.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If there is no proper coloring, or there are over 40 of them or over 8 vertices.

    Examples:
        >>> import networkx as nx
        >>> from lecturelib import plots
        >>> ax = plots.state_graph(nx.path_graph(2), 2)
        >>> [text.get_text() for text in ax.texts]
        ['0', '1', '1', '0']
    """
    simple, chain = _simple(graph, VERTICES_OF_A_COPY), ColoringChain(graph, q)
    if not (count := chain.count()):
        raise ValueError(f"The graph has no proper coloring with q = {q}. Give it more colors.")
    COLORINGS.check(count, "This picture", "Use plots.matrix on the chain's .markov_chain().")
    finite = chain.markov_chain()
    states: list[Any] = list(finite.states)
    moves = numbered(states, finite.to_networkx().edges)

    radius = 6.5
    copy = layout(simple, np.full(2, 60)) if pos is None else given(pos, chain.vertices)
    copy = fit(copy - copy.mean(axis=0), np.full(2, 1e6), most=2 * radius + 3.5)
    copy -= copy.mean(axis=0)
    bubble = float(np.linalg.norm(copy, axis=1).max()) + radius + 2.5
    centers, zoom = _classes(moves, room(ax, 450) - 4, bubble)

    ax = sheet(ax, corners(centers, zoom * bubble))
    _lines(ax, [centers[[i, j]] for i, j in moves.edges], 0.75, 1.2)
    disks(ax, centers, zoom * bubble, facecolors=[paper()], edgecolors=[ink(0.35)], zorder=2.1)
    copies = centers[:, None] + zoom * copy
    _lines(ax, [at[[u, v]] for at in copies for u, v in simple.edges], 1, 1.1, zorder=2.2)
    numbers = [color for state in states for color in state]
    _vertices(ax, copies.reshape(-1, 2), zoom * radius, numbers, zoom * SMALL)
    return ax


def _classes(moves: "nx.Graph[int]", box: Points, bubble: float) -> tuple[Points, float]:
    """Lay out each class in a cell of a grid, and say by how much the bubbles can be enlarged."""
    classes = [sorted(members) for members in nx.connected_components(moves)]
    graphs = [numbered(members, moves.subgraph(members).edges) for members in classes]
    options = []
    for columns in range(1, len(classes) + 1):
        rows = math.ceil(len(classes) / columns)
        gap = 0.6 * bubble
        inner = np.maximum((box + gap) / (columns, rows) - gap - 2 * bubble, 1)
        shapes = [fit(layout(graph, inner, len(classes) > 1), inner) for graph in graphs]
        shapes = [
            shape * min(1, 3.4 * bubble / max(clearance(graph, shape), 1e-9))
            for graph, shape in zip(graphs, shapes, strict=True)
        ]
        cell = np.max([np.ptp(shape, axis=0) for shape in shapes], axis=0) + 2 * bubble + gap
        centers = np.empty((len(moves), 2))
        for k, (members, shape) in enumerate(zip(classes, shapes, strict=True)):
            centers[members] = shape + cell * (k % columns, -(k // columns))
        overflow = max(1, *(np.ptp(centers, axis=0) + 2 * bubble) / box)
        centers /= overflow
        zoom = min(1.25, clearance(moves, centers) / (2.2 * bubble))
        if overflow > 1.001:
            zoom = min(zoom, 1 / overflow)
        options.append(((round(zoom, 2), len(classes) - rows * columns, -rows), centers, zoom))
    return max(options, key=lambda option: option[0])[1:]


def _simple(graph: "nx.Graph[Any]", limit: Limit) -> "nx.Graph[int]":
    if not isinstance(graph, nx.Graph):
        raise TypeError(f"graph is of type {type(graph).__name__}. Give a networkx.Graph.")
    if not graph:
        raise ValueError("The graph has no vertices, so there is nothing to draw.")
    limit.check(len(graph), "This picture", "Draw a subgraph.")
    EDGES.check(graph.number_of_edges(), "This picture", "Draw a subgraph.")
    for v in nx.nodes_with_selfloops(graph):
        raise ValueError(f"Vertex {v!r} has a loop, so no coloring is proper. Remove the loop.")
    return numbered(list(graph), graph.edges())


def _numbers(colors: Any, vertices: list[Hashable]) -> list[int]:
    if not hasattr(colors, "keys"):
        if len(colors) != len(vertices):
            raise ValueError(f"Give one color for each vertex: {len(vertices)}, not {len(colors)}.")
        colors = dict(zip(vertices, colors, strict=True))
    if missing := [v for v in vertices if v not in colors]:
        raise ValueError(f"Vertex {missing[0]!r} has no color. Give each vertex a number.")
    return [whole_number(colors[v], f"the color of vertex {v!r}") for v in vertices]


def _clear(
    graph: "nx.Graph[int]", centers: Points, radius: float, places: Points, halves: Points
) -> bool:
    """Whether every name keeps off the edges, the other names and the other vertices."""
    others = ~np.eye(len(graph), dtype=bool)
    on_name = (np.abs(places[:, None] - places) < halves[:, None] + halves + 2).all(axis=2)
    on_vertex = (np.abs(places[:, None] - centers) < halves[:, None] + radius + 3).all(axis=2)
    if ((on_name | on_vertex) & others).any():
        return False
    edges = (np.linspace(centers[u], centers[v], 40) for u, v in graph.edges)
    return not any((np.abs(edge[:, None] - places) < halves).all(axis=2).any() for edge in edges)


def _lines(ax: Axes, ends: list[Points], alpha: float, width: float, zorder: float = 1) -> None:
    lines = LineCollection(ends, colors=[ink(alpha)], linewidths=width, zorder=zorder)
    ax.add_collection(lines, autolim=False)


def _vertices(ax: Axes, centers: Points, radius: float, numbers: list[int], size: float) -> None:
    tinted_disks(ax, centers, radius, numbers, 0.35)
    for center, color in zip(centers, numbers, strict=True):
        write(ax, center, str(color), size)
