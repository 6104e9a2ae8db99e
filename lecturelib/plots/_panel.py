"""The space, the colors and the shapes that a picture is drawn with.

Lengths are in points. A place or a direction is a complex number, so multiplying turns it. A size
is a pair (width, height), and a box is a pair of corners: the lower left, then the upper right.
"""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complexfloating[Any, Any]]
Pairs = NDArray[np.floating[Any]]
Rgba = tuple[float, float, float, float]

WIDEST = 6.4 * 72
BORDER = 8
TITLE = 20


def ink(alpha: float = 1) -> Rgba:
    return to_rgba(plt.rcParams["text.color"], alpha)


def paper() -> Rgba:
    return to_rgba(plt.rcParams["axes.facecolor"])


def hue(k: int, alpha: float = 1) -> Rgba:
    return to_rgba(f"C{k % 10}", alpha)


def require(kind: type, given: object, name: str, remedy: str = "") -> None:
    if not isinstance(given, kind):
        remedy = remedy or f"Give a {kind.__name__}."
        raise TypeError(f"{name} is of type {type(given).__name__}. {remedy}")


def axes(ax: Axes | None, width: float, height: float) -> Axes:
    """`ax`, or else the Axes of a new figure of this size."""
    if ax is None:
        return plt.subplots(figsize=(min(width, WIDEST) / 72, height / 72), layout="constrained")[1]
    one = "axes[0, 0]" if getattr(ax, "ndim", 1) == 2 else "axes[0]"
    require(Axes, ax, "ax", f"Give one Axes, such as {one}.")
    return ax


def room(ax: Axes | None, tallest: float = 0) -> Pairs:
    """The width and height that `ax` and its labels can fill, or that a new figure could offer."""
    if ax is None:
        return np.array([WIDEST - BORDER, tallest])
    figure, cell = axes(ax, 0, 0).figure, ax.get_subplotspec()
    figure_size = np.array(figure.bbox.size) * 72 / figure.dpi
    if figure.figure.get_layout_engine() and cell and cell.get_topmost_subplotspec() == cell:
        # The layout has not run yet. When it does, the Axes will grow to fill its cell.
        grid = cell.get_gridspec()
        spans = (grid.get_width_ratios(), cell.colspan), (grid.get_height_ratios(), cell.rowspan)
        share = [np.take(ratios, span).sum() / np.sum(ratios) for ratios, span in spans]
        return np.array(figure_size * share - (BORDER, BORDER + TITLE)).clip(1)
    return np.asarray(figure_size * ax.get_position(original=True).size)


def xy(points: Any) -> Pairs:
    """Each complex number as the pair of floats that it is stored as."""
    return np.array(points, complex)[..., None].view(float)


def boxes(centers: ArrayLike, halves: Pairs | float) -> Pairs:
    """The boxes with these centers and half sizes."""
    return np.stack([xy(centers) - halves, xy(centers) + halves], axis=-2)


def sheet(ax: Axes | None, *drawn: Pairs) -> Axes:
    """Bare Axes centered on the boxes `drawn`, on which one unit is about one point."""
    corners = np.vstack(drawn).reshape(-1, 2)
    size, middle = np.ptp(corners, axis=0) + 4, (corners.min(axis=0) + corners.max(axis=0)) / 2
    # Limits in the panel's own proportions keep the titles of a row of panels level.
    size = np.maximum(size, (150, 0)) if ax is None else room(ax) * max(1, *size / room(ax))
    ax = axes(ax, size[0] + BORDER, size[1] + BORDER + TITLE)
    xlim, ylim = boxes(complex(*middle), size / 2).T
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set_axis_off()
    return ax


def lines(ax: Axes, routes: list[Points], alpha: float, width: float, zorder: float = 1) -> None:
    drawn = LineCollection(list(map(xy, routes)), colors=[ink(alpha)], lw=width, zorder=zorder)
    ax.add_collection(drawn, autolim=False)


def disks(ax: Axes, centers: Points, half: ArrayLike, **style: Any) -> None:
    """Equal ellipses, which an SVG file defines only once. They are blank by default."""
    width, height = 2 * np.broadcast_to(half, 2)
    shapes = EllipseCollection(width, height, 0, units="xy", offsets=xy(centers), fc=paper())
    shapes.set(offset_transform=ax.transData, clip_on=False, in_layout=False, **style)
    ax.add_collection(shapes, autolim=False)


def nodes(ax: Axes, centers: Points, half: ArrayLike, hues: list[int], tint: float) -> None:
    """Tinted disks that hide what lies behind them."""
    disks(ax, centers, half, lw=0, zorder=2.4)
    fills, rims = [hue(k, tint) for k in hues], [hue(k) for k in hues]
    disks(ax, centers, half, fc=fills, ec=rims, lw=1.2, zorder=2.5)
