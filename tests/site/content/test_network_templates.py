"""The blocks of the lesson on networks, with other networks swapped in."""

import re
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from lecturelib._docs.pages.blocks import python_blocks
from tests.site.course import markdown

BLOCKS = {b.options.get("name"): b.code for b in python_blocks(markdown("own/networks.md"))}


def run(name, pattern, **model):
    code, swaps = re.subn(pattern, "", BLOCKS[name], count=1, flags=re.M | re.S)
    assert swaps == 1
    exec(code, model)
    return model


def test_the_template_agrees_with_the_laplacian(capsys):
    """Loops, parallel edges, pieces, zeros and floats all occur."""
    rng, joined = np.random.default_rng(0), 0
    weights = [0, 1, 3, "2/7", 0.3, 1e-3]
    for _ in range(200):
        ends = [(0, rng.integers(6)), (1, rng.integers(6)), *rng.integers(6, size=(5, 2))]
        edges = [("abwxyz"[i], "abwxyz"[j], weights[rng.integers(6)]) for i, j in ends]
        c = np.zeros((6, 6))
        for (i, j), (_, _, weight) in zip(ends, edges, strict=True):
            c[i, j] = c[j, i] = c[i, j] + float(Fraction(weight))
        found = run("your-network", r"^edges = .*?$", edges=edges)
        piece = list(nx.node_connected_component(nx.Graph(c), 0))
        assert ("R is infinite" in capsys.readouterr().out) == (1 not in piece)
        if 1 in piece:
            joined += 1
            green = np.linalg.pinv(np.diag(c.sum(axis=1)) - c, 1e-10)
            resistance = green[0, 0] + green[1, 1] - 2 * green[0, 1]
            assert found["R"] == pytest.approx(resistance)
            assert found["out"] + found["back"] == pytest.approx(c[piece].sum() * resistance)
    assert 50 < joined < 180


def cover_time(graph, start):
    """The chance that some vertex is unseen, by inclusion and exclusion, summed over time."""
    adjacent = nx.to_numpy_array(graph)
    P, total = adjacent / adjacent.sum(axis=1, keepdims=True), 0
    for kept in np.ndindex(*[2] * len(graph)):
        if kept[start] and not all(kept):
            inside = np.flatnonzero(kept)
            stay = np.eye(len(inside)) - P[np.ix_(inside, inside)]
            wait = np.linalg.solve(stay, np.ones(len(inside)))[sum(kept[:start])]
            total += (-1) ** (kept.count(0) + 1) * wait
    return total


def test_the_cover_time_and_its_bounds_are_given_for_just_the_connected_graphs():
    graphs = {g.name: g for g in nx.graph_atlas_g()[3:53]}
    found = run("cover-times", r"^graphs = .*?^}", graphs=graphs)["found"]
    assert set(found) == {name for name, g in graphs.items() if nx.is_connected(g)}
    for name, (low, exact, high) in found.items():
        graph = graphs[name]
        assert exact == pytest.approx(cover_time(graph, 0))
        assert low - 1e-9 <= exact <= min(high, 2 * graph.size() * (len(graph) - 1)) + 1e-9
