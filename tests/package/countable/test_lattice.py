"""The simple walk on the integer lattice."""

import math
from collections import Counter
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturelib import CountableChain, LatticeWalk
from tests.package.countable.support import lattice_rule, law_by_paths

FIRST_RETURNS = {
    1: "0 1/2 1/8 1/16 5/128 7/256",
    2: "0 1/4 5/64 11/256 469/16384 1379/65536",
    3: "0 1/6 1/24 83/3888 421/31104 1783/186624",
    4: "0 1/8 13/512 23/2048 13517/2097152 70717/16777216",
}


@pytest.mark.parametrize("d", FIRST_RETURNS)
def test_first_returns(d):
    law = LatticeWalk(d).first_passage((0,) * d, (0,) * d, 10)
    assert law[::2].tolist() == [F(p) for p in FIRST_RETURNS[d].split()]
    assert not law[1::2].any()
    assert {type(p) for p in law} == {F}


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=3), st.integers(-9, 9), st.integers(0, 9))
def test_counting_paths_agrees_with_spreading_the_mass(offset, shift, horizon):
    start, target = (shift,) * len(offset), tuple(shift + x for x in offset)
    expected = CountableChain(lattice_rule).first_passage(start, target, horizon)
    assert LatticeWalk(len(offset)).first_passage(start, target, horizon).tolist() == list(expected)


def test_the_hitting_time_theorem_on_the_line():
    law = LatticeWalk(1).first_passage((0,), (6,), 1_000)
    assert law[1_000] == F(6, 1_000) * F(math.comb(1_000, 503), 2**1_000)


def test_the_renewal_equation_in_the_plane():
    n = 150
    law = LatticeWalk(2).first_passage((0, 0), (0, 0), 2 * n)
    at_origin = [F(math.comb(2 * k, k), 4**k) ** 2 for k in range(n + 1)]
    assert sum(law[2 * k] * at_origin[n - k] for k in range(n + 1)) == at_origin[n]


@pytest.mark.parametrize("start", [(5,), (1, -2), (0, 0, 0)])
def test_distribution_is_the_sum_over_paths(start):
    law = LatticeWalk(len(start)).distribution(4, start)
    assert dict(law) == law_by_paths(lattice_rule, start, 4)


@pytest.mark.parametrize(
    ("d", "kind", "chance"),
    [
        (1, "null recurrent", 1),
        (2, "null recurrent", 1),
        (3, "transient", 0.340537329551),
        (4, "transient", 0.193201673225),
    ],
)
def test_polya(d, kind, chance):
    assert LatticeWalk(d).classify() == kind
    assert LatticeWalk(d).return_probability() == pytest.approx(chance, abs=1e-12)


def test_watsons_closed_form():
    visits = math.prod(math.gamma(k / 24) for k in (1, 5, 7, 11)) * 6**0.5 / (32 * math.pi**3)
    assert LatticeWalk(3).return_probability() == pytest.approx(1 - 1 / visits, rel=1e-13, abs=0)


@pytest.mark.parametrize("d", [30, 100, 1_000])
def test_in_high_dimensions_a_return_comes_early_or_never(d):
    walk, origin = LatticeWalk(d), (0,) * d
    early = float(walk.first_passage(origin, origin, 200).sum())
    assert walk.return_probability() == pytest.approx(early, rel=1e-14, abs=0)


def test_points_as_people_type_them():
    for start in [1, 2], np.array([1, 2]), (1.0, np.int8(2)):
        assert dict(LatticeWalk(2).distribution(0, start)) == {(1, 2): 1}
    assert dict(LatticeWalk(1).distribution(1, 0)) == {(-1,): F(1, 2), (1,): F(1, 2)}


@pytest.mark.parametrize("start", [0, (0,), (0, 0, 0), (0, 0.5)])
def test_a_point_off_the_lattice_is_refused(start):
    with pytest.raises(ValueError, match=r"state is .* 2 whole numbers"):
        LatticeWalk(2).simulate(1, start)


@pytest.mark.parametrize("d", [0, -1, 2.5])
def test_a_bad_dimension_is_refused(d):
    with pytest.raises(ValueError, match=f"d is {d}"):
        LatticeWalk(d)


@pytest.mark.parametrize(("d", "t"), [(1, 9), (2, 8), (3, 7), (4, 5), (5, 4), (7, 3)])
def test_the_closed_form_agrees_with_stepping(d, t):
    steps = [tuple(sign * row) for sign in (1, -1) for row in np.eye(d, dtype=int)]
    ways = Counter({(1,) * d: 1})
    for _ in range(t):
        before, ways = ways, Counter()
        for (x, number), step in product(before.items(), steps):
            ways[tuple(np.add(x, step).tolist())] += number
    law = LatticeWalk(d).distribution(t, (1,) * d)
    assert dict(law) == {x: F(number, (2 * d) ** t) for x, number in ways.items()}


@pytest.mark.parametrize(("d", "t"), [(1, 5_000), (2, 200), (3, 40)])
def test_a_long_walk_has_its_exact_law(d, t):
    law, n = LatticeWalk(d).distribution(t, (0,) * d), t // 2
    ways = {x: p.numerator * ((2 * d) ** t // p.denominator) for x, p in law.items()}
    in_space = sum(math.comb(n, k) ** 2 * math.comb(2 * k, k) for k in range(n + 1) if d == 3)
    assert ways[(0,) * d] == math.comb(t, n) * {1: 1, 2: math.comb(t, n), 3: in_space}[d]
    assert sum(ways.values()) == (2 * d) ** t
    # Each step adds 1 to the mean square of the distance.
    assert sum(sum(c * c for c in x) * number for x, number in ways.items()) == t * (2 * d) ** t
