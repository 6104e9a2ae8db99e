"""Waits for a picture, until it is rendered. The second size is near the picture's limit.

The two pictures differ in style, so each side answers with something that both must show.
"""

import networkx as nx
import numpy as np

import lecturelib as ll
from lecturelib import plots
from tests.benchmarks import inputs
from tests.benchmarks.waits import job

MATPLOTLIB, NETWORKX = "Matplotlib", "`nx.draw`"


def rendered(ours, theirs, shown):
    """Each side draws on an Axes of its own, and `shown` reads the answer from that."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    def render(draw):
        canvas = FigureCanvasAgg(Figure(figsize=(6.4, 6.4), layout="constrained"))
        draw(ax := canvas.figure.subplots())
        canvas.draw()
        return shown(ax)

    return lambda: render(ours), lambda: render(theirs)


def marks(ax):
    """How many vertices there are."""
    points = [c.get_offsets() for c in ax.collections] + [line.get_xydata() for line in ax.lines]
    return len(np.unique(np.vstack([each for each in points if len(each) > 1]), axis=0))


@job("`plots.transition_graph`, {} states", NETWORKX, 10, 100)
def arrows(n):
    chain = ll.MarkovChain(P := inputs.sparse(n, 3))

    def theirs(ax):
        graph = nx.from_scipy_sparse_array(P, create_using=nx.DiGraph)
        pos, bend = nx.kamada_kawai_layout(graph), {"connectionstyle": "arc3,rad=0.1", "ax": ax}
        nx.draw(graph, pos, with_labels=True, **bend)
        if graph.size() <= 60:
            labels = {(x, y): f"{p:.2f}" for x, y, p in graph.edges(data="weight")}
            nx.draw_networkx_edge_labels(graph, pos, labels, **bend)

    return rendered(lambda ax: plots.transition_graph(chain, ax=ax), theirs, marks)


@job("`plots.flows`, {} states", NETWORKX, 9, 100)
def flows(n):
    chain = ll.MarkovChain(P := inputs.grid(n))

    def theirs(ax):
        flow = P * chain.stationary().array[:, None]
        graph = nx.from_scipy_sparse_array(flow, create_using=nx.DiGraph)
        pos, bend = nx.kamada_kawai_layout(graph), {"connectionstyle": "arc3,rad=0.1", "ax": ax}
        labels = nx.get_edge_attributes(graph, "weight")
        nx.draw(graph, pos, with_labels=True, width=[30 * f for f in labels.values()], **bend)
        if graph.size() <= 60:
            labels = {edge: f"{f:.2f}" for edge, f in labels.items()}
            nx.draw_networkx_edge_labels(graph, pos, labels, **bend)

    return rendered(lambda ax: plots.flows(chain, ax=ax), theirs, marks)


@job("`plots.coloring`, {} vertices", NETWORKX, 20, 200)
def coloring(n):
    graph = nx.random_regular_graph(4, n, seed=0)
    colors = nx.greedy_color(graph)

    def theirs(ax):
        hues = [colors[v] for v in graph]
        nx.draw(graph, nx.kamada_kawai_layout(graph), ax, labels=colors, node_color=hues)

    return rendered(lambda ax: plots.coloring(graph, colors, ax=ax), theirs, marks)


@job("`plots.spins`, a grid of {0} × {0}", NETWORKX, 32, 100)
def spins(side):
    graph = nx.grid_2d_graph(side, side)
    x = (system := ll.ising(graph, 0.3)).run(10 * side**2, rng=0)
    return rendered(
        lambda ax: plots.spins(system, x, ax=ax),
        lambda ax: nx.draw(graph, {v: v for v in graph}, ax, node_color=x, node_size=9),
        marks,
    )


@job("`plots.matrix`, dense, {:,} states", MATPLOTLIB, 600, 2_000)
def heat_map(n):
    chain = ll.MarkovChain(P := inputs.dense(n))
    return rendered(
        lambda ax: plots.matrix(chain, ax=ax),
        lambda ax: ax.figure.colorbar(ax.imshow(np.ma.masked_equal(P, 0))),
        lambda ax: ax.images[0].get_array().max(),
    )


@job("`plots.distribution`, {:,} bars", MATPLOTLIB, 100, 1_000)
def bars(n):
    law = inputs.dense(n)[0]
    return rendered(
        lambda ax: plots.distribution(law, ax=ax),
        lambda ax: ax.bar(range(n), law),
        lambda ax: ax.dataLim.y1,
    )


@job("`plots.frequencies`, {:,} steps", MATPLOTLIB, 300_000, 3_000_000)
def shares(steps):
    path = ll.MarkovChain(inputs.dense(5), "abcde").simulate(steps - 1, "a", rng=0)

    def theirs(ax):
        times = np.unique(np.geomspace(1, steps, 300).round().astype(int))
        for x in sorted(set(path)):
            ax.semilogx(times, (path == x).cumsum()[times - 1] / times, label=x)
        ax.legend()

    return rendered(
        lambda ax: plots.frequencies(path, ax=ax),
        theirs,
        lambda ax: max(line.get_ydata()[-1] for line in ax.lines if len(line.get_ydata()) > 9),
    )
