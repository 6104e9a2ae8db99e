"""The graph of the recoloring chain, with each coloring drawn in a bubble."""

import math
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from lecturelib._core.data import Limit
from lecturelib.coloring import ColoringChain
from lecturelib.plots._colorings import simple_graph
from lecturelib.plots._grids import STATES
from lecturelib.plots._layout import Positions, fit, given, layout, numbered, spacing
from lecturelib.plots._panel import Pairs, Points, boxes, disks, ink, lines, nodes, room, sheet, xy
from lecturelib.plots._text import SMALL, write

VERTICES = Limit(8, "vertices")
COLORINGS = Limit(30, "colorings")
RADIUS = 6.5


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
        ValueError: If there is no proper coloring, or there are over 30 of them or over 8 vertices.

    Examples:
        >>> import networkx as nx
        >>> from lecturelib import plots
        >>> ax = plots.state_graph(nx.path_graph(2), 2)
        >>> [text.get_text() for text in ax.texts]
        ['0', '1', '1', '0']
    """
    simple, chain = simple_graph(graph, VERTICES), ColoringChain(graph, q)
    if not (count := chain.count()):
        raise ValueError(f"The graph has no proper coloring with q = {q}. Give it more colors.")
    remedy = "Use plots.matrix on the chain's .markov_chain()."
    remedy = remedy if count <= STATES.most else "Give fewer colors or a smaller graph."
    COLORINGS.check(count, "This picture", remedy)
    finite = chain.markov_chain()
    moves = numbered(finite.states, finite.to_networkx().edges)

    copy = layout(simple, np.ones(2), math.inf) if pos is None else given(pos, chain.vertices)
    copy = (copy - copy.mean()) * (2 * RADIUS + 3.5) / spacing(copy)
    bubble = abs(copy).max() + RADIUS + 2.5
    centers, zoom = _classes(moves, room(ax, 450) - 4, bubble)
    routes = [_route(centers, i, j, zoom * bubble) for i, j in moves.edges]

    ax = sheet(ax, boxes(centers, zoom * bubble), *(boxes(route, 0) for route in routes))
    lines(ax, routes, 0.85, 1.4)
    disks(ax, centers, zoom * bubble, ec=ink(0.35), zorder=2.1)
    copies, numbers = centers[:, None] + zoom * copy, np.ravel(finite.states).tolist()
    lines(ax, [at[[u, v]] for at in copies for u, v in simple.edges], 1, 1.1, zorder=2.2)
    nodes(ax, copies.ravel(), zoom * RADIUS, numbers, 0.35)
    write(ax, copies.ravel(), numbers, zoom * SMALL)
    return ax


def _classes(moves: "nx.Graph[int]", box: Pairs, bubble: float) -> tuple[Points, float]:
    """Centers for the bubbles, and the factor to scale the bubbles by.

    Each class has a cell of a grid. The best grid has the largest bubbles, then no empty cells.
    """
    classes = [sorted(members) for members in nx.connected_components(moves)]
    graphs = [numbered(members, moves.subgraph(members).edges) for members in classes]
    options = []
    for columns in range(1, len(classes) + 1):
        rows = math.ceil(len(classes) / columns)
        inner = np.maximum((box + bubble) / (columns, rows) - 3 * bubble, 2 * bubble)
        shapes = [layout(graph, inner, 2.2 * bubble, len(classes) > 1) for graph in graphs]
        shapes = [fit(shape, inner, most=4 * bubble) for shape in shapes]
        cell = np.max([np.ptp(xy(shape), axis=0) for shape in shapes], axis=0) + 3.3 * bubble
        centers: Points = np.empty(len(moves), complex)
        for k, (members, shape) in enumerate(zip(classes, shapes, strict=True)):
            centers[members] = shape + complex(*cell * (k % columns, -(k // columns)))
        centers = fit(centers, np.maximum(box - 2 * bubble, 9), most=spacing(centers))
        # Bubbles grow only if the lines between them stay long, and shrink only so as not to touch.
        apart = spacing(centers) / bubble
        zoom = min(max(apart / 2.9, 1), apart / 2.15, 1.2)
        options.append(((round(zoom, 2), len(classes) - rows * columns, -rows), centers, zoom))
    return max(options, key=lambda option: option[0])[1:]


def _route(centers: Points, i: int, j: int, bubble: float) -> Points:
    """The straightest line between two bubbles that misses the rest, or else the nearest miss."""
    t, bends = np.linspace(0, 1, 25), sorted(np.arange(-8, 9) / 4, key=abs)
    routes = centers[i] + (centers[j] - centers[i]) * (t + 1j * np.outer(bends, t * (1 - t)))
    misses = abs(routes[..., None] - np.delete(centers, [i, j]))
    best = misses.min(axis=(1, 2), initial=bubble + 3).argmax()
    return np.array(routes[best] if best else centers[[i, j]])
