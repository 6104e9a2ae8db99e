"""Chains given by a rule: their laws, and what they refuse."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturelib import BirthDeathChain, CountableChain, LatticeWalk, Recurrence, ReflectingWalk
from tests.package.countable.support import first_passage_by_paths, law_by_paths

weights = st.lists(st.integers(0, 4), min_size=3, max_size=3).filter(any)
tables = st.lists(weights, min_size=1, max_size=3)


def periodic_rule(table, kind=F):
    """A walk on the integers with jumps -1, 0 and 2, whose weights depend on x mod len(table)."""

    def rule(x):
        row = table[x % len(table)]
        return {x + jump: kind(F(w, sum(row))) for jump, w in zip((-1, 0, 2), row, strict=True)}

    return rule


def coin(x):
    return {x - 1: "1/2", x + 1: "1/2"}


CALLS = [
    lambda chain: chain.distribution(5, 0),
    lambda chain: chain.first_passage(0, -1, 5),
    lambda chain: chain.simulate(5, 0, rng=0),
    lambda chain: chain.passage_times(0, -1, runs=2, horizon=5, rng=0),
]


@given(tables, st.integers(0, 5))
def test_distribution_is_the_sum_over_paths(table, t):
    rule = periodic_rule(table)
    law = CountableChain(rule).distribution(t, 0)
    assert dict(law) == law_by_paths(rule, 0, t)
    assert list(law) == sorted(law)
    assert {type(p) for p in law.values()} == {F}


@given(tables, st.integers(-3, 3), st.integers(0, 5))
def test_first_passage_is_the_sum_over_paths(table, target, horizon):
    rule = periodic_rule(table)
    law = CountableChain(rule).first_passage(0, target, horizon)
    assert law.tolist() == first_passage_by_paths(rule, 0, target, horizon)
    assert {type(p) for p in law} == {F}


@given(tables, st.integers(-3, 3), st.integers(0, 40))
def test_exact_and_float_agree(table, target, t):
    exact, rounded = (CountableChain(periodic_rule(table, kind)) for kind in (F, float))
    law = {x: float(p) for x, p in exact.distribution(t, 0).items()}
    assert dict(rounded.distribution(t, 0)) == pytest.approx(law, rel=1e-12, abs=0)
    passage = rounded.first_passage(0, target, t)
    assert passage.dtype == float
    np.testing.assert_allclose(passage, exact.first_passage(0, target, t).astype(float), rtol=1e-12)


@given(tables, st.integers(0, 6), st.integers(0, 6))
def test_chapman_kolmogorov(table, s, t):
    chain = CountableChain(periodic_rule(table))
    assert dict(chain.distribution(t, chain.distribution(s, 0))) == dict(
        chain.distribution(s + t, 0)
    )


def test_one_float_makes_the_answer_a_float():
    late = CountableChain(lambda x: {x + 1: 1.0 if x == 2 else 1})
    assert type(late.distribution(2, 0)[2]) is F
    assert type(late.distribution(3, 0)[3]) is float
    assert type(CountableChain(coin).distribution(1, {0: 0.5, 2: "1/2"})[1]) is float
    assert type(CountableChain(lambda x: {x: 1, x + 1: 0.0}).distribution(1, 0)[0]) is float


def test_labels_need_not_be_comparable():
    rows = {None: {(1, 2): "1/3", "a": "2/3"}, (1, 2): {None: 1}, "a": {"a": 1}}
    chain = CountableChain(rows.__getitem__)
    assert dict(chain.distribution(2, None)) == {None: F(1, 3), "a": F(2, 3)}
    assert chain.first_passage((1, 2), "a", 2).tolist() == [0, 0, F(2, 3)]
    path = chain.simulate(3, (1, 2), rng=0)
    assert path.shape == (4,)
    assert path.tolist()[:2] == [(1, 2), None]


def test_numpy_integers_do_not_overflow_in_the_rule():
    doubling = CountableChain(lambda x: {2 * x: 1})
    assert doubling.simulate(70, np.int64(1), rng=0)[-1] == 2**70
    assert dict(doubling.distribution(70, np.int64(1))) == {2**70: 1}


def test_the_rule_is_not_asked_about_the_target_or_an_impossible_state():
    chain = CountableChain({0: {1: 1, "never": 0}, 1: {2: 1}}.__getitem__)
    assert chain.first_passage(0, 2, 4).tolist() == [0, 0, 1, 0, 0]
    assert chain.passage_times(0, 2, runs=3, horizon=4, rng=0).tolist() == [2, 2, 2]


def test_long_float_laws_keep_their_small_entries():
    n = 1_500
    passage = ReflectingWalk(0.25).first_passage(0, 0, 2 * n)
    catalan = math.comb(2 * n - 2, n - 1) // n
    assert passage[-1] == pytest.approx(float(catalan * F(3, 16) ** n), rel=1e-12, abs=0)
    law = ReflectingWalk(0.25).distribution(3_000, 0)
    assert list(law) == list(range(3_001))  # Also the states whose probability underflows.
    assert law[300] == pytest.approx(2 / 3**301, rel=1e-12, abs=0)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("row", "error", "cause"),
    [
        ({3: 0.333, 4: 0.666}, ValueError, "0.999"),
        ({3: "1/2", 4: "1/3"}, ValueError, "5/6"),
        ({3: 1.5, 4: -0.5}, ValueError, "-0.5"),
        ({3: math.nan}, ValueError, "nan"),
        ({3: "half"}, ValueError, "half"),
        ({3: None}, TypeError, "None"),
        ({}, ValueError, "0"),
        ([3, 1], TypeError, "dict"),
        (None, TypeError, "dict"),
    ],
)
def test_a_wrong_row_is_refused_by_its_state(call, row, error, cause):
    chain = CountableChain(lambda x: row if x == "bad" else {"bad": 1})
    with pytest.raises(error, match="'bad'") as refusal:
        call(chain)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("kind", [float, np.float32])
def test_rounding_in_the_last_place_is_no_error(kind):
    chain = CountableChain(lambda x: {x: kind(0.7), x + 1: kind(0.2), x + 2: kind(0.1)})
    assert sum(chain.distribution(200, 0).values()) == pytest.approx(1, rel=1e-12)


def test_bad_arguments_are_named():
    chain = CountableChain(coin)
    with pytest.raises(TypeError, match="MarkovChain"):
        CountableChain({0: {0: 1}})
    with pytest.raises(ValueError, match="t is -1"):
        chain.distribution(-1, 0)
    with pytest.raises(ValueError, match=r"horizon is 2\.5"):
        chain.first_passage(0, 0, 2.5)
    with pytest.raises(TypeError, match=r"\[0, 1\] cannot be a state"):
        chain.distribution(1, [0, 1])
    with pytest.raises(ValueError, match=r"start.*1/2"):
        chain.distribution(1, {0: "1/2"})


def test_no_theorem_no_answer():
    assert CountableChain(coin).classify() is Recurrence.UNKNOWN
    assert list(Recurrence) == ["positive recurrent", "null recurrent", "transient", "unknown"]


@pytest.mark.parametrize(
    "work",
    [
        lambda: CountableChain(coin).distribution(10**30, 0),
        lambda: CountableChain(lambda x: {2 * x: 0.5, 2 * x + 1: 0.5}).distribution(60, 1),
        lambda: ReflectingWalk(0.5).first_passage(0, 0, 10**6),
        lambda: ReflectingWalk("1/3").distribution(20_000, 0),
        lambda: CountableChain(lambda x: {0: "1/7", 1: "6/7"}).distribution(10**7, 0),
        lambda: ReflectingWalk(0.5).simulate(10**12, 0),
        lambda: ReflectingWalk(0.5).passage_times(0, 0, runs=10**12, horizon=1),
        lambda: ReflectingWalk(0.9).passage_times(0, 0, runs=10, horizon=10**18, rng=0),
        lambda: ReflectingWalk(0.5).truncate(10**12),
        lambda: ReflectingWalk("1/3").stationary_probability(10**12),
        lambda: ReflectingWalk(0.4).mean_hitting_time(0, 10**5000),
        lambda: BirthDeathChain([F(1, k) for k in range(2, 20_000)], ["1/2"]).mean_hitting_time(
            0, 20_000
        ),
        lambda: CountableChain(lambda x: {0: "1/7", 1: "6/7"}).first_passage(0, 1, 50_000),
        lambda: LatticeWalk(10**9),
        lambda: LatticeWalk(3).distribution(1_000, (0, 0, 0)),
        lambda: LatticeWalk(1_000).distribution(2, (0,) * 1_000),
        lambda: LatticeWalk(1_000).simulate(10**7, (0,) * 1_000),
        lambda: LatticeWalk(2).first_passage((0, 0), (0, 0), 10**9),
    ],
)
def test_work_past_a_limit_is_refused(work):
    with pytest.raises(ValueError, match="past the limit"):
        work()


def test_polyas_urn_is_uniform_after_many_draws():
    def draw(urn):
        red, blue = urn
        return {(red + 1, blue): F(red, red + blue), (red, blue + 1): F(blue, red + blue)}

    assert list(CountableChain(draw).distribution(200, (1, 1)).values()) == [F(1, 201)] * 201


def test_a_repeated_key_is_named_as_a_likely_cause():
    with pytest.raises(ValueError, match=r"transitions\(0\) sums to 0.5.*repeated key"):
        CountableChain(lambda x: {max(x - 1, 0): 0.5, x: 0.25, x + 1: 0.25}).distribution(1, 0)
