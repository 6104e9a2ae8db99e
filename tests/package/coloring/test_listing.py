import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturelib import ColoringChain
from tests.package.coloring import brute

COUNTS = {
    "K2": [0, 2, 6, 12, 20, 30, 42, 56, 72],
    "P3": [0, 2, 12, 36, 80, 150, 252, 392, 576],
    "triangle": [0, 0, 6, 24, 60, 120, 210, 336, 504],
    "C4": [0, 2, 18, 84, 260, 630, 1302, 2408, 4104],
    "C5": [0, 0, 30, 240, 1020, 3120, 7770, 16800, 32760],
    "petersen": [0, 0, 120, 12960, 332880, 3868080, 27767880, 144278400, 594347040],
}


@pytest.mark.parametrize("name", COUNTS)
def test_known_counts(name):
    assert [ColoringChain(brute.NAMED[name], q).count() for q in range(1, 10)] == COUNTS[name]


@pytest.mark.parametrize(("q", "count"), [(3, 0), (4, 12480), (5, 574200)])
def test_the_groetzsch_graph(q, count):
    assert ColoringChain(nx.mycielski_graph(4), q).count() == count


@given(brute.graphs(most=7), st.integers(1, 4))
def test_listing_and_counting_match_brute_force(graph, q):
    chain, expected = ColoringChain(graph, q), brute.colorings(graph, q)
    assert chain.colorings() == expected
    assert chain.count() == len(expected)


@given(brute.graphs(most=10), st.integers(1, 50))
def test_deletion_and_contraction(graph, q):
    for edge in list(graph.edges)[:2]:
        deleted = nx.restricted_view(graph, [], [edge])
        contracted = nx.contracted_edge(graph, edge, self_loops=False)
        whole, more, merged = (ColoringChain(g, q).count() for g in (graph, deleted, contracted))
        assert whole == more - merged


@pytest.mark.parametrize(
    ("graph", "q", "count"),
    [
        (nx.cycle_graph(501), 9, 8**501 - 8),
        (nx.balanced_tree(2, 8), 3, 3 * 2**510),
        (nx.ladder_graph(100), 5, 20 * 13**99),
        (nx.complete_graph(30), 10**9, math.perm(10**9, 30)),
    ],
    ids=["cycle", "tree", "ladder", "complete"],
)
def test_chromatic_polynomials_of_large_graphs(graph, q, count):
    assert ColoringChain(graph, q).count() == count


def test_a_large_graph_with_few_colorings_is_listed():
    fan = nx.path_graph(200)
    fan.add_edges_from((v, "hub") for v in range(200))
    assert len(ColoringChain(fan, 3).colorings()) == 6


def test_too_much_to_count_is_refused():
    with pytest.raises(ValueError, match=r"past the limit.*\.estimate_count"):
        ColoringChain(nx.grid_2d_graph(30, 30), 9).count()


@pytest.mark.parametrize(
    ("graph", "q"), [(nx.grid_2d_graph(30, 30), 9), (nx.empty_graph(10_001), 2)]
)
def test_too_much_to_list_is_refused(graph, q):
    chain = ColoringChain(graph, q)
    for method in (chain.colorings, chain.markov_chain, chain.mixing_time):
        with pytest.raises(ValueError, match=r"past the limit.*\.sample"):
            method()


def test_too_many_colors_to_list():
    with pytest.raises(ValueError, match="past the limit"):
        ColoringChain(nx.path_graph(2), 10**9).colorings()


@given(brute.graphs(most=8))
def test_greedy_matches_networkx(graph):
    expected = nx.greedy_color(graph, lambda graph, _: graph)
    x = ColoringChain(graph, brute.max_degree(graph) + 1).greedy()
    assert dict(enumerate(x)) == expected


def test_greedy_can_fail_where_a_coloring_exists():
    chain = ColoringChain(brute.graph_on(4, [(0, 2), (2, 3), (3, 1)]), 2)
    with pytest.raises(ValueError, match=r"vertex 3.*may exist"):
        chain.run(10)
    assert chain.run(10, (0, 1, 1, 0)) == (0, 1, 1, 0)


@pytest.mark.parametrize("n", [300, 20_000])
def test_a_tree_is_counted(n):
    assert ColoringChain(nx.random_labeled_tree(n, seed=1), 5).count() == 5 * 4 ** (n - 1)


def test_cut_vertices_split_the_count():
    windmill = nx.windmill_graph(200, 4)  # Copies of K4 that share one vertex.
    assert ColoringChain(windmill, 6).count() == 6 * (5 * 4 * 3) ** 200


@pytest.mark.slow
def test_the_ten_by_ten_grid_with_four_colors():
    # Color the squares in reading order, and keep the last ten colors, by their names.
    ways = np.zeros((4,) * 10, object)
    for row in brute.colorings(nx.path_graph(10), 4):
        ways[row] = 1
    for square in range(10, 100):
        column = square % 10
        ways = ways.sum(axis=column, keepdims=True) - ways  # Unlike the square above.
        if column:
            np.moveaxis(ways, (column - 1, column), (0, 1))[range(4), range(4)] = 0
    assert ColoringChain(nx.grid_2d_graph(10, 10), 4).count() == ways.sum()
