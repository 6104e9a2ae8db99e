"""Where the vertices of a graph go. A graph here is on 0..n-1, and nothing is random."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

from lecturelib.plots._panel import Pairs, Points, require, xy

Positions = Mapping[Any, ArrayLike]

TOUR_SEARCH_STEPS = 2_000


def numbered(vertices: Sequence[Hashable], edges: Any) -> "nx.Graph[int]":
    """The simple graph on the positions of the vertices."""
    index = {v: i for i, v in enumerate(vertices)}
    graph: nx.Graph[int] = nx.empty_graph(len(index))
    graph.add_edges_from((index[u], index[v]) for u, v in edges if u != v)
    return graph


def given(pos: Positions, vertices: Sequence[Hashable]) -> Points:
    """The user's positions in the order of the vertices."""
    require(Mapping, pos, "pos", "Give a dict from label to (x, y).")
    taken: dict[complex, Hashable] = {}
    for v in vertices:
        if v not in pos:
            raise ValueError(f"pos has no place for {v!r}. Give each label an (x, y).")
        try:
            point = np.asarray(pos[v], dtype=float)
        except (TypeError, ValueError):
            point = np.empty(0)
        if point.shape != (2,) or not np.isfinite(point).all():
            raise ValueError(f"pos[{v!r}] is {pos[v]!r}. Give two finite numbers, (x, y).")
        if (other := taken.setdefault(complex(*point), v)) is not v:
            raise ValueError(f"pos puts {other!r} and {v!r} in the same place. Move one of them.")
    return np.array(list(taken))


def layout(graph: "nx.Graph[int]", box: Pairs, enough: float, stretch: bool = False) -> Points:
    """The first of a few layouts with `enough` clearance in the box, or else the roomiest."""
    n, degrees = len(graph), [degree for _, degree in graph.degree]
    thin = nx.is_connected(graph) and max(degrees) <= 2
    if thin and min(degrees) < 2 and (n <= 3 or box[0] / n >= enough):
        order = list(nx.dfs_preorder_nodes(graph, degrees.index(min(degrees))))
        return np.argsort(order).astype(complex)
    ring = _ring(graph, *box) if stretch else _ring(graph)
    if n <= 3 or max(degrees) == 0 or thin:
        return ring
    layouts = [_level(_spread(_by_distance(graph, ring))), ring]
    if n % 2 == 0 and all(graph.has_edge(v, v + n // 2) for v in range(n // 2)):
        # Two matched halves, as in a prism, a cube or the Petersen graph, go on two rings.
        half = _ring(graph.subgraph(range(n // 2)))
        layouts.insert(0, np.append(half, half / 2))
    return max(layouts, key=lambda shape: _roominess(graph, fit(shape, box), enough))


def _ring(graph: "nx.Graph[int]", width: float = 1, height: float = 1) -> Points:
    """A tour at equal steps, clockwise around an ellipse, with a level side at the bottom."""
    n, angles = len(graph), np.linspace(0, 2 * np.pi, 1441)
    curve = width * np.sin(angles) + 1j * height * np.cos(angles)
    along = np.append(0, abs(np.diff(curve)).cumsum())
    stops = (np.argsort(_tour(graph)) - (0 if n % 2 else 0.5)) % n * along[-1] / n
    return np.array(np.interp(stops, along, curve))


def _tour(graph: "nx.Graph[int]") -> list[int]:
    """A cycle through every vertex if a short search finds one, or else a depth-first order."""
    neighbors = {v: sorted(graph[v], reverse=True) for v in graph}
    paths, steps_left = [[0]], TOUR_SEARCH_STEPS if len(graph) <= 50 else 0
    while paths and steps_left:
        path, steps_left = paths.pop(), steps_left - 1
        if len(path) == len(graph) and 0 in neighbors[path[-1]]:
            return path
        paths += [[*path, v] for v in neighbors[path[-1]] if v not in path]
    return list(nx.dfs_preorder_nodes(graph))


def _by_distance(graph: "nx.Graph[int]", start: Points) -> Points:
    steps = nx.floyd_warshall_numpy(graph, weight=None)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() / 2 + 1
    lengths = {i: dict(enumerate(row)) for i, row in enumerate(steps)}
    pos = nx.kamada_kawai_layout(graph, lengths, dict(enumerate(xy(start) / abs(xy(start)).max())))
    return np.array([complex(*pos[v]) for v in graph])


def _spread(points: Points) -> Points:
    """Push apart the points that are much closer than an even spread would put them."""
    least = 1.2 / np.sqrt(len(points))
    for _ in range(30):
        apart = points[:, None] - points
        points = points + 0.4 * (np.sign(apart) * np.maximum(least - abs(apart), 0)).sum(axis=1)
    return points


def _level(points: Points) -> Points:
    """Turn the picture so that it is as low as can be, with vertex 0 toward the upper left."""
    turned = np.outer(np.exp(1j * np.radians(np.arange(0, 180, 0.5))), points)
    best = xy(turned[np.ptp(turned.imag, axis=1).round(3).argmin()])
    return np.array(best * np.where(best[0] > best.mean(axis=0), (-1, 1), (1, -1)) @ (1, 1j))


def spacing(points: Points) -> float:
    """The least distance between two of the points."""
    # Sort from left to right, and compare each point with the k-th after it, until all such pairs
    # are too far apart sideways. The points are turned first, so that a grid has no tied columns.
    swept, least, k = np.sort(points * np.exp(1j)), np.inf, 1
    while (steps := swept[k:] - swept[:-k]).real.min(initial=np.inf) < least:
        least, k = min(least, abs(steps).min()), k + 1
    return float(least)


def _roominess(graph: "nx.Graph[int]", points: Points, enough: float) -> float:
    """Clearance plus spacing, or infinity if the clearance is enough.

    The clearance is the diameter of the largest disks at the points that touch no disk or edge.
    """
    # This meets every edge with every vertex. Past 2,000 edges there is no clearance left to lose.
    (u, v), w = np.array(graph.edges)[:2_000].T[..., None], np.arange(len(graph))
    edges, others = points[v] - points[u], points - points[u]
    misses = abs(others - (others / edges).real.clip(0, 1) * edges)
    apart = spacing(points)
    clearance = min(apart, 2 * misses[(w != u) & (w != v)].min())
    return np.inf if clearance >= enough else clearance + apart


def fit(points: Points, box: Pairs, *reach: Pairs, most: float = np.inf) -> Points:
    """Center the points and scale them to the box, but to a spacing of no more than `most`.

    Each `reach` is a box that is drawn at every point, or one for each, relative to that point.
    """
    points = points - complex(*xy(points).min(axis=0) + xy(points).max(axis=0)) / 2
    if len(points) == 1:
        return points
    corners = np.hstack(np.broadcast_arrays(np.zeros((1, 2, 2)), *reach))
    free = np.maximum(box - corners.max(axis=1)[:, None] + corners.min(axis=1), box / 4)
    # With the same reach everywhere, as in a picture of many points, only the outermost matter.
    spans = xy(points[:, None] - points) if len(corners) > 1 else np.ptp(xy(points), axis=0)
    return points * min(1 / float((spans / free).max()), most / spacing(points))


def outward(graph: "nx.Graph[int]", points: Points, sideways: float = 1) -> Points:
    """At each vertex, a unit vector that keeps clear of its edges and points out of the picture.

    With `sideways` under 1 the vectors lean toward the vertical, which suits a narrow panel.
    """
    compass = np.exp(1j * np.radians(np.arange(0, 360, 15)))
    away = (points - points.mean()) / (abs(points - points.mean()).max() or 1)
    scores = 0.3 * (xy(away) * (sideways, 1)) @ xy(compass).T + 0.01 * compass.imag
    for v in graph:
        edges = points[list(graph[v]), None] - points[v]
        scores[v] += abs(np.angle(compass / edges)).min(axis=0, initial=np.pi / 2)
    return np.array(compass[scores.argmax(axis=1)])
