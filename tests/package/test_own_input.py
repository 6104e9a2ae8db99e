"""Input that is right or refused. The refusals, with their remedies, are in `remedies/`."""

import copy
import json
import math
import os
import pickle
import subprocess
import sys
from fractions import Fraction as F
from itertools import pairwise

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest

from lecturelib import (
    ColoringChain,
    CountableChain,
    LatticeWalk,
    MarkovChain,
    ReflectingWalk,
    UpdateChain,
    fit_chain,
    metropolis_chain,
    metropolis_sample,
    plots,
    random_walk,
)

RUIN = MarkovChain({0: {0: 1}, 1: {0: "1/2", 2: "1/2"}, 2: {1: "1/2", 3: "1/2"}, 3: {3: 1}})
SHUFFLED = nx.Graph([(0, 2), (2, 1)])


@pytest.fixture(autouse=True)
def _headless():
    plt.switch_backend("agg")
    yield
    plt.close("all")


@pytest.mark.parametrize(
    "ends", [{0, 3}, [0, 3], (0, 3), frozenset({0, 3}), np.array([0, 3]), lambda x: x % 3 == 0]
)
def test_a_set_of_states_is_the_same_in_every_method(ends):
    assert RUIN.mean_hitting_times(ends)[1] == 2  # k (n - k)
    assert RUIN.hitting_probabilities(ends)[1] == 1
    assert RUIN.hitting_probabilities(2, avoid=ends)[1] == F(1, 2)
    assert RUIN.first_passage(1, ends, 2).tolist() == [0, F(1, 2), F(1, 4)]
    assert RUIN.expected_visits(ends)[1] == math.inf


def test_the_visits_to_a_set_add_up():
    assert RUIN.expected_visits({1, 2}) == {0: 0, 1: 2, 2: 2, 3: 0}
    assert RUIN.expected_visits({1, 3}) == {0: 0, 1: math.inf, 2: math.inf, 3: math.inf}


@pytest.mark.parametrize(
    ("rule", "start", "target"),
    [
        (lambda x: {x + 0.5: 0.5, x - 0.5: 0.5}, 0, 1.5),
        (lambda x: {round(x + 0.1, 9): 0.5, round(x - 0.1, 9): 0.5}, 0, 0.3),
        (lambda x: {x * 2: 0.5, x / 2: 0.5}, 2.0**-70, 2.0**-67),
        (lambda x: {(x[0] + 0.25, "a"): 0.5, (x[0] - 0.25, "a"): 0.5}, (0, "a"), (0.75, "a")),
    ],
)
def test_floats_that_do_not_split_are_states(rule, start, target):
    three_up = sum(3 / t * math.comb(t, (t + 3) // 2) / 2**t for t in range(3, 21, 2))  # Ballots.
    assert CountableChain(rule).first_passage(start, target, 20).sum() == pytest.approx(three_up)


def test_a_contracting_rule_on_the_reals_can_be_simulated():
    path = CountableChain(lambda x: {0.9 * x + 1: 0.5, 0.9 * x - 1: 0.5}).simulate(
        50_000, 0.0, rng=0
    )
    assert path.var() == pytest.approx(1 / 0.19, rel=0.1)


def test_what_rounding_leaves_of_zero_is_no_move():
    rows = [[0.7, 0.3, 1 - 0.7 - 0.3], [1 / 3, 2 / 3, 1 - 1 / 3 - 2 / 3], [0, 0, 1]]
    assert [group.is_recurrent for group in MarkovChain(rows).classes()] == [True, True]
    for tiny in (1e-17, 2.0**-55):
        assert MarkovChain([[0.5, 0.5, tiny], [0, 1, 0], [0, 0, 1]])[0, 2] == tiny


def test_every_bridge_counts():
    bridges = nx.MultiGraph(["AB", "AB", "AC", "AC", "AD", "BD", "CD"])
    assert random_walk(bridges).stationary() == {v: F(d, 14) for v, d in bridges.degree}


def test_a_weighted_graph_keeps_its_simple_walk():
    club = nx.karate_club_graph()
    assert random_walk(club).stationary()[0] == F(club.degree[0], 2 * club.number_of_edges())


def test_what_the_package_gave_goes_back_in():
    coloring, walk = ColoringChain(SHUFFLED, 4), random_walk(SHUFFLED)
    assert coloring.is_proper(coloring.greedy())
    assert all(map(coloring.is_proper, coloring.simulate(20, rng=0)))
    pi = walk.stationary()
    assert all(walk.is_reversible(form) for form in (pi, pi.array, np.asarray(pi)))
    assert metropolis_chain(SHUFFLED, [1, 1, 1]).stationary()[2] == F(1, 3)


def test_a_view_gives_the_same_walk_in_every_process():
    code = """import networkx as nx, lecturelib as ll
view = nx.complete_graph("abcdefghij").subgraph("abcd")
print(*ll.random_walk(view).simulate(30, "a", rng=0), ll.ColoringChain(view, 9).run(99, rng=0))"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": k}
        )
        for k in "123"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("text", ["a b\nb a\n", ["a ", " a", "a "], ["Aa", "aa", "AA", "Aa"]])
def test_states_that_only_resemble_each_other_are_kept(text):
    assert len(fit_chain(text)) == len(set(text))


def test_an_ordered_categorical_keeps_its_order():
    path = pd.Categorical(
        ["low", "high", "mid", "low"], ["low", "mid", "high", "top"], ordered=True
    )
    assert fit_chain(path).states == fit_chain(pd.Series(path)).states == ("low", "mid", "high")


@pytest.mark.parametrize("kind", [np.int8, np.uint64, np.int64, bool, list])
def test_an_array_of_whole_numbers_is_counted_like_a_list(kind):
    path = np.random.default_rng(0).choice([3, 5, 120, 0], 500)
    path = (path * 10**9).tolist() if kind is list else path.astype(kind)
    assert fit_chain(np.array(path)) == fit_chain(np.array(path).tolist())
    x, y = path[0], path[1]
    from_x = [b for a, b in pairwise(path) if a == x]
    assert fit_chain(np.array(path))[x, y] == F(from_x.count(y), len(from_x))


def test_equal_counts_are_a_chain():
    assert MarkovChain([[1, 1], [1, 1]], normalize=True)[0, 1] == F(1, 2)


def test_a_proposal_that_keeps_integers_keeps_their_type():
    def flip(x, rng):
        x[rng.integers(3)] ^= 1
        return x

    def copied(x, rng):
        return flip(np.array(x), rng)

    for propose in (flip, copied):
        run = metropolis_sample(np.zeros(3, np.int8), propose, lambda x: x.sum(), 20_000, rng=0)
        assert (type(run.path[-1]), run.array.dtype) == (np.ndarray, np.int8)
        assert run.array.mean() == pytest.approx(math.e / (1 + math.e), abs=0.02)


def test_a_record_is_of_the_same_run():
    def sample(**options):
        start, propose = np.zeros((2, 2)), lambda x, rng: x + rng.normal(size=(2, 2))
        return metropolis_sample(start, propose, lambda x: -np.sum(x**2), 1003, rng=0, **options)

    whole, part = sample(), sample(record=np.trace, every=10)
    assert part.path.tolist() == [np.trace(x) for x in whole.path[::10]]
    assert (part.acceptance_rate, part.last.tolist()) == (
        whole.acceptance_rate,
        whole.path[-1].tolist(),
    )


def test_states_of_varying_length_are_possible():
    def propose(x, rng):
        return [*x, 0] if rng.random() < 0.5 else x[:-1]

    run = metropolis_sample([], propose, lambda x: -len(x) * math.log(2), 40_000, record=len, rng=0)
    assert run.path.mean() == pytest.approx(1, abs=0.1)


def test_pandas_matches_a_vector_by_label():
    pi = MarkovChain([[0.9, 0.1], [0.5, 0.5]], "ab").stationary()
    assert pd.DataFrame({"p": pi}, index=["b", "a"]).p.tolist() == pytest.approx([1 / 6, 5 / 6])
    assert json.loads(json.dumps(pi)) == pickle.loads(pickle.dumps(pi)) == copy.deepcopy(pi) == pi
    assert plt.plot(pi)[0].get_ydata(orig=False).tolist() == pytest.approx([5 / 6, 1 / 6])


@pytest.mark.parametrize("d", [1, 2])
def test_a_path_of_tuples_is_a_path_of_points(d):
    path, origin = LatticeWalk(d).simulate(200, (0,) * d, rng=0), (0,) * d
    points = path.tolist()
    rows = np.array(points)
    assert (
        (path == origin).tolist() == (~(path != origin)).tolist() == [x == origin for x in points]
    )
    assert origin in path
    assert (999,) * d not in path
    for name in ("max", "min", "sum", "median", "ptp", "argmax"):
        assert getattr(np, name)(path, axis=0).tolist() == getattr(np, name)(rows, axis=0).tolist()
    assert path.max(axis=0).tolist() == rows.max(axis=0).tolist()
    assert (2 * path).tolist() == (path + path).tolist() == (2 * rows).tolist()
    assert len(np.unique(path)) == len(set(points))


def test_the_gap_of_a_long_queue():
    gap = 1 - 2 * math.sqrt(0.21) * math.cos(math.pi / 6000)
    assert ReflectingWalk(0.3).truncate(6000).absolute_gap() == pytest.approx(gap, rel=1e-9)


def test_a_graph_with_too_few_colors_has_no_coloring():
    assert ColoringChain(nx.complete_graph(12), 11).colorings() == []


def test_an_axis_is_in_order_and_tells_labels_apart():
    def ticks(*laws):
        return [text.get_text() for text in plots.distribution(*laws).get_xticklabels()]

    assert ticks(*(LatticeWalk(1).distribution(t, 0) for t in (2, 3))) == [
        f"({k})" for k in range(-3, 4)
    ]
    assert len(set(ticks({f"{'a' * 30}{k}{'z' * 30}": 0.25 for k in (1, 2, 3)}))) == 3


@pytest.mark.parametrize("at", [150, 190, 191, 192])
@pytest.mark.parametrize("slip", [None, [1]])
@pytest.mark.parametrize("stop", [None, lambda x: x > 500])
def test_an_update_that_returns_no_state_is_named_however_late(at, slip, stop):
    def update(x, move):
        return x if x is None else slip if x == at and move else (x + move) % 400

    with pytest.raises(TypeError, match=f"From {at}, update does not always return a state"):
        UpdateChain(update, [1, 0]).markov_chain(0, stop=stop)
    ring = UpdateChain(lambda x, move: x if x is None else (x + move) % 400, [1, 0])
    assert ring.markov_chain(None, 0)[at, at + 1] == F(1, 2)


@pytest.mark.parametrize("floats", [range(70, 71), range(200, 264), range(5000, 5064)], ids=str)
def test_rounding_is_watched_wherever_an_update_meets_floats(floats):
    """A line has floats at one early state or on a stretch, and later splits a state."""
    split = floats.stop + 80

    def chain(near):
        def update(x, move):
            if isinstance(x, tuple):
                return x
            if x == split:
                return (0.3,) if move else (near,)
            return x + 1 if move else (0.5,) if x in floats else 0

        return UpdateChain(update, [1, 0]).markov_chain(0)

    with pytest.raises(ValueError, match="Rounding splits"):
        chain(0.1 + 0.2)
    assert chain(0.3)[split, (0.3,)] == 1


def test_a_path_of_masked_arrays_has_one_entry_for_each_time():
    path = ReflectingWalk("1/3").simulate(3, 0, record=lambda x: np.ma.masked_equal([x, 9], 9))
    assert path.shape == (4,)
    assert path[0].tolist() == [0, None]


def test_the_keys_of_a_plain_dict_are_read_as_labels():
    with pytest.raises(ValueError, match="missing value"):
        plots.distribution({math.nan: 0.5, 1: 0.5})
    with pytest.raises(ValueError, match="missing value"):
        metropolis_chain(nx.path_graph(2), {0: 1, 1: 1, math.nan: 2})
    ax = plots.distribution({np.int8(-100): 0.5, np.int8(100): 0.5})  # Their distance overflows.
    assert [label.get_text() for label in ax.get_xticklabels()] == ["-100", "100"]
    plt.close(ax.figure)


def test_each_run_on_a_lattice_takes_up_the_draws_where_the_last_left_off():
    times = LatticeWalk(1).passage_times((0,), {(-3,), (3,)}, runs=30, horizon=999, rng=1)
    draws, expected = iter(np.random.default_rng(1).random(9_999)), []
    for _ in range(30):
        x = t = 0
        while abs(x) < 3:
            x, t = x + (1 if next(draws) >= 0.5 else -1), t + 1
        expected.append(t)
    assert times.tolist() == expected
