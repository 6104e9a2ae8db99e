"""Birth-death chains: reading their rates, and their closed forms."""

import itertools
import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturelib import BirthDeathChain, MarkovChain, ReflectingWalk
from tests.package.countable.support import birth_death_rule, law_by_paths, rates

TOP = 8
DOWNS = rates().map(lambda down: [0, *down[1:]] if down[1:] else down)
states = st.integers(0, TOP - 1)


def stand_in(up, down, keep):
    """A finite chain in which one state, TOP + 1, stands for every excursion above TOP.

    The rates there are constant, so by gambler's ruin an excursion ends with probability
    min(1, q / p), and its mean length is 1 / (q - p) if q > p and infinite otherwise.
    """
    rule, p, q = birth_death_rule(up, down), up[-1], down[-1]
    rows = {i: rule(i) for i in range(TOP + 1)} | {"gone": {"gone": 1}}
    if keep == "probability":
        back = min(1, q / p) if p else 1
        rows[TOP + 1] = {TOP: back, "gone": 1 - back}
    else:
        rows[TOP + 1] = {TOP: q - p, TOP + 1: 1 - q + p} if q > p else {"gone": 1}
    return MarkovChain(rows)


@settings(max_examples=300)
@given(rates(), DOWNS, states)
def test_closed_forms_solve_the_linear_equations(up, down, j):
    chain = BirthDeathChain(up, down)
    chances = stand_in(up, down, "probability").hitting_probabilities(j)
    times = stand_in(up, down, "time").mean_hitting_times(j)
    for i in range(TOP):
        assert chain.hitting_probability(i, j) == chances[i]
        assert chain.mean_hitting_time(i, j) == times[i]
        assert type(chain.hitting_probability(i, j)) is F
        assert type(chain.mean_hitting_time(i, j)) is type(times[i])
    assert chain.expected_visits(j) == (math.inf if chances[j] == 1 else 1 / (1 - chances[j]))


@settings(max_examples=300)
@given(rates(), DOWNS)
def test_classify_and_stationary_follow_from_the_return_times(up, down):
    chain = BirthDeathChain(up, down)
    sure, timed = stand_in(up, down, "probability"), stand_in(up, down, "time")
    recurrent = {i for c in sure.classes() if c.is_recurrent for i in c.states}
    positive = [c.states for c in timed.classes() if c.is_recurrent and "gone" not in c.states]
    kind_of = dict.fromkeys(range(TOP), "transient") | dict.fromkeys(recurrent, "null recurrent")
    kind_of |= dict.fromkeys(itertools.chain(*positive), "positive recurrent")
    kinds = {kind_of[i] for i in range(TOP)}
    if len(kinds) == 1:
        assert {chain.classify()} == kinds
    else:
        with pytest.raises(ValueError, match=f"reducible.*state 0 is {kind_of[0]}"):
            chain.classify()
    if len(positive) == 1:
        [pi] = [law for law in timed.stationary_distributions() if not law["gone"]]
        assert [chain.stationary_probability(i) for i in range(TOP)] == [pi[i] for i in range(TOP)]
    else:
        with pytest.raises(ValueError, match="more than one" if positive else "no stationary"):
            chain.stationary_probability(0)


@settings(max_examples=300)
@given(rates(), DOWNS, st.integers(0, 60), states)
def test_exact_and_float_agree(up, down, far, near):
    exact, rounded = BirthDeathChain(up, down), BirthDeathChain(map(float, up), map(float, down))
    for method, *arguments in [
        ("hitting_probability", far, near),
        ("hitting_probability", near, far),
        ("mean_hitting_time", far, near),
        ("mean_hitting_time", near, far),
        ("expected_visits", near),
    ]:
        value = getattr(rounded, method)(*arguments)
        assert type(value) is float
        assert value == pytest.approx(float(getattr(exact, method)(*arguments)), rel=1e-13, abs=0)


@given(rates(zeros=False), rates(zeros=False), st.integers(0, 30))
def test_kac(up, down, i):
    up, down = [*up, F(1, 5)], [0, *down, F(2, 5)]
    chain, rule = BirthDeathChain(up, down), birth_death_rule(up, down)
    weights = [F(1)]
    for k in range(30):
        weights.append(weights[-1] * rule(k)[k + 1] / rule(k + 1)[k])
    pi = weights[i] / (sum(weights) + weights[-1])  # The weights after the last keep halving.
    assert chain.stationary_probability(i) == pi
    assert chain.mean_hitting_time(i, i) == 1 / pi


@given(rates(), DOWNS, states, st.integers(0, 4))
def test_distribution_is_the_sum_over_paths(up, down, start, t):
    law = BirthDeathChain(up, down).distribution(t, start)
    assert dict(law) == law_by_paths(birth_death_rule(up, down), start, t)


@given(rates(), DOWNS, st.integers(1, 7))
def test_truncate_keeps_the_last_step_up_at_home(up, down, n):
    finite, rule = BirthDeathChain(up, down).truncate(n), birth_death_rule(up, down)
    assert list(finite.states) == list(range(n))
    assert finite.is_exact
    for i, j in itertools.product(range(n), repeat=2):
        assert finite[i, j] == sum(p for k, p in rule(i).items() if min(k, n - 1) == j)


def test_huge_states_with_small_exact_answers():
    n = 10**30
    assert ReflectingWalk("1/2").mean_hitting_time(0, n) == n * (n + 1)
    assert ReflectingWalk("1/3").mean_hitting_time(n, 0) == 3 * n
    assert ReflectingWalk("1/3").hitting_probability(n, 0) == 1
    assert ReflectingWalk("2/3").hitting_probability(n + 2, n) == F(1, 4)
    assert ReflectingWalk("2/3").expected_visits(n) == 3
    assert BirthDeathChain(["1/4"], [0]).mean_hitting_time(0, n) == 4 * n
    assert BirthDeathChain([0, "1/2"], ["1/2"]).hitting_probability(7, n) == F(7, n)
    assert BirthDeathChain(["1/2", 0], ["1/2"]).stationary_probability(n) == 0


def test_huge_states_in_floats():
    n = 10**30
    assert ReflectingWalk(0.25).stationary_probability(n) == 0
    assert ReflectingWalk(0.75).hitting_probability(n, 0) == 0
    assert ReflectingWalk(0.75).mean_hitting_time(0, n) == 2e30
    ruin = BirthDeathChain([0, 0.25], [0.75])
    assert ruin.hitting_probability(n, n + 2) == 1 / 9
    assert ruin.hitting_probability(10**999, 10**999 + 2) == 1 / 9
    assert ruin.expected_visits(n) == 2


def test_a_finite_time_too_large_for_a_float_is_not_called_infinite():
    walk = ReflectingWalk(0.25)
    with pytest.warns(RuntimeWarning, match="finite but too large") as caught:
        times = walk.mean_hitting_time(0, 1_000), walk.truncate(1_001).mean_hitting_times(1_000)[0]
    assert times == (math.inf, math.inf)
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert ReflectingWalk("1/4").mean_hitting_time(0, 1_000) == 3**1_001 - 2_003


@pytest.mark.parametrize("p", [0.5 - 1e-13, 0.5 - 1e-9, 0.1, 1e-30, 1e-100])
def test_floats_have_small_relative_error(p):
    walk, ratio = ReflectingWalk(p), F(p) / (1 - F(p))
    assert walk.stationary_probability(3) == float(ratio**3 * (1 - ratio))
    assert walk.mean_hitting_time(0, 2) == float((2 + 1 / ratio) / F(p))


def test_long_lists_do_not_overflow_on_the_way():
    # The weights climb to 4^1000 at state 1000, and fall again as fast.
    chain = BirthDeathChain([0.5] * 1_000 + [0.125], [0.125] * 1_001 + [0.5])
    assert chain.stationary_probability(1_000) == pytest.approx(3 / 5, rel=1e-15)
    assert chain.stationary_probability(600) == pytest.approx(0.6 * 4.0**-400, rel=1e-15, abs=0)


@pytest.mark.parametrize("kind", [float, np.float32])
def test_floats_that_sum_to_1_never_stay_put(kind):
    for k in range(1, 100):
        chain = BirthDeathChain([kind(k / 100)], [kind((100 - k) / 100)])
        assert list(chain.distribution(1, 5)) == [4, 6]


def test_a_float_chain_truncates_to_a_float_chain():
    assert not ReflectingWalk(0.5).truncate(1).is_exact
    pi = ReflectingWalk(0.9).truncate(400).stationary()
    assert pi[100] == pytest.approx(8 / 9**300, rel=1e-12, abs=0)


@pytest.mark.parametrize("container", [list, tuple, np.array, pd.Series, iter])
def test_any_container(container):
    chain = BirthDeathChain(container(["1/4"]), container(["0", "0.25", "1 / 2"]))
    assert chain.stationary_probability(0) == F(1, 3)


def test_a_single_number_is_a_constant_sequence():
    assert BirthDeathChain("1/4", 0.5).stationary_probability(1) == 0.25


def test_one_float_makes_every_rate_a_float():
    assert BirthDeathChain(["1/3"], [1 / 3]).classify() == "null recurrent"


def test_a_list_is_a_distribution_from_state_0():
    law = ReflectingWalk("1/2").distribution(1, ["1/2", 0, "1/2"])
    assert dict(law) == {0: F(1, 4), 1: F(1, 2), 3: F(1, 4)}


@pytest.mark.parametrize(
    ("up", "down", "error", "cause"),
    [
        ([], [0.5], ValueError, "up is empty"),
        ([0.5], [0, -0.1], ValueError, r"down\[1\] is -0.1"),
        ([2], [0], ValueError, r"up\[0\] is 2"),
        ([0.5, math.nan], [0], ValueError, r"up\[1\] is nan"),
        (["2/3"], [0, "1/3", "1/2"], ValueError, "state 2.* 7/6"),
        ([1, 0.5], [0.5], ValueError, r"state 0.*down\[0\]"),
        ([0.5], [0.5 + 1e-9], ValueError, "more than 1"),
        (lambda i: 0.5, [0.5], TypeError, "CountableChain"),
        ({0: 0.5}, [0.5], TypeError, "up is a dict"),
        ([[0.5]], [0.5], TypeError, r"up\[0\]"),
        (itertools.repeat(0.5), [0.5], ValueError, "past the limit"),
    ],
)
def test_bad_rates_are_refused(up, down, error, cause):
    with pytest.raises(error, match=cause):
        BirthDeathChain(up, down)


@pytest.mark.parametrize("state", [-1, 0.5])
def test_a_state_off_the_chain_is_refused(state):
    with pytest.raises(ValueError, match=f"j is {state}"):
        ReflectingWalk(0.5).hitting_probability(0, state)
    with pytest.raises(ValueError, match=f"state is {state}"):
        ReflectingWalk(0.5).first_passage(0, state, 3)


def test_a_chain_is_typeset_as_the_corner_of_its_matrix():
    tex = ReflectingWalk("1/3")._repr_latex_()
    assert r"1 & \frac{2}{3} & 0 & \frac{1}{3} & 0 & 0 & \cdots" in tex
    assert r"\ddots" in tex


def test_repr():
    assert repr(ReflectingWalk("1/3")) == "ReflectingWalk('1/3')"
    chain = BirthDeathChain([0.25], [0, 0.25, 0.5])
    assert repr(chain) == "BirthDeathChain(up=[0.25], down=[0.0, 0.25, 0.5])"
    assert len(repr(BirthDeathChain(np.linspace(0, 0.5, 999), [0.5]))) < 300
