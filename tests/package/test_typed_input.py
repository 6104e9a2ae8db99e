"""Input as students type it, across the package."""

import math
from fractions import Fraction as F

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from lecturelib import (
    BirthDeathChain,
    ColoringChain,
    MarkovChain,
    ReflectingWalk,
    metropolis_chain,
    metropolis_sample,
    plots,
)

P3 = nx.path_graph(3)
COIN = MarkovChain([["1/2", "1/2"], [1, 0]], ["heads", "tails"])


def test_metropolis_on_graphs_leaves_no_trace_of_a_rejection():
    def toggle(graph, rng):
        (graph.remove_edge if graph.has_edge(0, 1) else graph.add_edge)(0, 1)
        return graph

    start = nx.empty_graph(2)
    run = metropolis_sample(start, toggle, lambda g: -math.log(4) * g.size(), 2_000, rng=0)
    assert np.mean([graph.size() for graph in run.path]) == pytest.approx(1 / 5, abs=0.03)
    assert start.size() == 0


def test_metropolis_copies_a_list_inside_a_tuple():
    def grow(x, rng):
        x[0].append(0)
        return x

    run = metropolis_sample(([], 0), grow, lambda x: -math.inf if x[0] else 0, 3)
    assert run.path.tolist() == [([], 0)] * 4


def test_metropolis_copies_an_object_that_the_proposal_changes():
    class Spin:
        value = 1

    def flip(spin, rng):
        spin.value *= -1
        return spin

    run = metropolis_sample(Spin(), flip, lambda s: s.value, 4000, record=lambda s: s.value, rng=0)
    assert run.path.mean() == pytest.approx(math.tanh(1), abs=0.05)


@pytest.mark.parametrize(
    "work",
    [
        lambda: metropolis_chain(P3, [math.factorial(200), 1.0, 1]),
        lambda: metropolis_chain(P3, ["1e-400", 1.0, 1]),
        lambda: metropolis_chain(P3, log_weights=[math.factorial(200), 0, 0]),
        lambda: MarkovChain([[10**400, 0.5], [0, 1]], normalize=True),
        lambda: MarkovChain([[1.0, "1e-400"], [1, 0]]),
    ],
)
def test_an_exact_number_does_not_turn_into_zero_or_infinity(work):
    with pytest.raises(ValueError, match="range of a float"):
        work()


def test_a_gap_lost_to_rounding_is_announced():
    with pytest.warns(RuntimeWarning, match="gap is positive"):
        MarkovChain([[1e-17, 1], [1, 1e-17]]).absolute_gap()


def test_rounding_in_birth_and_death_rates():
    chains = BirthDeathChain([1 - 0.97], [0.03]), ReflectingWalk(np.linspace(0.05, 0.95, 19)[9])
    assert [chain.classify() for chain in chains] == ["null recurrent"] * 2
    assert ReflectingWalk(F(1, 2) + F(1, 10**30)).classify() == "transient"
    assert BirthDeathChain([1e-17], [2e-17]).classify() == "positive recurrent"
    assert BirthDeathChain([0.5, 1 - 0.9 - 0.1], [0.5]).stationary_probability(1) == 0.5


def test_a_simulated_coloring_path_has_a_probability():
    chain = ColoringChain(nx.path_graph(2), 3).markov_chain()
    assert chain.path_probability(np.array([(0, 1), (2, 1), (2, 0)])) == F(1, 36)


def test_a_color_is_any_whole_number():
    assert ColoringChain(P3, 2).is_proper([F(0), np.True_, 0.0])


def test_pictures_take_numpy_and_generators():
    ax = plots.distribution(np.array([[0.25, 0.75]]), (p for p in [1, 0]), ax=Figure().subplots())
    assert [bar.get_height() for bar in ax.patches] == [0.25, 0.75, 1, 0]
    ax = plots.coloring(P3, iter([0, 1, 0]), highlight=np.int64(1), ax=Figure().subplots())
    assert [text.get_text() for text in ax.texts[:3]] == ["0", "1", "0"]
    run = metropolis_sample(np.zeros(2), lambda x, rng: 1 - x, lambda x: 0, 3)
    ax = plots.frequencies(run.path, ax=Figure().subplots())
    assert ax.lines[0].get_ydata().tolist() == [1, 1 / 2, 2 / 3, 1 / 2]


@pytest.mark.parametrize(
    ("work", "error", "cause"),
    [
        (lambda: COIN.distribution("heads", 2), ValueError, "t is heads. Give a whole number"),
        (lambda: COIN.simulate("heads", 2), ValueError, "steps is heads. Give a whole number"),
        (lambda: COIN.path_probability(3), TypeError, "states visited"),
        (lambda: BirthDeathChain(pd.Series({1: 0.1, 0: 0.3}), [0.5]), TypeError, "from state 0"),
        (lambda: plots.distribution({0.2, 0.8}), TypeError, "in state order"),
        (lambda: plots.distribution(COIN), TypeError, "in state order"),
        (lambda: plots.frequencies(COIN), TypeError, "states visited"),
        (lambda: plots.coloring(nx.path_graph(2), {0, 1}), TypeError, "not a coloring"),
        (lambda: plots.coloring(P3, [0, 1, 0], highlight=7), ValueError, "7 is not a"),
    ],
)
def test_a_slip_is_named(work, error, cause):
    with pytest.raises(error, match=cause):
        work()
