"""What holds of every picture."""

import io
import re
import subprocess
import sys

import matplotlib.pyplot as plt
import networkx as nx
import pytest
from matplotlib.text import Text

from lecturelib import ColoringChain, SpinSystem, plots, random_walk
from tests.package.plots.artists import panel

LABELS = [r"$\x$", "_a<b", (1, 2)]
GRAPH = nx.cycle_graph(LABELS)
LAW = dict.fromkeys(LABELS, 1 / 3)
PICTURES = {
    "transition_graph": lambda ax: plots.transition_graph(random_walk(GRAPH).lazy(), ax=ax),
    "flows": lambda ax: plots.flows(random_walk(GRAPH), ax=ax),
    "matrix": lambda ax: plots.matrix(random_walk(GRAPH), ax=ax),
    "distribution": lambda ax: plots.distribution(LAW, LAW, labels=LABELS[:2], ax=ax),
    "frequencies": lambda ax: plots.frequencies(LABELS * 50, LAW, ax=ax),
    "coloring": lambda ax: plots.coloring(GRAPH, (0, 1, 1), highlight=LABELS[:1], ax=ax),
    "move_grid": lambda ax: plots.move_grid(ColoringChain(GRAPH, 4), (0, 1, 2), (0, 1, 3), ax=ax),
    "spins": lambda ax: plots.spins(
        SpinSystem(GRAPH, [[1] * 2] * 2, spins=LABELS[:2]), (*LABELS[:2], LABELS[0]), ax=ax
    ),
    "state_graph": lambda ax: plots.state_graph(GRAPH, 3, ax=ax),
}


def svg(ax):
    file = io.StringIO()
    with plt.rc_context({"svg.hashsalt": "fixed", "svg.fonttype": "none"}):
        ax.figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


@pytest.mark.parametrize("kind", plots.__all__)
def test_only_the_colors_of_the_style_are_used(kind):
    ink, paper, hues = "#111213", "#f1f2f3", [f"#40506{k}" for k in range(10)]
    inked = ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color")
    style = dict.fromkeys(inked, ink) | {"axes.facecolor": paper, "figure.facecolor": paper}
    with plt.rc_context(style | {"axes.prop_cycle": plt.cycler(color=hues)}):
        used = set(re.findall(r"#[0-9a-f]{6}\b", svg(PICTURES[kind](None))))
    assert {ink, paper} <= used <= {ink, paper, *hues}


@pytest.mark.parametrize("kind", plots.__all__)
def test_a_picture_is_the_same_each_time_and_labels_stay_text(kind):
    first = svg(PICTURES[kind](None))
    assert first == svg(PICTURES[kind](None))
    if kind == "spins":
        assert all(f">spin {label}</text>" in first for label in (r"$\x$", "_a&lt;b"))
    elif kind != "state_graph":
        assert all(f">{label}</text>" in first for label in (r"$\x$", "_a&lt;b", "(1,2)"))


@pytest.mark.parametrize("columns", [None, 2, 3])
@pytest.mark.parametrize("kind", plots.__all__)
def test_text_is_legible_and_inside_the_figure(kind, columns):
    given = columns and panel(columns, 3)
    ax = PICTURES[kind](given)
    assert given in (None, ax)
    assert len(plt.get_fignums()) == 1
    ax.set_title("Title")
    ax.figure.draw_without_rendering()
    assert ax.figure.get_figwidth() <= 6.4
    assert min(text.get_fontsize() for text in ax.findobj(Text) if text.get_text()) >= 9
    page = ax.figure.bbox.padded(1)
    for box in [ax.get_tightbbox(), *(text.get_window_extent() for text in ax.texts)]:
        assert page.contains(*box.min)
        assert page.contains(*box.max)


@pytest.mark.parametrize("kind", plots.__all__)
def test_an_array_of_axes_is_refused(kind):
    with pytest.raises(TypeError, match="Give one Axes"):
        PICTURES[kind](plt.subplots(1, 2)[1])


def test_a_chart_or_a_table_does_not_load_networkx():
    names = "distribution, frequencies, matrix, move_grid"
    code = f"import sys; from lecturelib.plots import {names}; print('networkx' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
