"""The space and the colors that a picture is drawn with. Lengths are in points."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.floating[Any]]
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


def axes(ax: Axes | None, width: float, height: float) -> Axes:
    """`ax`, or else the Axes of a new figure of this size."""
    if ax is None:
        return plt.subplots(figsize=(min(width, WIDEST) / 72, height / 72), layout="constrained")[1]
    if not isinstance(ax, Axes):
        one = "axes[0, 0]" if getattr(ax, "ndim", 1) == 2 else "axes[0]"
        raise TypeError(f"ax is of type {type(ax).__name__}. Give one Axes, such as {one}.")
    return ax


def room(ax: Axes | None, tallest: float = 0) -> Points:
    """The width and height that `ax` and its labels can fill, or that a new figure could offer."""
    if ax is None:
        return np.array([WIDEST - BORDER, tallest])
    figure, cell = axes(ax, 0, 0).figure, ax.get_subplotspec()
    figure_size = np.array(figure.bbox.size) * 72 / figure.dpi
    if figure.figure.get_layout_engine() and cell and cell.get_topmost_subplotspec() == cell:
        # The layout has not run yet. When it does, the Axes will grow to fill its cell.
        grid = cell.get_gridspec()
        widths, heights = np.array(grid.get_width_ratios()), np.array(grid.get_height_ratios())
        share = (
            widths[cell.colspan].sum() / widths.sum(),
            heights[cell.rowspan].sum() / heights.sum(),
        )
        return np.array(figure_size * share - (BORDER, BORDER + TITLE)).clip(1)
    return np.asarray(figure_size * ax.get_position(original=True).size)


def sheet(ax: Axes | None, drawn: Points) -> Axes:
    """Bare Axes centered on the points `drawn`, on which one unit is about one point."""
    low, high = drawn.min(axis=0) - 2, drawn.max(axis=0) + 2
    size = high - low
    if ax is None:
        size = np.maximum(size, (150, 0))
        ax = axes(None, size[0] + BORDER, size[1] + BORDER + TITLE)
    else:
        # Limits in the panel's own proportions keep the titles of a row of panels level.
        size = room(ax) * max(1, *size / room(ax))
    low, high = (low + high - size) / 2, (low + high + size) / 2
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set_axis_off()
    return ax


def corners(centers: Points, halves: ArrayLike) -> Points:
    """Opposite corners of the boxes with these centers and half sizes."""
    return np.vstack([centers - np.asarray(halves), centers + np.asarray(halves)])


def disks(ax: Axes, centers: Points, half: ArrayLike, **style: Any) -> None:
    """Equal ellipses, which an SVG file defines only once."""
    width, height = 2 * np.broadcast_to(half, 2)
    shapes = EllipseCollection(
        width, height, 0, units="xy", offsets=centers, offset_transform=ax.transData, **style
    )
    ax.add_collection(shapes, autolim=False).set(clip_on=False, in_layout=False)


def tinted_disks(ax: Axes, centers: Points, half: ArrayLike, hues: list[int], tint: float) -> None:
    disks(ax, centers, half, facecolors=[paper()], linewidths=0, zorder=2.4)
    fills, rims = [hue(k, tint) for k in hues], [hue(k) for k in hues]
    disks(ax, centers, half, facecolors=fills, edgecolors=rims, linewidths=1.2, zorder=2.5)
