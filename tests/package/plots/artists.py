"""Reading a picture back from its artists."""

import itertools

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection, PathCollection, PolyCollection

from lecturelib import MarkovChain


def triangle():
    rows = [["2/3", "2/9", "1/9"], ["1/3", "1/2", "1/6"], ["1/3", "1/3", "1/3"]]
    return MarkovChain(rows, ["a", "b", "c"])


def panel(columns, height=2.6):
    return plt.subplots(1, columns, figsize=(6.4, height), layout="constrained")[1][0]


def texts(ax):
    return [text.get_text() for text in ax.texts]


def places(ax):
    return np.array([text.get_position() for text in ax.texts])


def of_type(ax, kind):
    return [collection for collection in ax.collections if type(collection) is kind]


def nearest(points, point):
    return int(np.linalg.norm(points - point, axis=1).argmin())


def arrows(ax, n):
    """{(tail, head): (width, curve)}, with the nodes found by the first n texts."""
    nodes, (shafts,), (heads,) = (
        places(ax)[:n],
        of_type(ax, PathCollection),
        of_type(ax, PolyCollection),
    )
    parts = zip(shafts.get_paths(), heads.get_paths(), shafts.get_linewidths(), strict=True)
    return {
        (nearest(nodes, shaft.vertices[0]), nearest(nodes, head.vertices[0])): (
            width,
            next(itertools.islice(shaft.iter_bezier(), 1, None))[0](np.linspace(0, 1, 50)),
        )
        for shaft, head, width in parts
    }


def lines(ax, k):
    return of_type(ax, LineCollection)[k].get_segments()


def overlapping_texts(ax):
    ax.figure.draw_without_rendering()
    # A text's box includes the space above and below its digits.
    boxes = [
        (text.get_text(), plt.Text.get_window_extent(text).expanded(1, 0.75)) for text in ax.texts
    ]
    return [(s, t) for (s, a), (t, b) in itertools.combinations(boxes, 2) if a.overlaps(b)]
