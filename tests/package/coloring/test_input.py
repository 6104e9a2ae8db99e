import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturelib import ColoringChain
from tests.package.coloring import brute

PATH = ColoringChain(nx.path_graph("abc"), 3)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_directions_repeats_and_weights_do_not_matter(kind):
    graph = kind()
    graph.add_edges_from([(0, 1), (1, 0), (0, 1), (2, 1)], weight=0)
    chain = ColoringChain(graph, 3)
    assert chain.max_degree == 2
    assert chain.colorings() == brute.colorings(nx.path_graph(3), 3)
    assert chain.mixing_time() == 19
    assert all(chain.is_proper(x) for x in chain.simulate(200, rng=0))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_a_loop_is_refused_by_name(kind):
    with pytest.raises(ValueError, match="'b' has a loop"):
        ColoringChain(kind([("a", "b"), ("b", "b")]), 3)


def test_a_graph_needs_a_vertex():
    with pytest.raises(ValueError, match="no vertices"):
        ColoringChain(nx.Graph(), 3)


@pytest.mark.parametrize("graph", [[(0, 1)], {0: [1]}, np.eye(2), "myciel3.col", None])
def test_only_a_networkx_graph_is_a_graph(graph):
    with pytest.raises(TypeError, match="NetworkX graph"):
        ColoringChain(graph, 3)


def test_a_graph_without_edges():
    chain = ColoringChain(nx.empty_graph(3), 2)
    assert (chain.max_degree, chain.count(), chain.estimate_count().value) == (0, 8, 8)
    assert chain.mixing_time() == 3  # It is the lazy walk on the cube.
    assert {chain.sample(rng=seed) for seed in range(100)} == set(chain.colorings())
    assert {chain.perfect_sample(rng=seed) for seed in range(100)} == set(chain.colorings())


def test_one_color_and_one_vertex():
    chain = ColoringChain(nx.empty_graph(1), 1)
    assert (chain.colorings(), chain.sample(), chain.mixing_time()) == ([(0,)], (0,), 0)
    assert chain.markov_chain()[(0,), (0,)] == 1


@pytest.mark.parametrize("q", [0, -1, 2.5, float("nan"), "three", 10**30])
def test_bad_q(q):
    with pytest.raises(ValueError, match=r"\bq\b"):
        ColoringChain(nx.path_graph(2), q)


@pytest.mark.parametrize("q", [200.0, np.uint8(200), "200"])
def test_q_in_any_type(q):
    assert ColoringChain(nx.empty_graph(20), q).count() == 200**20


def test_vertices_are_labels_and_not_positions():
    chain = ColoringChain(nx.Graph([(2, 0), (0, 1)]), 3)
    assert chain.vertices == (2, 0, 1)
    assert chain.step((0, 1, 0), 2, 2) == (2, 1, 0)
    assert chain.step({0: 1, 1: 0, 2: 0}, 1, 2) == (0, 1, 2)


@given(brute.graphs(), st.integers(0, 1), st.data())
def test_relabeling_changes_nothing(graph, spare, data):
    q = brute.max_degree(graph) + 1 + spare
    names = data.draw(st.permutations(["a", (0, 1), frozenset([2]), 0.5]))[: len(graph)]
    other = nx.empty_graph(data.draw(st.permutations(names)))
    other.add_edges_from((names[v], names[w]) for v, w in graph.edges)
    chain, renamed = ColoringChain(graph, q), ColoringChain(other, q)
    x, y = data.draw(brute.assignments(graph, q)), data.draw(brute.assignments(graph, q))
    named = [dict(zip(names, colors, strict=True)) for colors in (x, y)]
    assert renamed.count() == chain.count()
    assert renamed.mixing_time() == chain.mixing_time()
    assert renamed.moves(*named) == {(names[v], c): d for (v, c), d in chain.moves(x, y).items()}


@pytest.mark.parametrize(
    "x",
    [
        [0, 1, 2],
        range(3),
        np.array([0, 1, 2], np.uint8),
        np.array([0.0, 1.0, 2.0]),
        list(np.arange(3)),
        {"c": 2, "a": 0, "b": 1},
        pd.Series({"c": 2, "a": 0, "b": 1}),
    ],
)
def test_a_coloring_in_any_container(x):
    y = PATH.step(x, "a", np.int8(2))
    assert y == (2, 1, 2)
    assert {type(color) for color in y} == {int}


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ((0, 1), "length 2"),
        ((1, 2, 3), "'c' is given the color 3.*0 to 2"),
        ((0, -1, 0), "'b' is given the color -1"),
        ((0, 1.5, 0), "'b' is given the color 1.5"),
        ((0, float("nan"), 0), "'b' is given the color nan"),
        (("red", "blue", "red"), "'a' is given the color 'red'"),
        ({"a": 0, "b": 1}, "'c' has no color"),
        ({"a": 0, "b": 1, "c": 0, "d": 1}, "'d' is not a vertex"),
    ],
)
def test_a_bad_coloring_is_explained(x, message):
    with pytest.raises(ValueError, match=message):
        PATH.is_proper(x)


@pytest.mark.parametrize("x", ["010", {0, 1, 2}, 7, None])
def test_what_is_not_a_coloring(x):
    with pytest.raises(TypeError, match="not a coloring"):
        PATH.is_proper(x)


@pytest.mark.parametrize(
    ("v", "c", "message"),
    [(0, 1, "0 is not a vertex"), (([],), 1, "not a vertex"), ("a", 3, "color 3")],
)
def test_a_bad_move_is_explained(v, c, message):
    with pytest.raises(ValueError, match=message):
        PATH.step((0, 1, 0), v, c)


@pytest.mark.parametrize(
    "use",
    [
        lambda x: PATH.run(1, x),
        lambda x: PATH.simulate(1, x),
        lambda x: PATH.tv_distances(1, x),
        lambda x: PATH.couple((0, 1, 0), x, 1),
    ],
)
def test_a_start_must_be_proper(use):
    with pytest.raises(ValueError, match="'b' and 'c' both have color 1"):
        use((0, 1, 1))


def test_the_chain_and_its_inputs_stay_apart():
    graph, start = nx.path_graph(3), np.array([0, 1, 0], np.uint32)
    chain = ColoringChain(graph, 9)
    chain.run(100, start, rng=0)
    chain.couple(start, start, 100, rng=0)
    graph.add_edge(0, 2)
    assert start.tolist() == [0, 1, 0]
    assert pickle.loads(pickle.dumps(chain)).count() == 9 * 8 * 8
    with pytest.raises(AttributeError):
        chain.q = 4


def test_slow_libraries_load_only_when_needed():
    code = (
        "import sys, lecturelib.coloring as c;"
        "assert not {'networkx', 'scipy', 'numba'} & set(sys.modules);"
        "import networkx;"
        "c.ColoringChain(networkx.cycle_graph(4), 4).mixing_time();"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
