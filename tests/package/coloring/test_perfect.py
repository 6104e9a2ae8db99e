from itertools import count, permutations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturelib import ColoringChain
from lecturelib._core.reading.graphs import Graph
from lecturelib.coloring import _perfect
from tests.package.coloring import brute

pytestmark = pytest.mark.filterwarnings("ignore:Perfect sampling")

SAMPLES = 4000


@pytest.mark.parametrize(("name", "q"), [("P3", 4), ("C4", 4), ("paw", 5), ("K2", 4)])
def test_the_sample_is_uniform(name, q):
    chain, rng = ColoringChain(brute.NAMED[name], q), np.random.default_rng(0)
    samples = [chain.perfect_sample(rng=rng) for _ in range(SAMPLES)]
    assert brute.fits(samples, brute.uniform(brute.colorings(brute.NAMED[name], q)))


def heat_bath(graph, x, v, shuffled):
    c = next(c for c in shuffled if all(x[w] != c for w in graph[v]))
    return (*x[:v], c, *x[v + 1 :])


def all_updates(graph, q):
    """Each heat-bath update, as a row that says where it sends each coloring."""
    number = {x: i for i, x in enumerate(brute.colorings(graph, q))}
    draws = product(graph, permutations(range(q)))
    return np.array([[number[heat_bath(graph, x, *draw)] for x in number] for draw in draws])


def coalesce(updates, samples, extend):
    """Lengthen many runs until each sends all states to one. `ends` has a row for each run."""
    rng, states = np.random.default_rng(0), np.arange(updates.shape[1], dtype=np.int8)

    def compose(runs, steps):
        ends = np.tile(states, (runs, 1))
        for _ in range(steps):
            ends = updates.ravel()[len(states) * rng.integers(len(updates), size=(runs, 1)) + ends]
        return ends

    ends, results = compose(samples, 1), []
    for doublings in count():
        met = (ends == ends[:, :1]).all(axis=1)
        results += ends[met, 0].tolist()
        if met.all():
            break
        ends = extend(ends[~met], 2**doublings, compose)
    return results


def reusing_draws(ends, steps, compose):
    return np.take_along_axis(ends, compose(len(ends), steps), axis=1)


def drawing_afresh(ends, steps, compose):
    return compose(len(ends), 2 * steps)


def going_forward(ends, _, compose):
    return np.take_along_axis(compose(len(ends), 1), ends, axis=1)


VARIANTS = [(reusing_draws, True), (drawing_afresh, False), (going_forward, False)]


@pytest.mark.parametrize(("variant", "is_right"), VARIANTS)
def test_the_same_test_rejects_the_wrong_variants(variant, is_right):
    # The chain [[1/2, 1/2], [1, 0]].
    samples = coalesce(np.array([[0, 0], [1, 0]]), SAMPLES, variant)
    assert brute.fits(samples, {0: 2 / 3, 1: 1 / 3}) == is_right


@pytest.mark.parametrize(("variant", "is_right"), VARIANTS)
def test_it_rejects_them_on_colorings_too(variant, is_right):
    # Fresh draws move only about 1% of the mass here, so it takes many samples to see.
    samples = coalesce(all_updates(brute.NAMED["P3"], 3), 120_000, variant)
    assert brute.fits(samples, brute.uniform(range(12))) == is_right


@given(brute.graphs(most=5), st.integers(2, 5), st.integers(0, 99), st.data())
def test_the_answer_is_where_any_earlier_start_ends(graph, spare, seed, data):
    read, q = Graph(graph), brute.max_degree(graph) + spare

    def past(eras):
        return (np.random.default_rng([seed, era]) for era in reversed(range(eras)))

    eras = next(eras for eras in count(1) if _perfect._bound(read, q, past(eras)))
    x = data.draw(brute.assignments(graph, q))
    for rng in past(eras + 1):
        vertices, picks = _perfect._draw_era(read, q, rng)
        deck, unused = list(range(q)), iter(picks)
        for v in vertices:
            for i in range(graph.degree[v] + 1):
                j = next(unused)
                deck[i], deck[j] = deck[j], deck[i]
            x = heat_bath(graph, x, v, deck)
    for further in (0, 1, 5):
        assert _perfect._bound(read, q, past(eras + further)) == x


def test_a_large_graph():
    chain = ColoringChain(nx.grid_2d_graph(50, 50, periodic=True), 25)
    x = chain.perfect_sample(rng=0)
    assert chain.is_proper(x)
    assert brute.fits(x, brute.uniform(range(25)))


def test_the_warning_stops_where_the_theorem_starts(recwarn):
    ColoringChain(nx.cycle_graph(4), 9).perfect_sample(rng=0)
    assert not recwarn
    with pytest.warns(RuntimeWarning, match=r"Δ\(Δ \+ 2\) = 8") as warned:
        ColoringChain(nx.cycle_graph(4), 8).perfect_sample(rng=0)
    assert warned[0].filename == __file__


@pytest.mark.parametrize(("q", "message"), [(3, r"q ≥ Δ \+ 2"), (10**9, "past the limit")])
def test_refusals(q, message):
    with pytest.raises(ValueError, match=message):
        ColoringChain(nx.cycle_graph(4), q).perfect_sample()
