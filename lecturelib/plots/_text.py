"""Labels and numbers as plain text, and the room they take."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from lecturelib._core.data import Number
from lecturelib.plots._panel import Pairs, Points, boxes, ink, xy

SMALL = 9.0
LONGEST_NAME = 24
LONGEST_FRACTION = 7
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
KEY_GAPS = {"handletextpad": 0.4, "columnspacing": 0.9, "labelspacing": 0.25, "borderaxespad": 0}


def sizes() -> list[float]:
    """The font sizes to try, from the style's own down to the smallest that is legible."""
    normal = max(plt.rcParams["font.size"], SMALL)
    return [normal, (normal + SMALL) / 2, SMALL]


def named(labels: Sequence[Hashable]) -> list[str]:
    """Each label on one line, and unlike the others. A long one keeps its ends if they will do."""
    texts = [" ".join(_spelled(label).split()) for label in labels]
    texts = list(map(repr, labels)) if len(set(texts)) < len(texts) else texts
    alike: dict[str, list[str]] = {}
    for text in texts:
        ends = text if len(text) <= LONGEST_NAME else f"{text[:12]}…{text[-11:]}"
        alike.setdefault(ends, []).append(text)
    names = {group[0]: ends for ends, group in alike.items()}
    for group in (group for group in alike.values() if len(group) > 1):
        # Texts with the same ends show the first place where they differ, or else stay whole.
        letters = enumerate(zip(*group, strict=False))
        start = next((max(k - 4, 0) for k, column in letters if len(set(column)) > 1), 0)
        middles = [f"{text[:6]}…{text[start : start + 16]}…" for text in group]
        names.update(zip(group, middles if len(set(middles)) == len(group) else group, strict=True))
    return [names[text] for text in texts]


def _spelled(label: Hashable) -> str:
    return f"({','.join(map(_spelled, label))})" if isinstance(label, tuple) else str(label)


def numeral(p: Number) -> str:
    """A short fraction as it is, and any other probability to three digits."""
    if isinstance(p, Fraction) and p.denominator < 10**6 and len(str(p)) <= LONGEST_FRACTION:
        return str(p)
    text = f"{float(p):.3g}"
    misleading = isinstance(p, Fraction) or text == "1"
    return f"≈{text}" if misleading and Fraction(text) != p else text


def extents(texts: Iterable[str], size: float) -> Pairs:
    """The width and height of each text."""
    texts, font = list(texts), FontProperties(size=size)
    width = {t: text_to_path.get_text_width_height_descent(t, font, False)[0] for t in set(texts)}
    return np.array([(width[text], 0.85 * size) for text in texts]).reshape(-1, 2)


def widest(texts: Iterable[str], size: float) -> float:
    return float(extents(texts, size)[:, 0].max(initial=0))


def beside(directions: Points, radius: float, halves: Pairs) -> Points:
    """Where boxes of these half sizes stand when they are just outside a disk at the origin."""
    return np.array(directions * (radius + 2.5 + np.abs(xy(directions) * halves).sum(axis=-1)))


def clear_places(
    options: list[Points], halves: Pairs, owners: list[Pairs], taken: Pairs, gap: float
) -> Points | None:
    """The first clear option of each text, or None if one has no room.

    Text k keeps off the boxes `taken` and all the `owners` but its own, and `gap` from other texts.
    """
    places = []
    for k, (centers, half) in enumerate(zip(options, halves, strict=True)):
        # With a row in memory for each side of the boxes, NumPy compares them many times faster.
        low, high = np.vstack([taken, *owners[:k], *owners[k + 1 :]]).transpose(1, 2, 0).copy()
        tried = zip(centers, boxes(centers, half)[..., None], strict=True)
        free = (at for at, box in tried if not ((low < box[1]) & (box[0] < high)).all(axis=0).any())
        if (place := next(free, None)) is None:
            return None
        places.append(place)
        taken = np.vstack([taken, boxes([place], half + gap)])
    return np.array(places)


def write(ax: Axes, centers: Any, texts: Iterable[object], size: float, **style: Any) -> None:
    style = PLAIN | {"color": ink(), "ha": "center", "va": "center_baseline"} | style
    for (x, y), text in zip(xy(centers), texts, strict=True):
        ax.text(x, y, str(text), fontsize=size, in_layout=False, **style)


def name_ticks(axis: Axis, labels: Sequence[Hashable], length: float) -> None:
    """Name positions 0, 1, ... on an axis of this length, turning or skipping names to fit."""
    size, n, names = sizes()[1], len(labels), named(labels)
    width = widest(names[:: n // 40 + 1], size) + 4
    across = axis is axis.axes.xaxis
    turned = across and width > max(length / n, 2.4 * size)
    # Among hundreds of positions the names are only a scale, for which ten are enough.
    most = min(length / (width if across and not turned else 1.15 * size), 10 if n > 100 else n)
    strides = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    ticks = range(0, n, next(stride for stride in strides if n / stride <= most))
    axis.set_ticks(ticks, [names[k] for k in ticks], fontsize=size, rotation=90 * turned, **PLAIN)


def key(ax: Axes, handles: Sequence[Artist], texts: list[str], width: float, **style: Any) -> float:
    """Add a legend, on one line if that fits the width, and return its height."""
    size = sizes()[1]
    in_line = (extents(texts, size)[:, 0] + 2.5 * size).sum() <= width
    style |= KEY_GAPS | {"fontsize": size, "frameon": False, "handlelength": 1.3}
    # The texts are set afterward, as a legend may drop one that starts with "_".
    legend = ax.legend(handles, ["?"] * len(texts), ncols=len(texts) if in_line else 1, **style)
    for entry, text in zip(legend.get_texts(), texts, strict=True):
        entry.set(text=text, **PLAIN)
    return size * (0.8 + 1.3 * (1 if in_line else len(texts)))
