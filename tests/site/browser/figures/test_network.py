"""The electrical network: its model against the package, and its edges by key, thumb and slide."""

import math

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from lecturelib import random_walk
from tests.site.browser.figures.support import PHONE

MODEL = ["models/network"]
NAMES = "aCDEFGHIJKLb"
GRID = nx.relabel_nodes(
    nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 4)), NAMES.__getitem__
)


def random_network(seed):
    """Seven vertices, often in several pieces."""
    rng = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(7, int(rng.integers(13)), seed=seed)
    nx.set_edge_attributes(graph, {e: int(rng.integers(1, 5)) for e in graph.edges}, "weight")
    return graph


def as_edges(graph):
    return [{"x": x, "y": y, "c": c} for x, y, c in graph.edges(data="weight")]


def exact(graph, a, b):
    """The voltages, the resistance and the commute time. A loop lets a lone vertex take a step."""
    looped = nx.Graph(graph)
    looped.add_edges_from((x, x) for x in nx.isolates(graph))
    weights = {(x, y): c for x, y, c in looped.edges(data="weight", default=1)}
    nx.set_edge_attributes(looped, weights, "weight")
    walk = random_walk(looped, weight="weight")
    first = walk.hitting_probabilities(a, avoid=b, from_time=0)
    ends = walk.hitting_probabilities(a, b, from_time=0)
    voltages = [float(first[x]) if ends[x] else None for x in graph]
    if not nx.has_path(graph, a, b):
        return voltages, math.inf, math.inf
    part = looped.subgraph(nx.node_connected_component(graph, a))
    resistance = nx.resistance_distance(part, a, b, weight="weight", invert_weight=False)
    return (
        voltages,
        resistance,
        float(walk.mean_hitting_times(a)[b] + walk.mean_hitting_times(b)[a]),
    )


def test_the_model_agrees_with_the_package_on_networks_whole_and_in_pieces(javascript):
    graphs = [random_network(seed) for seed in range(100)]
    assert 20 < sum(nx.has_path(graph, 0, 6) for graph in graphs) < 80
    found = javascript(
        MODEL,
        "all.map((e) => new Network(7, e, 0, 6)).map((n) => [n.voltages, n.resistance, n.commute])",
        all=[as_edges(graph) for graph in graphs],
    )
    for graph, (voltages, *numbers) in zip(graphs, found, strict=True):
        right, *right_numbers = exact(graph, 0, 6)
        assert voltages + numbers == pytest.approx(right + right_numbers)


def test_walkers_reach_a_as_often_as_the_package_says_and_a_stranded_one_stops(javascript):
    graph = nx.empty_graph(8)
    graph.add_weighted_edges_from(
        [(0, 1, 4), (1, 2, 1), (0, 2, 1), (2, 3, 2), (3, 7, 3), (4, 5, 1)]
    )
    wins = javascript(
        MODEL,
        """((network, random) => network.voltages.map((_, x) =>
            Array.from({length: 4000}).filter(() => network.reachesA(x, random)).length
        ))(new Network(8, edges, 0, 7), seeded(1))""",
        edges=as_edges(graph),
    )
    for count, voltage in zip(wins, exact(graph, 0, 7)[0], strict=True):
        assert stats.binomtest(count, 4000, voltage or 0).pvalue > 1e-4


def edge(scope, ends):
    return scope.get_by_role("checkbox", name=f"Edge from {ends[0]} to {ends[1]}", exact=True)


def assert_shows(root, graph):
    voltages, resistance, commute = exact(graph, "a", "b")
    texts = root.locator('[data-entry^="voltage"]').all_text_contents()
    assert [None if t == "–" else float(t) for t in texts] == pytest.approx(voltages, abs=0.0051)
    joined = resistance < math.inf
    expect(root).to_contain_text(f"a to b: {f'{resistance:.3f}' if joined else 'infinite'}.")
    expect(root).to_contain_text(f"takes {commute:.1f} steps" if joined else "No path joins a to b")


def test_keys_cut_add_and_weigh_an_edge_and_reset_restores_the_grid(figure):
    shown, graph = figure("network"), GRID.copy()
    assert_shows(shown.root, graph)
    shown.press("Step")
    shown.button("Reset").focus()
    for key in ("Tab", "Space", "ArrowRight", "ArrowDown", "Enter"):
        shown.page.keyboard.press(key)
    expect(edge(shown.root, "CH")).to_be_focused()
    expect(edge(shown.root, "CH")).to_be_checked()
    expect(shown.voice).to_contain_text("0 walkers")
    shown.page.keyboard.press("Shift+Tab")
    expect(shown.button("Reset")).to_be_focused()
    shown.slide("Conductance of the ringed edge", 3)
    graph.remove_edge("a", "C")
    graph.add_edge("C", "H", weight=3)
    assert_shows(shown.root, graph)
    shown.press("Reset")
    assert_shows(shown.root, GRID)


@pytest.mark.slow
def test_the_arrow_keys_reach_every_edge(figure):
    switches = figure("network").root.get_by_role("checkbox").all()
    moves = nx.DiGraph()
    for switch in switches:
        for arrow in ("Up", "Down", "Left", "Right"):
            switch.press(f"Arrow{arrow}")
            focused = switch.page.evaluate("document.activeElement.ariaLabel")
            moves.add_edge(switch.get_attribute("aria-label"), focused)
    assert len(moves) == len(switches)
    assert nx.is_strongly_connected(moves)


def test_a_thumb_cuts_the_grid_in_two_and_strands_a_piece(figure):
    shown, graph = figure("network", **PHONE), GRID.copy()
    for cut in (["CD", "GH", "KL"], ["DH", "EI"]):
        for ends in cut:
            edge(shown.root, ends).tap()
        graph.remove_edges_from(cut)
        shown.run(2)
        assert_shows(shown.root, graph)
    expect(shown.panels).to_contain_text("Walkers from D and E never reach a or b")
    expect(shown.root.get_by_role("img").last).to_have_accessible_name(
        "The share of walkers that reached a before b: "
        "C 1.00, D none, E none, F 1.00, G 1.00, H 0.00, I 0.00, J 1.00, K 1.00, L 0.00."
    )


@pytest.mark.slow
def test_an_edge_is_cut_on_a_slide_and_from_the_notes_window(visit):
    deck = visit("slides/networks/#/try-network", viewport={"width": 1280, "height": 720})
    slide, graph = deck.locator("section.present"), GRID.copy()
    edge(slide, "aC").click()
    edge(slide, "aC").press("ArrowRight")
    deck.keyboard.press("Space")
    graph.remove_edges_from(["aC", "CD"])
    assert_shows(slide, graph)
    edge(slide, "CD").blur()
    with deck.expect_popup() as opened:
        deck.keyboard.press("s")
    edge(opened.value.locator(".current"), "aF").click()
    expect(edge(slide, "aF")).not_to_be_checked()
    graph.remove_edge("a", "F")
    assert_shows(slide, graph)
