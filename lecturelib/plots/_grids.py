"""Tables of tinted squares: a transition matrix, and the moves of a coupling."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.transforms import offset_copy

from lecturelib._limits import Limit
from lecturelib.coloring import ColoringChain
from lecturelib.finite import MarkovChain
from lecturelib.plots._panel import Points, axes, hue, ink, room
from lecturelib.plots._text import SMALL, key, name, name_ticks, numeral, sizes, widest, write

STATES = Limit(2_000, "states")
VERTICES = Limit(30, "vertices")
COLORS = Limit(40, "colors")
MOST_WRITTEN = 12
MOST_SQUARES = 600
COLOR_BAR = 60


def matrix(chain: MarkovChain, *, ax: Axes | None = None) -> Axes:
    """Draw the transition matrix as a heat map, in which a zero is blank.

    The entries are written in if they fit. Otherwise a color bar gives the scale.

    Args:
        chain: The chain to draw.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If there are over 2,000 states.

    Examples:
        >>> from lecturelib import MarkovChain, plots
        >>> chain = MarkovChain([["2/3", "1/3"], [1, 0]], ["dry", "wet"])
        >>> [text.get_text() for text in plots.matrix(chain).texts]
        ['2/3', '1/3', '1', '0']
    """
    if not isinstance(chain, MarkovChain):
        raise TypeError(f"chain is of type {type(chain).__name__}. Give a MarkovChain.")
    n = len(chain)
    STATES.check(n, "This heat map", "Draw chain.to_sparse() with plt.spy.")
    P = chain.to_sparse().toarray()
    texts = [numeral(p) for p in chain.matrix.flat] if n <= MOST_WRITTEN else []
    margin = _margin(chain.states)
    side = min(n * max(40, widest(texts, sizes()[0]) + 10), 380) if texts else 250
    ax = axes(ax, side + margin[0] + (0 if texts else COLOR_BAR), side + margin[1])
    side = max(min(room(ax) - margin + (8, 20)), 20)
    size = next((s for s in sizes() if texts and widest(texts, s) + 3 <= side / n), None)

    # The faintest tint is still visible, so a tiny entry differs from a zero.
    tints = LinearSegmentedColormap.from_list("tints", [hue(0, 0.08), hue(0, 0.6 if size else 1)])
    scale = ScalarMappable(Normalize(0, P.max()), tints)
    rows, columns = P.nonzero()
    if len(rows) <= MOST_SQUARES:
        _squares(ax, np.column_stack([columns, rows]), scale.to_rgba(P[rows, columns]), n <= 30)
    else:
        ax.imshow(np.ma.masked_equal(P, 0), cmap=tints, norm=scale.norm)
    if size:
        for (i, j), text in zip(np.ndindex(n, n), texts, strict=True):
            write(ax, (j, i), text, size, color=ink(1 if P[i, j] else 0.65))
    else:
        side = max(min(side, room(ax)[0] - margin[0] - COLOR_BAR), 20)
        bar = ax.figure.colorbar(scale, ax.inset_axes((1.04, 0, 0.05, 1)), label="probability")
        bar.ax.tick_params(labelsize=SMALL)
    _table(ax, chain.states, chain.states, side / n)
    ax.set(xlabel="to", ylabel="from")
    return ax


def move_grid(chain: ColoringChain, x: Any, y: Any, *, ax: Axes | None = None) -> Axes:
    """Draw a square for each move (v, c), marked by its effect on two coupled colorings.

    A good move lowers their Hamming distance, a bad one raises it, and a neutral one leaves it
    alone. The squares are equally likely, so the counts in the key give the probabilities.

    Args:
        chain: The recoloring chain.
        x: The coloring of the first copy.
        y: The coloring of the second copy.
        ax: The Axes to draw on. By default, those of a new figure.

    Raises:
        ValueError: If `chain.moves(x, y)` refuses, or there are over 30 vertices or 40 colors.

    Examples:
        >>> import networkx as nx
        >>> from lecturelib import ColoringChain, plots
        >>> chain = ColoringChain(nx.path_graph(3), 3)
        >>> ax = plots.move_grid(chain, (0, 1, 0), (0, 2, 0))
        >>> [text.get_text() for text in ax.get_legend().get_texts()]
        ['2 good', '4 bad', '3 neutral']
    """
    if not isinstance(chain, ColoringChain):
        raise TypeError(f"chain is of type {type(chain).__name__}. Give a ColoringChain.")
    n, q = len(chain.vertices), chain.q
    for limit, count in ((VERTICES, n), (COLORS, q)):
        limit.check(count, "This grid", "Count the values of chain.moves(x, y).")
    moves = chain.moves(x, y)
    changes = np.array([[moves[v, c] for c in range(q)] for v in chain.vertices])
    margin = _margin(chain.vertices) * (1, 0) + (0, 70)
    cell = min(30, 400 / max(n, q))
    ax = axes(ax, max(q * cell + margin[0], 290), n * cell + margin[1] + 15)
    cell = max(min((room(ax) - margin + (8, 10)) / (q, n)), 4)

    marks, counts = [], []
    for change, kind, marker, size, color, tint in (
        (-1, "good", "v", min(0.45 * cell, 10), hue(2), hue(2, 0.25)),
        (1, "bad", "X", min(0.5 * cell, 11), hue(3), hue(3, 0.25)),
        (0, "neutral", "o", 3, ink(0.6), ink(0.07)),
    ):
        cells = np.argwhere(change == changes.T)
        _squares(ax, cells, [tint], gaps=True)
        marks += ax.plot(*cells.T, marker, color=color, markersize=size, markeredgewidth=0)
        counts.append(f"{len(cells)} {kind}")
    _table(ax, chain.vertices, range(q), cell)
    ax.set(xlabel="color c", ylabel="vertex v")
    below = offset_copy(ax.transAxes, ax.figure.figure, y=-3 * sizes()[0], units="points")
    where = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
    key(ax, marks, counts, room(ax)[0] - margin[0], **where)
    return ax


def _margin(labels: Sequence[Hashable]) -> Points:
    """About the width and height that the names and titles of the axes take."""
    width = widest(map(name, labels[-30:]), sizes()[1])
    return np.array([width + 36, (width if width > 36 else 12) + 36])


def _squares(ax: Axes, centers: Any, colors: Any, gaps: bool) -> None:
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.47 if gaps else 0.5)
    ax.add_collection(PolyCollection(centers[:, None] + square, facecolors=colors, linewidths=0))


def _table(ax: Axes, rows: Sequence[Hashable], columns: Sequence[Hashable], cell: float) -> None:
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), aspect="equal")
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set(visible=not ax.texts and not ax.lines, color=ink(0.3))
    name_ticks(ax.xaxis, columns, cell * len(columns))
    name_ticks(ax.yaxis, rows, cell * len(rows))
