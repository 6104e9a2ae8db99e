"""Curved arrows between elliptical nodes, and clear places for the numbers on them."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.bezier import BezierSegment
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.path import Path

from lecturelib.plots._panel import Points, Rgba

LOOP = 1.7  # How far a loop stands off its node, in half heights of the node.
ALONG = np.linspace(0, 1, 25)


class Arrow(NamedTuple):
    shaft: Points  # The control points of a cubic curve.
    head: Points
    width: float
    is_loop: bool
    side: int  # 1 if it bulges to its left, -1 if to its right.

    def trace(self) -> Points:
        return np.vstack([BezierSegment(self.shaft)(ALONG), self.head])


def _unit(vector: Points) -> Points:
    return vector / (math.hypot(*vector) or 1)


def _turned(vector: Points, angle: float) -> Points:
    (x, y), cos, sin = vector, math.cos(angle), math.sin(angle)
    return np.array([x * cos - y * sin, x * sin + y * cos])


def _rim(half: Points, direction: Points) -> Points:
    return direction / math.hypot(*direction / half)


def _head(tip: Points, back: Points, width: float, most: float) -> tuple[Points, Points]:
    """A triangle that points at `tip`, and the place just inside it where the shaft ends."""
    length = min(6 + 0.9 * width, most)
    base, wing = tip + length * back, _turned(back, np.pi / 2) * (0.28 * length + 0.6 * width)
    return np.array([tip, base + wing, base - wing]), base - 0.5 * back


def _between(centers: Points, i: int, j: int, half: Points, width: float, bend: float) -> Arrow:
    """The arrow from node i to node j, leaving at the angle `bend` to the straight line."""
    ahead = _unit(centers[j] - centers[i])
    out, back = _turned(ahead, bend), _turned(-ahead, -bend)
    # Thick arrows stand further off the node and further around it, so that they pass each other.
    rim = half + min(0.5 + 1.5 * width, 8, math.dist(centers[i], centers[j]) / 12)
    wider = math.copysign(0.05 + 0.04 * max(width - 7, 0), bend)
    start = centers[i] + _rim(rim, _turned(out, wider))
    tip = centers[j] + _rim(rim, _turned(back, -wider))
    length = float(np.hypot(*tip - start))
    head, end = _head(tip, back, width, 0.45 * length)
    pull = np.hypot(*end - start) / 3
    shaft = np.array([start, start + pull * out, end + 0.8 * pull * back, end])
    return Arrow(shaft, head, width, False, 1 if bend > 0 else -1)


def around(centers: Points, i: int, j: int, half: Points, width: float, side: int) -> Arrow:
    """The least bent arrow on that side which misses the other nodes, if there is one."""
    others = np.delete(centers, [i, j], axis=0)
    for bend in (0.22, 0.6, 0.85, 1.1, 0.22):
        arrow = _between(centers, i, j, half, width, side * bend)
        if (np.linalg.norm((arrow.trace()[:, None] - others) / (half + 4), axis=2) > 1).all():
            break
    return arrow


def loop(center: Points, half: Points, direction: Points, width: float) -> Arrow:
    size = LOOP * half[1]
    rim, across = _rim(half + 1.5, direction), _turned(direction, np.pi / 2) * 0.4 * half[1]
    start, tip = (center + _rim(half + 1.5, rim + side * across) for side in (1, -1))
    out, back = _turned(direction, 0.5), _turned(direction, -0.4)
    head, end = _head(tip, back, width, 0.3 * size)
    shaft = np.array([start, start + 1.5 * size * out, tip + 1.5 * size * back, end])
    return Arrow(shaft, head, width, True, 1)


def places(
    arrows: list[Arrow], boxes: Points, centers: Points, half: Points, beside: bool
) -> Points | None:
    """A clear place for a box by each arrow, or on it. None if some box has no room."""
    traces = np.array([arrow.trace() for arrow in arrows])
    thickness = np.array([arrow.width / 2 for arrow in arrows])[:, None, None]
    taken, halves = centers, np.tile(0.9 * half, (len(centers), 1))
    # A number beside one arrow must be plainly further from the others, and from their numbers.
    gap = 5 if beside else 0.5
    for k, (arrow, box) in enumerate(zip(arrows, boxes / 2, strict=True)):
        if not (beside or arrow.is_loop) and math.dist(*arrow.shaft[::3]) < 2 * box[0] + 12:
            return None
        steps = (13, 11, 15, 9, 17, 7, 19, 5) if beside else (9, 7, 11, 5, 13, 15, 17, 3)
        for step in (12, 10, 14) if arrow.is_loop else steps:
            place = traces[k, step]
            if beside or arrow.is_loop:
                ahead = _unit(traces[k, step + 1] - traces[k, step - 1])
                normal = _turned(ahead, arrow.side * np.pi / 2)
                place = place + normal * (np.abs(normal) @ box + arrow.width / 2 + 2.5)
            hit = (np.abs(traces - place) < box + thickness + gap).all(axis=2)
            hit[k, : len(ALONG)] = False
            crowded = (np.abs(taken - place) < halves + box + 1).all(axis=1)
            if not hit.any() and not crowded.any():
                break
        else:
            return None
        taken, halves = np.vstack([taken, place]), np.vstack([halves, box + gap])
    return taken[len(centers) :]


def draw(ax: Axes, arrows: list[Arrow], color: Rgba) -> None:
    codes = [Path.MOVETO, Path.CURVE4, Path.CURVE4, Path.CURVE4]
    shafts = PathCollection(
        [Path(arrow.shaft, codes) for arrow in arrows],
        linewidths=[arrow.width for arrow in arrows],
        edgecolors=[color],
        facecolors="none",
        capstyle="butt",
    )
    heads = PolyCollection([arrow.head for arrow in arrows], facecolors=[color], linewidths=0)
    for parts in (shafts, heads):
        ax.add_collection(parts, autolim=False).set(clip_on=False, in_layout=False)
