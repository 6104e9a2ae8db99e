"""Advice from the pictures. A picture is right if it holds the numbers that it should."""

from collections import Counter

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np

from lecturelib import ColoringChain, plots
from tests.package.remedies.support import AB, Case, each, near, shifts

EDGE, POS = nx.path_graph("ab"), {"a": (0, 0), "b": (1, 0)}
PAIR, LAW = ColoringChain(EDGE, 3), {"a": 0.25, "b": 0.75}


def texts(ax):
    return [text.get_text() for text in ax.texts]


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


def squares(ax):
    """How many nonzero entries a heat map shows."""
    return ax.images[0].get_array().count() if ax.images else len(ax.collections[0].get_paths())


def graph_of_ab(**options):
    return texts(plots.transition_graph(AB, **options)) == ["a", "b", "9/10", "1/10", "1/2", "1/2"]


def option(words, name, bad, good):
    return Case(words, lambda: graph_of_ab(**{name: bad}), lambda m: graph_of_ab(**{name: good}))


def panels(*shape):
    return Case(
        "Give one Axes",
        lambda: graph_of_ab(ax=plt.subplots(*shape)[1]),
        lambda m: graph_of_ab(ax=m.run(m[m.index("axes[") : -1], axes=plt.subplots(*shape)[1])),
    )


def colors(words, bad, **options):
    return Case(
        words,
        lambda: plots.coloring(EDGE, bad, **options),
        lambda m: texts(plots.coloring(EDGE, {"a": 1, "b": 0}))[:2] == ["1", "0"],
    )


def bars(words, *bad, **options):
    return Case(
        words,
        lambda: plots.distribution(*bad, **options),
        lambda m: heights(plots.distribution(LAW, labels=["π"])) == [0.25, 0.75],
    )


def curves(words, *laws):
    return Case(
        words,
        lambda: plots.distribution(*laws),
        lambda m: all(near(plt.plot(law)[0].get_ydata().sum(), 1) for law in laws),
    )


def subgraph(graph):
    return Case(
        "Draw a subgraph",
        lambda: plots.coloring(graph, range(len(graph))),
        lambda m: texts(plots.coloring(graph.subgraph([0, 1]), [5, 6]))[:2] == ["5", "6"],
    )


def spy(draw):
    return Case(
        "Draw chain.to_sparse() with plt.spy",
        lambda: draw(shifts(2001, 0, 1)),
        lambda m: len(plt.spy(shifts(2001, 0, 1).to_sparse()).get_xdata()) == 4002,
    )


CASES = [
    panels(2),
    panels(2, 2),
    option("Give a dict from label to (x, y)", "pos", 5, POS),
    option("Give each label an (x, y)", "pos", {"a": (0, 0)}, POS),
    option("Give two finite numbers", "pos", POS | {"b": (1, 2, 3)}, POS),
    option("Give two finite numbers", "pos", POS | {"b": "right"}, POS),
    option("Move one of them", "pos", POS | {"b": (0, 0)}, POS),
    Case("Give a MarkovChain", lambda: plots.flows(PAIR), lambda m: graph_of_ab()),
    Case("Give a MarkovChain", lambda: plots.matrix(PAIR),
         lambda m: squares(plots.matrix(PAIR.markov_chain())) == 6 * 3),
    Case("Use plots.matrix", lambda: plots.transition_graph(shifts(101, 0, 1)),
         lambda m: squares(plots.matrix(shifts(101, 0, 1))) == 202),
    Case("Use plots.matrix", lambda: plots.flows(shifts(30, *range(30))),
         lambda m: squares(plots.matrix(shifts(30, *range(30)))) == 900),
    spy(plots.matrix),
    spy(plots.transition_graph),
    Case("Give a ColoringChain", lambda: plots.move_grid(EDGE, (0, 1), (0, 2)),
         lambda m: texts(plots.move_grid(PAIR, (0, 1), (0, 2)).get_legend())
         == ["2 good", "2 bad", "2 neutral"]),
    # The copies differ at b. Any color but a's mends that, and either color of b harms a.
    Case("Count the values", lambda: plots.move_grid(ColoringChain(EDGE, 50), (0, 1), (0, 2)),
         lambda m: Counter(m.run("chain.moves(x, y)", chain=ColoringChain(EDGE, 50), x=(0, 1),
                                 y=(0, 2)).values()) == {-1: 49, 1: 2, 0: 49}),
    colors("Give one color for each", [0]),
    colors("Give one to every vertex", {"a": 0}),
    colors("Number the colors", ["red", "blue"]),
    colors("not a state", [0, 1], highlight="c"),
    subgraph(nx.path_graph(201)),
    subgraph(nx.complete_graph(70)),
    Case("Give it more colors", lambda: plots.state_graph(EDGE, 1),
         lambda m: texts(plots.state_graph(EDGE, 2)) == list("0110")),
    Case("Use plots.matrix on the chain's .markov_chain()", lambda: plots.state_graph(EDGE, 7),
         lambda m: squares(plots.matrix(ColoringChain(EDGE, 7).markov_chain())) == 42 * 11),
    Case("Give fewer colors or a smaller graph", lambda: plots.state_graph(nx.path_graph(8), 9),
         lambda m: len(texts(plots.state_graph(nx.path_graph(8), 2))) == 2 * 8,
         lambda m: texts(plots.state_graph(nx.path_graph(1), 9)) == list("012345678")),
    bars("Give one label for each", LAW, labels=["π", "μ"]),
    bars("Share them among several panels", *[LAW] * 7),
    bars("Give a dict", LAW, [1]),
    bars("divide counts by their total", {"a": 1, "b": 3}),
    Case("nothing to draw", plots.distribution,
         lambda m: heights(plots.distribution(m.run("{'a': 1}"))) == [1]),
    curves("Draw a curve with plt.plot", shifts(1001, 0, 1).stationary()),
    curves("Draw curves with plt.plot", *[np.full(600, 1 / 600)] * 2),
    Case("Give a dict from state to probability", lambda: plots.frequencies("abbb", [0.25, 0.75]),
         lambda m: [line.get_ydata()[-1] for line in plots.frequencies("abbb", LAW).lines]
         == [0.25, 0.75] * 2),
    Case("Group the states, or use plots.distribution", lambda: plots.frequencies(range(40)),
         lambda m: plots.frequencies([x % 2 for x in range(40)]).lines[0].get_ydata()[-1] == 0.5,
         lambda m: near(heights(plots.distribution(np.bincount(range(40)) / 40)), [0.025] * 40)),
]  # fmt: skip


@each(CASES)
def test_the_remedy_works(case):
    case.check()
