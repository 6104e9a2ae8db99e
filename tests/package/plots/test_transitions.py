from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from lecturelib import MarkovChain, plots, random_walk
from tests.package.plots.artists import (
    arrows,
    nearest,
    overlapping_texts,
    panel,
    places,
    texts,
    triangle,
)

BIASED = [[0, "5/6", "1/6"], ["1/6", 0, "5/6"], ["5/6", "1/6", 0]]


def test_each_probability_is_nearest_to_its_own_arrow():
    chain = triangle()
    ax = plots.transition_graph(chain)
    curves = arrows(ax, 3)
    steps, points = list(curves), np.vstack([curve for _, curve in curves.values()])
    written = zip(places(ax)[3:], texts(ax)[3:], strict=True)
    read = {steps[nearest(points, place) // 50]: Fraction(text) for place, text in written}
    assert texts(ax)[:3] == ["a", "b", "c"]
    assert read == {(i, j): chain.matrix[i, j] for i, j in np.ndindex(3, 3)}


def test_arrows_point_along_the_possible_steps():
    ax = plots.transition_graph(MarkovChain([[0, 1, 0], [0, 0, 1], ["1/2", 0, "1/2"]]))
    assert set(arrows(ax, 3)) == {(0, 1), (1, 2), (2, 0), (2, 2)}


def test_loops_point_outward():
    ax = plots.transition_graph(random_walk(nx.cycle_graph(5)).lazy())
    nodes = places(ax)[:5]
    for i, node in enumerate(nodes):
        distances = np.linalg.norm(arrows(ax, 5)[i, i][1] - nodes.mean(axis=0), axis=1)
        assert distances.min() > np.linalg.norm(node - nodes.mean(axis=0))


def test_an_arrow_bends_round_a_state_in_its_way():
    ax = plots.transition_graph(triangle(), pos={"a": (0, 0), "b": (1, 0), "c": (2, 0)})
    assert np.linalg.norm(arrows(ax, 3)[0, 2][1] - places(ax)[1], axis=1).min() > 15


def test_a_path_lies_on_a_line_in_its_own_order():
    chain = MarkovChain([[0, "1/2", "1/2"], [1, 0, 0], [1, 0, 0]], ["middle", "left", "right"])
    (middle, left, right), heights = places(plots.transition_graph(chain))[:3].T
    assert left < middle < right
    assert np.ptp(heights) == 0


@pytest.mark.parametrize(
    ("p", "shown"),
    [
        (0.25, ["0.25", "0.75"]),
        (1e-5, ["1e-05", "≈1"]),
        (Fraction(1, 7), ["1/7", "6/7"]),
        (Fraction(1000, 3001), ["≈0.333", "≈0.667"]),
    ],
)
def test_numbers_are_short_and_never_pass_for_exact(p, shown):
    assert texts(plots.transition_graph(MarkovChain([[p, 1 - p], [1, 0]])))[2:] == [*shown, "1"]


def test_a_crowded_graph_keeps_only_its_names():
    ax = plots.transition_graph(random_walk(nx.complete_graph(9)))
    assert texts(ax) == list("012345678")
    assert len(arrows(ax, 9)) == 72


@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize(("draw", "count"), [(plots.transition_graph, 12), (plots.flows, 9)])
def test_a_triangle_keeps_its_numbers_in_a_narrow_panel(draw, count, columns):
    ax = draw(triangle(), ax=panel(columns, 3))
    assert len(texts(ax)) == count
    assert overlapping_texts(ax) == []


def test_widths_are_proportional_to_flows_on_one_scale():
    balanced, circulating = plots.flows(triangle()), plots.flows(MarkovChain(BIASED), ax=panel(2))
    scale = arrows(balanced, 3)[0, 1][0] * 9
    pairs = {(0, 1): 1 / 9, (0, 2): 1 / 18, (1, 2): 1 / 18}
    for ax, expected in [
        (balanced, pairs | {(j, i): flow for (i, j), flow in pairs.items()}),
        (
            circulating,
            {(i, (i + d) % 3): f for i in range(3) for d, f in [(1, 5 / 18), (2, 1 / 18)]},
        ),
    ]:
        found = {step: width / scale for step, (width, _) in arrows(ax, 3).items()}
        assert found == pytest.approx(expected)
    assert sorted(texts(circulating)[3:]) == ["1/18"] * 3 + ["5/18"] * 3


@pytest.mark.parametrize("pi", [["1/2", 0, "1/2"], {"c": "1/2", "a": "1/2"}])
def test_flows_of_a_given_distribution(pi):
    assert texts(plots.flows(triangle(), pi))[3:] == ["1/9", "1/18", "1/6", "1/6"]


def test_flows_need_a_distribution():
    with pytest.raises(ValueError, match="pi sums to 6"):
        plots.flows(triangle(), [3, 2, 1])


def test_a_chain_that_never_moves_has_no_flow():
    assert texts(plots.flows(MarkovChain([[1]]))) == ["0"]


@pytest.mark.parametrize(
    ("pos", "message"),
    [
        ({"a": (0, 0), "b": (1, 0)}, "no place for 'c'"),
        ({"a": (0, 0), "b": (1, 0), "c": (1, 0)}, "'b' and 'c' in the same place"),
        ({"a": (0, 0), "b": (1, 0), "c": (1, np.nan)}, "two finite numbers"),
    ],
)
def test_bad_positions_are_named(pos, message):
    with pytest.raises(ValueError, match=message):
        plots.transition_graph(triangle(), pos=pos)


@pytest.mark.parametrize("draw", [plots.transition_graph, plots.flows])
@pytest.mark.parametrize("graph", [nx.cycle_graph(101), nx.complete_graph(30)])
def test_too_large_a_graph_is_refused(draw, graph):
    with pytest.raises(ValueError, match=r"past the limit.*plots\.matrix"):
        draw(random_walk(graph))
