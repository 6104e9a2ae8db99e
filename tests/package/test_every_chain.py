"""One suite for every kind of chain. The expected values come from rows written out by hand."""

import inspect
from collections import Counter
from fractions import Fraction as F
from itertools import product
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest

import lecturelib as ll
from tests.package.finite.chains import assert_fits

QUESTIONS = ["distribution", "simulate", "first_passage", "passage_times", "drift", "markov_chain"]
RING = {x: {(x - 1) % 4: F(1, 3), (x + 1) % 4: F(2, 3)} for x in range(4)}
EDGE = nx.path_graph("ab")


class Ring(ll.Chain):
    default_start = 0

    def row(self, x):
        return RING[x]


def turn(x, step):
    return (x + step) % 4


def tally(outcomes):
    return {y: F(count, len(outcomes)) for y, count in Counter(outcomes).items()}


def queue(x):
    return tally([max(x - 1, 0)] * 2 + [x + 1])


def recolored(x):
    return tally(
        [
            x if c == x[1 - v] else (c, x[1]) if v == 0 else (x[0], c)
            for v, c in product((0, 1), range(3))
        ]
    )


def packed(x):
    coins = product((0, 1), (0, 1, 1))  # The fugacity is 2.
    return tally([(s * (1 - x[1]), x[1]) if v == 0 else (x[0], s * (1 - x[0])) for v, s in coins])


def both(pair):
    return tally([(turn(pair[0], a), turn(pair[1], b)) for a, b in [(-1, 1), (1, -1), (1, 1)]])


class Kind(NamedTuple):
    chain: ll.Chain
    row: object
    start: object
    other: object  # A second start, which is also the target.


TURNS = ll.UpdateChain(lambda x, k: turn(x, (-1, 1, 1)[k]), range(3))
KINDS = {
    "a subclass": Kind(Ring(), RING.get, 0, 2),
    "a matrix": Kind(ll.MarkovChain(RING), RING.get, 0, 2),
    "a rule": Kind(ll.CountableChain(RING.get), RING.get, 0, 2),
    "an update": Kind(ll.UpdateChain(turn, {-1: "1/3", 1: "2/3"}), RING.get, 0, 2),
    "births and deaths": Kind(ll.BirthDeathChain(["1/3"], ["2/3"]), queue, 0, 2),
    "the reflecting walk": Kind(ll.ReflectingWalk("1/3"), queue, 0, 2),
    "a lattice": Kind(ll.LatticeWalk(1), lambda x: tally([(x[0] - 1,), (x[0] + 1,)]), (0,), (2,)),
    "colorings": Kind(ll.ColoringChain(EDGE, 3), recolored, (0, 1), (2, 0)),
    "spins": Kind(ll.hard_core(EDGE, 2), packed, (0, 0), (1, 0)),
    "a joint law": Kind(ll.Coupling(Ring(), lambda *pair: both(pair)), both, (0, 0), (2, 2)),
    "a partner": Kind(TURNS.coupling(lambda x, y, k: (1, 0, 2)[k]), both, (0, 0), (2, 2)),
}


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


@pytest.fixture(params=["sure", "random"])
def start(request, kind):
    """What to pass, and the distribution that it means."""
    law = {kind.start: F(1, 4), kind.other: F(3, 4)}
    return (law, law) if request.param == "random" else (kind.start, {kind.start: 1})


def paths(kind, law, steps):
    found = [((x,), p) for x, p in law.items()]
    for _ in range(steps):
        found = [((*path, y), p * q) for path, p in found for y, q in kind.row(path[-1]).items()]
    return found


def law_of(weighted):
    law = Counter()
    for value, p in weighted:
        law[value] += p
    return law


def waits(kind, law, horizon):
    times = law_of(
        ((*path, kind.other).index(kind.other, 1), p) for path, p in paths(kind, law, horizon)
    )
    return [times[t] for t in range(horizon + 2)]  # The last is for "not yet".


def test_the_questions_are_written_once(kind):
    for name in QUESTIONS:
        method, base = getattr(type(kind.chain), name), getattr(ll.Chain, name)
        is_released = isinstance(kind.chain, ll.ColoringChain) and name in ("simulate", "drift")
        assert (method is base) != is_released
    assert str(inspect.signature(type(kind.chain).simulate).parameters.keys()).count(",") == 6


def test_row(kind):
    assert dict(kind.chain.row(kind.other)) == kind.row(kind.other)


def test_distribution(kind, start):
    law = kind.chain.distribution(3, start[0])
    expected = law_of((path[-1], p) for path, p in paths(kind, start[1], 3))
    assert {x: p for x, p in law.items() if p} == expected


@pytest.mark.parametrize("form", [lambda x: x, lambda x: {x}, lambda x: lambda y: y == x])
def test_first_passage(kind, start, form):
    found = kind.chain.first_passage(start[0], form(kind.other), 5)
    assert found.tolist() == waits(kind, start[1], 5)[:-1]


def test_passage_times(kind, start):
    times = kind.chain.passage_times(start[0], kind.other, runs=2000, horizon=5, rng=0)
    assert_fits(
        np.bincount(np.minimum(times, 6).astype(int), minlength=7), waits(kind, start[1], 5)
    )


def test_simulate(kind, start):
    law, rng = dict(paths(kind, start[1], 2)), np.random.default_rng(0)
    runs = (kind.chain.simulate(2, start[0], record=repr, rng=rng) for _ in range(600))
    seen = Counter(tuple(map(eval, run)) for run in runs)
    assert seen.keys() <= law.keys()
    assert_fits(np.array([seen[path] for path in law]), list(law.values()))


@pytest.mark.parametrize("every", [1, 7, 20_000])
def test_a_record_is_plain_data_from_the_same_run(kind, every):
    states = kind.chain.simulate(70_000, kind.start, rng=1).tolist()
    states = [tuple(x) if isinstance(x, list) else x for x in states]
    away = kind.chain.simulate(70_000, kind.start, record=kind.start.__ne__, every=every, rng=1)
    assert away.dtype == bool
    assert (~away).tolist() == [x == kind.start for x in states[::every]]
    assert len(thinned := kind.chain.simulate(70_000, kind.start, every=every, rng=1)) == len(away)
    assert np.array_equal(thinned.tolist(), states[::every])


def test_a_path_of_tuples_has_coordinates(kind):
    path = kind.chain.simulate(30, kind.start, record=lambda x: (x, "a"), rng=2)
    assert path[:, 0].tolist() == [x for x, _ in path]
    assert path[3:, 1].tolist() == ["a"] * 28
    if isinstance(kind.start, tuple):
        path = kind.chain.simulate(30, kind.start, rng=2)
        assert path[:, -1].dtype.kind == "i"
        assert path[:, -1].tolist() == [x[-1] for x in path]
        assert path[5, 0] == path[5][0]


def test_drift(kind):
    def f(x):
        return int(np.sum(np.square(x)))

    mean = sum(p * f(y) for y, p in kind.row(kind.other).items())
    assert kind.chain.drift(f, kind.other) == mean - f(kind.other)


def test_markov_chain(kind):
    def stop(x):
        return x == kind.other or np.max(np.abs(x)) > 3

    listed = kind.chain.markov_chain(kind.start, stop=stop)
    assert kind.start in listed.states
    for x in listed.states:
        assert dict(listed.row(x)) == ({x: 1} if stop(x) else kind.row(x))


@pytest.mark.parametrize(("name", "count"), [("a matrix", 4), ("colorings", 6), ("spins", 3)])
def test_a_chain_that_knows_its_states_lists_them_all(name, count):
    chain, row, start, _ = KINDS[name]
    assert len(whole := chain.markov_chain()) == count
    assert all(dict(whole.row(x)) == row(x) for x in whole.states)
    assert dict(chain.markov_chain(stop=start).row(start)) == {start: 1}


@pytest.mark.parametrize("name", ["a subclass", "colorings", "spins"])
def test_a_default_start_may_be_left_out(name):
    chain, _, start, other = KINDS[name]
    assert chain.distribution(2) == chain.distribution(2, None) == chain.distribution(2, start)
    assert np.array_equal(
        chain.simulate(9, rng=0).tolist(), chain.simulate(9, start, rng=0).tolist()
    )
    assert (
        chain.first_passage(target=other, horizon=3).tolist()
        == waits(KINDS[name], {start: 1}, 3)[:-1]
    )
    assert len(chain.passage_times(target=other, runs=2, horizon=3, rng=0)) == 2


def test_any_chain_can_be_coupled(kind):
    pair = kind.start, kind.other
    overlap = sum(min(p, kind.row(pair[1]).get(y, 0)) for y, p in kind.row(pair[0]).items())
    best = ll.Coupling.best(kind.chain, lambda x, y: x != y)
    assert best.first_passage(pair, lambda p: p[0] == p[1], 1)[1] == overlap


def test_the_lecture_s_coupling_of_colorings_is_a_coupling_of_moves():
    chain, assignments = (
        ll.ColoringChain(nx.complete_graph(3), 5),
        list(product(range(5), repeat=3)),
    )
    pairs = [(x, y) for x, y in product(assignments, repeat=2) if x < y and ll.hamming(x, y) == 1]

    def swap(x, y, move):
        (v, c), [w] = move, [w for w in range(3) if x[w] != y[w]]
        return move if v == w else (v, {x[w]: y[w], y[w]: x[w]}.get(c, c))

    # The factors are 1 - (q - kΔ)/(nq), with k = 3 and k = 2.
    assert chain.coupling().contraction(ll.hamming, pairs).factor == F(16, 15)
    assert chain.coupling(swap).contraction(ll.hamming, pairs).factor == F(14, 15)
    assert chain.drift(x=(0, 1, 2), y=(0, 1, 3), swap=True) == F(-1, 15)


def test_counting_from_time_0():
    ruin = ll.ReflectingWalk("1/2").markov_chain(2, stop={4})
    assert ruin.hitting_probabilities(3, avoid=0, from_time=0) == {
        0: 0,
        1: F(1, 3),
        2: F(2, 3),
        3: 1,
        4: 0,
    }
    assert ruin.mean_hitting_times(0, 4, from_time=0) == {k: k * (4 - k) for k in range(5)}
    assert ruin.mean_hitting_times(3, from_time=0)[3] == 0  # Although it may never return.


def test_a_record_of_bare_numpy_values_is_plain_too():
    signs = TURNS.simulate(9, 0, record=lambda x: np.where(x == 0, True, False), rng=0)
    assert (signs.dtype, signs.shape) == (bool, (10,))
