"""A graph with a color at each vertex."""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from lecturelib._core.data import Limit
from lecturelib._core.listing.assignments import read_assignment
from lecturelib._core.reading import Graph, read_colorable, read_count, read_subset
from lecturelib.inputs import ColoringLike, StateSet
from lecturelib.plots._layout import Positions, fit, given, layout, numbered, outward, spacing
from lecturelib.plots._panel import boxes, disks, ink, lines, nodes, paper, room, sheet, xy
from lecturelib.plots._text import SMALL, beside, clear_places, extents, named, sizes, write

VERTICES = Limit(200, "vertices")
EDGES = Limit(2_000, "edges")
MOST_NAMES = 64
RING = 4.5
TURNS = np.exp(1j * np.radians(sorted(range(-180, 180, 15), key=abs)))


def coloring(
    graph: "nx.Graph[Any]",
    colors: ColoringLike,
    *,
    pos: Positions | None = None,
    highlight: StateSet | Iterable[Hashable] = (),
    ax: Axes | None = None,
) -> Axes:
    """Draw a colored graph, with each color's number inside its vertex.

    The names of the vertices stand beside them if there is room. An edge whose ends have the same
    color is heavy and has a cross on it.

    Args:
        graph: A graph without loops.
        colors: Numbers 0, 1, ... in the order of the vertices, or a dict from vertex to number.
        pos: A point `(x, y)` for each vertex, in any units.
        highlight: Vertices to put a heavy ring around.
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
    simple, read = simple_graph(graph, VERTICES), read_colorable(graph)
    vertices, numbers = read.vertices.labels, _numbers(colors, read)
    ringed = read_subset(read.vertices, highlight, "highlight", may_be_empty=True)

    box = room(ax, 340 if len(graph) <= 50 else 440) - 4
    shape = layout(simple, box, 32) if pos is None else given(pos, vertices)
    names = named(vertices)
    halves, away = extents(names, SMALL) / 2, outward(simple, shape)
    radius = float(np.clip(0.3 * spacing(fit(shape, np.maximum(box - 36, 9))), 6, 13))
    # Every vertex leaves room for a ring, so that two panels of one graph are alike.
    far, rim = beside(away, radius + RING, halves), radius + RING
    centers = fit(shape, box, boxes(0, rim), boxes(far, halves), most=75)
    places, ends = None, np.array(simple.edges, int).reshape(-1, 2)
    if len(graph) <= MOST_NAMES:
        rims = radius + RING * ringed
        options = [centers[v] + beside(TURNS * away[v], rims[v], halves[v]) for v in simple]
        owners = [boxes(centers[[v]], rims[v] + 2) for v in simple]
        along_edges = np.linspace(centers[ends[:, 0]], centers[ends[:, 1]], 40).ravel()
        places = clear_places(options, halves, owners, boxes(along_edges, 2), gap=2)
    if places is None:
        centers = fit(shape, np.maximum(box - 2 * rim, 9), most=75)
        ax = sheet(ax, boxes(centers, rim))
    else:
        ax = sheet(ax, boxes(centers, rim), boxes(centers + far, halves), boxes(places, halves))

    lines(ax, list(centers[ends]), 0.6 if len(graph) <= 50 else 0.3, 1.1)
    if clashes := [centers[[u, v]] for u, v in simple.edges if numbers[u] == numbers[v]]:
        lines(ax, clashes, 1, 2.6)
        ax.plot(*xy(clashes).mean(axis=1).T, "X", color=ink(), mec=paper(), ms=radius + 1)
    if ringed.any():
        disks(ax, centers[ringed], radius + 3.3, ec=ink(), lw=2.4, zorder=2.3)
    nodes(ax, centers, radius, numbers, 0.35)
    write(ax, centers, numbers, max(min(sizes()[0], radius), SMALL))
    if places is not None:
        write(ax, places, names, SMALL, color=ink(0.8))
    return ax


def simple_graph(graph: "nx.Graph[Any]", limit: Limit) -> "nx.Graph[int]":
    """The graph on 0..n-1, if it can be colored and is small enough to draw."""
    vertices = read_colorable(graph).vertices.labels
    limit.check(len(vertices), "This picture", "Draw a subgraph.")
    EDGES.check(graph.number_of_edges(), "This picture", "Draw a subgraph.")
    return numbered(vertices, graph.edges())


def _numbers(given: Any, graph: Graph) -> list[int]:
    is_table = hasattr(given, "keys") and not hasattr(given, "columns")
    given = {v: c for v, c in given.items() if v in graph.vertices} if is_table else given
    colors = list(zip(graph.vertices, read_assignment(given, graph, "color"), strict=True))
    if words := [c for _, c in colors if isinstance(c, str) and c.isalpha()]:
        raise ValueError(f"{words[0]!r} is not a color's number. Number the colors 0, 1, 2, ...")
    return [read_count(c, f"the color of vertex {v!r}") for v, c in colors]
