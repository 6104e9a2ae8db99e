"""The workbench's starters are right on a reader's own model, or say what is wrong with it."""

import functools
import io
import random
import re
from fractions import Fraction
from itertools import product
from math import inf, prod
from unittest import mock

import networkx as nx
import numpy as np
import pytest

from lecturelib import SpinSystem, UpdateChain
from tests.site.content.swapping import run_with

starter = functools.partial(run_with, "workbench.md")
LABELED = [["from", "dry", "None"], ["dry", 30, 10], ["None", 8, 12]]
BARE = [[0.5, 0.3, 0.2], [0.3, 0.6, 0.1], [0.2, 0.1, 0.7]]
FORMS = {
    "plain": lambda rows: rows,
    "title": lambda rows: [["Weather"], *rows],
    "padded title": lambda rows: [["Weather"] + [""] * len(rows[0][1:]), [], *rows],
    "note": lambda rows: [*rows, [], ["Counted"]],
    "empty rows": lambda rows: [[""] * 3, rows[0], [""] * 3, *rows[1:], [""] * 3],
    "empty columns": lambda rows: [["", row[0], "", *row[1:], ""] for row in rows],
}


@pytest.fixture(autouse=True)
def no_pictures():
    with (
        mock.patch.multiple("matplotlib.pyplot", show=mock.Mock(), title=mock.Mock()),
        mock.patch.multiple("lecturelib.plots", transition_graph=mock.Mock(), spins=mock.Mock()),
    ):
        yield


def paste(rows, separator="\t", printed=None, **others):
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    return starter("table", printed, pasted=f"\n{text}\n", **others)["chain"]


@pytest.mark.parametrize("separator", ["\t", ";", ",", ", ", " "])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_form_of_a_pasted_table_makes_no_difference(form, separator):
    chain = paste(form(LABELED), separator)
    assert list(chain.states) == ["dry", "None"]
    assert (20 * chain.matrix).tolist() == [[15, 5], [8, 12]]
    with pytest.raises(ValueError, match="header=None"):
        paste(form(BARE), separator)
    assert np.allclose(paste(form(BARE), separator, header=None).matrix, BARE)


@pytest.mark.parametrize("title", ["Paris, June", "Paris, June, 2024", "a, b, c, d", "2024"])
def test_a_title_that_looks_like_a_row_is_named(title):
    with pytest.raises(ValueError, match="P"):
        paste([[title], *LABELED], ",", printed := io.StringIO())
    assert f"is a title, delete it: {title}" in printed.getvalue()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([[0.5, 0.25], [0.5, 0.75]], "transpose"), ([[0.5, 0.05], [0.5, 0.5]], "normalize=True")],
)
def test_pasted_probabilities_are_not_rescaled_in_silence(rows, cause):
    with pytest.raises(ValueError, match=cause):
        paste(rows, header=None)


def small_chains():
    """Each as the states that its equally likely moves lead to, and as a matrix."""
    rng = random.Random(1)
    for _ in range(150):
        n, moves = rng.randint(1, 5), rng.choice([1, 2, 4])
        leads = [rng.choices(range(n), k=moves) for _ in range(n)]
        yield leads, np.array([[row.count(j) / moves for j in range(n)] for row in leads])


def check_long_run(P, run):
    """The block prints the true π and mixing time, or refuses because there is more than one π."""
    n = len(P)
    if np.linalg.matrix_rank(P - np.eye(n)) < n - 1:
        with pytest.raises(ValueError, match="closed classes"):
            run()
        return
    pi = np.linalg.matrix_power((P + np.eye(n)) / 2, 4096)[0]
    chain, printed = run()
    assert np.allclose(chain.stationary().array.astype(float), pi)
    if time := re.search(r"mixing time: (\S+)", printed):
        distances = (abs(np.linalg.matrix_power(P, t) - pi).sum(1).max() / 2 for t in range(300))
        assert float(time[1]) == next((t for t, d in enumerate(distances) if d < 0.25 + 1e-10), inf)


def with_matrix(P):
    found = starter("matrix", P=P)
    return found["chain"], found["printed"]


def with_rule(leads):
    rule = UpdateChain(lambda x, move: leads[x][move], range(len(leads[0])))
    found = starter("update-rule", chain=rule, states=range(len(leads)))
    assert f"{len(leads)} states" in found["printed"]
    return found["listed"], found["printed"]


def with_graph(graph):
    found = starter("graph", graph=graph)
    return found["walk"], found["printed"]


def test_a_matrix():
    rng = random.Random(2)
    for _ in range(150):
        P = np.array([np.bincount(rng.choices(range(3), k=k), minlength=3) / k for k in (1, 2, 4)])
        typed = np.vectorize(rng.choice([float, Fraction]), otypes=[object])(P).tolist()
        check_long_run(P, functools.partial(with_matrix, typed))


def test_an_update_rule_is_judged_on_every_state_and_not_only_those_in_reach():
    for leads, P in small_chains():
        check_long_run(P, functools.partial(with_rule, leads))


def test_a_graph():
    for seed in range(100):
        graph = nx.gnp_random_graph(6, 0.4, seed=seed)
        graph.add_edges_from((v, v) for v in list(nx.isolates(graph)))
        A = nx.to_numpy_array(graph)
        check_long_run(A / A.sum(axis=1)[:, None], functools.partial(with_graph, graph))


def test_a_spin_system():
    rng = random.Random(3)
    for seed in range(30):
        graph = nx.gnp_random_graph(5, 0.5, seed=seed)
        mixed = rng.choice([1, 2, 0.5])
        A, b = [[1, mixed], [mixed, rng.choice([0, 3])]], [1, rng.randint(1, 3)]
        Z = sum(
            prod(b[s] for s in x) * prod(A[x[u]][x[v]] for u, v in graph.edges)
            for x in product([0, 1], repeat=5)
        )
        printed = starter("spin-system", system=SpinSystem(graph, A, b))["printed"]
        assert float(printed.split()[-1]) == pytest.approx(Z)
