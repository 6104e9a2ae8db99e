import itertools

import networkx as nx
import numpy as np
import pytest
from matplotlib.collections import EllipseCollection
from matplotlib.colors import to_rgba
from scipy.spatial.distance import cdist, pdist

from lecturelib import plots
from tests.package.plots.artists import (
    lines,
    nearest,
    of_type,
    overlapping_texts,
    panel,
    places,
    texts,
)

PATH = nx.path_graph("uvw")


@pytest.mark.parametrize("colors", [(2, 0, 11), np.array([2, 0, 11]), {"w": 11, "u": 2, "v": 0}])
def test_a_vertex_shows_its_color_as_a_number_and_a_tint(colors):
    ax = plots.coloring(PATH, colors)
    assert texts(ax) == ["2", "0", "11", "u", "v", "w"]
    assert [nearest(places(ax)[:3], place) for place in places(ax)[3:]] == [0, 1, 2]
    tints = [to_rgba(color, 0.35) for color in ("C2", "C0", "C1")]
    assert ax.collections[-1].get_facecolors() == pytest.approx(np.array(tints))
    assert len(ax.lines) == 0


def test_only_an_improper_edge_is_crossed():
    ax = plots.coloring(PATH, (0, 1, 1))
    assert ax.lines[0].get_xydata() == pytest.approx(places(ax)[1:3].mean(axis=0, keepdims=True))


@pytest.mark.parametrize("highlight", [[(1, 0)], (1, 0), {(1, 0)}])
def test_a_ring_goes_round_a_highlighted_vertex(highlight):
    ax = plots.coloring(nx.grid_2d_graph(2, 2), (0, 1, 1, 0), highlight=highlight)
    rings, *_, vertices = of_type(ax, EllipseCollection)
    assert rings.get_offsets().tolist() == [places(ax)[2].tolist()]
    assert rings.get_widths() > vertices.get_widths()


def test_given_positions_are_only_moved_and_scaled():
    ax = plots.coloring(PATH, (0, 1, 0), pos={"u": (5, 5), "v": (8, 5), "w": (8, 9)})
    found = places(ax)[:3] - places(ax)[0]
    assert 3 * found / found[1, 0] == pytest.approx(np.array([(0, 0), (3, 0), (3, 4)]))


@pytest.mark.parametrize(
    "graph",
    [
        nx.empty_graph(1),
        nx.empty_graph(7),
        nx.path_graph(40),
        nx.cycle_graph(100),
        nx.petersen_graph(),
        nx.karate_club_graph(),
        nx.grid_2d_graph(6, 6),
        nx.disjoint_union(nx.complete_graph(4), nx.star_graph(5)),
    ],
    ids=str,
)
def test_every_edge_is_drawn_and_nothing_overlaps(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    ax = plots.coloring(graph, nx.greedy_color(graph))
    centers = places(ax)[: len(graph)]
    assert nx.utils.edges_equal(
        [tuple(nearest(centers, e) for e in edge) for edge in lines(ax, 0)], graph.edges
    )
    assert (pdist(centers) > ax.collections[-1].get_widths()).all()
    assert overlapping_texts(ax) == []


@pytest.mark.parametrize(
    ("graph", "colors", "highlight", "message"),
    [
        (PATH, (0, 1), (), "length 2. Give one color for each of the 3"),
        (PATH, {"u": 0, "v": 1}, (), "'w' has no color"),
        (PATH, ("red", "blue", "red"), (), "Number the colors"),
        (PATH, (0, 1, -1), (), "color of vertex 'w' is -1"),
        (PATH, (0, 1, 0), ["z"], "'z' is not a"),
        (nx.Graph([(0, 0)]), (0,), (), "has a loop"),
        (nx.Graph(), (), (), "no vertices"),
        (nx.empty_graph(201), [0] * 201, (), "past the limit"),
    ],
)
def test_bad_colorings_are_refused(graph, colors, highlight, message):
    with pytest.raises(ValueError, match=message):
        plots.coloring(graph, colors, highlight=highlight)


@pytest.mark.parametrize(
    ("graph", "q"),
    [
        (nx.empty_graph(1), 1),
        (nx.path_graph(2), 2),
        (nx.path_graph(2), 3),
        (nx.path_graph(2), 5),
        (nx.path_graph(3), 3),
        (nx.cycle_graph(3), 3),
        (nx.cycle_graph(3), 4),
        (nx.cycle_graph(4), 3),
        (nx.cycle_graph(5), 3),
    ],
    ids=str,
)
def test_the_state_graph_is_right_and_legible(graph, q):
    n, ax = len(graph), plots.state_graph(graph, q)
    proper = [
        x
        for x in itertools.product(range(q), repeat=n)
        if all(x[u] != x[v] for u, v in graph.edges)
    ]
    moves = [(x, y) for x, y in itertools.combinations(proper, 2) if np.not_equal(x, y).sum() == 1]
    shown = [tuple(row) for row in np.reshape(texts(ax), (-1, n)).astype(int).tolist()]
    centers = places(ax).reshape(-1, n, 2).mean(axis=1)
    assert sorted(shown) == proper
    assert nx.utils.edges_equal(
        [tuple(shown[nearest(centers, e)] for e in line[[0, -1]]) for line in lines(ax, 0)], moves
    )

    (diameter,) = of_type(ax, EllipseCollection)[0].get_widths()
    assert (pdist(centers) > diameter).all()
    for line in lines(ax, 0):
        gaps = cdist(np.linspace(line[:-1], line[1:]).reshape(-1, 2), centers).min(axis=0)
        assert (gaps < diameter / 2).sum() == 2
    assert min(text.get_fontsize() for text in ax.texts) >= 9
    assert ax.figure.get_figwidth() <= 6.4


def test_a_state_graph_shrinks_to_a_narrow_panel():
    assert overlapping_texts(plots.state_graph(nx.cycle_graph(3), 4, ax=panel(2, 3.4))) == []


@pytest.mark.parametrize(
    ("n", "q", "message"),
    [(3, 2, "no proper coloring"), (4, 9, "4,104 colorings"), (50, 3, "50 vertices")],
)
def test_a_state_graph_that_cannot_be_drawn_is_refused(n, q, message):
    with pytest.raises(ValueError, match=message):
        plots.state_graph(nx.cycle_graph(n), q)
