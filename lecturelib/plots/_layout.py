"""Where the vertices of a graph go. A graph here is on 0..n-1, and nothing is random."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

from lecturelib.plots._panel import Points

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
    if not isinstance(pos, Mapping):
        raise TypeError(f"pos is of type {type(pos).__name__}. Give a dict from label to (x, y).")
    taken: dict[tuple[float, float], Hashable] = {}
    for v in vertices:
        if v not in pos:
            raise ValueError(f"pos has no place for {v!r}. Give each label an (x, y).")
        try:
            point = np.asarray(pos[v], dtype=float)
        except (TypeError, ValueError):
            point = np.empty(0)
        if point.shape != (2,) or not np.isfinite(point).all():
            raise ValueError(f"pos[{v!r}] is {pos[v]!r}. Give two finite numbers, (x, y).")
        if (other := taken.setdefault((point[0], point[1]), v)) is not v:
            raise ValueError(f"pos puts {other!r} and {v!r} in the same place. Move one of them.")
    return np.array(list(taken))


def layout(graph: "nx.Graph[int]", box: Points, enough: float, stretch: bool = False) -> Points:
    """The first of a few layouts with `enough` clearance in the box, or else the roomiest."""
    n, degrees = len(graph), [degree for _, degree in graph.degree]
    thin = nx.is_connected(graph) and max(degrees) <= 2
    if thin and min(degrees) < 2 and (n <= 3 or box[0] / n >= enough):
        order = list(nx.dfs_preorder_nodes(graph, degrees.index(min(degrees))))
        return np.column_stack([np.argsort(order), np.zeros(n)])
    ring = _ring(n, box if stretch else np.ones(2))[np.argsort(_tour(graph))]
    if n <= 3 or max(degrees) == 0 or thin:
        return ring
    layouts = [_level(_spread(_by_distance(graph, ring))), ring]
    if n % 2 == 0 and all(graph.has_edge(v, v + n // 2) for v in range(n // 2)):
        # Two matched halves, as in a prism, a cube or the Petersen graph, go on two rings.
        half = _ring(n // 2, np.ones(2))[np.argsort(_tour(graph.subgraph(range(n // 2))))]
        layouts.insert(0, np.vstack([half, half / 2]))
    fitted = [fit(points, box) for points in layouts]
    scores = [(clearance(graph, points), spacing(points)) for points in fitted]
    roomiest = layouts[int(np.sum(scores, axis=1).argmax())]
    return next((p for p, (c, _) in zip(layouts, scores, strict=True) if c >= enough), roomiest)


def _ring(n: int, box: Points) -> Points:
    """Points at equal steps, clockwise around an ellipse, with a level side at the bottom."""
    angles = np.linspace(0, 2 * math.pi, 1441)
    curve = np.column_stack([np.sin(angles), np.cos(angles)]) * box
    along = np.append(0, np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum())
    stops = (np.arange(n) - (0 if n % 2 else 0.5)) % n * along[-1] / n
    return np.column_stack([np.interp(stops, along, coordinate) for coordinate in curve.T])


def _tour(graph: "nx.Graph[int]") -> list[int]:
    """A cycle through every vertex if a short search finds one, or else a depth-first order."""
    paths = [[0]]
    for _ in range(TOUR_SEARCH_STEPS if len(graph) <= 50 else 0):
        if not paths:
            break
        path = paths.pop()
        if len(path) == len(graph) and graph.has_edge(path[-1], 0):
            return path
        paths += [[*path, v] for v in sorted(graph[path[-1]], reverse=True) if v not in path]
    return list(nx.dfs_preorder_nodes(graph))


def _by_distance(graph: "nx.Graph[int]", start: Points) -> Points:
    steps = nx.floyd_warshall_numpy(graph, weight=None)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() / 2 + 1
    lengths = {i: dict(enumerate(row)) for i, row in enumerate(steps)}
    pos = nx.kamada_kawai_layout(graph, lengths, dict(enumerate(start / np.abs(start).max())))
    return np.array([pos[v] for v in graph])


def _spread(points: Points) -> Points:
    """Push apart the points that are much closer than an even spread would put them."""
    least = 1.2 / math.sqrt(len(points))
    for _ in range(30):
        apart = points[:, None] - points
        lengths = np.linalg.norm(apart, axis=2, keepdims=True) + 1e-9
        points = points + 0.4 * (apart / lengths * np.maximum(least - lengths, 0)).sum(axis=1)
    return points


def _level(points: Points) -> Points:
    """Turn the picture so that it is as low as can be, with vertex 0 toward the upper left."""
    turned = np.outer(np.exp(1j * np.radians(np.arange(0, 180, 0.5))), points @ (1, 1j))
    best = turned[np.ptp(turned.imag, axis=1).round(3).argmin()]
    points = np.column_stack([best.real, best.imag])
    return points * np.where(points[0] > points.mean(axis=0), (-1, 1), (1, -1))


def distances(these: Points, those: Points) -> Points:
    """From each of these points to each of those."""
    return np.asarray(np.linalg.norm(these[:, None] - those, axis=2))


def spacing(points: Points) -> float:
    """The least distance between two of the points."""
    return float(distances(points, points)[np.triu_indices(len(points), 1)].min(initial=math.inf))


def clearance(graph: "nx.Graph[int]", points: Points) -> float:
    """The diameter of the largest disks at the points that touch no other disk or edge."""
    z, least = points @ (1, 1j), spacing(points)
    for u, v in graph.edges:
        others = np.delete(z, [u, v]) - z[u]
        nearest = (others / (z[v] - z[u])).real.clip(0, 1) * (z[v] - z[u])
        least = min(least, 2 * np.abs(others - nearest).min(initial=math.inf))
    return least


def fit(points: Points, box: Points, reach: Points | None = None, most: float = math.inf) -> Points:
    """Center the points and scale them to the box, but to a spacing of no more than `most`.

    `reach[i]` holds two opposite corners of what is drawn around point i, relative to it.
    """
    points = points - (points.min(axis=0) + points.max(axis=0)) / 2
    if len(points) == 1:
        return np.zeros((1, 2))
    reach = np.zeros((len(points), 2, 2)) if reach is None else reach
    apart = points[:, None] - points
    free = np.maximum(box - reach.max(axis=1)[:, None] + reach.min(axis=1), box / 4)
    return np.array(points * min(1 / float((apart / free).max()), most / spacing(points)))


def outward(graph: "nx.Graph[int]", points: Points, sideways: float = 1) -> Points:
    """At each vertex, a unit vector that keeps clear of its edges and points out of the picture.

    With `sideways` under 1 the vectors lean toward the vertical, which suits a narrow panel.
    """
    z, compass = points @ (1, 1j), np.exp(1j * np.radians(np.arange(0, 360, 15)))
    best = []
    for v in graph:
        to_edges = np.abs(np.angle(np.outer(1 / (z[list(graph[v])] - z[v]), compass)))
        away = (z[v] - z.mean()) / (np.abs(z - z.mean()).max() or 1)
        away = complex(sideways * away.real, away.imag)
        score = to_edges.min(axis=0, initial=math.pi / 2) + 0.3 * (compass * away.conjugate()).real
        best.append(compass[(score + 0.01 * compass.imag).argmax()])
    return np.column_stack([np.real(best), np.imag(best)])
