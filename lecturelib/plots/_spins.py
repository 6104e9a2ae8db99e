"""A state of a spin system, on its graph."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes

from lecturelib._core.data.budgets import Limit
from lecturelib.inputs import SpinState
from lecturelib.plots._colorings import VERTICES, draw_edges
from lecturelib.plots._layout import Positions, fit, given, layout, spacing
from lecturelib.plots._panel import corners, hue, ink, paper, room, sheet
from lecturelib.plots._text import key, named
from lecturelib.spins import SpinSystem, model_of

SITES = Limit(10_000, "vertices")


def spins(
    system: SpinSystem, x: SpinState, *, pos: Positions | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the graph, with a mark for each spin. The first spin is a small hollow circle.

    Args:
        system: A spin system.
        x: A spin for each of its vertices.
        pos: A point `(x, y)` for each vertex. A vertex that is a pair of numbers, as in a grid,
            stands at that point by default.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If `x` does not fit the system, or there are over 10,000 vertices, or over 200
            with no positions.

    Examples:
        >>> import networkx as nx
        >>> from lecturelib import hard_core, plots
        >>> ax = plots.spins(hard_core(nx.path_graph(3)), (1, 0, 1))
        >>> [len(line.get_xdata()) for line in ax.lines]
        [1, 2]
    """
    if not isinstance(system, SpinSystem):
        raise TypeError(f"system is of type {type(system).__name__}. Give a SpinSystem.")
    graph, spin, vertices = model_of(system).graph, model_of(system).read(x), system.vertices
    SITES.check(graph.n, "This picture", "Draw a subgraph.")
    if pos is None and all(
        isinstance(v, tuple) and list(map(type, v)) == [int, int] for v in vertices
    ):
        pos = {v: v for v in vertices}
    VERTICES.check(
        0 if pos else graph.n, "Laying out this graph", "Give pos, a point for each vertex."
    )
    box = np.maximum(room(ax, 340) - (24, 50), 9)
    shape = layout(graph.to_networkx(), box, 32) if pos is None else given(pos, vertices)
    centers = fit(shape, box, most=50)
    gap = spacing(centers) if graph.n <= 400 else np.ptp(centers, axis=0).max() / graph.n**0.5
    size = min(0.8 * gap, 14)
    ax = sheet(ax, np.vstack([corners(centers, size), centers.min(axis=0) - (0, size + 24)]))
    if size > 4:
        ends = np.column_stack([graph.sources, graph.targets])[graph.sources < graph.targets]
        draw_edges(ax, list(centers[ends]), 0.35, 0.8)
    for s, marker in zip(range(len(system.spins)), cycle("os^Dv*PX"), strict=False):
        fill, rim = (hue(s - 1), hue(s - 1)) if s else (paper(), ink(0.6))
        ax.plot(
            *centers[spin == s].T, marker, ms=size * (1 if s else 0.55), mfc=fill, mec=rim, mew=0.7
        )
    labels = [f"spin {name}" for name in named(system.spins)]
    key(
        ax,
        list(ax.lines[-len(labels) :]),
        labels,
        room(ax)[0],
        loc="lower center",
        markerscale=8 / size,
    )
    return ax
