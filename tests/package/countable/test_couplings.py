"""Update rules and couplings, against closed forms and brute force."""

import math
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.stats import chisquare

from lecturelib import ColoringChain, Coupling, MarkovChain, UpdateChain, hamming, hard_core


def met(pair):
    return pair[0] == pair[1]


def swap(deck, move):
    cards, (i, j) = list(deck), move
    cards[i], cards[j] = cards[j], cards[i]
    return tuple(cards)


def top_to_random(n):
    return UpdateChain(lambda deck, k: (*deck[1 : k + 1], deck[0], *deck[k + 1 :]), range(n))


QUEUE = UpdateChain(lambda x, a: max(x - 1, 0) + a, {0: "1/2", 1: "1/4", 2: "1/8", 3: "1/8"})


def test_moves_to_one_state_add_up():
    lazy = UpdateChain(lambda x, move: max(x + move, 0), [-1, 0, 0, 1])
    assert lazy.distribution(1, 0) == {0: F(3, 4), 1: F(1, 4)}
    assert (QUEUE.drift(int, 5), QUEUE.drift(int, 0)) == (F(-1, 8), F(7, 8))
    assert isinstance(QUEUE.drift(float, 5), float)


@pytest.mark.parametrize("chain", [QUEUE, UpdateChain(lambda x, a: (x + a) % 5, [0, 0, 1, 3])])
def test_simulations_follow_the_law(chain):
    law, rng = chain.distribution(3, 0), np.random.default_rng(0)
    seen = Counter(chain.simulate(3, 0, rng=rng)[-1] for _ in range(3000))
    assert chisquare([seen[x] for x in law], [3000 * float(p) for p in law.values()]).pvalue > 0.001
    times = chain.passage_times(0, 3, runs=4000, horizon=3, rng=0)
    exact = np.array(chain.first_passage(0, 3, 3), float)
    assert [np.mean(times == t) for t in range(4)] == pytest.approx(exact, abs=0.025)


def test_a_simulation_calls_update_once_a_step():
    calls = []
    deck = UpdateChain(lambda x, m: calls.append(m) or swap(x, m), product(range(52), repeat=2))
    path = deck.simulate(1000, tuple(range(52)), record=lambda x: x[0], every=10, rng=0)
    assert (len(calls), len(path)) == (1000, 101)
    assert path.tolist() == [x[0] for x in deck.simulate(1000, tuple(range(52)), rng=0)[::10]]


def test_shuffles_have_their_known_gap_and_mixing_times():
    five = UpdateChain(swap, product(range(5), repeat=2)).markov_chain(tuple(range(5)))
    assert (five.spectral_gap(), five.mixing_time(0.01)) == (pytest.approx(2 / 5), 11)
    for n, steps in ((6, 8), (7, 10)):
        deck = tuple(range(n))
        listed = top_to_random(n).markov_chain(deck)
        assert (len(listed), listed.mixing_time(start=deck)) == (math.factorial(n), steps)


@pytest.mark.parametrize("k", [1, 3, 5])
def test_copies_that_take_turns_on_a_cycle(k):
    walk = UpdateChain(lambda x, move: (x + move[0] * move[1]) % 10, product((0, 1), (-1, 1)))
    turns = walk.coupling(lambda x, y, move: move if x == y else (1 - move[0], move[1]))
    assert turns.markov_chain((0, k), stop=met).mean_hitting_times(met)[0, k] == k * (10 - k)
    assert turns.passage_times((0, k), met, runs=2000, horizon=9999, rng=0).mean() == pytest.approx(
        k * (10 - k), rel=0.15
    )


@pytest.mark.parametrize(("fugacity", "factor"), [(1, 1), ("1/2", F(23, 24)), (0.5, 23 / 24)])
def test_the_best_coupling_finds_the_hard_core_threshold(fugacity, factor):
    gas = hard_core(nx.cycle_graph(8), fugacity)
    pairs = [pair for pair in combinations(gas.markov_chain().states, 2) if hamming(*pair) == 1]
    found = Coupling.best(gas, hamming).contraction(hamming, pairs)
    assert found.factor == pytest.approx(factor, rel=1e-12)
    assert isinstance(found.factor, float) == isinstance(fugacity, float)


def test_the_best_coupling_of_colorings_is_as_good_as_the_swap():
    chain, pair = ColoringChain(nx.complete_graph(3), 5), ((0, 1, 2), (0, 1, 3))
    assert Coupling.best(chain, hamming).drift(lambda p: hamming(*p), pair) == F(-1, 15)


ROWS = st.lists(
    st.lists(st.integers(0, 9), min_size=4, max_size=4).filter(any), min_size=4, max_size=4
)


@given(ROWS, ROWS, st.booleans())
def test_the_best_coupling_beats_every_other(rows, costs, exact):
    chain = MarkovChain(rows if exact else np.array(rows) / 7, range(4), normalize=True)
    found = Coupling.best(chain, lambda x, y: costs[x][y]).distribution(1, (0, 1))
    sums = np.vstack([np.kron(np.eye(4), np.ones(4)), np.kron(np.ones(4), np.eye(4))])
    least = linprog(np.ravel(costs), A_eq=sums, b_eq=np.asarray(chain)[:2].ravel()).fun
    assert float(sum(p * costs[x][y] for (x, y), p in found.items())) == pytest.approx(
        least, abs=1e-9
    )


def test_an_update_that_returns_nothing_does_not_pass_for_a_meeting():
    forgetful = UpdateChain(lambda x, move: x if move else None, [0, 1]).coupling()
    with pytest.raises(TypeError, match="does not always return a state"):
        forgetful.contraction(lambda x, y: x != y, [(0, 1)])
