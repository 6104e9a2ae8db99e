"""Tables of tinted squares: a transition matrix, and the moves of a coupling."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.transforms import offset_copy

from lecturelib._core.data import Array, Limit
from lecturelib.coloring import ColoringChain
from lecturelib.finite import MarkovChain
from lecturelib.inputs import ColoringLike
from lecturelib.plots._panel import BORDER, TITLE, Pairs, axes, hue, ink, require, room
from lecturelib.plots._text import SMALL, key, name_ticks, named, numeral, sizes, widest, write

Labels = Sequence[Hashable]

STATES = Limit(2_000, "states")
VERTICES = Limit(30, "vertices")
COLORS = Limit(40, "colors")
MOST_WRITTEN = 12
MOST_SQUARES = 600
COLOR_BAR = 72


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
    P, n = read_matrix(chain, STATES, "This heat map"), len(chain)
    texts = [numeral(p) for p in chain.matrix.flat] if n <= MOST_WRITTEN else []
    names = named(chain.states[:MOST_WRITTEN])
    needed = max(widest(texts, sizes()[0]), min(widest(names, sizes()[1]), 55))
    side = min(n * max(needed + 10, 30, 150 / n), 380) if texts else 250
    margin = _margin(chain.states, side / n) + BORDER + (0 if texts else COLOR_BAR, TITLE)
    ax = axes(ax, *(side + margin))
    cell = _cell(ax, chain.states, chain.states, (0, 0)).min() if texts else 0
    size = next((s for s in sizes() if widest(texts, s) + 4 <= cell), None)

    # The faintest tint is still visible, so a tiny entry differs from a zero. With few enough
    # tints, Matplotlib keeps the color bar as vectors.
    tints = LinearSegmentedColormap.from_list("", [hue(0, 0.08), hue(0, 0.55 if size else 1)], 40)
    norm = Normalize(0, P.max())
    if np.count_nonzero(P) <= MOST_SQUARES:
        _squares(ax, np.argwhere(P)[:, ::-1], tints(norm(P[P > 0])), n <= 30)
    else:
        image = ax.imshow(np.ma.masked_equal(P, 0, copy=False), tints, norm)
        image.set_interpolation("none" if n <= 300 else "antialiased")
        # Averaging the entries is cheaper than averaging their tints, but loses those among zeros.
        image.set_interpolation_stage("data" if P.all() else "rgba")
    if size:
        for (i, j), text in zip(np.ndindex(n, n), texts, strict=True):
            write(ax, [complex(j, i)], [text], size, color=ink(1 if P[i, j] else 0.65))
    else:
        bar = ax.inset_axes((1.04, 0, 0.05, 1))
        ax.figure.colorbar(ScalarMappable(norm, tints), bar, label="probability")
        bar.tick_params(labelsize=SMALL)
    _table(ax, chain.states, chain.states, (0 if size else COLOR_BAR, 0))
    ax.set(xlabel="to", ylabel="from")
    return ax


def read_matrix(chain: MarkovChain, limit: Limit, picture: str) -> Array:
    """The transition matrix in floats, if the chain is small enough for the picture."""
    require(MarkovChain, chain, "chain")
    spy = "Draw chain.to_sparse() with plt.spy."
    limit.check(len(chain), picture, "Use plots.matrix." if len(chain) <= STATES.most else spy)
    return np.asarray(chain)


def move_grid(
    chain: ColoringChain, x: ColoringLike, y: ColoringLike, *, ax: Axes | None = None
) -> Axes:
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
    require(ColoringChain, chain, "chain")
    n, q = len(chain.vertices), chain.q
    for limit, count in ((VERTICES, n), (COLORS, q)):
        limit.check(count, "This grid", "Count the values of chain.moves(x, y).")
    moves = chain.moves(x, y)
    changes = np.array([[moves[v, c] for c in range(q)] for v in chain.vertices])
    left, cell = _margin(chain.vertices, 0)[0], min(30, 400 / max(n, q))
    ax = axes(ax, max(q * cell + left + BORDER, 280), n * cell + 85)
    cell = _cell(ax, chain.vertices, range(q), (0, 20)).min()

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
    ax.set(xlabel="color c", ylabel="vertex v")
    below = offset_copy(ax.transAxes, ax.figure.figure, y=-3 * sizes()[0], units="points")
    where = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
    height = key(ax, marks, counts, room(ax)[0] - left, **where)
    _table(ax, chain.vertices, range(q), (0, height))
    return ax


def _margin(labels: Labels, cell: float) -> Pairs:
    """About the width that an upright axis of these labels takes, and the height of a level one."""
    width = widest(named(labels[-30:]), sizes()[1])
    height = width if width + 4 > max(cell, 24) else sizes()[1]
    return np.add((width, height), 2 * sizes()[0])


def _cell(ax: Axes, rows: Labels, columns: Labels, extra: tuple[float, float]) -> Pairs:
    """About the width and height left for one cell, when `extra` is kept for a key."""
    width, height = room(ax) - extra
    width = max(width - _margin(rows, 0)[0], 20) / len(columns)
    return np.array([width, max(height - _margin(columns, width)[1], 20) / len(rows)])


def _squares(ax: Axes, centers: Any, colors: Any, gaps: bool) -> None:
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.47 if gaps else 0.5)
    ax.add_collection(PolyCollection(centers[:, None] + square, facecolors=colors, linewidths=0))


def _table(ax: Axes, rows: Labels, columns: Labels, extra: tuple[float, float]) -> None:
    cell = _cell(ax, rows, columns, extra)
    # Constrained layout can clip the labels of a fixed shape that barely fits, so a table that is
    # nearly square anyway fills its panel.
    keeps_shape = cell.max() > 1.2 * cell.min()
    width, height = np.full(2, cell.min()) if keeps_shape else cell
    ax.set_aspect("equal" if keeps_shape else "auto")
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set(visible=not ax.texts and not ax.lines, color=ink(0.3))
    name_ticks(ax.xaxis, columns, width * len(columns))
    name_ticks(ax.yaxis, rows, height * len(rows))
