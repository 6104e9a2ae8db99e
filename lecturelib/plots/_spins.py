"""A state of a spin system, on its graph."""

import numpy as np
from matplotlib.axes import Axes

from lecturelib._core.data import Limit
from lecturelib.inputs import SpinState
from lecturelib.plots._colorings import VERTICES
from lecturelib.plots._layout import Positions, fit, given, layout, spacing
from lecturelib.plots._panel import boxes, hue, ink, lines, paper, require, room, sheet, xy
from lecturelib.plots._text import key, named
from lecturelib.spins import SpinSystem, model_of

SITES = Limit(10_000, "vertices")
MARKERS = "os^Dv*PX"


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
    require(SpinSystem, system, "system")
    graph, spin, vertices = model_of(system).graph, model_of(system).read(x), system.vertices
    SITES.check(graph.n, "This picture", "Draw a subgraph.")
    is_grid = all(isinstance(v, tuple) and list(map(type, v)) == [int, int] for v in vertices)
    pos = {v: v for v in vertices} if pos is None and is_grid else pos
    if pos is None:
        VERTICES.check(graph.n, "Laying out this graph", "Give pos, a point for each vertex.")
    box = np.maximum(room(ax, 340) - (24, 50), 9)
    shape = layout(graph.to_networkx(), box, 32) if pos is None else given(pos, vertices)
    centers = fit(shape, box, most=50)
    gap = spacing(centers) if graph.n <= 400 else np.ptp(xy(centers), axis=0).max() / graph.n**0.5
    size = min(0.8 * gap, 14)
    ax = sheet(ax, boxes(centers, size), boxes(centers - 24j, size))  # With room for the key.
    if size > 4:
        ends = np.column_stack([graph.sources, graph.targets])[graph.sources < graph.targets]
        lines(ax, list(centers[ends]), 0.35, 0.8)
    marks, labels = [], [f"spin {name}" for name in named(system.spins)]
    for s in range(len(labels)):
        fill, rim, width = (hue(s - 1), hue(s - 1), size) if s else (paper(), ink(0.6), 0.55 * size)
        marker = MARKERS[s % len(MARKERS)]
        marks += ax.plot(*xy(centers[spin == s]).T, marker, ms=width, mfc=fill, mec=rim, mew=0.7)
    key(ax, marks, labels, room(ax)[0], loc="lower center", markerscale=8 / size)
    return ax
