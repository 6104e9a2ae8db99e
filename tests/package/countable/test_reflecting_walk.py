"""The walk on 0, 1, 2, ... in its three regimes, against known values."""

import math
from fractions import Fraction as F

import pytest

from lecturelib import BirthDeathChain, ReflectingWalk

MEAN_TIMES = {
    "1/3": [
        "2 3 12 33 78 171",
        "3 4 9 30 75 168",
        "6 3 8 21 66 159",
        "9 6 3 16 45 138",
        "12 9 6 3 32 93",
        "15 12 9 6 3 64",
    ],
    "1/2": [
        "inf 2 6 12 20 30",
        "inf inf 4 10 18 28",
        "inf inf inf 6 14 24",
        "inf inf inf inf 8 18",
        "inf inf inf inf inf 10",
        "inf inf inf inf inf inf",
    ],
    "2/3": [
        "inf 3/2 15/4 51/8 147/16 387/32",
        "inf inf 9/4 39/8 123/16 339/32",
        "inf inf inf 21/8 87/16 267/32",
        "inf inf inf inf 45/16 183/32",
        "inf inf inf inf inf 93/32",
        "inf inf inf inf inf inf",
    ],
}
TRANSIENT_CHANCES = [
    "2/3 1 1 1 1 1",
    "1/2 2/3 1 1 1 1",
    "1/4 1/2 2/3 1 1 1",
    "1/8 1/4 1/2 2/3 1 1",
    "1/16 1/8 1/4 1/2 2/3 1",
    "1/32 1/16 1/8 1/4 1/2 2/3",
]
FIRST_RETURNS = {
    "1/3": "0 2/3 2/9 0 4/81 0 16/729 0 80/6561 0 448/59049",
    "1/2": "0 1/2 1/4 0 1/16 0 1/32 0 5/256 0 7/512",
    "2/3": "0 1/3 2/9 0 4/81 0 16/729 0 80/6561 0 448/59049",
}


def values(text):
    return [math.inf if word == "inf" else F(word) for word in text.split()]


@pytest.mark.parametrize("p", MEAN_TIMES)
def test_hitting(p):
    walk = ReflectingWalk(p)
    for i in range(6):
        assert [walk.mean_hitting_time(i, j) for j in range(6)] == values(MEAN_TIMES[p][i])
        chances = values(TRANSIENT_CHANCES[i]) if p == "2/3" else [1] * 6
        assert [walk.hitting_probability(i, j) for j in range(6)] == chances


@pytest.mark.parametrize("p", FIRST_RETURNS)
def test_first_returns(p):
    assert ReflectingWalk(p).first_passage(0, 0, 10).tolist() == values(FIRST_RETURNS[p])


@pytest.mark.parametrize(
    ("p", "kind", "visits"),
    [
        ("1/3", "positive recurrent", math.inf),
        ("1/2", "null recurrent", math.inf),
        ("2/3", "transient", 3),
    ],
)
def test_regimes(p, kind, visits):
    walk = ReflectingWalk(p)
    assert isinstance(walk, BirthDeathChain)
    assert walk.classify() == kind
    assert walk.expected_visits(0) == visits


def test_only_rounding_blurs_the_boundary():
    kinds = [ReflectingWalk(0.5 + shift).classify() for shift in (-1e-13, -(2**-54), 1e-13)]
    assert kinds == ["positive recurrent", "null recurrent", "transient"]


def test_stationary():
    pi = [ReflectingWalk("1/3").stationary_probability(i) for i in range(6)]
    assert pi == values("1/2 1/4 1/8 1/16 1/32 1/64")
    for p, kind in ("1/2", "null recurrent"), ("2/3", "transient"):
        with pytest.raises(ValueError, match=f"no stationary distribution.*{kind}"):
            ReflectingWalk(p).stationary_probability(0)


@pytest.mark.parametrize("p", [0, 1, -0.5, "3/2", math.nan])
def test_p_lies_strictly_between_0_and_1(p):
    with pytest.raises(ValueError, match=f"p is {p}"):
        ReflectingWalk(p)
