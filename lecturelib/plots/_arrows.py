"""Curved arrows between elliptical nodes, and clear places for the numbers on them."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.bezier import BezierSegment
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.path import Path

from lecturelib.plots._panel import Pairs, Points, Rgba, boxes, xy
from lecturelib.plots._text import beside, clear_places

LOOP = 1.7  # How far a loop stands off its node, in half heights of the node.


class Arrow(NamedTuple):
    shaft: Points  # The control points of a cubic curve.
    head: Points
    width: float
    side: int = 1  # 1 if it bulges to its left, -1 if to its right.
    is_loop: bool = False

    def trace(self) -> Points:
        """25 points along the shaft, and then the 3 corners of the head."""
        return np.append(BezierSegment(xy(self.shaft))(np.linspace(0, 1, 25)) @ (1, 1j), self.head)


def _rim(half: Pairs, direction: complex) -> complex:
    return direction / float(np.hypot(*xy(direction) / half))


def _head(tip: complex, back: complex, width: float, most: float) -> tuple[Points, complex]:
    """A triangle that points at `tip`, and the place just inside it where the shaft ends."""
    length = min(6 + 0.9 * width, most)
    base, wing = tip + length * back, 1j * back * (0.28 * length + 0.6 * width)
    return np.array([tip, base + wing, base - wing]), base - 0.5 * back


def between(centers: Points, i: int, j: int, half: Pairs, width: float, two_way: bool) -> Arrow:
    """The least bent arrow from node i to node j that misses the other nodes, if there is one."""
    step, others = centers[j] - centers[i], np.delete(centers, [i, j])
    # The two arrows of a pair each bulge to their left, and a lone arrow bulges outward.
    side = 1 if two_way or ((centers.mean() - centers[i]) * step.conjugate()).imag < 1e-6 else -1
    # Thick arrows stand further off the node and further around it, so that they pass each other.
    rim = half + min(0.5 + 1.5 * width, 8, abs(step) / 12)
    wider = np.exp(1j * side * (0.05 + 0.04 * max(width - 7, 0)))
    for bend in np.exp(1j * side * np.array([0.22, 0.6, 0.85, 1.1, 0.22])):
        out, back = np.sign(step) * bend, -np.sign(step) / bend
        start, tip = centers[i] + _rim(rim, out * wider), centers[j] + _rim(rim, back / wider)
        head, end = _head(tip, back, width, 0.45 * abs(tip - start))
        pull = abs(end - start) / 3
        shaft = np.array([start, start + pull * out, end + 0.8 * pull * back, end])
        arrow = Arrow(shaft, head, width, side)
        if (np.linalg.norm(xy(arrow.trace()[:, None] - others) / (half + 4), axis=2) > 1).all():
            break
    return arrow


def loop(center: complex, half: Pairs, direction: complex, width: float) -> Arrow:
    size, rim, across = LOOP * half[1], _rim(half + 1.5, direction), 0.4j * direction * half[1]
    start, tip = center + _rim(half + 1.5, rim + across), center + _rim(half + 1.5, rim - across)
    out, back = direction * np.exp([0.5j, -0.4j])
    head, end = _head(tip, back, width, 0.3 * size)
    shaft = np.array([start, start + 1.5 * size * out, tip + 1.5 * size * back, end])
    return Arrow(shaft, head, width, is_loop=True)


def places(arrows: list[Arrow], halves: Pairs, taken: Pairs, aside: bool) -> Points | None:
    """A place off the boxes `taken` for a number by each arrow, or on it. None if crowded."""
    # A number beside one arrow must be plainly further from the others, and from their numbers.
    gap = 5 if aside else 0.5
    options = [_options(arrow, half, aside) for arrow, half in zip(arrows, halves, strict=True)]
    drawn = np.array([boxes(arrow.trace(), arrow.width / 2 + gap) for arrow in arrows])
    shafts, heads = list(drawn[:, :-3]), drawn[:, -3:]
    return clear_places(options, halves, shafts, np.vstack([taken, *heads]), gap + 1)


def _options(arrow: Arrow, half: Pairs, aside: bool) -> Points:
    """The places for its number, best first."""
    trace = arrow.trace()
    if not (aside or arrow.is_loop):
        is_long = abs(arrow.shaft[-1] - arrow.shaft[0]) >= 2 * half[0] + 12
        return trace[[9, 7, 11, 5, 13, 15, 17, 3] if is_long else []]
    steps = np.array([12, 10, 14] if arrow.is_loop else [13, 11, 15, 9, 17, 7, 19, 5])
    normals = 1j * arrow.side * np.sign(trace[steps + 1] - trace[steps - 1])
    return np.array(trace[steps] + beside(normals, arrow.width / 2, half))


def draw(ax: Axes, arrows: list[Arrow], color: Rgba) -> None:
    curves = [Path(xy(arrow.shaft), [Path.MOVETO] + 3 * [Path.CURVE4]) for arrow in arrows]
    widths = [arrow.width for arrow in arrows]
    shafts = PathCollection(curves, lw=widths, edgecolors=color, facecolors="none", capstyle="butt")
    heads = PolyCollection([xy(arrow.head) for arrow in arrows], facecolors=color, linewidths=0)
    for parts in (shafts, heads):
        ax.add_collection(parts, autolim=False).set(clip_on=False, in_layout=False)
