"""Each sampler against the law that summing over paths gives."""

import math
import signal
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest

from lecturelib import BirthDeathChain, CountableChain, LatticeWalk, ReflectingWalk
from tests.package.countable.support import (
    birth_death_rule,
    first_passage_by_paths,
    fit,
    lattice_rule,
    paths,
)


def streak(n):
    return {0: F(1, 3), "never": 0, n + 1: F(1, 2), n + 2: F(1, 6)}


UP, DOWN = ["1/2", "1/4"], ["1/4", "1/3", "3/4"]
CASES = {
    "rule": (CountableChain(streak), streak, 0, 2),
    "queue": (BirthDeathChain(UP, [0, *DOWN[1:]]), birth_death_rule(UP, DOWN), 1, 2),
    "walk": (ReflectingWalk(0.625), birth_death_rule(["5/8"], ["3/8"]), 0, 0),
    "line": (LatticeWalk(1), lattice_rule, (3,), (1,)),
    "plane": (LatticeWalk(2), lattice_rule, (1, -1), (0, 0)),
    "space": (LatticeWalk(3), lattice_rule, (0, 0, 0), (0, 0, 0)),
}
each_case = pytest.mark.parametrize(("chain", "rule", "start", "target"), CASES.values(), ids=CASES)


@each_case
def test_simulate_draws_each_path_with_its_probability(chain, rule, start, target):
    rng = np.random.default_rng(1)
    sample = [tuple(chain.simulate(2, start, rng=rng)) for _ in range(2_000)]
    assert fit(sample, dict(paths(rule, start, 2))) > 0.001


@each_case
def test_passage_times_have_the_first_passage_law(chain, rule, start, target):
    law = dict(enumerate(first_passage_by_paths(rule, start, target, 4)))
    law[math.inf] = 1 - sum(law.values())
    times = chain.passage_times(start, target, runs=20_000, horizon=4, rng=2)
    assert fit(times.tolist(), law) > 0.001


@pytest.mark.parametrize(("chain", "origin"), [(LatticeWalk(1), (0,)), (ReflectingWalk(0.5), 0)])
def test_long_passage_times(chain, origin):
    # On the line P[T > 2n] = C(2n, n) / 4^n. Half of the reflecting walks stay put at once.
    share = 1 if origin else 0.5
    cuts = [2, 16, 48, 200, 1_000]
    tails = [1] + [share * math.comb(t, t // 2) / 2**t for t in cuts] + [0]
    times = chain.passage_times(origin, origin, runs=20_000, horizon=1_000, rng=3)
    law = dict(enumerate(a - b for a, b in pairwise(tails)))
    assert fit(np.searchsorted(cuts, times).tolist(), law) > 0.001


@each_case
def test_a_long_path_takes_only_possible_steps(chain, rule, start, target):
    path = chain.simulate(70_000, start, rng=4)
    assert path.shape == (70_001,)
    assert path[0] == start
    steps = set(pairwise(path.tolist()[60_000:]))
    assert all(rule(x).get(y, 0) > 0 for x, y in steps)


class Extreme(np.random.Generator):
    """Draws the two ends of [0, 1), and the floats around 0.3 and 0.7."""

    def random(self, size):
        near = [np.nextafter(x, end) for x in (0.3, 0.7) for end in (0, x, 1)]
        return np.resize([0.0, 1 - 2**-53, *near], size)


def test_no_draw_gives_a_step_of_probability_zero():
    rng = Extreme(np.random.PCG64())
    row = {"first": 0.0, **dict.fromkeys(range(10), 0.1), "last": 0.0}
    assert set(CountableChain(lambda x: row).simulate(8, 0, rng=rng)) <= set(range(10))
    assert set(np.diff(BirthDeathChain([0.7], [0.3]).simulate(8, 50, rng=rng))) == {-1, 1}
    assert set(np.diff(BirthDeathChain([0.3], [0.0]).simulate(8, 50, rng=rng))) == {0, 1}
    assert set(np.diff(BirthDeathChain([0.0], [0.3]).simulate(8, 50, rng=rng))) == {-1, 0}
    assert set(np.diff([x for (x,) in LatticeWalk(1).simulate(8, (0,), rng=rng)])) == {-1, 1}


@each_case
def test_a_seed_fixes_the_result_and_a_bar_does_not_change_it(chain, rule, start, target, capsys):
    def both(**options):
        path = chain.simulate(50, start, **options)
        times = chain.passage_times(start, target, runs=50, horizon=20, **options)
        return path.tolist(), times.tolist()

    quiet = both(rng=5)
    assert capsys.readouterr().err == ""
    assert both(rng=np.random.default_rng(6)) != quiet
    assert both(rng=5, progress=True) == quiet
    bars = capsys.readouterr().err
    assert "step/s" in bars
    assert "run/s" in bars


@each_case
def test_nothing_to_do(chain, rule, start, target):
    assert chain.simulate(0, start).tolist() == [start]
    assert chain.passage_times(start, target, runs=0, horizon=5).shape == (0,)
    assert chain.passage_times(start, start, runs=2, horizon=0).tolist() == [math.inf] * 2


def test_simulate_draws_its_start_from_a_distribution():
    law, rng = {0: F(1, 4), 1: 0, 5: F(3, 4)}, np.random.default_rng(7)
    chain = ReflectingWalk("1/2")
    assert fit([chain.simulate(1, law, rng=rng)[0] for _ in range(1_000)], law) > 0.001


def test_huge_states():
    far = 10**30
    assert set(np.diff(ReflectingWalk(0.5).simulate(50, far, rng=0))) == {-1, 1}
    line = LatticeWalk(1)
    assert line.passage_times((far,), (0,), runs=1, horizon=9, rng=0)[0] == math.inf
    assert 1 in line.passage_times((far,), (far + 1,), runs=50, horizon=9, rng=0)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
@pytest.mark.parametrize(
    "work",
    [
        lambda: LatticeWalk(1).simulate(10**7, (0,), rng=0),
        lambda: ReflectingWalk(0.9).passage_times(99, 0, runs=1, horizon=10**9, rng=0),
        lambda: LatticeWalk(3).passage_times((999, 0, 0), (0, 0, 0), runs=1, horizon=10**9, rng=0),
    ],
)
def test_ctrl_c_stops_a_long_run(work):
    def press(_, frame):
        # Python drops an exception raised in a callback of the garbage collector, so press again.
        if frame.f_globals.get("__name__", "").startswith("lecturelib"):
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, press)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1, 0.02)
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
